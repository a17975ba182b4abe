//! Every solution's run on every test, and what follows from them.

use std::collections::BTreeMap;
use std::collections::HashSet;

use maltius_run::BuildError;
use maltius_work::Watch;
use maltius_work::words::{counted, path_as_cell};

use super::advice::LimitAdvice;
use super::entrant::Entrant;
use super::error::GradeError;
use super::exam::Exam;
use super::observation::Observation;
use super::sitting::sit;
use super::standing::{Run, Standing};
use crate::stress::{Readings, Rules};
use maltius_package::Expected;

/// Every solution's run on every test.
#[derive(Debug)]
pub struct Grading {
    /// The tests, the limits and the points.
    pub exam: Exam,
    /// How each solution did.
    pub standings: Vec<Standing>,
    /// The name of each solution that could not be built, and the cause.
    pub unbuilt: Vec<(String, BuildError)>,
    /// What the caller should warn of, a sentence each.
    pub warnings: Vec<String>,
}

impl Grading {
    /// Runs every entrant on every test, on rayon's threads. Progress counts the runs.
    pub fn of(exam: Exam, entrants: &[Entrant], watch: &Watch) -> Result<Grading, GradeError> {
        let blank = |it: &Entrant| Standing::new(&it.name, it.expected, it.rules(&exam));
        let mut standings: Vec<_> = entrants.iter().map(blank).collect();
        let mut sitters: Vec<_> = entrants.iter().zip(&mut standings).collect();
        sit(&exam, exam.tests.len(), &mut sitters, watch)?;

        let mut warnings = exam.warnings.clone();
        for (entrant, standing) in sitters {
            let passes = |test: usize| standing.runs[test].has_passed();
            standing.score = exam.scoring.as_ref().map(|scoring| scoring.score(passes));
            if standing.failed_tests().count() == exam.tests.len() {
                look_for_a_misreading(entrant, standing, watch)?;
            }
            standing.caveats = entrant.caveats(&standing.rules);
        }
        warnings.extend(caveats(&standings));
        Ok(Grading { exam, standings, unbuilt: Vec::new(), warnings })
    }

    /// Whether every solution that was built gets the verdict that it declares.
    pub fn is_as_declared(&self) -> bool {
        self.standings.iter().all(Standing::is_as_declared)
    }

    /// Whether the answer files are right, and every solution gets the verdict that it declares.
    pub fn is_sound(&self) -> bool {
        self.exam.bad_answer_files.is_empty() && self.is_as_declared()
    }

    /// What the runs say about the time limit.
    pub fn advice(&self) -> LimitAdvice {
        LimitAdvice::of(&self.standings)
    }

    /// What the setter should notice, with the faults first.
    pub fn observations(&self) -> Vec<Observation> {
        let tests = self.short_test_names();
        let of_tests = self.exam.bad_answer_files.iter().cloned().map(Observation::BadAnswerFile);
        let of_solutions =
            self.standings.iter().flat_map(|standing| Observation::on(standing, &tests));
        let mut observations: Vec<_> = of_tests.chain(of_solutions).collect();
        observations.sort_by_key(|observation| !observation.is_fault());

        let wrong = self.standings.iter().filter(|it| it.kind() != Expected::Accepted);
        let is_idle = |&test: &usize| wrong.clone().all(|it| it.runs[test].has_passed());
        // A test that a package repeats for another subtask is named once.
        let mut inputs = HashSet::new();
        let idle = (0..tests.len()).filter(is_idle);
        let idle = idle.filter(|&test| inputs.insert(self.exam.tests[test].input()));
        let idle: Vec<_> = idle.map(|test| tests[test].clone()).collect();
        if wrong.count() > 0 && !idle.is_empty() {
            observations.push(Observation::IdleTests(idle));
        }
        observations
    }

    /// The names of the tests, without the folders that all of them share.
    pub fn short_test_names(&self) -> Vec<String> {
        let names: Vec<&str> = self.exam.tests.iter().map(|test| &*test.name).collect();
        let Some(first) = names.first() else { return Vec::new() };
        let folder_ends = first.rmatch_indices(['/', '\\']).map(|(at, _)| at + 1);
        let is_shared = |&end: &usize| names.iter().all(|name| name.starts_with(&first[..end]));
        let shared = folder_ends.into_iter().find(is_shared).unwrap_or(0);
        names.iter().map(|name| name[shared..].into()).collect()
    }

    /// One run for each verdict that occurs, from which to make a key to the marks.
    pub fn run_of_each_verdict(&self) -> Vec<&Run> {
        let runs = self.standings.iter().flat_map(|standing| &standing.runs);
        let by_verdict: BTreeMap<_, _> = runs.map(|run| (run.verdict as u8, run)).collect();
        by_verdict.into_values().collect()
    }

    /// One sentence on the tests and the limits.
    pub fn terms(&self) -> String {
        let Exam { tests, rules, java_rules, default_judge, .. } = &self.exam;
        let limits = |it: &Rules| format!("{} s and {} MB", it.time.as_secs_f64(), it.memory_mib);
        let tests = counted(tests.len() as u64, "test");
        let mut text = format!("{tests} in the dialect {}, in {}", rules.dialect, limits(rules));
        if self.standings.iter().any(|standing| standing.rules != *rules) {
            text += &format!(" (Java: {})", limits(java_rules));
        }
        match default_judge {
            Some(judge) => {
                let doubt = if judge.has_assumed_limits() { ", which is assumed" } else { "" };
                format!("{text}. They state no time limit, so it is {judge}'s{doubt}.")
            }
            None => text + ".",
        }
    }

    /// A table with a row for each run, in the columns `solution`, `test`, `verdict`, `cpu_seconds`
    /// and `peak_memory_bytes`.
    pub fn csv(&self) -> Vec<u8> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let mut write = |row: [&str; 5]| writer.write_record(row).expect("memory takes any row");
        write(["solution", "test", "verdict", "cpu_seconds", "peak_memory_bytes"]);
        for standing in &self.standings {
            for (test, run) in self.exam.tests.iter().zip(&standing.runs) {
                write([
                    &path_as_cell(standing.name.as_ref()),
                    &path_as_cell(test.name.as_ref()),
                    &run.verdict.to_string(),
                    &format!("{:.6}", run.time.as_secs_f64()),
                    &run.memory.map(|bytes| bytes.to_string()).unwrap_or_default(),
                ]);
            }
        }
        writer.into_inner().expect("memory takes any row")
    }
}

/// A solution that fails every test may be right, and only be written for another judge.
fn look_for_a_misreading(
    entrant: &Entrant,
    standing: &mut Standing,
    watch: &Watch,
) -> Result<(), GradeError> {
    let dialect = standing.rules.dialect;
    let readings = Readings::probe(&*entrant.contestant, &standing.rules, Some(dialect), watch)
        .map_err(GradeError::running(&entrant.name))?;
    standing.other_dialect = readings.refusal(dialect).map(|_| readings.best().dialect);
    standing.ignores_streams = !readings.uses_the_streams();
    Ok(())
}

/// Each caveat once. One that concerns a single solution names it.
pub(super) fn caveats(standings: &[Standing]) -> Vec<String> {
    let mut sentences = Vec::new();
    for standing in standings {
        for caveat in &standing.caveats {
            let sharers = standings.iter().filter(|other| other.caveats.contains(caveat));
            let sentence = match sharers.count() {
                1 => format!("{}: {caveat}", standing.name),
                _ => caveat.to_string(),
            };
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
    }
    sentences
}
