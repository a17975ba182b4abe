//! The steps by which a suite grows against one solution after another.

use std::time::Duration;

use maltius_sets::Test;
use maltius_solver::Map;
use maltius_work::Watch;

use super::advice::{RIGHT_MARGIN, SLOW_MARGIN};
use super::entrant::Entrant;
use super::error::{AcceptedFailure, GradeError};
use super::exam::Exam;
use super::hardening::{HardenOptions, SearchAgainst, SearchResult};
use super::sitting::sit;
use super::standing::{Run, Standing};
use crate::bench;
use crate::stress::{self, Finding, Rules, StressOptions, Verdict};
use maltius_package::Expected;
use maltius_suite::Suite;

/// An accepted solution is searched for this share of the time, to check that it is right.
const SHARE_FOR_ACCEPTED: u32 = 5;
/// A test against a slow solution repeats its worst map at most this often.
const MOST_COPIES: u32 = 50;

/// A suite while it grows, and the runs on it so far. Entrants are known by their indices.
pub struct Forge<'a> {
    pub suite: &'a mut Suite,
    pub exam: Exam,
    pub entrants: &'a [Entrant],
    pub standings: Vec<Standing>,
    pub searches: Vec<SearchAgainst>,
    pub options: &'a HardenOptions,
    pub watch: Watch,
}

