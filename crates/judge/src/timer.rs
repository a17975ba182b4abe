//! Timing a solution on maps, one run at a time.

use std::time::{Duration, Instant};

use maltius_run::{RunError, Verdict};
use maltius_solver::Map;

use crate::result::TestResult;
use crate::runner::Runner;

const TINY_MAP: &str = "3 1 AQE";
const START_UP_RUNS: usize = 5;
/// A run can be timed once it takes this long beyond starting, and at least as long as starting.
const LONG_ENOUGH: Duration = Duration::from_millis(20);
/// A file that is made for timing holds at most this many maps.
const MOST_MAPS: u64 = 8192;

/// Measures what maps cost a solution beyond the cost of starting it.
pub(crate) struct Timer<'a> {
    pub runner: &'a Runner<'a>,
    /// The CPU time of a run that has next to nothing to solve.
    pub start_up: Duration,
    /// After this moment, no further runs are made to refine a measurement.
    pub deadline: Option<Instant>,
}

/// What some maps cost a solution.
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
    pub failure: Option<TestResult>,
}

impl<'a> Timer<'a> {
    /// Times the start of the solution on a tiny map, for about `time` at most. The second value is
    /// the run that failed, if one did.
    pub fn new(
        runner: &'a Runner,
        time: Duration,
    ) -> Result<(Timer<'a>, Option<TestResult>), RunError> {
        let test = runner.test(&[TINY_MAP.parse().expect("the map is well formed")]);
        let (started, mut times, mut failure) = (runner.now(), Vec::new(), None);
        while times.is_empty()
            || times.len() < START_UP_RUNS && runner.now() - started < time && failure.is_none()
        {
            let result = runner.run_alone(test.clone())?;
            times.push(result.execution.time);
            failure = Some(result).filter(|result| !result.has_passed());
        }
        times.sort();
        Ok((Timer { runner, start_up: times[(times.len() - 1) / 2], deadline: None }, failure))
    }

    pub fn has_time(&self) -> bool {
        self.deadline.is_none_or(|deadline| self.runner.now() < deadline)
    }

    pub fn run(&self, maps: &[Map]) -> Result<TestResult, RunError> {
        self.runner.run_alone(self.runner.test(maps))
    }

    pub fn cost_of(&self, map: Map) -> Result<Cost, RunError> {
        self.mean_cost(1, |_| map)
    }

    /// Runs the maps with the indices below `count` one by one. If those runs are too quick to time
    /// and the dialect allows it, the time for a map comes from ever longer files.
    pub fn mean_cost(&self, count: u64, map: impl Fn(u64) -> Map) -> Result<Cost, RunError> {
        let (mut cost, mut total) = (Cost::default(), Duration::ZERO);
        for map in (0..count).map(&map) {
            let result = self.run(&[map])?;
            total += result.execution.time.saturating_sub(self.start_up);
            cost.maps += 1;
            cost.per_map = total / cost.maps as u32;
            cost.longest = cost.longest.max(Some((result.execution.time, map)));
            cost.memory = cost.memory.max(result.execution.memory);
            if !result.has_passed() {
                return Ok(Cost { failure: Some(result), ..cost });
            }
        }
        let enough = LONG_ENOUGH.max(self.start_up).min(self.runner.time_limit() / 20);
        let (mut len, mut time) = (1, cost.per_map);
        while self.runner.settings.dialect.holds_many()
            && time < enough
            && len < MOST_MAPS
            && self.has_time()
        {
            let growth = (1.5 * enough.div_duration_f64(time)).clamp(2.0, 16.0) as u64;
            len = (len * growth).clamp(count.min(MOST_MAPS), MOST_MAPS);
            let result = self.run(&Vec::from_iter((0..len).map(&map)))?;
            if result.is_over_a_limit() {
                // We chose the length of this file, so the solution is not at fault.
                break;
            } else if !result.has_passed() {
                return Ok(Cost { failure: Some(result), ..cost });
            }
            time = result.execution.time.saturating_sub(self.start_up);
            (cost.maps, cost.per_map) = (len, time / len as u32);
        }
        Ok(cost)
    }
}

impl Cost {
    /// The verdict of the run that failed, or else "accepted".
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |result| result.verdict)
    }

    /// The CPU time of the longest run on one map.
    pub fn longest_run(&self) -> Duration {
        self.longest.map_or(Duration::ZERO, |(time, _)| time)
    }

    /// The run that failed, unless it only went over a limit. After a wrong answer or a crash, the
    /// solution's speed means nothing.
    pub(crate) fn fault(&self) -> Option<&TestResult> {
        self.failure.as_ref().filter(|result| !result.is_over_a_limit())
    }
}
