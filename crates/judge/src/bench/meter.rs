//! Timing a contestant on maps, one run at a time.

use std::time::{Duration, Instant};

use maltius_run::RunError;
use maltius_solver::Map;

use crate::stress::referee::Referee;
use crate::stress::{Case, Verdict};

const TINY_MAP: &str = "3 1 AQE";
const START_UP_RUNS: usize = 5;
/// A run is long enough to time when it takes this long beyond starting, and as long as starting.
const ENOUGH: Duration = Duration::from_millis(20);
const MOST_MAPS: u64 = 8192;

pub(super) struct Meter<'a> {
    pub referee: Referee<'a>,
    /// The CPU time of a run that has next to nothing to solve.
    pub start_up: Duration,
    /// After this, a measurement is not made more exact by further runs.
    pub deadline: Option<Instant>,
}

/// What some maps cost a contestant.
#[derive(Clone, Debug, Default)]
pub struct Cost {
    /// The number of maps that `per_map` is the mean of.
    pub maps: u64,
    /// The CPU time for a map, beyond that of starting.
    pub per_map: Duration,
    /// The CPU time of the longest run on one map, and that map.
    pub longest: Option<(Duration, Map)>,
    /// The peak of resident memory in bytes over the runs on one map, where that is measured.
    pub memory: Option<u64>,
    /// The run that failed, and so ended the measuring.
    pub failure: Option<Case>,
}

impl<'a> Meter<'a> {
    /// Times the start of the contestant, for about `time` at most. With the meter comes the run on
    /// a tiny map that failed, if one did.
    pub fn new(
        referee: Referee<'a>,
        time: Duration,
    ) -> Result<(Meter<'a>, Option<Case>), RunError> {
        let map = TINY_MAP.parse().expect("the map is well formed");
        let (started, mut times, mut failure) = (referee.now(), Vec::new(), None);
        while times.is_empty()
            || times.len() < START_UP_RUNS && referee.now() - started < time && failure.is_none()
        {
            let case = referee.try_maps(vec![map])?;
            times.push(case.trial.run.time);
            failure = Some(case).filter(|case| !case.has_passed());
        }
        times.sort();
        Ok((Meter { referee, start_up: times[(times.len() - 1) / 2], deadline: None }, failure))
    }

    pub fn has_time(&self) -> bool {
        self.deadline.is_none_or(|deadline| self.referee.now() < deadline)
    }

    pub fn of_map(&self, map: Map) -> Result<Cost, RunError> {
        self.of_maps(1, |_| map)
    }

    /// Runs the first `count` maps one by one. If that is too quick to time, and the dialect allows
    /// it, the time for a map comes from ever longer files of them.
    pub fn of_maps(&self, count: u64, map: impl Fn(u64) -> Map) -> Result<Cost, RunError> {
        let (mut cost, mut total) = (Cost::default(), Duration::ZERO);
        for index in 0..count {
            let case = self.referee.try_maps(vec![map(index)])?;
            total += self.net(&case);
            cost.maps += 1;
            cost.per_map = total / cost.maps as u32;
            cost.longest = cost.longest.max(Some((case.trial.run.time, case.maps[0])));
            cost.memory = cost.memory.max(case.trial.run.memory);
            if !case.has_passed() {
                return Ok(Cost { failure: Some(case), ..cost });
            }
        }
        let rules = self.referee.rules;
        let enough = ENOUGH.max(self.start_up).min(rules.time / 20);
        let (mut len, mut time) = (1, cost.per_map);
        while rules.dialect.holds_many() && time < enough && len < MOST_MAPS && self.has_time() {
            let growth = (1.5 * enough.div_duration_f64(time)).clamp(2.0, 16.0) as u64;
            len = (len * growth).clamp(count.min(MOST_MAPS), MOST_MAPS);
            let case = self.referee.try_maps((0..len).map(&map).collect())?;
            if case.is_over_a_limit() {
                // The file is as long as we made it, which is not the contestant's fault.
                break;
            } else if !case.has_passed() {
                return Ok(Cost { failure: Some(case), ..cost });
            }
            time = self.net(&case);
            (cost.maps, cost.per_map) = (len, time / len as u32);
        }
        Ok(cost)
    }

    fn net(&self, case: &Case) -> Duration {
        case.trial.run.time.saturating_sub(self.start_up)
    }
}

impl Cost {
    /// The verdict of the run that failed, or else "accepted".
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |case| case.trial.verdict)
    }

    /// The CPU time of the longest run on one map.
    pub fn longest_run(&self) -> Duration {
        self.longest.map_or(Duration::ZERO, |(time, _)| time)
    }

    /// A failure that is more than going over a limit, and so makes the speed mean nothing.
    pub(super) fn fault(&self) -> Option<&Case> {
        self.failure.as_ref().filter(|case| !case.is_over_a_limit())
    }
}
