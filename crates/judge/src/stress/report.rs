//! What a search has tried and found.

use std::sync::Arc;
use std::time::Duration;

use maltius_sets::Test;
use maltius_solver::{Map, Outcome};

use super::failure::Failure;
use super::stage::Stage;
use crate::result::TestResult;

/// A report remembers this many of the slowest runs on one map.
const SLOW_MAPS_KEPT: usize = 3;

/// What a search has tried and found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The failure, if there was one.
    pub failure: Option<Failure>,
    /// What the solution has passed, for each stage that was reached.
    pub stages: Vec<Passed>,
    /// The number of runs that the solution has passed.
    pub runs: u64,
    /// Whether the search got through as many hard maps as a suite has.
    pub is_suite_done: bool,
    /// Whether the search was cancelled.
    pub was_cancelled: bool,
    /// The number of failed runs that a search went past because it keeps going.
    pub set_aside: u64,
    /// After such failures, the search left out maps with more open cells than this.
    pub most_open_cells: Option<usize>,
    /// The CPU times of runs that timed out beside others, and then passed alone.
    pub close_calls: Vec<Duration>,
    /// The peak of resident memory in bytes over the runs that passed, where that is measured.
    pub peak_memory: Option<u64>,
    /// The number of maps in the known flaws' counterexamples that the dialect and the size allow.
    pub counterexample_maps: u64,
    /// The least CPU time of any run that passed.
    pub(super) quickest: Option<Duration>,
    /// The slowest runs on one map, slowest first.
    pub(super) slow_maps: Vec<(Duration, Map)>,
    /// The batch with the highest mean time for a map, and that mean.
    pub(super) slow_batch: Option<(Duration, Arc<Test>)>,
}

/// The maps of one stage that the solution has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passed {
    /// Where the maps came from.
    pub stage: Stage,
    /// The number of runs that the maps were sent in.
    pub runs: u64,
    by_outcome: [u64; 3],
}

impl Passed {
    /// The number of maps.
    pub fn maps(&self) -> u64 {
        self.by_outcome.iter().sum()
    }

    /// The number of maps with this outcome.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.by_outcome[outcome as usize]
    }
}

impl Report {
    /// The number of maps that the solution has passed.
    pub fn maps(&self) -> u64 {
        self.stages.iter().map(Passed::maps).sum()
    }

    /// The number of [counterexample maps](Report::counterexample_maps) that the solution has not
    /// passed. Unless it is zero, a search without a failure is inconclusive.
    pub fn untried_counterexamples(&self) -> u64 {
        let passed = self.stages.iter().find(|passed| passed.stage == Stage::Counterexamples);
        self.counterexample_maps - passed.map_or(0, Passed::maps)
    }

    pub(super) fn add_pass(&mut self, stage: Stage, result: &TestResult) {
        let place = self.stages.partition_point(|passed| passed.stage < stage);
        if self.stages.get(place).is_none_or(|passed| passed.stage != stage) {
            self.stages.insert(place, Passed { stage, runs: 0, by_outcome: [0; 3] });
        }
        for &outcome in result.test.outcomes() {
            self.stages[place].by_outcome[outcome as usize] += 1;
        }
        self.stages[place].runs += 1;
        self.runs += 1;
        self.peak_memory = self.peak_memory.max(result.execution.memory);

        let time = result.execution.time;
        let quickest = *self.quickest.insert(self.quickest.unwrap_or(time).min(time));
        let mean = (time - quickest) / result.map_count() as u32;
        if result.map_count() == 1 {
            self.slow_maps.extend(result.test.maps().map(|map| (time, map)));
            self.slow_maps.sort_by(|a, b| b.cmp(a));
            self.slow_maps.truncate(SLOW_MAPS_KEPT);
        } else if self.slow_batch.as_ref().is_none_or(|(highest, _)| *highest < mean) {
            self.slow_batch = Some((mean, result.test.clone()));
        }
    }
}
