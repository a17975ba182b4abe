//! The search for a test against each solution that should fail a suite but passes it.

use std::sync::Arc;
use std::time::Duration;

use maltius_run::{Expected, Limits, RunError, Verdict};
use maltius_sets::Test;
use maltius_solver::Map;
use maltius_suite::Suite;
use maltius_suite::subtasks::{Scoring, Subtasks};
use maltius_work::words::{counted, duration};
use maltius_work::{Progress, Watch};

use super::error::CounterTestError;
use crate::bench::{self, BenchOptions};
use crate::grade::{
    GradeError, LimitAdvice, RIGHT_MARGIN, Results, SLOW_MARGIN, run_missing, whole_seconds_above,
};
use crate::result::TestResult;
use crate::runner::Runner;
use crate::stress::{self, Failure, Report, Stage, StressOptions};

/// An accepted solution is checked by a search that gets one part in this many of the usual time.
const SHARE_FOR_ACCEPTED: u32 = 5;
/// A test against a slow solution repeats its slowest map at most this often.
const MOST_COPIES: u32 = 50;

/// The options of [`add`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CounterTestOptions {
    /// How long to search against each solution that passes the suite.
    pub search_time: Duration,
    /// Whether the time limit is chosen from the solutions' times. The limit that is given then only
    /// bounds the first runs of the right solutions.
    pub is_time_automatic: bool,
    /// No automatic time limit is lower than this.
    pub least_time: Duration,
    /// Whether every solution runs on every test. If not, each stops at its first clear failure.
    pub runs_all: bool,
    /// The package's subtasks, so that an automatic limit leaves partial solutions their points.
    pub subtasks: Subtasks,
    /// The indices of the solutions that are run, but not searched against.
    pub unsearched: Vec<usize>,
}

/// What came of the searches against a setter's solutions.
#[derive(Clone, Debug)]
pub struct CounterTests {
    /// The limits under which the solutions' verdicts hold.
    pub limits: Limits,
    /// What the runs say about the time limit.
    pub advice: LimitAdvice,
    /// A sentence on each search: which test it added, or that it found nothing.
    pub searches: Vec<String>,
}

/// Runs the solutions on the suite, and adds a test against each wrong or slow one that passes it.
/// `limits` are the problem's. A solution's runner may have another stack, and a multiple of the time.
///
/// A solution that declares no verdict is searched like a wrong one. It is an error if one that
/// declares `accepted` fails. Progress counts steps, and names each.
pub fn add(
    suite: &mut Suite,
    solutions: &mut [Results],
    limits: Limits,
    options: &CounterTestOptions,
    watch: &Watch,
) -> Result<CounterTests, CounterTestError> {
    for solution in solutions.iter_mut() {
        solution.time_factor = solution.runner.time_limit().div_duration_f64(limits.time);
    }
    let names: Vec<_> = solutions.iter().map(|solution| solution.name.clone()).collect();
    let everyone = 0..solutions.len();
    let may_be_right =
        |&it: &usize| matches!(solutions[it].expected, Expected::Undeclared | Expected::Accepted);
    let (first, later): (Vec<_>, Vec<_>) = everyone.clone().partition(may_be_right);
    let mut steps = 0..;
    let mut report = |doing: &str, index: usize| {
        let progress =
            Progress::new(steps.next().unwrap_or_default(), Some(3 * names.len() as u64));
        watch.report(progress.at(&format!("{doing} {}", names[index])));
    };
    let mut search =
        Search { suite, tests: Vec::new(), solutions, limits, options, watch: watch.silent() };

    for index in first {
        report("running", index);
        search.catch_up(index)?;
    }
    if options.is_time_automatic {
        let right = LimitAdvice::of(search.solutions, None).slowest_right;
        let time = whole_seconds_above(right.ok_or(CounterTestError::NoRightSolution)?.needs);
        // Accepted solutions keep their ample limit, because a test that is added may raise this one.
        search.set_time_limit(time, |expected| expected != Expected::Accepted)?;
    }
    for index in later {
        report("running", index);
        search.catch_up(index)?;
    }
    let mut searches = Vec::new();
    for index in everyone.clone() {
        report("searching for a test against", index);
        search.catch_up(index)?;
        searches.extend(search.search_against(index)?);
    }
    for index in everyone {
        report("running the new tests on", index);
        search.catch_up(index)?;
    }

    let scoring =
        Scoring::by_constraints(&options.subtasks, search.tests.iter().map(|it| it.maps()));
    for solution in search.solutions.iter_mut() {
        solution.finish(search.tests.len(), Some(&scoring));
    }
    let advice = LimitAdvice::of(search.solutions, Some(&scoring));
    if options.is_time_automatic {
        let right = advice.slowest_right.as_ref().ok_or(CounterTestError::NoRightSolution)?;
        let time = advice.limit.unwrap_or(whole_seconds_above(right.needs));
        search.set_time_limit(time.max(options.least_time), |_| true)?;
    }
    Ok(CounterTests { limits: search.limits, advice, searches })
}