impl Forge<'_> {
    /// Runs an entrant on the tests that it has not met, or until it clearly fails one.
    pub fn catch_up(&mut self, index: usize) -> Result<(), GradeError> {
        for test in &self.suite.tests[self.exam.tests.len()..] {
            self.exam.tests.push(test.clone());
        }
        let (entrant, standing) = (&self.entrants[index], &mut self.standings[index]);
        let is_accepted = entrant.expected == Some(Expected::Accepted);
        while standing.runs.len() < self.exam.tests.len()
            && (self.options.runs_all || !has_clearly_failed(standing))
        {
            let end = self.exam.tests.len().min(standing.runs.len() + rayon::current_num_threads());
            sit(&self.exam, end, &mut [(entrant, &mut *standing)], &self.watch)?;
            let failed = standing.failed_tests().next().filter(|_| is_accepted);
            if let Some(test) = failed {
                let maps = self.exam.tests[test].maps().collect();
                let options = stress_options(entrant, standing.rules, self.suite.seed);
                let finding = stress::study(&*entrant.contestant, maps, &options, &self.watch)
                    .map_err(GradeError::running(&entrant.name))?;
                self.watch.check()?;
                let verdict = standing.runs[test].verdict;
                return Err(match finding {
                    Some(finding) => accepted_fails(entrant, finding, options.rules),
                    None => {
                        GradeError::AcceptedIsFlaky { name: entrant.name.clone(), verdict, test }
                    }
                });
            }
        }
        Ok(())
    }

    /// Changes the time limit of the searches, and of the entrants that are held to it. Runs whose
    /// verdict does not follow from their time are made again.
    pub fn hold_to(
        &mut self,
        time: Duration,
        is_held: fn(&Entrant) -> bool,
    ) -> Result<(), GradeError> {
        self.exam.rules.time = time;
        let entrants = self.entrants;
        for index in (0..entrants.len()).filter(|&index| is_held(&entrants[index])) {
            let standing = &mut self.standings[index];
            standing.rules.time = time;
            let is_unknown = |run: &Run| run.verdict == Verdict::TimeLimit && run.time <= time;
            let known = standing.runs.iter().take_while(|run| !is_unknown(run)).count();
            let has_started = !standing.runs.is_empty();
            standing.runs.truncate(known);
            for run in standing.runs.iter_mut().filter(|run| run.time > time) {
                run.verdict = Verdict::TimeLimit;
            }
            if has_started {
                self.catch_up(index)?;
            }
        }
        Ok(())
    }

    pub fn search(&mut self, index: usize) -> Result<(), GradeError> {
        let (entrant, standing) = (&self.entrants[index], &self.standings[index]);
        let result = match entrant.expected {
            _ if has_clearly_failed(standing) => return Ok(()),
            Some(Expected::Accepted) => return self.check_accepted(entrant),
            Some(Expected::TimeLimitExceeded) => self.search_for_slowness(index)?,
            _ if standing.verdict() != Verdict::Accepted => return Ok(()),
            _ => match self.search_for_a_failure(entrant, self.options.search_time)? {
                (Some(finding), _) => self.add("fails", entrant, &finding.case.maps)?,
                (None, maps) => SearchResult::NoFailure(maps),
            },
        };
        self.searches.push(SearchAgainst { solution: entrant.name.clone(), result });
        Ok(())
    }

    /// Our files may hold more maps than the setter's ever will, so only a wrong answer or a crash
    /// counts against an accepted solution here.
    fn check_accepted(&self, entrant: &Entrant) -> Result<(), GradeError> {
        let time = self.options.search_time / SHARE_FOR_ACCEPTED;
        match self.search_for_a_failure(entrant, time)?.0 {
            Some(finding) if !finding.case.is_over_a_limit() => {
                Err(accepted_fails(entrant, finding, self.exam.rules))
            }
            _ => Ok(()),
        }
    }

    /// The shrunk failure if one was found, and the number of maps that passed.
    fn search_for_a_failure(
        &self,
        entrant: &Entrant,
        time: Duration,
    ) -> Result<(Option<Finding>, u64), GradeError> {
        let mut options = stress_options(entrant, self.exam.rules, self.suite.seed);
        options.time = Some(time);
        options.keeps_going = entrant.expected == Some(Expected::WrongAnswer);
        let report = stress::run(&*entrant.contestant, &options, &self.watch)
            .map_err(GradeError::running(&entrant.name))?;
        self.watch.check()?;
        let maps = report.maps();
        Ok((report.finding, maps))
    }

    fn search_for_slowness(&mut self, index: usize) -> Result<SearchResult, GradeError> {
        let (entrant, limit) = (&self.entrants[index], self.exam.rules.time);
        // The search ends at the first map over its limit, and that map should have the margin.
        let rules = Rules { time: limit * 2, ..self.exam.rules };
        let (seed, time) = (self.suite.seed, self.options.search_time);
        let worst = bench::worst(&*entrant.contestant, &rules, seed, time, &self.watch)
            .map_err(GradeError::running(&entrant.name))?;
        self.watch.check()?;
        if let Some(failure) = &worst.cost.failure {
            return self.add("fails", entrant, &failure.maps);
        }

        let wanted = rules.time.div_duration_f64(worst.cost.per_map).ceil() as u32;
        let copies = wanted.clamp(1, self.most_copies(worst.map)?);
        let reached = worst.cost.per_map * copies;
        let so_far = self.standings[index].slowest_run().map_or(Duration::ZERO, |run| run.time);
        if reached > so_far && (reached > limit || self.options.is_time_automatic) {
            self.add("is slow for", entrant, &vec![worst.map; copies as usize])
        } else {
            Ok(SearchResult::NoSlowerMap(so_far.max(reached)))
        }
    }

    /// How often one test can hold this map, and still leave the accepted solutions their margin.
    fn most_copies(&self, map: Map) -> Result<u32, GradeError> {
        let rules = self.exam.rules;
        if !rules.dialect.holds_many() {
            return Ok(1);
        }
        let exam = Exam::new(vec![Test::new("", [map], rules.dialect)], rules);
        let mut most = MOST_COPIES;
        for (entrant, standing) in self.entrants.iter().zip(&self.standings) {
            if standing.kind() == Expected::Accepted {
                let mut timed = Standing::new(&entrant.name, None, rules);
                sit(&exam, 1, &mut [(entrant, &mut timed)], &self.watch)?;
                let fit = (rules.time / RIGHT_MARGIN).div_duration_f64(timed.runs[0].time);
                most = most.min(fit as u32);
            }
        }
        Ok(most.max(1))
    }

    fn add(&mut self, verb: &str, of: &Entrant, maps: &[Map]) -> Result<SearchResult, GradeError> {
        // The manifest is shipped, so it gets the solution's own name and none of its folders.
        let name = of.name.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default();
        let index = self.suite.tests.len();
        self.suite.add(&format!("an input that {verb} the setter's {name}"), maps)?;
        Ok(SearchResult::Added(index))
    }
}

/// Whether the solution fails some test, and not just by a time that is close to the limit.
fn has_clearly_failed(standing: &Standing) -> bool {
    let clear_time = standing.rules.time.mul_f64(SLOW_MARGIN);
    standing.runs.iter().any(|run| match run.verdict {
        Verdict::TimeLimit => run.is_cut_short || run.time >= clear_time,
        verdict => verdict != Verdict::Accepted,
    })
}

/// Only the failure of an accepted solution is shown, so only that is compared with known mistakes.
fn stress_options(entrant: &Entrant, rules: Rules, seed: u64) -> StressOptions {
    let diagnoses = entrant.expected == Some(Expected::Accepted);
    StressOptions { seed, diagnoses, ..StressOptions::new(rules) }
}

fn accepted_fails(entrant: &Entrant, finding: Finding, rules: Rules) -> GradeError {
    let failure =
        AcceptedFailure { name: entrant.name.clone(), files: entrant.files(), rules, finding };
    GradeError::AcceptedFails(failure.into())
}
