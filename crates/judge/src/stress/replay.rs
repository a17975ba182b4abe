//! Running a solution on given tests, in place of a search.

use std::sync::Arc;

use maltius_run::{RunError, Verdict};
use maltius_sets::Test;
use maltius_work::Progress;
use maltius_work::pipeline::Flow;

use super::diagnosis::{Evidence, Origin};
use super::failure::Failure;
use super::stage::Stage;
use crate::probe::Probes;
use crate::result::TestResult;
use crate::runner::{Runner, run_all};

/// How a solution did on all the tests of a [`replay`].
#[derive(Clone, Debug, Default)]
pub struct Replay {
    /// The indices of the tests that the solution failed, in order.
    pub failed_tests: Vec<usize>,
    /// The failure to show, not yet [studied](Failure::studied).
    pub failure: Option<Failure>,
    /// Which dialects the solution reads. They are probed only after a failure.
    pub probes: Option<Probes>,
}

/// Runs every test, and calls `on_result` with the results in order. Its second argument says
/// whether a failure is only due to a dialect that the solution cannot read.
///
/// The failure that is returned is the first, or the first wrong answer if `prefers_wrong_answer`
/// and there is one. Progress counts tests.
pub fn replay(
    runner: &Runner,
    tests: &[Arc<Test>],
    prefers_wrong_answer: bool,
    mut on_result: impl FnMut(&TestResult, bool) + Send,
) -> Result<Replay, RunError> {
    let (mut replay, mut evidence) = (Replay::default(), Evidence::default());
    let silent = Runner::new(runner.executor, runner.settings, &runner.watch.silent());
    run_all(
        tests.iter().enumerate().map(|(index, test)| (index, runner, test.clone())),
        |index, result| {
            evidence.add(&result, Origin::Search);
            if !result.has_passed() && replay.probes.is_none() {
                replay.probes = Some(Probes::run(&silent, None)?);
            }
            let probe =
                replay.probes.as_ref().and_then(|it| it.wrong_dialect(result.test.dialect()));
            on_result(&result, !result.has_passed() && probe.is_some());
            runner.watch.report(Progress::new(index as u64 + 1, Some(tests.len() as u64)));
            if !result.has_passed() {
                let rank =
                    |it: &TestResult| prefers_wrong_answer && it.verdict == Verdict::WrongAnswer;
                if replay.failure.as_ref().is_none_or(|first| rank(&result) && !rank(&first.result))
                {
                    replay.failure = Some(Failure::new(result, Stage::Given));
                }
                replay.failed_tests.push(index);
            }
            Ok(Flow::More)
        },
    )?;
    Ok(Replay { failure: replay.failure.map(|failure| Failure { evidence, ..failure }), ..replay })
}
