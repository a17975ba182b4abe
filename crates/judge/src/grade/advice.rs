//! A time limit that lets the right solutions pass and the slow ones fail.

use std::fmt;
use std::time::Duration;

use maltius_package::Requirement;
use maltius_run::{Ending, Expected, Verdict};
use maltius_suite::subtasks::{Group, Scoring};
use maltius_work::words::{counted, duration, points};

use super::results::Results;
use crate::result::TestResult;

/// A limit is at least this many times the slowest run of a right solution. Both margins are those
/// of the ICPC's package format.
pub(crate) const RIGHT_MARGIN: u32 = 2;
/// A slow solution takes at least this many times the limit.
pub(crate) const SLOW_MARGIN: f64 = 1.5;
/// The advice names at most this many solutions that would lose points.
const MOST_LOSSES_NAMED: usize = 3;
/// A lower limit is advised only if it must be, since Polygon takes none under 0.25 s.
const COMFORTABLE_TENTHS: u64 = 3;

/// A solution's slowest run on some tests.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timing {
    /// The solution's name.
    pub solution: String,
    /// The CPU time of the run.
    pub time: Duration,
    /// The problem's time limit that the run just uses up. It is less than `time` if the solution's
    /// language gets more time.
    pub needs: Duration,
    /// Whether the run was stopped, and so would have taken longer.
    pub is_cut_short: bool,
}

/// What the runs say about the time limit. It displays as a few sentences.
#[derive(Clone, Debug, PartialEq)]
pub struct LimitAdvice {
    /// A limit with margins on both sides, if there is one.
    pub limit: Option<Duration>,
    /// The slowest of the right solutions: those that give no wrong answer and do not crash, and
    /// that declare `accepted`, or declare nothing and pass.
    pub slowest_right: Option<Timing>,
    /// The slowest run that another solution must get through, such as one in a subtask that the
    /// solution is meant to pass. It is given only if the limit allows for it.
    pub slowest_partial: Option<Timing>,
    /// The quickest of the slow solutions: those that declare `time_limit_exceeded`, or declare
    /// nothing or any failure, and fail by time alone.
    pub quickest_slow: Option<Timing>,
    /// Each solution that would lose points under the advised limit, with those points.
    pub losses: Vec<(String, f64)>,
    /// The limit to set on a judge that limits the sum of the times of all tests, as HUSTOJ does.
    pub summed_limit: Option<Duration>,
}

impl LimitAdvice {
    /// The advice from these solutions' runs. If it can, the limit leaves each solution that is meant
    /// to pass only some subtasks with just those subtasks.
    pub fn of(solutions: &[Results], scoring: Option<&Scoring>) -> LimitAdvice {
        let fails_only_by_time = |solution: &Results| {
            solution.failed_tests().all(|test| solution.runs[test].verdict == Verdict::TimeLimit)
        };
        let kind_of = |it: &Results| match (it.kind(), it.verdict()) {
            (Expected::Rejected, Verdict::TimeLimit) => Expected::TimeLimitExceeded,
            (kind, _) => kind,
        };
        let of_kind =
            |kind| solutions.iter().filter(move |it| kind_of(it) == kind && fails_only_by_time(it));
        let timings = |kind| of_kind(kind).filter_map(|it| Timing::of(it, &it.runs));
        let slowest_right = timings(Expected::Accepted).max_by_key(Timing::rank);
        let mut quickest_slow = timings(Expected::TimeLimitExceeded).min_by_key(Timing::rank);
        let between = |right: Option<&Timing>, slow: Option<&Timing>| {
            let right = right.filter(|right| !right.is_cut_short)?.needs;
            slow.map_or(Some(whole_seconds_above(right)), |slow| limit_between(right, slow.needs))
        };

        let bounds: Vec<_> = solutions.iter().map(|it| Bounds::of(it, scoring)).collect();
        let partial = bounds.iter().flat_map(|it| &it.passing).max_by_key(|it| it.rank());
        let partial = partial
            .filter(|it| slowest_right.as_ref().is_some_and(|right| it.rank() > right.rank()));
        let slow = quickest_slow
            .iter()
            .chain(bounds.iter().flat_map(|it| &it.failing))
            .min_by_key(|it| it.rank());
        let mut limit = between(partial.or(slowest_right.as_ref()), slow);
        let slowest_partial = limit.and(partial.cloned());
        match limit {
            Some(_) => quickest_slow = slow.cloned(),
            None => limit = between(slowest_right.as_ref(), quickest_slow.as_ref()),
        }

        let loss = |solution: &Results| {
            let (score, limit) = (solution.score.as_ref()?, limit?.mul_f64(solution.time_factor));
            let passes = |test: usize| {
                solution.runs[test].has_passed() && solution.runs[test].execution.time <= limit
            };
            let lost = score.total - scoring?.score(passes).total;
            (lost > 0.0).then(|| (solution.name.clone(), lost))
        };
        let sums = of_kind(Expected::Accepted)
            .map(|it| it.runs.iter().map(|run| run.execution.time).sum());
        LimitAdvice {
            losses: solutions.iter().filter_map(loss).collect(),
            summed_limit: limit.and(sums.max()).map(whole_seconds_above),
            limit,
            slowest_right,
            slowest_partial,
            quickest_slow,
        }
    }
}

/// What a solution that is meant to pass only some tests asks of the time limit.
#[derive(Default)]
struct Bounds {
    /// The slowest run of each set of tests that it must get through.
    passing: Vec<Timing>,
    /// The slowest run of each subtask that only its time makes it fail.
    failing: Vec<Timing>,
}