/// A suite while it grows, and the runs on it so far. Solutions are known by their indices.
struct Search<'a, 'b> {
    suite: &'a mut Suite,
    /// The suite's tests, in the form that a runner takes.
    tests: Vec<Arc<Test>>,
    solutions: &'a mut [Results<'b>],
    limits: Limits,
    options: &'a CounterTestOptions,
    watch: Watch,
}

impl<'b> Search<'_, 'b> {
    /// Runs a solution on the tests that it has not met, or until it clearly fails one.
    fn catch_up(&mut self, index: usize) -> Result<(), CounterTestError> {
        let added = &self.suite.tests[self.tests.len()..];
        self.tests.extend(added.iter().cloned().map(Arc::new));
        loop {
            let solution = &self.solutions[index];
            if let Some(test) =
                solution.failed_tests().next().filter(|_| solution.expected == Expected::Accepted)
            {
                return Err(self.explain_failure(index, test)?);
            }
            let done = solution.runs.len();
            let is_partial =
                solution.expected == Expected::Rejected && !self.options.subtasks.is_empty();
            let runs_all = self.options.runs_all || is_partial && self.options.is_time_automatic;
            if done == self.tests.len() || !runs_all && has_clearly_failed(solution) {
                return Ok(());
            }
            let end = self.tests.len().min(done + rayon::current_num_threads());
            run_missing(&mut self.solutions[index..=index], &self.tests[..end], &self.watch)?;
        }
    }

    /// The error for an accepted solution that has failed the test with this index.
    fn explain_failure(&self, index: usize, test: usize) -> Result<CounterTestError, GradeError> {
        let Results { name, runs, runner, .. } = &self.solutions[index];
        let runner = runner.with(|settings| settings.limits.grace = Duration::ZERO);
        let result = self.checked(index, runner.run_alone(self.tests[test].clone()))?;
        if result.has_passed() {
            return Ok(CounterTestError::AcceptedIsFlaky {
                name: name.clone(),
                verdict: runs[test].verdict,
                test,
            });
        }
        let options = StressOptions { seed: self.suite.seed, ..StressOptions::default() };
        let failure =
            self.checked(index, Failure::new(result, Stage::Given).studied(&runner, &options))?;
        Ok(CounterTestError::AcceptedFails {
            name: name.clone(),
            settings: runner.settings.into(),
            failure: failure.into(),
        })
    }

    /// Changes the time limit of the searches, and of the solutions whose declared verdict
    /// `is_chosen`. Runs whose new verdict does not follow from their time are made again.
    fn set_time_limit(
        &mut self,
        time: Duration,
        is_chosen: fn(Expected) -> bool,
    ) -> Result<(), CounterTestError> {
        self.limits.time = time;
        for index in 0..self.solutions.len() {
            let Results { name, expected, runs, time_factor, .. } = &self.solutions[index];
            let runner = self.runner(index, time);
            let time = runner.time_limit();
            if !is_chosen(*expected) {
                continue;
            }
            let is_known =
                |run: &&TestResult| run.verdict != Verdict::TimeLimit || run.execution.time > time;
            let judged = |run: &TestResult| TestResult {
                verdict: if run.execution.time > time { Verdict::TimeLimit } else { run.verdict },
                ..run.clone()
            };
            let (has_started, runs) =
                (!runs.is_empty(), runs.iter().take_while(is_known).map(judged).collect());
            self.solutions[index] = Results {
                runs,
                time_factor: *time_factor,
                ..Results::new(name, *expected, &runner)
            };
            if has_started {
                self.catch_up(index)?;
            }
        }
        Ok(())
    }

    /// Searches against a solution if that is called for, and says what came of it.
    fn search_against(&mut self, index: usize) -> Result<Option<String>, CounterTestError> {
        let solution = &self.solutions[index];
        let (name, time) = (solution.name.clone(), self.options.search_time);
        match solution.expected {
            _ if has_clearly_failed(solution) || self.options.unsearched.contains(&index) => {
                Ok(None)
            }
            // Our files may hold more maps than the setter's ever will, so only a wrong answer or a
            // crash counts against an accepted solution here.
            Expected::Accepted => match self.stress(index, time / SHARE_FOR_ACCEPTED)?.failure {
                Some(failure) if !failure.result.is_over_a_limit() => {
                    let settings = self.runner(index, self.limits.time).settings.into();
                    Err(CounterTestError::AcceptedFails { name, settings, failure: failure.into() })
                }
                _ => Ok(None),
            },
            Expected::TimeLimitExceeded => self.search_for_slowness(index).map(Some),
            _ if solution.verdict() != Verdict::Accepted => Ok(None),
            _ => {
                let report = self.stress(index, time)?;
                Ok(Some(match &report.failure {
                    Some(failure) => {
                        self.add_test("fails", &name, failure.result.test.maps().collect())?
                    }
                    None => {
                        format!("found no failure of {name} in {}", counted(report.maps(), "map"))
                    }
                }))
            }
        }
    }

    fn stress(&self, index: usize, time: Duration) -> Result<Report, GradeError> {
        let expected = self.solutions[index].expected;
        let options = StressOptions {
            seed: self.suite.seed,
            time: Some(time),
            keeps_going: expected == Expected::WrongAnswer,
            // Only the failure of an accepted solution is shown, so only that needs a diagnosis.
            diagnoses: expected == Expected::Accepted,
            ..StressOptions::default()
        };
        self.checked(index, stress::run(&self.runner(index, self.limits.time), &options))
    }

    fn search_for_slowness(&mut self, index: usize) -> Result<String, CounterTestError> {
        let name = self.solutions[index].name.clone();
        let limit = self.runner(index, self.limits.time).time_limit();
        // The search ends at the first map that takes twice the limit, which leaves a safe margin.
        let options = BenchOptions {
            seed: self.suite.seed,
            count: 1,
            worst_time: Some(self.options.search_time),
        };
        let measured = self
            .checked(index, bench::measure(&self.runner(index, 2 * self.limits.time), &options))?;
        let over_a_limit = measured.worst.as_ref().and_then(|worst| worst.cost.failure.as_ref());
        if let Some(failure) = measured.fault.as_ref().or(over_a_limit) {
            return self.add_test("fails", &name, failure.test.maps().collect());
        }

        let worst = measured.worst.expect("only a fault prevents the search");
        let wanted = (2 * limit).div_duration_f64(worst.cost.per_map).ceil() as u32;
        let copies = wanted.clamp(1, self.most_copies(worst.map)?);
        let reached = worst.cost.per_map * copies;
        let so_far =
            self.solutions[index].slowest_run().map_or(Duration::ZERO, |run| run.execution.time);
        if reached > so_far && (reached > limit || self.options.is_time_automatic) {
            self.add_test("is slow for", &name, vec![worst.map; copies as usize])
        } else {
            Ok(format!(
                "found no input on which {name} takes more than {}",
                duration(so_far.max(reached))
            ))
        }
    }

    /// How often one test can hold this map, and still leave the right solutions their margin.
    fn most_copies(&self, map: Map) -> Result<u32, GradeError> {
        if !self.suite.dialect.holds_many() {
            return Ok(1);
        }
        let mut most = MOST_COPIES;
        for index in
            (0..self.solutions.len()).filter(|&it| self.solutions[it].kind() == Expected::Accepted)
        {
            let runner = self.runner(index, self.limits.time);
            let time = self.checked(index, runner.run_alone(runner.test(&[map])))?.execution.time;
            most = most.min((runner.time_limit() / RIGHT_MARGIN).div_duration_f64(time) as u32);
        }
        Ok(most.max(1))
    }

    /// Adds a test against a solution, and returns the sentence that says so.
    fn add_test(
        &mut self,
        verb: &str,
        solution: &str,
        maps: Vec<Map>,
    ) -> Result<String, CounterTestError> {
        // The manifest is shipped, so it gets the solution's own name and none of its folders.
        let name = solution.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default();
        self.suite.add(&format!("an input that {verb} the setter's {name}"), &maps)?;
        Ok(format!("added test {} against {solution}", self.suite.tests.len()))
    }

    /// A runner of one solution, which stops each run where the judge would under this time limit.
    fn runner(&self, index: usize, time: Duration) -> Runner<'b> {
        let Results { runner, time_factor, .. } = &self.solutions[index];
        let (time, grace) = (time.mul_f64(*time_factor), Duration::ZERO);
        runner.with(|settings| settings.limits = Limits { time, grace, ..settings.limits })
    }

    /// Passes on what some runs of a solution gave, unless they failed or were cancelled.
    fn checked<T>(&self, index: usize, result: Result<T, RunError>) -> Result<T, GradeError> {
        self.watch.check()?;
        result.map_err(GradeError::running(&self.solutions[index].name))
    }
}

/// Whether the solution fails some test, and not just by a time that is close to the limit.
fn has_clearly_failed(solution: &Results) -> bool {
    let clear_time = solution.runner.time_limit().mul_f64(SLOW_MARGIN);
    solution.runs.iter().any(|run| match run.verdict {
        Verdict::TimeLimit => run.is_cut_short || run.execution.time >= clear_time,
        verdict => verdict != Verdict::Accepted,
    })
}
