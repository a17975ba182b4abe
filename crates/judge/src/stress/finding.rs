//! Making sure of a failure, and shrinking it.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use maltius_run::{BuildError, RunError};
use maltius_solver::Map;
use maltius_work::pipeline::lock;
use maltius_work::{Progress, Watch};

use super::case::Case;
use super::contestant::Contestant;
use super::diagnosis::{Diagnosis, Evidence, diagnose};
use super::options::StressOptions;
use super::program::{Program, Rules, Trial, Verdict};
use super::referee::{Referee, unless_cancelled};
use super::shrink::shrink_by_clock;
use super::stage::Stage;

/// An input is run again this many times to see whether it always fails,
const REPEATS: u64 = 10;
/// or for this long, but at least once.
const REPEAT_TIME: Duration = Duration::from_millis(250);
/// The shrinker ends on one of its last failures, so only this many are kept.
const FAILURES_KEPT: usize = 16;

/// An input that a contestant fails.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The input, and the run on it.
    pub case: Case,
    /// Where the failure was first seen.
    pub stage: Stage,
    /// How the first input that failed became this one.
    pub history: History,
    /// What the mistake may be.
    pub diagnosis: Diagnosis,
}

/// How the first input that failed became that of a [`Finding`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum History {
    /// It is unchanged. A time-out always is, since a smaller map would only make it less clear.
    Kept,
    /// The shrinker has worked on it.
    Shrunk {
        /// The input that failed first.
        from: Vec<Map>,
        /// The number of runs that shrinking took.
        runs: u64,
        /// Whether the time for shrinking ran out.
        is_cut_short: bool,
    },
    /// The contestant sometimes passes it.
    Flaky {
        /// The number of runs on it that failed.
        failures: u64,
        /// The number of runs on it.
        runs: u64,
    },
}

/// Runs the contestant on one file of these maps. If it fails, shrinks and diagnoses the failure.
pub fn study(
    contestant: &dyn Contestant,
    maps: Vec<Map>,
    options: &StressOptions,
    watch: &Watch,
) -> Result<Option<Finding>, RunError> {
    let case = Referee::new(contestant, &options.rules, watch).try_alone(maps)?;
    if case.has_passed() {
        return Ok(None);
    }
    Finding::new(case, Stage::Given).studied(contestant, options, watch).map(Some)
}

impl Finding {
    pub(crate) fn new(case: Case, stage: Stage) -> Finding {
        Finding { case, stage, history: History::Kept, diagnosis: Diagnosis::default() }
    }

    /// Checks that the input always fails, shrinks it and diagnoses it, as far as the options ask.
    ///
    /// Progress counts the runs of the shrinker. Cancelling it gives the smallest failure so far.
    pub fn studied(
        mut self,
        contestant: &dyn Contestant,
        options: &StressOptions,
        watch: &Watch,
    ) -> Result<Finding, RunError> {
        let referee = Referee::new(contestant, &options.rules, watch);
        let mut evidence = Evidence::default();
        unless_cancelled(self.narrow(&referee, options, &mut evidence))?;
        if options.diagnoses && !matches!(self.history, History::Flaky { .. }) {
            let diagnosis = diagnose(&referee, &self.case, evidence, options);
            self.diagnosis = unless_cancelled(diagnosis)?.unwrap_or_default();
        }
        Ok(self)
    }

    /// For a crash or a flaky failure of a C or C++ source, rebuilds the program with sanitizers
    /// and runs it on the same input. So too for a wrong answer that no known flaw explains, but that
    /// run is given only if they report an error. Gives `None` for any other failure or program.
    pub fn under_sanitizers(
        &self,
        program: &Program,
        rules: &Rules,
        watch: &Watch,
    ) -> Result<Option<Trial>, BuildError> {
        let is_suspect = self.case.trial.verdict == Verdict::RuntimeError
            || matches!(self.history, History::Flaky { .. });
        let is_unexplained =
            self.case.trial.verdict == Verdict::WrongAnswer && self.diagnosis.flaws.is_empty();
        let is_rebuilt = is_suspect || is_unexplained;
        let Some(sanitized) = is_rebuilt.then(|| program.sanitized(watch)).flatten() else {
            return Ok(None);
        };
        let sanitized = sanitized?;
        let trial = Referee::new(&sanitized, rules, watch).try_maps(self.case.maps.clone())?.trial;
        Ok(Some(trial).filter(|trial| is_suspect || trial.run.sanitizer_report().is_some()))
    }

