//! Running solutions on tests in parallel, without false time-outs.
//!
//! Runs that share a machine take more CPU time than they would alone. So a run that times out
//! beside others is repeated while all other runs are held back, and that second run counts.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};
use std::time::{Duration, Instant};

use maltius_run::{Limits, RunError, Verdict};
use maltius_sets::Test;
use maltius_solver::Map;
use maltius_work::Watch;
use maltius_work::pipeline::{self, Flow};

use crate::executor::{Executor, Request};
use crate::result::TestResult;
use crate::settings::JudgeSettings;

/// A solution may print this many bytes more than twice the right answer.
const SPARE_OUTPUT: u64 = 1 << 20;

/// Every run holds this lock for reading, except that a run that must be alone holds it for writing.
static MACHINE: RwLock<()> = RwLock::new(());

/// Runs one solution on tests, and judges the runs.
pub struct Runner<'a> {
    pub(crate) executor: &'a dyn Executor,
    /// The limits and the checker, and the dialect of the tests that the runner makes from maps.
    pub settings: JudgeSettings,
    pub(crate) watch: Watch,
    repeat: Repeat,
    /// Whether a run that used up its grace time did so again alone. It is unset until one has.
    is_cut_confirmed: OnceLock<bool>,
}

/// Which time-outs [`run_all`] repeats alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeat {
    /// None are repeated, because the caller makes its own runs to look into them.
    Never,
    /// Those are repeated that other runs may have slowed down. This is the default.
    IfCrowded,
    /// All are repeated, which also shows a solution that hangs only sometimes.
    Always,
}

impl<'a> Runner<'a> {
    /// A runner whose work the watch can cancel and follow.
    pub fn new(executor: &'a dyn Executor, settings: JudgeSettings, watch: &Watch) -> Runner<'a> {
        let (watch, repeat) = (watch.clone(), Repeat::IfCrowded);
        Runner { executor, settings, watch, repeat, is_cut_confirmed: OnceLock::new() }
    }

    /// A runner of the same solution, with changed settings.
    pub(crate) fn with(&self, change: impl FnOnce(&mut JudgeSettings)) -> Runner<'a> {
        let mut runner = Runner::new(self.executor, self.settings, &self.watch);
        change(&mut runner.settings);
        Runner { repeat: self.repeat, ..runner }
    }

    /// A runner of the same solution, whose time limit is at most `time`.
    pub(crate) fn within(&self, time: Duration) -> Runner<'a> {
        self.with(|settings| settings.limits.time = settings.limits.time.min(time))
    }

    pub(crate) fn repeating(&self, repeat: Repeat) -> Runner<'a> {
        Runner { repeat, ..self.with(|_| {}) }
    }

    pub(crate) fn now(&self) -> Instant {
        self.executor.now()
    }

    pub(crate) fn time_limit(&self) -> Duration {
        self.settings.limits.time
    }

    /// A test of these maps, in the runner's dialect.
    pub(crate) fn test(&self, maps: &[Map]) -> Arc<Test> {
        Arc::new(Test::new("", maps, self.settings.dialect))
    }

    /// Runs one test, perhaps beside other runs. A time-out is not repeated.
    pub(crate) fn run(&self, test: Arc<Test>) -> Result<TestResult, RunError> {
        self.execute(test, false, &|| false)
    }

    /// Waits for all other runs to end, and runs one test alone.
    pub fn run_alone(&self, test: Arc<Test>) -> Result<TestResult, RunError> {
        self.execute(test, true, &|| false)
    }

    /// Runs the tests in parallel, and returns their results in order.
    pub fn run_each(
        &self,
        tests: impl Iterator<Item = Arc<Test>> + Send,
    ) -> Result<Vec<TestResult>, RunError> {
        let mut results = Vec::new();
        run_all(tests.map(|test| ((), self, test)), |(), result| {
            results.push(result);
            Ok(Flow::More)
        })?;
        Ok(results)
    }

    /// Repeats a time-out alone, and returns any other result as it is.
    ///
    /// A run that used up its grace time as well is hardly ever the fault of other runs. So once
    /// one such run has timed out again alone, the solution's later ones are not repeated.
    pub(crate) fn confirm(&self, result: TestResult) -> Result<TestResult, RunError> {
        let used_grace = result.is_cut_short && !self.settings.limits.grace.is_zero();
        if result.verdict != Verdict::TimeLimit
            || used_grace && self.is_cut_confirmed.get() == Some(&true)
        {
            return Ok(result);
        }
        let alone = self.run_alone(result.test.clone())?;
        if used_grace {
            self.is_cut_confirmed.get_or_init(|| alone.verdict == Verdict::TimeLimit);
        }
        Ok(TestResult { first_try: Some(result.into()), ..alone })
    }

    fn execute(
        &self,
        test: Arc<Test>,
        is_alone: bool,
        is_halted: &dyn Fn() -> bool,
    ) -> Result<TestResult, RunError> {
        let _alone = is_alone.then(|| MACHINE.write().unwrap_or_else(PoisonError::into_inner));
        let _shared = (!is_alone).then(|| MACHINE.read().unwrap_or_else(PoisonError::into_inner));
        let is_unwanted = &|| self.watch.is_cancelled() || is_halted();
        if is_unwanted() {
            return Err(RunError::Cancelled);
        }
        let answer_len =
            test.outcomes().iter().map(|it| it.sentence().len() as u64 + 1).sum::<u64>();
        let limits = Limits { output_bytes: SPARE_OUTPUT + 2 * answer_len, ..self.settings.limits };
        let execution =
            self.executor.execute(&Request { test: &test, limits, is_alone, is_unwanted })?;
        Ok(TestResult::new(test, execution, limits, self.settings.checker))
    }
}

/// Runs the jobs in parallel, and gives `sink` each confirmed result in order, with its job's label.
/// Once the sink has had enough, the runs that are under way are dropped.
pub(crate) fn run_all<'a, Label: Send>(
    jobs: impl Iterator<Item = (Label, &'a Runner<'a>, Arc<Test>)> + Send,
    mut sink: impl FnMut(Label, TestResult) -> Result<Flow, RunError> + Send,
) -> Result<(), RunError> {
    let is_crowded = rayon::current_num_threads() > 1 && jobs.size_hint().1 != Some(1);
    let is_halted = AtomicBool::new(false);
    let work = |(): &mut (), (label, runner, test): (Label, &'a Runner, Arc<Test>)| {
        Ok((label, runner, runner.execute(test, false, &|| is_halted.load(Ordering::Relaxed))?))
    };
    let deliver = |(label, runner, result): (Label, &Runner, TestResult)| {
        let is_repeated =
            runner.repeat == Repeat::Always || runner.repeat == Repeat::IfCrowded && is_crowded;
        let result = if is_repeated { runner.confirm(result) } else { Ok(result) };
        let flow = result.and_then(|result| sink(label, result));
        is_halted.store(!matches!(flow, Ok(Flow::More)), Ordering::Relaxed);
        flow
    };
    pipeline::run(jobs.map(Ok), || (), work, deliver)
}

/// Turns the error of cancelled work into `None`, for a caller that keeps what it has so far.
pub(crate) fn unless_cancelled<T>(result: Result<T, RunError>) -> Result<Option<T>, RunError> {
    match result {
        Err(RunError::Cancelled) => Ok(None),
        result => result.map(Some),
    }
}
