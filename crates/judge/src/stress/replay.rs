//! Running a contestant on someone's own tests.

use maltius_run::RunError;
use maltius_work::pipeline::{self, Flow};
use maltius_work::{Progress, Watch};

use super::case::Case;
use super::contestant::Contestant;
use super::dialects::Readings;
use super::finding::Finding;
use super::given::GivenTest;
use super::options::StressOptions;
use super::program::{Trial, Verdict};
use super::referee::Referee;
use super::stage::Stage;

/// How a contestant did on one test of a [`replay`].
#[derive(Clone, Copy, Debug)]
pub struct Mark<'a> {
    /// The test.
    pub test: &'a GivenTest,
    /// The run on it.
    pub trial: &'a Trial,
    /// Whether the run failed in a dialect that the contestant cannot read, although it reads another.
    pub is_wrong_dialect: bool,
}

/// How a contestant did on all the tests of a [`replay`].
#[derive(Clone, Debug, Default)]
pub struct Replay {
    /// The indices of the tests that it failed, in order.
    pub failed_tests: Vec<usize>,
    /// The first failure, not yet [studied](Finding::studied), with the number of its test. With
    /// [`keeps_going`](StressOptions::keeps_going) a wrong answer comes before any other failure.
    pub first: Option<(usize, Finding)>,
    /// Which dialects it reads. That is looked into only after a failure.
    pub readings: Option<Readings>,
}

/// Runs every test, each in its own dialect and under the options' limits, and gives `on_mark` the
/// results in order. Progress counts tests.
pub fn replay(
    contestant: &dyn Contestant,
    tests: &[GivenTest],
    options: &StressOptions,
    watch: &Watch,
    mut on_mark: impl FnMut(Mark<'_>) + Send,
) -> Result<Replay, RunError> {
    let referee = |test: &GivenTest| {
        let mut referee = Referee::new(contestant, &options.rules, watch);
        referee.rules.dialect = test.test.dialect();
        referee
    };
    let is_crowded = tests.len().min(rayon::current_num_threads()) > 1;
    let mut replay = Replay::default();
    let work = |(): &mut (), number: usize| {
        Ok((number, referee(&tests[number]).try_maps(tests[number].test.maps().collect())?))
    };
    pipeline::run(
        (0..tests.len()).map(Ok),
        || (),
        work,
        |(number, mut case): (usize, Case)| {
            let test = &tests[number];
            if case.trial.verdict == Verdict::TimeLimit && is_crowded {
                case = referee(test).try_alone(case.maps)?;
            }
            if !case.has_passed() && replay.readings.is_none() {
                let readings = Readings::probe(contestant, &options.rules, None, &watch.silent())?;
                replay.readings = Some(readings);
            }
            let refusal = replay.readings.as_ref().and_then(|it| it.refusal(test.test.dialect()));
            let is_wrong_dialect = !case.has_passed() && refusal.is_some();
            on_mark(Mark { test, trial: &case.trial, is_wrong_dialect });
            watch.report(Progress::new(number as u64 + 1, Some(tests.len() as u64)));
            if !case.has_passed() {
                replay.add_failure(number, case, options);
            }
            Ok::<_, RunError>(Flow::More)
        },
    )?;
    Ok(replay)
}

impl Replay {
    fn add_failure(&mut self, number: usize, case: Case, options: &StressOptions) {
        let is_wrong = |case: &Case| case.trial.verdict == Verdict::WrongAnswer;
        let yields = |(_, first): &(usize, Finding)| {
            options.keeps_going && is_wrong(&case) && !is_wrong(&first.case)
        };
        if self.first.as_ref().is_none_or(yields) {
            self.first = Some((number, Finding::new(case, Stage::Given)));
        }
        self.failed_tests.push(number);
    }
}