    fn narrow(
        &mut self,
        referee: &Referee,
        options: &StressOptions,
        evidence: &mut Evidence,
    ) -> Result<(), RunError> {
        // Repeating a run that ends at a limit is costly, and is needed only before shrinking it.
        let is_shrunk = !options.shrink_time.is_zero();
        if self.case.trial.verdict == Verdict::TimeLimit || !is_shrunk && !self.case.is_misplay() {
            return Ok(());
        }
        if let Some(flaky) = flakiness(referee, &self.case)? {
            self.history = flaky;
        } else if is_shrunk {
            evidence.add(&self.case);
            let first = self.case.maps.clone();
            (self.case, self.history) = shrink(referee, &self.case, options, evidence);
            if self.case.maps != first
                && let Some(flaky) = flakiness(referee, &self.case)?
            {
                self.history = flaky;
            }
        }
        Ok(())
    }
}

fn flakiness(referee: &Referee, case: &Case) -> Result<Option<History>, RunError> {
    let (started, mut failures, mut runs) = (referee.now(), 1, 1);
    while runs == 1 || runs <= REPEATS && referee.now() - started < REPEAT_TIME {
        failures += u64::from(!referee.try_maps(case.maps.clone())?.has_passed());
        runs += 1;
    }
    Ok((failures < runs).then_some(History::Flaky { failures, runs }))
}

fn shrink(
    referee: &Referee,
    case: &Case,
    options: &StressOptions,
    evidence: &mut Evidence,
) -> (Case, History) {
    // A smaller input that hangs has another fault, and is not worth the whole limit.
    let mut referee = referee.hurried(case.trial.run.time * 4 + Duration::from_millis(500));
    // An input that only just needs too much memory would not fail every time.
    if case.trial.verdict == Verdict::MemoryLimit {
        referee.rules.memory_mib += 1 + referee.rules.memory_mib / 64;
    }
    // A wrong outcome must not turn into a misprint, which would be another fault.
    let is_like = |other: &Case| {
        other.trial.is_like(&case.trial) && (other.is_misplay() || !case.is_misplay())
    };

    let (runs, evidence, failed) =
        (AtomicU64::new(0), Mutex::new(evidence), Mutex::new(VecDeque::new()));
    let fails = |maps: &[Map]| {
        let done = runs.fetch_add(1, Ordering::Relaxed);
        referee.watch.report(Progress::new(done, None).at("shrinking"));
        let Ok(smaller) = referee.try_maps(maps.to_vec()) else { return false };
        lock(&evidence).add(&smaller);
        let has_failed = is_like(&smaller);
        if has_failed {
            let mut failed = lock(&failed);
            failed.push_front(smaller);
            failed.truncate(FAILURES_KEPT);
        }
        has_failed
    };
    let started = referee.now();
    let is_late = || referee.now() - started >= options.shrink_time;
    let is_over = || is_late() || referee.watch.is_cancelled();

    // Most failures need only the map whose answer is wrong.
    let wrong_map = &case.maps[case.first_wrong_map()..][..1];
    let start = if case.maps.len() > 1 && fails(wrong_map) { wrong_map } else { &case.maps[..] };
    let maps = shrink_by_clock(start.to_vec(), options, &fails, &is_over, &|| referee.now());

    let is_cut_short = is_late();
    let find = || lock(&failed).iter().find(|failed| failed.maps == maps).cloned();
    let small = find().or_else(|| (maps != case.maps && fails(&maps)).then(find).flatten());
    let runs = runs.load(Ordering::Relaxed);
    let history = History::Shrunk { from: case.maps.clone(), runs, is_cut_short };
    (small.unwrap_or_else(|| case.clone()), history)
}
