//! All the results of one solution.

use std::sync::Arc;

use maltius_run::{Caveat, Expected, Program, Verdict};
use maltius_sets::Test;
use maltius_suite::subtasks::Score;
use maltius_work::pipeline::Flow;
use maltius_work::{Progress, Watch};

use super::error::GradeError;
use crate::prepared::PreparedTests;
use crate::probe::Probes;
use crate::result::TestResult;
use crate::runner::{Runner, run_all};
use crate::settings::JudgeOptions;

/// One solution, and how it has done on the tests so far.
pub struct Results<'a> {
    /// The solution's name.
    pub name: String,
    /// The verdict that the solution declares.
    pub expected: Expected,
    /// What runs the solution, with its limits.
    pub runner: Runner<'a>,
    /// The result of each test in order, without the solution's output.
    pub runs: Vec<TestResult>,
    /// The points, if the problem has subtasks.
    pub score: Option<Score>,
    /// Which dialects the solution reads. They are probed only if it fails every test.
    pub probes: Option<Probes>,
}

impl<'a> Results<'a> {
    /// A solution that has not run yet. Each of its runs may go on to twice the time limit, so that
    /// the advice on the limit knows by how much a slow solution is too slow.
    pub fn new(name: &str, expected: Expected, runner: &Runner<'a>) -> Results<'a> {
        let runner = runner.with(|settings| settings.limits.grace = settings.limits.time);
        Results { name: name.into(), expected, runner, runs: Vec::new(), score: None, probes: None }
    }

    /// A program that has not run yet, with the limits that the options and the tests give it.
    pub fn of(
        program: &'a Program,
        options: &JudgeOptions,
        tests: &PreparedTests,
        watch: &Watch,
    ) -> Results<'a> {
        let settings = options.resolve(tests.dialect, tests.package.limits, program.is_java());
        Results::new(
            &program.name,
            program.submission.expected,
            &Runner::new(program, settings, watch),
        )
    }

    /// The verdict of the first test that fails, as at a judge.
    pub fn verdict(&self) -> Verdict {
        self.failed_tests().next().map_or(Verdict::Accepted, |test| self.runs[test].verdict)
    }

    /// The indices of the tests that the solution fails.
    pub fn failed_tests(&self) -> impl Iterator<Item = usize> {
        (0..self.runs.len()).filter(|&test| !self.runs[test].has_passed())
    }

    /// Whether the solution gets the verdict that it declares, or declares none.
    pub fn is_as_declared(&self) -> bool {
        self.expected.allows(self.verdict())
    }

    /// The run that took longest.
    pub fn slowest_run(&self) -> Option<&TestResult> {
        self.runs.iter().max_by_key(|run| (run.is_cut_short, run.execution.time))
    }

    /// The peak of resident memory in bytes over all runs, where that is measured.
    pub fn peak_memory(&self) -> Option<u64> {
        self.runs.iter().filter_map(|run| run.execution.memory).max()
    }

    /// The verdict that the solution declares, or else the one that it gets.
    pub fn kind(&self) -> Expected {
        if self.expected == Expected::Undeclared { self.verdict().folder() } else { self.expected }
    }

    fn caveats(&self) -> Vec<Caveat> {
        self.runner.executor.caveats(self.runner.settings.limits)
    }
}

/// Runs each solution on those of the tests that it has no result for yet. Progress counts runs.
pub(crate) fn run_missing(
    solutions: &mut [Results],
    tests: &[Arc<Test>],
    watch: &Watch,
) -> Result<(), GradeError> {
    let jobs = solutions.iter().enumerate().flat_map(|(index, solution)| {
        tests[solution.runs.len()..].iter().map(move |test| (index, &solution.runner, test.clone()))
    });
    let jobs: Vec<_> = jobs.collect();
    let order: Vec<_> = jobs.iter().map(|&(index, ..)| index).collect();
    let mut done = Vec::new();
    let outcome = run_all(jobs.into_iter(), |index, result| {
        done.push(result.without_output());
        let progress = Progress::new(done.len() as u64, Some(order.len() as u64));
        watch.report(progress.at(&solutions[index].name));
        Ok(Flow::More)
    });
    // Results come in order, so an error belongs to the first job that has no result.
    outcome.map_err(|error| GradeError::running(&solutions[order[done.len()]].name)(error))?;
    order.into_iter().zip(done).for_each(|(index, result)| solutions[index].runs.push(result));
    Ok(())
}

/// A sentence for each caveat of the solutions' runs. A caveat of only one solution names it.
pub(crate) fn caveats(solutions: &[Results]) -> Vec<String> {
    let caveats: Vec<_> = solutions.iter().map(Results::caveats).collect();
    let mut sentences = Vec::new();
    for (solution, own) in solutions.iter().zip(&caveats) {
        for caveat in own {
            let sentence = match caveats.iter().filter(|other| other.contains(caveat)).count() {
                1 => format!("{}: {caveat}", solution.name),
                _ => caveat.to_string(),
            };
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
    }
    sentences
}
