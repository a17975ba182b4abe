//! Every solution's run on every test, and what follows from them.

use std::collections::{BTreeSet, HashSet};

use maltius_run::{BuildError, Expected, Verdict};
use maltius_work::Watch;
use maltius_work::words::{counted, path_as_cell};

use super::advice::LimitAdvice;
use super::error::GradeError;
use super::observation::Observation;
use super::results::{Results, caveats, run_missing};
use crate::prepared::PreparedTests;
use crate::probe::Probes;
use crate::settings::{JudgeOptions, JudgeSettings};

/// Every solution's run on every test.
pub struct Grading<'a> {
    /// The tests and their scoring.
    pub tests: &'a PreparedTests,
    /// How a solution was judged, unless its language has limits of its own.
    pub settings: JudgeSettings,
    /// How each solution did.
    pub solutions: Vec<Results<'a>>,
    /// The name of each solution that could not be built, and the cause.
    pub unbuilt: Vec<(String, BuildError)>,
}

impl<'a> Grading<'a> {
    /// Runs every solution on every test, in parallel. Progress counts the runs.
    pub fn run(
        tests: &'a PreparedTests,
        options: &JudgeOptions,
        mut solutions: Vec<Results<'a>>,
        watch: &Watch,
    ) -> Result<Grading<'a>, GradeError> {
        run_missing(&mut solutions, &tests.tests, watch)?;
        for solution in &mut solutions {
            let passes = |test: usize| solution.runs[test].has_passed();
            solution.score = tests.package.scoring.as_ref().map(|scoring| scoring.score(passes));
            // A solution that fails every test may be right, and only be written for another judge.
            if solution.failed_tests().count() == tests.tests.len() {
                let runner =
                    solution.runner.with(|settings| settings.limits.grace = Default::default());
                let probes = Probes::run(&runner, Some(tests.dialect));
                solution.probes = Some(probes.map_err(GradeError::running(&solution.name))?);
            }
        }
        let settings = options.resolve(tests.dialect, tests.package.limits, false);
        Ok(Grading { tests, settings, solutions, unbuilt: Vec::new() })
    }

    /// Whether the answer files are right, and every solution gets the verdict that it declares.
    pub fn is_sound(&self) -> bool {
        self.tests.bad_answer_files.is_empty() && self.solutions.iter().all(Results::is_as_declared)
    }

    /// What the runs say about the time limit.
    pub fn advice(&self) -> LimitAdvice {
        LimitAdvice::of(&self.solutions)
    }

    /// A sentence on each way in which the runs differed from their limits.
    pub fn caveats(&self) -> Vec<String> {
        caveats(&self.solutions)
    }

    /// What the setter should notice, with the faults first.
    pub fn observations(&self) -> Vec<Observation> {
        let names = self.short_test_names();
        let of_tests =
            self.tests.bad_answer_files.iter().map(|fault| Observation::of_answer_file(fault));
        let of_solutions =
            self.solutions.iter().flat_map(|solution| Observation::of_solution(solution, &names));
        let mut observations: Vec<_> = of_tests.chain(of_solutions).collect();
        observations.sort_by_key(|observation| !observation.is_fault);

        let wrong = self.solutions.iter().filter(|it| it.kind() != Expected::Accepted);
        let is_idle = |&test: &usize| wrong.clone().all(|it| it.runs[test].has_passed());
        // A test that a package repeats for another subtask is named once.
        let mut inputs = HashSet::new();
        let idle = (0..names.len()).filter(is_idle);
        let idle = idle.filter(|&test| inputs.insert(self.tests.tests[test].input()));
        let idle: Vec<_> = idle.map(|test| names[test].clone()).collect();
        if wrong.count() > 0 && !idle.is_empty() {
            observations.push(Observation::of_idle_tests(&idle));
        }
        observations
    }

    /// The names of the tests. A test that was split from a file has `#` and its map's index.
    fn test_names(&self) -> Vec<String> {
        let part = |index| format!("#{index}");
        self.tests
            .tests
            .iter()
            .map(|it| it.name.clone() + &it.part().map(part).unwrap_or_default())
            .collect()
    }

    /// The names of the tests, without the folders that all of them share.
    pub fn short_test_names(&self) -> Vec<String> {
        let names = self.test_names();
        let Some(first) = names.first() else { return Vec::new() };
        let mut folder_ends = first.rmatch_indices(['/', '\\']).map(|(at, _)| at + 1);
        let is_shared = |&end: &usize| names.iter().all(|name| name.starts_with(&first[..end]));
        let shared = folder_ends.find(is_shared).unwrap_or(0);
        names.iter().map(|name| name[shared..].into()).collect()
    }

    /// The verdicts that occur, for the key of a table.
    pub fn verdicts(&self) -> BTreeSet<Verdict> {
        self.solutions.iter().flat_map(|solution| &solution.runs).map(|run| run.verdict).collect()
    }

    /// One sentence on the tests and the limits.
    pub fn headline(&self) -> String {
        let JudgeSettings { judge, dialect, is_time_default, .. } = self.settings;
        let limits = |it: JudgeSettings| {
            format!("{} s and {} MB", it.limits.time.as_secs_f64(), it.limits.memory_mib)
        };
        let (tests, usual) =
            (counted(self.tests.tests.len() as u64, "test"), limits(self.settings));
        let mut text = format!("{tests} in the dialect {dialect}, in {usual}");
        if let Some(java) =
            self.solutions.iter().map(|it| limits(it.runner.settings)).find(|it| *it != usual)
        {
            text += &format!(" (Java: {java})");
        }
        if is_time_default {
            let doubt = if judge.has_assumed_limits() { ", which is assumed" } else { "" };
            text += &format!(". They state no time limit, so it is {judge}'s{doubt}");
        }
        text + "."
    }

    /// A table with a row for each run, in the columns `solution`, `test`, `verdict`, `cpu_seconds`
    /// and `peak_memory_bytes`.
    pub fn csv(&self) -> Vec<u8> {
        let (mut writer, names) = (csv::Writer::from_writer(Vec::new()), self.test_names());
        let mut write = |row: [&str; 5]| writer.write_record(row).expect("memory takes any row");
        write(["solution", "test", "verdict", "cpu_seconds", "peak_memory_bytes"]);
        for solution in &self.solutions {
            for (name, run) in names.iter().zip(&solution.runs) {
                write([
                    &path_as_cell(solution.name.as_ref()),
                    &path_as_cell(name.as_ref()),
                    &run.verdict.to_string(),
                    &format!("{:.6}", run.execution.time.as_secs_f64()),
                    &run.execution.memory.map(|bytes| bytes.to_string()).unwrap_or_default(),
                ]);
            }
        }
        writer.into_inner().expect("memory takes any row")
    }
}
