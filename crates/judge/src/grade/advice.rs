//! A time limit that lets the right solutions pass and the slow ones fail.

use std::fmt;
use std::time::Duration;

use maltius_work::words::duration;

use super::results::Results;
use maltius_run::{Expected, Verdict};

/// A limit is at least this many times the slowest run of a right solution. Both margins are those
/// of the ICPC's package format.
pub(crate) const RIGHT_MARGIN: u32 = 2;
/// A slow solution takes at least this many times the limit.
pub(crate) const SLOW_MARGIN: f64 = 1.5;
/// A lower limit is advised only if it must be, since Polygon takes none under 0.25 s.
const COMFORTABLE_TENTHS: u64 = 3;

/// A solution's slowest run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timing {
    /// The solution's name.
    pub solution: String,
    /// The CPU time of the run.
    pub time: Duration,
    /// Whether the run was stopped, and so would have taken longer.
    pub is_cut_short: bool,
}

/// What the runs say about the time limit. It displays as a few sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LimitAdvice {
    /// A limit with margins on both sides, if there is one.
    pub limit: Option<Duration>,
    /// The slowest of the right solutions: those that give no wrong answer and do not crash, and
    /// that declare `accepted`, or declare nothing and pass.
    pub slowest_right: Option<Timing>,
    /// The quickest of the slow solutions: those that declare `time_limit_exceeded`, or declare
    /// nothing or any failure, and fail by time alone.
    pub quickest_slow: Option<Timing>,
}

impl LimitAdvice {
    /// The advice from these solutions' runs.
    pub fn of(solutions: &[Results]) -> LimitAdvice {
        let fails_only_by_time = |solution: &Results| {
            solution.failed_tests().all(|test| solution.runs[test].verdict == Verdict::TimeLimit)
        };
        let kind_of = |it: &Results| match (it.kind(), it.verdict()) {
            (Expected::Rejected, Verdict::TimeLimit) => Expected::TimeLimitExceeded,
            (kind, _) => kind,
        };
        let timings = |kind: Expected| {
            let is_of_kind = move |it: &&Results| kind_of(it) == kind && fails_only_by_time(it);
            solutions.iter().filter(is_of_kind).filter_map(Timing::of)
        };
        let by_time = |timing: &Timing| (timing.time, timing.is_cut_short);
        let slowest_right = timings(Expected::Accepted).max_by_key(by_time);
        let quickest_slow = timings(Expected::TimeLimitExceeded).min_by_key(by_time);
        let right = slowest_right.as_ref().filter(|right| !right.is_cut_short);
        let limit = right.and_then(|right| match &quickest_slow {
            Some(slow) => limit_between(right.time, slow.time),
            None => Some(whole_seconds_above(right.time)),
        });
        LimitAdvice { limit, slowest_right, quickest_slow }
    }
}

impl Timing {
    fn of(solution: &Results) -> Option<Timing> {
        let run = solution.slowest_run()?;
        // A run that waited idle used no CPU time, but no limit up to its own would let it pass.
        let stopped_at =
            if run.is_cut_short { 2 * solution.runner.time_limit() } else { Duration::ZERO };
        let time = run.execution.time.max(stopped_at);
        Some(Timing { solution: solution.name.clone(), time, is_cut_short: run.is_cut_short })
    }
}

/// The least whole number of seconds that leaves a right solution of this time its margin.
pub(crate) fn whole_seconds_above(right: Duration) -> Duration {
    Duration::from_secs(((right * RIGHT_MARGIN).as_secs_f64().ceil() as u64).max(1))
}

/// Whole seconds if they have both margins, or else the tenths that are about as many times above
/// the one as below the other.
fn limit_between(right: Duration, slow: Duration) -> Option<Duration> {
    let highest = slow.div_f64(SLOW_MARGIN);
    if whole_seconds_above(right) <= highest {
        return Some(whole_seconds_above(right));
    }
    let tenths = |time: Duration| time.as_secs_f64() * 10.0;
    let least = (tenths(right * RIGHT_MARGIN).ceil() as u64).max(1);
    let most = tenths(highest).floor() as u64;
    let middle = ((tenths(right) * tenths(slow)).sqrt().round() as u64).max(COMFORTABLE_TENTHS);
    (least <= most).then(|| Duration::from_millis(100 * middle.clamp(least, most)))
}

impl fmt::Display for Timing {
    /// For example `a.cpp takes over 2.0 s`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let over = if self.is_cut_short { "over " } else { "" };
        write!(f, "{} takes {over}{}", self.solution, duration(self.time))
    }
}

impl fmt::Display for LimitAdvice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(right) = &self.slowest_right else {
            return write!(f, "No time limit can be advised, since no solution is right.");
        };
        let slow = self.quickest_slow.as_ref();
        let enough = whole_seconds_above(right.time).as_secs();
        match self.limit {
            Some(limit) => write!(f, "Advised time limit: {} s.", limit.as_secs_f64())?,
            None if right.is_cut_short || slow.is_some_and(|slow| slow.is_cut_short) => write!(
                f,
                "No time limit is known to separate the solutions, since runs were stopped. \
                 With a limit of {enough} s they would show more."
            )?,
            None => write!(
                f,
                "No time limit separates the right solutions from the slow ones: it must be \
                 {RIGHT_MARGIN} times the one's time, and the other's {SLOW_MARGIN} times it."
            )?,
        }
        write!(f, "\n  The slowest right solution: {right}.\n  ")?;
        match slow {
            Some(slow) => write!(f, "The quickest slow solution: {slow}."),
            None => write!(f, "There is no slow solution to check it against."),
        }
    }
}

#[test]
fn a_limit_keeps_both_margins_and_is_as_round_as_they_allow() {
    let limit = |right, slow| {
        let [right, slow] = [right, slow].map(Duration::from_millis);
        limit_between(right, slow).map(|limit| limit.as_millis())
    };
    assert_eq!(limit(30, 9000), Some(1000));
    assert_eq!(limit(1200, 4500), Some(3000));
    assert_eq!(limit(1200, 4400), Some(2400));
    assert_eq!(limit(200, 1400), Some(500));
    assert_eq!(limit(5, 1000), Some(300));
    assert_eq!(limit(5, 200), Some(100));
    assert_eq!(limit(5, 140), None);
    assert_eq!(limit(1000, 2900), None);
    assert_eq!(limit(1000, 500), None);
}
