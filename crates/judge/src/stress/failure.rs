//! Making sure of a failure, and shrinking it.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use maltius_run::{BuildError, Program, RunError, Verdict};
use maltius_sets::Test;
use maltius_solver::Map;
use maltius_work::Progress;
use maltius_work::pipeline::lock;

use super::diagnosis::{Diagnosis, Evidence, Origin};
use super::options::StressOptions;
use super::shrink::shrink;
use super::stage::Stage;
use crate::result::TestResult;
use crate::runner::{Runner, unless_cancelled};

/// To see whether an input always fails, it is run again up to this many times.
const REPEATS: u64 = 10;
/// After the first of those runs, no other starts once this much time has gone.
const REPEAT_TIME: Duration = Duration::from_millis(250);
/// The shrinker ends on one of its last failures, so only this many of their results are kept.
const FAILURES_KEPT: usize = 16;

/// An input that a solution fails.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The input, and the run on it.
    pub result: TestResult,
    /// Where the failure was first seen.
    pub stage: Stage,
    /// How the first input that failed became this one.
    pub history: History,
    /// What the mistake may be.
    pub diagnosis: Diagnosis,
    /// The solution's answers on the maps that were tried before, until the failure is studied.
    pub(super) evidence: Evidence,
}

/// How the first input that failed became the input of a [`Failure`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum History {
    /// The input is unchanged. A time-out always is, because a smaller map would make it less clear.
    Kept,
    /// The shrinker has worked on the input.
    Shrunk {
        /// The input that failed first.
        from: Arc<Test>,
        /// The number of runs that shrinking took.
        runs: u64,
        /// Whether the time for shrinking ran out.
        is_cut_short: bool,
    },
    /// The solution sometimes passes the input.
    Flaky {
        /// The number of runs that failed.
        failures: u64,
        /// The number of runs in all.
        runs: u64,
    },
}

impl Failure {
    /// A failure that has not yet been [studied](Failure::studied).
    pub fn new(result: TestResult, stage: Stage) -> Failure {
        let (diagnosis, evidence) = Default::default();
        Failure { result, stage, history: History::Kept, diagnosis, evidence }
    }

    /// Checks that the input always fails, shrinks it and diagnoses it, as far as the options ask.
    ///
    /// Progress counts the runs of the shrinker. If cancelled, it returns the smallest failure so far.
    pub fn studied(
        mut self,
        runner: &Runner,
        options: &StressOptions,
    ) -> Result<Failure, RunError> {
        let runner = runner.with(|settings| settings.dialect = self.result.test.dialect());
        let mut evidence = std::mem::take(&mut self.evidence);
        unless_cancelled(self.repeat_and_shrink(&runner, options, &mut evidence))?;
        if options.diagnoses && !matches!(self.history, History::Flaky { .. }) {
            let found = (&self.result, self.stage);
            unless_cancelled(self.diagnosis.fill_in(&runner, found, evidence, options))?;
        }
        Ok(self)
    }

    /// Builds a C or C++ program again with sanitizers, and runs that build on the same input.
    ///
    /// This is done after a crash or a flaky failure. It is also done after a wrong answer that no
    /// known flaw explains, but that run is returned only if a sanitizer reports an error.
    pub fn under_sanitizers(
        &self,
        program: &Program,
        runner: &Runner,
    ) -> Result<Option<TestResult>, BuildError> {
        let is_suspect = self.result.verdict == Verdict::RuntimeError
            || matches!(self.history, History::Flaky { .. });
        let is_unexplained =
            self.result.verdict == Verdict::WrongAnswer && self.diagnosis.flaws.is_empty();
        let sanitized = (is_suspect || is_unexplained).then(|| program.sanitized(&runner.watch));
        let Some(sanitized) = sanitized.flatten().transpose()? else { return Ok(None) };
        let result = Runner::new(&sanitized, runner.settings, &runner.watch)
            .run(self.result.test.clone())?;
        Ok(Some(result).filter(|it| is_suspect || it.execution.sanitizer_report().is_some()))
    }

