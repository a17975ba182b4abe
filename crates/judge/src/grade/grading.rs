//! Every solution's run on every test, and what follows from them.

use std::collections::BTreeSet;

use maltius_package::{Built, TestRules};
use maltius_run::{BuildError, Expected, Verdict};
use maltius_work::words::path_as_cell;
use maltius_work::{Progress, Watch};

use super::advice::{self, LimitAdvice};
use super::error::GradeError;
use super::limits::Conditions;
use super::observation::Observation;
use super::results::{Results, Step, caveats, run_missing, run_until};
use super::solutions::{Candidate, Role};
use super::{derived, requirements};
use crate::prepared::PreparedTests;
use crate::probe::Probes;
use crate::settings::{JudgeOptions, JudgeSettings};

/// What the user has chosen about a grading.
#[derive(Clone, Copy, Debug, Default)]
pub struct GradeOptions {
    /// The dialect, the limits and the checker that replace the package's.
    pub judge: JudgeOptions,
    /// Whether each solution is run only until it fails a test.
    pub stops_at_failure: bool,
}

/// Every solution's run on every test.
pub struct Grading<'a> {
    pub(super) conditions: Conditions<'a>,
    /// How each solution did.
    pub solutions: Vec<Results<'a>>,
    /// The name of each solution that could not be built, and the cause.
    pub unbuilt: Vec<(String, BuildError)>,
    /// A line on each setting of the package or its judge that is not applied.
    pub not_applied: Vec<String>,
}

impl<'a> Grading<'a> {
    /// Runs the solutions as the package's judge would, and first derives the time limit if that
    /// judge does. Progress counts the runs.
    pub fn of(
        tests: &'a PreparedTests,
        options: &'a GradeOptions,
        solutions: &'a [(&Candidate, Built)],
        watch: &Watch,
    ) -> Result<Grading<'a>, GradeError> {
        let mut conditions = Conditions::new(tests, &options.judge);
        let rule = derived::rule(tests, &options.judge);
        let derivation = rule.map(|rule| derived::derive(rule, conditions, solutions, watch));
        let derivation = derivation.transpose()?.unwrap_or_default();
        conditions.limits.time = conditions.limits.time.or(derivation.limit);

        let (mut all, mut not_applied) = (Vec::new(), derivation.not_applied);
        let mut known_runs = derivation.runs.into_iter();
        for (candidate, built) in solutions {
            let known_runs = known_runs.next().unwrap_or_default();
            not_applied.extend(
                conditions.platform().into_iter().flat_map(|it| candidate.differences(built, it)),
            );
            if candidate.role == Role::Timed {
                continue;
            }
            let mut results =
                conditions.results(&candidate.solution, built, 0..tests.tests.len(), watch);
            for (test, step) in results.steps.iter_mut().enumerate() {
                if tests.original(test) != test {
                    *step = Step::Repeat(tests.original(test));
                }
            }
            for (test, run) in known_runs {
                if run.verdict != Verdict::TimeLimit
                    && run.execution.time <= results.runner.time_limit()
                {
                    results.steps[test] = Step::Known(run.into());
                }
            }
            all.push(results);
        }
        let mut grading = Grading { conditions, ..Grading::run(tests, options, all, watch)? };
        grading.not_applied.extend(BTreeSet::from_iter(not_applied));
        Ok(grading)
    }

    /// Runs solutions whose limits are settled, in parallel. Progress counts the runs, or the
    /// solutions if each stops at its first failure.
    pub fn run(
        tests: &'a PreparedTests,
        options: &'a GradeOptions,
        mut solutions: Vec<Results<'a>>,
        watch: &Watch,
    ) -> Result<Grading<'a>, GradeError> {
        if options.stops_at_failure {
            let total = Some(solutions.len() as u64);
            for (done, one) in (0..).zip(solutions.chunks_mut(1)) {
                watch.report(Progress::new(done, total).at(&one[0].name));
                run_until(one, &tests.tests, &watch.silent(), |run| !run.has_passed())?;
            }
        } else {
            run_missing(&mut solutions, &tests.tests, watch)?;
        }
        let mut grading = Grading {
            conditions: Conditions::new(tests, &options.judge),
            solutions,
            unbuilt: Vec::new(),
            not_applied: tests.package.not_applied.clone(),
        };
        let (names, scoring) = (grading.short_test_names(), tests.package.scoring.as_ref());
        for solution in &mut grading.solutions {
            solution.finish(tests.tests.len() + tests.package.missing_tests.len(), scoring);
            solution.unmet = requirements::unmet(solution, scoring, &names);
            // A solution that fails every test may be right, and only be written for another judge.
            if solution.failed_tests().count() == tests.tests.len() {
                let runner =
                    solution.runner.with(|settings| settings.limits.grace = Default::default());
                let probes = Probes::run(&runner, Some(tests.dialect));
                solution.probes = Some(probes.map_err(GradeError::running(&solution.name))?);
            }
        }
        Ok(grading)
    }

    /// The tests and their scoring.
    pub fn tests(&self) -> &'a PreparedTests {
        self.conditions.tests
    }

    /// How a run was judged, unless its test or its language has limits of its own.
    pub fn settings(&self) -> JudgeSettings {
        self.conditions.usual(TestRules::default())
    }

    /// What the runs say about the time limit. An incomplete package gets no advice.
    pub fn advice(&self) -> Option<LimitAdvice> {
        let package = &self.tests().package;
        let mut advice = LimitAdvice::of(&self.solutions, package.scoring.as_ref());
        advice.summed_limit.take_if(|_| !package.is_for_summed_time);
        package.missing_tests.is_empty().then_some(advice)
    }

    /// A sentence on each solution whose time is too near to the limit, on either side.
    pub fn thin_margins(&self) -> Vec<String> {
        self.solutions.iter().filter_map(advice::thin_margins).collect()
    }

    /// A sentence on each way in which the runs differed from their limits.
    pub fn caveats(&self) -> Vec<String> {
        caveats(&self.solutions)
    }

    /// What the setter should notice, with the faults first. A sentence names at most `most_named` tests.
    pub fn observations(&self, most_named: usize) -> Vec<Observation> {
        let names = self.short_test_names();
        let of_tests =
            self.tests().bad_answer_files.iter().map(|fault| Observation::of_answer_file(fault));
        let of_solutions =
            self.solutions.iter().flat_map(|solution| Observation::of_solution(solution, &names));
        let mut observations: Vec<_> = of_tests.chain(of_solutions).collect();
        observations.sort_by_key(|observation| !observation.is_fault);

        let wrong = self.solutions.iter().filter(|it| it.kind() != Expected::Accepted);
        let is_idle = |&test: &usize| {
            wrong.clone().all(|it| it.runs.get(test).is_some_and(|run| run.has_passed()))
        };
        // A test that a package repeats for another subtask is named once.
        let idle =
            (0..names.len()).filter(|&test| self.tests().original(test) == test).filter(is_idle);
        let idle: Vec<_> = idle.map(|test| names[test].clone()).collect();
        if wrong.count() > 0 && !idle.is_empty() {
            observations.push(Observation::of_idle_tests(&idle, most_named));
        }
        if self.solutions.iter().any(|it| it.runs.len() < names.len()) {
            observations.push(Observation::of_stopping());
        }
        observations
    }

    /// The names of the tests. A test that was split from a file has `#` and its map's index.
    fn test_names(&self) -> Vec<String> {
        let part = |index| format!("#{index}");
        self.tests()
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