impl Bounds {
    fn of(solution: &Results, scoring: Option<&Scoring>) -> Bounds {
        let mut bounds = Bounds::default();
        let scores = |it: &Requirement| it.score.as_ref().is_some_and(|score| *score.start() > 0.0);
        for requirement in &solution.requirements {
            if requirement.forbids_time_outs()
                || requirement.first_failure == Some(Expected::Accepted)
            {
                bounds
                    .passing
                    .extend(Timing::of(solution, solution.runs_in(requirement).map(|it| it.1)));
            }
        }
        let is_partial =
            solution.expected == Expected::Rejected || solution.requirements.iter().any(scores);
        let scoring = scoring.filter(|_| is_partial && solution.has_all_runs);
        for subtask in scoring.iter().flat_map(|scoring| scoring.subtasks()) {
            let is_about_it =
                |it: &&Requirement| it.scope.as_ref().is_some_and(|it| it.0 == subtask[0].name);
            let is_meant =
                subtask.len() == 1 && solution.requirements.iter().filter(is_about_it).any(scores);
            for Group { tests, .. } in subtask {
                let runs = tests.iter().map(|&test| &solution.runs[test]);
                let mut failures = runs.clone().filter(|run| !run.has_passed());
                if is_meant || failures.clone().next().is_none() {
                    bounds.passing.extend(Timing::of(solution, runs));
                } else if failures.all(|run| run.verdict == Verdict::TimeLimit) {
                    bounds.failing.extend(Timing::of(solution, runs));
                }
            }
        }
        bounds
    }
}

impl Timing {
    /// The slowest of these runs of the solution.
    fn of<'r>(
        solution: &Results,
        runs: impl IntoIterator<Item = &'r TestResult>,
    ) -> Option<Timing> {
        let run = runs.into_iter().max_by_key(|run| (run.is_cut_short, run.execution.time))?;
        // A run that waited idle used no CPU time, but no limit up to its own would let it pass.
        let is_idle = run.execution.ending == Ending::Blocked;
        let stopped_at = if is_idle { 2 * solution.runner.time_limit() } else { Duration::ZERO };
        let time = run.execution.time.max(stopped_at);
        let needs = time.div_f64(solution.time_factor);
        Some(Timing {
            solution: solution.name.clone(),
            time,
            needs,
            is_cut_short: run.is_cut_short,
        })
    }

    fn rank(&self) -> (Duration, bool) {
        (self.needs, self.is_cut_short)
    }
}

/// A sentence if a right solution needs over half of its limit, or if a slow one has under 1.5 times
/// the limit where it must time out.
pub(super) fn thin_margins(solution: &Results) -> Option<String> {
    let limit = solution.runner.time_limit();
    let seconds = limit.as_secs_f64();
    let whole = Timing::of(solution, &solution.runs)?;
    if solution.kind() == Expected::Accepted {
        return (whole.time > limit / RIGHT_MARGIN && !whole.is_cut_short).then(|| {
            format!(
                "the right solution {whole}, which is over half the time limit of {seconds} s, so a \
                 slower judge may fail it; raise the limit"
            )
        });
    }
    let is_slow = solution.expected == Expected::TimeLimitExceeded
        || solution.verdict() == Verdict::TimeLimit;
    let slow_parts = solution
        .requirements
        .iter()
        .filter(|it| it.first_failure == Some(Expected::TimeLimitExceeded));
    let parts =
        slow_parts.filter_map(|it| Timing::of(solution, solution.runs_in(it).map(|it| it.1)));
    let quickest = parts.chain(is_slow.then_some(whole)).min_by_key(Timing::rank)?;
    (quickest.time < limit.mul_f64(SLOW_MARGIN) && solution.has_all_runs).then(|| {
        format!(
            "the slow solution {quickest}, which is under {SLOW_MARGIN} times the time limit of \
             {seconds} s, so a faster judge may pass it; lower the limit, or add a harder test"
        )
    })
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
            return write!(
                f,
                "No time limit can be advised, because no solution passes every test."
            );
        };
        let slow = self.quickest_slow.as_ref();
        let enough = whole_seconds_above(right.needs).as_secs();
        match self.limit {
            Some(limit) => write!(f, "Advised time limit: {} s.", limit.as_secs_f64())?,
            None if right.is_cut_short || slow.is_some_and(|slow| slow.is_cut_short) => write!(
                f,
                "No time limit can be advised, because some runs were stopped before they finished. \
                 Try again with --time-limit {enough}."
            )?,
            None => write!(
                f,
                "No time limit separates the right solutions from the slow ones.\n  \
                 A right solution should need at most 1/{RIGHT_MARGIN} of the limit, and a slow one \
                 at least {SLOW_MARGIN} times the limit."
            )?,
        }
        write!(f, "\n  The slowest right solution: {right}.")?;
        if let Some(partial) = &self.slowest_partial {
            write!(f, "\n  The slowest run that a partial solution must pass: {partial}.")?;
        }
        match slow {
            Some(slow) => write!(f, "\n  The quickest slow solution: {slow}.")?,
            None => write!(
                f,
                "\n  No solution is too slow, so nothing shows that this limit rejects slow solutions."
            )?,
        }
        for (solution, lost) in self.losses.iter().take(MOST_LOSSES_NAMED) {
            write!(f, "\n  Under that limit, {solution} would lose {} points.", points(*lost))?;
        }
        if let Some(more @ 1..) = self.losses.len().checked_sub(MOST_LOSSES_NAMED) {
            write!(f, " {} would also lose points.", counted(more as u64, "more solution"))?;
        }
        if let Some(seconds) = self.summed_limit.map(|limit| limit.as_secs()) {
            write!(
                f,
                "\n  The judge HUSTOJ limits the total time of all tests. If you use HUSTOJ, set {seconds} s there."
            )?;
        }
        Ok(())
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
