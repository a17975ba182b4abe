//! Choosing how many maps go into one run.

use std::iter::Peekable;
use std::time::Duration;

use maltius_run::Verdict;
use maltius_solver::Map;

use crate::result::TestResult;
use crate::settings::JudgeSettings;

/// With this many maps in a batch, starting costs next to nothing. More would only slow shrinking.
const MOST_MAPS: f64 = 1000.0;
/// A batch has at most this many maps until the cost of a map has been told from that of starting.
const MOST_MAPS_UNMEASURED: f64 = 8.0;
/// A batch is at most this many times as large as one that has been measured.
const MOST_GROWTH: f64 = 40.0;
/// Batches are sized to take at least this long beyond starting.
const SHORTEST_AIM: Duration = Duration::from_millis(100);
/// A file whose order matters may take this many times as long as another.
const SEQUENCE_STRETCH: f64 = 10.0;

/// Sizes batches from the solution's measured speed, so that most of a run is spent on maps and
/// not on starting, and none comes near the time limit.
///
/// A solution takes time for each map, such as to clear its tables, and for each position. A batch
/// is bounded in both, so that a measurement on small maps holds for large ones, and the reverse.
#[derive(Clone, Copy, Debug)]
pub(super) struct BatchSizer {
    capacity: Capacity,
    /// The wall-clock time of the quickest run so far, which is about what it costs to start.
    pub start_up: Duration,
    /// The least CPU time of any run so far.
    pub start_up_cpu: Duration,
    /// The fewest positions in any run so far. Their cost is counted as a part of starting.
    fewest_positions: f64,
    settings: JudgeSettings,
}

/// How many more maps and positions fit into one batch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Capacity {
    maps: f64,
    positions: f64,
    is_unused: bool,
}

impl Capacity {
    /// Makes room for the map, and returns whether it fits. The first map of a batch always does.
    pub fn take(&mut self, map: &Map) -> bool {
        let fits = self.is_unused || self.maps >= 1.0 && self.positions >= positions(map);
        if fits {
            self.maps -= 1.0;
            self.positions -= positions(map);
            self.is_unused = false;
        }
        fits
    }
}

impl BatchSizer {
    pub fn new(settings: JudgeSettings) -> BatchSizer {
        let capacity = Capacity { maps: 2.0, positions: 4000.0, is_unused: true };
        let (start_up, start_up_cpu) = (Duration::MAX, Duration::MAX);
        BatchSizer { capacity, start_up, start_up_cpu, fewest_positions: f64::MAX, settings }
    }

    pub fn capacity(&self) -> Capacity {
        if self.settings.dialect.holds_many() {
            self.capacity
        } else {
            Capacity { maps: 1.0, ..self.capacity }
        }
    }

    /// The capacity of a file whose order matters. It is larger, so that such a file is rarely cut.
    pub fn capacity_for_a_sequence(&self) -> Capacity {
        let stretch = self.cpu_to_spare().div_duration_f64(self.aim()).clamp(1.0, SEQUENCE_STRETCH);
        let Capacity { maps, positions, is_unused } = self.capacity;
        Capacity { maps: maps * stretch, positions: positions * stretch, is_unused }
    }

    /// The next batch. It is empty only when the maps have run out.
    pub fn batch(&self, maps: &mut Peekable<impl Iterator<Item = Map>>) -> Vec<Map> {
        let mut capacity = self.capacity();
        std::iter::from_fn(|| maps.next_if(|map| capacity.take(map))).collect()
    }

