//! All the results of one solution.

use std::sync::Arc;

use maltius_package::Requirement;
use maltius_run::{Caveat, Expected, Verdict};
use maltius_sets::Test;
use maltius_suite::subtasks::{Score, Scoring};
use maltius_work::pipeline::Flow;
use maltius_work::{Progress, Watch};

use super::error::GradeError;
use crate::probe::Probes;
use crate::result::TestResult;
use crate::runner::{Runner, run_all};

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
    /// Whether the runs are all that the judge would make, so that what they lack is known.
    pub has_all_runs: bool,
    /// The points, if the problem has subtasks and all runs were made.
    pub score: Option<Score>,
    /// Which dialects the solution reads. They are probed only if it fails every test.
    pub probes: Option<Probes>,
    /// Its time limit is this many times the problem's, as Java's is on some judges.
    pub(crate) time_factor: f64,
    /// Whether it must get the verdict that it declares.
    pub(crate) is_held_to_folder: bool,
    pub(crate) requirements: Vec<Requirement>,
    /// A sentence on each requirement that it does not meet.
    pub(crate) unmet: Vec<String>,
    /// How each test gets its result. Tests past the end of this list are run by `runner`.
    pub(crate) steps: Vec<Step<'a>>,
}

/// How a solution gets its result on one test.
pub(crate) enum Step<'a> {
    /// This runner has the test's own limits.
    Run(Arc<Runner<'a>>),
    /// The test repeats the earlier one with this index.
    Repeat(usize),
    /// The run has been made before.
    Known(Box<TestResult>),
}

impl<'a> Results<'a> {
    /// A solution that has not run yet. Each of its runs may go on to twice the time limit, so that
    /// the advice on the limit knows by how much a slow solution is too slow.
    pub fn new(name: &str, expected: Expected, runner: &Runner<'a>) -> Results<'a> {
        let runner = runner.with(|settings| settings.limits.grace = settings.limits.time);
        Results {
            name: name.into(),
            expected,
            runner,
            runs: Vec::new(),
            has_all_runs: true,
            score: None,
            probes: None,
            time_factor: 1.0,
            is_held_to_folder: true,
            requirements: Vec::new(),
            unmet: Vec::new(),
            steps: Vec::new(),
        }
    }

    /// Notes whether the solution has run on all of the judge's `tests`, and scores it if so.
    pub(crate) fn finish(&mut self, tests: usize, scoring: Option<&Scoring>) {
        self.has_all_runs = self.runs.len() == tests;
        let passes = |test: usize| self.runs[test].has_passed();
        self.score = scoring.filter(|_| self.has_all_runs).map(|scoring| scoring.score(passes));
    }

    /// The verdict of the first test that fails, as at a judge.
    pub fn verdict(&self) -> Verdict {
        self.failed_tests().next().map_or(Verdict::Accepted, |test| self.runs[test].verdict)
    }

    /// The indices of the tests that the solution fails.
    pub fn failed_tests(&self) -> impl Iterator<Item = usize> {
        (0..self.runs.len()).filter(|&test| !self.runs[test].has_passed())
    }

    /// Whether the runs agree with the verdict that the solution declares, and with all else that is
    /// required of it.
    pub fn is_as_declared(&self) -> bool {
        self.gets_folders_verdict() && self.unmet.is_empty()
    }

    /// Whether the solution fails, while neither its folder nor the package says what it should do.
    pub fn has_undeclared_failure(&self) -> bool {
        let declares_nothing =
            self.expected == Expected::Undeclared && self.requirements.is_empty();
        declares_nothing && self.verdict() != Verdict::Accepted
    }

    pub(super) fn gets_folders_verdict(&self) -> bool {
        let may_fail_elsewhere = !self.has_all_runs && self.verdict() == Verdict::Accepted;
        !self.is_held_to_folder || may_fail_elsewhere || self.expected.allows(self.verdict())
    }

    /// The runs that a requirement is about, each with the index of its test.
    pub(super) fn runs_in(
        &self,
        requirement: &Requirement,
    ) -> impl Iterator<Item = (usize, &TestResult)> + Clone {
        let scope = requirement.scope.as_ref().map(|(_, tests)| tests.clone());
        let tests = scope.unwrap_or_else(|| (0..self.runs.len()).collect());
        tests.into_iter().filter_map(|test| Some((test, self.runs.get(test)?)))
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
    run_until(solutions, tests, watch, |_| false)
}

/// Does as [`run_missing`], but ends all runs after the first result that `is_last` picks.
pub(super) fn run_until(
    solutions: &mut [Results],
    tests: &[Arc<Test>],
    watch: &Watch,
    is_last: impl Fn(&TestResult) -> bool + Sync,
) -> Result<(), GradeError> {
    let mut jobs = Vec::new();
    for (index, solution) in solutions.iter().enumerate() {
        for (number, test) in tests.iter().enumerate().skip(solution.runs.len()) {
            match solution.steps.get(number) {
                None => jobs.push((index, &solution.runner, test.clone())),
                Some(Step::Run(runner)) => jobs.push((index, runner, test.clone())),
                Some(Step::Repeat(_) | Step::Known(_)) => {}
            }
        }
    }
    let order: Vec<_> = jobs.iter().map(|&(index, ..)| index).collect();
    let mut done = Vec::new();
    let outcome = run_all(jobs.into_iter(), |index, result| {
        let flow = if is_last(&result) { Flow::Enough } else { Flow::More };
        done.push(result.without_output());
        let progress = Progress::new(done.len() as u64, Some(order.len() as u64));
        watch.report(progress.at(&solutions[index].name));
        Ok(flow)
    });
    // Results come in order, so an error belongs to the first job that has no result.
    outcome.map_err(|error| GradeError::running(&solutions[order[done.len()]].name)(error))?;

    let mut done = done.into_iter();
    for Results { runs, steps, .. } in solutions {
        for (number, test) in tests.iter().enumerate().skip(runs.len()) {
            let result = match steps.get(number) {
                Some(Step::Known(result)) => (**result).clone(),
                Some(&Step::Repeat(first)) => {
                    TestResult { test: test.clone(), ..runs[first].clone() }
                }
                None | Some(Step::Run(_)) => {
                    done.next().expect("each job before the last has a result")
                }
            };
            runs.push(result);
            if is_last(&runs[number]) {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// A sentence for each caveat of the solutions' runs. A caveat of only one solution names it.
pub(crate) fn caveats(solutions: &[Results]) -> Vec<String> {
    let caveats: Vec<_> = solutions.iter().map(Results::caveats).collect();
    let mut sentences = Vec::new();
    for (solution, own) in solutions.iter().zip(&caveats) {
        for caveat in own {
            let is_shared = caveats.iter().filter(|other| other.contains(caveat)).count() > 1;
            let sentence = match is_shared && !caveat.is_about_the_source() {
                true => caveat.to_string(),
                false => format!("{}: {caveat}", solution.name),
            };
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
    }
    sentences
}