    fn repeat_and_shrink(
        &mut self,
        runner: &Runner,
        options: &StressOptions,
        evidence: &mut Evidence,
    ) -> Result<(), RunError> {
        // Repeating a run that ends at a limit is costly, and is needed only before shrinking it.
        let is_shrunk = !options.shrink_time.is_zero();
        if self.result.verdict == Verdict::TimeLimit
            || !is_shrunk && !self.result.has_wrong_outcome()
        {
            return Ok(());
        }
        let first = self.result.test.clone();
        if let Some(flaky) = flakiness(runner, &first)? {
            self.history = flaky;
        } else if is_shrunk {
            evidence.add(&self.result, Origin::Shrinker);
            (self.result, self.history) = shrunk(runner, &self.result, options, evidence);
            if self.result.test != first
                && let Some(flaky) = flakiness(runner, &self.result.test)?
            {
                self.history = flaky;
            }
        }
        Ok(())
    }
}

/// Runs a test that has failed once a few more times. Returns `None` if it fails every time.
fn flakiness(runner: &Runner, test: &Arc<Test>) -> Result<Option<History>, RunError> {
    let (started, mut failures, mut runs) = (runner.now(), 1, 1);
    while runs == 1 || runs <= REPEATS && runner.now() - started < REPEAT_TIME {
        failures += u64::from(!runner.run(test.clone())?.has_passed());
        runs += 1;
    }
    Ok((failures < runs).then_some(History::Flaky { failures, runs }))
}

/// The run on the smallest input that can be found on which the solution fails as it did `first`.
fn shrunk(
    runner: &Runner,
    first: &TestResult,
    options: &StressOptions,
    evidence: &mut Evidence,
) -> (TestResult, History) {
    // A smaller input that hangs shows another fault, and is not worth the whole time limit.
    let mut runner = runner.within(first.execution.time * 4 + Duration::from_millis(500));
    // An input that only just needs too much memory would not fail every time.
    if first.verdict == Verdict::MemoryLimit {
        runner.settings.limits.memory_mib += 1 + runner.settings.limits.memory_mib / 64;
    }
    // A crash must keep its signal or status, and a wrong outcome must not turn into a misprint.
    let fails_alike = |other: &TestResult| {
        other.verdict == first.verdict
            && (first.verdict != Verdict::RuntimeError
                || other.execution.ending == first.execution.ending)
            && (other.has_wrong_outcome() || !first.has_wrong_outcome())
    };

    let (runs, evidence, failed) =
        (AtomicU64::new(0), Mutex::new(evidence), Mutex::new(VecDeque::new()));
    let fails = |maps: &[Map]| {
        let done = runs.fetch_add(1, Ordering::Relaxed);
        runner.watch.report(Progress::new(done, None).at("shrinking"));
        let Ok(result) = runner.run(runner.test(maps)) else { return false };
        lock(&evidence).add(&result, Origin::Shrinker);
        let has_failed = fails_alike(&result);
        if has_failed {
            let mut failed = lock(&failed);
            failed.push_front(result);
            failed.truncate(FAILURES_KEPT);
        }
        has_failed
    };
    let started = runner.now();
    let is_late = || runner.now() - started >= options.shrink_time;
    let is_over = || is_late() || runner.watch.is_cancelled();

    // Most failures need only the map whose answer is wrong.
    let start = match first.map_count() > 1 && fails(&[first.wrong_map()]) {
        true => vec![first.wrong_map()],
        false => first.test.maps().collect(),
    };
    let dialect = runner.settings.dialect;
    let maps = shrink(start, dialect, options.max_size, &fails, &is_over, &|| runner.now());

    let (is_cut_short, test) = (is_late(), runner.test(&maps));
    let is_of_test = |result: &&TestResult| result.test.input() == test.input();
    let kept = || lock(&failed).iter().chain([first]).find(is_of_test).cloned();
    let result = kept().or_else(|| fails(&maps).then(kept)?).unwrap_or_else(|| first.clone());
    let runs = runs.load(Ordering::Relaxed);
    (result, History::Shrunk { from: first.test.clone(), runs, is_cut_short })
}