    /// Adjusts the size of later batches to how long this run took.
    pub fn learn(&mut self, result: &TestResult) {
        let (run, len) = (&result.execution, result.map_count() as f64);
        let total: f64 = result.test.maps().map(|map| positions(&map)).sum();
        if result.verdict == Verdict::TimeLimit {
            self.capacity.positions = self.capacity.positions.min(total / 4.0);
            if len > 1.0 {
                self.capacity.maps = self.capacity.maps.min(len / 4.0).max(1.0);
            }
            return;
        } else if !matches!(result.verdict, Verdict::Accepted | Verdict::WrongAnswer) {
            return;
        }
        self.start_up = self.start_up.min(run.wall_time);
        self.start_up_cpu = self.start_up_cpu.min(run.time);
        self.fewest_positions = self.fewest_positions.min(total);
        // Starting never takes quite the same time twice, so a tiny difference says nothing.
        let net = |time: Duration, start_up: Duration| {
            (time - start_up).max(start_up / 20).max(Duration::from_micros(1))
        };
        let by_clock = self.aim().div_duration_f64(net(run.wall_time, self.start_up));
        let by_cpu = self.cpu_to_spare().div_duration_f64(net(run.time, self.start_up_cpu));
        let scale = by_clock.min(by_cpu).min(MOST_GROWTH);
        // What we take for the cost of starting includes that of one map.
        let maps = (1.0 + scale * (len - 1.0)).min(MOST_MAPS);
        if scale >= 1.0 {
            let safe = len
                * self
                    .settings
                    .limits
                    .time
                    .div_duration_f64(2 * run.wall_time.max(SHORTEST_AIM / 100));
            self.capacity.maps = self.capacity.maps.max(maps).max(safe.min(MOST_MAPS_UNMEASURED));
            let positions = self.fewest_positions + scale * (total - self.fewest_positions);
            self.capacity.positions = self.capacity.positions.max(positions);
        } else if scale < 0.5 {
            self.capacity.positions = self.capacity.positions.min(scale * total);
            // One slow map says nothing on the cost of many quick ones.
            if len > 1.0 {
                self.capacity.maps = self.capacity.maps.min(maps.max(2.0));
            }
        }
    }

    /// The wall-clock time that a run should take beyond starting.
    fn aim(&self) -> Duration {
        let longest = self.settings.limits.time.max(self.start_up) / 2;
        self.start_up.saturating_mul(4).max(SHORTEST_AIM).min(longest)
    }

    /// The CPU time that a run may take beyond starting, and stay well within its limit.
    fn cpu_to_spare(&self) -> Duration {
        self.settings.limits.time.saturating_sub(self.start_up_cpu) / 3
    }
}

fn positions(map: &Map) -> f64 {
    map.layout().open().len().pow(2) as f64
}

#[cfg(test)]
mod tests {
    use maltius_generator::Random;
    use maltius_run::{Ending, Execution};
    use maltius_sets::{Checker, Test};

    use super::*;
    use crate::stress::fresh_map;
    use maltius_package::Judge;

    /// The longest time of a batch of several maps, and the mean number of maps.
    fn simulate(judge: Judge, cost: impl Fn(&Map) -> f64) -> (f64, usize) {
        let mut sizer = BatchSizer::new(JudgeSettings::new(judge.dialect(), judge.limits()));
        let mut random = Random::new(0, 0);
        let areas = std::iter::repeat_n(30, 300).chain(std::iter::repeat(900));
        let mut maps = areas.map(|area| fresh_map(area, &mut random)).peekable();
        let (mut longest, mut total) = (0.0, 0);
        for _ in 0..20 {
            let batch = sizer.batch(&mut maps);
            let seconds = 0.01 + batch.iter().map(&cost).sum::<f64>();
            longest = if batch.len() > 1 { seconds.max(longest) } else { longest };
            total += batch.len();
            let time = Duration::from_secs_f64(seconds);
            let test = Test::new("", batch, judge.dialect());
            let run = Execution::new(Ending::Exited(0), time, test.answer().into(), Vec::new());
            sizer.learn(&TestResult::new(test.into(), run, judge.limits(), Checker::default()));
        }
        (longest, total / 20)
    }

    #[test]
    fn batches_fit_the_programs_speed() {
        let (longest, mean) = simulate(Judge::Hdu, |map| 1.5 * positions(map) / 810_000.0);
        assert!(longest < 0.3 && mean > 3, "{longest} {mean}");
        let (longest, mean) = simulate(Judge::Hdu, |_| 0.02);
        assert!(longest <= 0.5 && mean > 1, "{longest} {mean}");
        assert!(simulate(Judge::Aizu, |_| 1e-5).1 > 150);
        assert_eq!(simulate(Judge::Baekjoon, |_| 1e-5).1, 1);
    }
}
