//! What a search has tried and found.

use std::time::Duration;

use maltius_solver::{Map, Outcome};

use super::case::Case;
use super::finding::Finding;
use super::stage::Stage;
use maltius_solver::exact;

/// How many of the slowest runs on one map are remembered.
const SLOW_MAPS_KEPT: usize = 3;

/// What a search has tried and found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The failure, if there was one.
    pub finding: Option<Finding>,
    /// What the contestant has passed, for each stage that was reached.
    pub stages: Vec<Passed>,
    /// The number of runs that it has passed.
    pub runs: u64,
    /// How long the work took.
    pub elapsed: Duration,
    /// Whether the search got through a suite's worth of hard maps.
    pub is_suite_done: bool,
    /// Whether the work was cut short by its [`Watch`](maltius_work::Watch).
    pub was_cancelled: bool,
    /// The failed runs that [`keeps_going`](crate::stress::StressOptions::keeps_going) went past.
    pub set_aside: u64,
    /// After such failures, maps with more open cells than this were left out.
    pub most_open_cells: Option<usize>,
    /// The CPU times of runs that passed alone, having timed out beside others.
    pub close_calls: Vec<Duration>,
    /// The peak of resident memory in bytes over the runs that passed, where that is measured.
    pub peak_memory: Option<u64>,
    /// The number of maps in the known flaws' witnesses that the dialect and the size allow.
    pub witness_maps: u64,
    pub(crate) times: Times,
}

/// The maps of one stage that the contestant has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passed {
    /// Where the maps came from.
    pub stage: Stage,
    /// The number of runs that they were sent in.
    pub runs: u64,
    by_outcome: [u64; 3],
}

/// The CPU times that stood out among the runs that passed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Times {
    pub quickest: Option<Duration>,
    /// The slowest runs on one map, slowest first.
    pub slow_maps: Vec<(Duration, Map)>,
    /// The run on several maps that had the highest mean, and that mean.
    pub slow_batch: Option<(Duration, Vec<Map>)>,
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
    /// The number of maps that the contestant has passed.
    pub fn maps(&self) -> u64 {
        self.stages.iter().map(Passed::maps).sum()
    }

    /// The number of [witness maps](Report::witness_maps) that the contestant has not passed. Unless
    /// it is zero, a search without a finding is inconclusive.
    pub fn untried_witness_maps(&self) -> u64 {
        let passed = self.stages.iter().find(|passed| passed.stage == Stage::Witnesses);
        self.witness_maps - passed.map_or(0, Passed::maps)
    }

    pub(super) fn add_pass(&mut self, stage: Stage, case: Case) {
        let place = self.stages.partition_point(|passed| passed.stage < stage);
        if self.stages.get(place).is_none_or(|passed| passed.stage != stage) {
            self.stages.insert(place, Passed { stage, runs: 0, by_outcome: [0; 3] });
        }
        for map in &case.maps {
            self.stages[place].by_outcome[exact::outcome(map) as usize] += 1;
        }
        self.stages[place].runs += 1;
        self.runs += 1;
        self.peak_memory = self.peak_memory.max(case.trial.run.memory);
        self.times.add(case.trial.run.time, case.maps);
    }
}

impl Times {
    fn add(&mut self, time: Duration, maps: Vec<Map>) {
        let quickest = *self.quickest.insert(self.quickest.unwrap_or(time).min(time));
        if let [map] = maps[..] {
            self.slow_maps.push((time, map));
            self.slow_maps.sort_by(|a, b| b.cmp(a));
            self.slow_maps.truncate(SLOW_MAPS_KEPT);
            return;
        }
        let mean = (time - quickest) / maps.len() as u32;
        if self.slow_batch.as_ref().is_none_or(|(highest, _)| *highest < mean) {
            self.slow_batch = Some((mean, maps));
        }
    }
}
