//! What a hunt is after.

use maltius_solver::{Cells, Map, Outcome, Reason};
use strum::VariantArray;

use crate::coverage::positions::Positions;
use crate::coverage::terrain::Terrain;
use crate::embedded::embedded_maps;
use crate::flaws::sweeps;
use maltius_solver::exact;

/// A way in which a map can be extreme.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Goal {
    /// The catch with the most rounds.
    LongestCatch,
    /// The escape with the most rounds.
    LongestEscape,
    /// The fork with the most rounds.
    LongestFork,
    /// The worst case of the flaw `sweeps`.
    MostSweeps,
    /// The worst case of our fast engines, by counted work.
    Slowest,
    /// The fork with the most rounds before the queen leads a race.
    DeepestFork,
}

impl Goal {
    /// Every goal.
    pub const ALL: &[Goal] = Goal::VARIANTS;

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What the score counts, in the singular.
    pub fn unit(self) -> &'static str {
        match self {
            Goal::MostSweeps => "visited position",
            Goal::Slowest => "engine step",
            _ => "round",
        }
    }

    /// The best 30×30 map that we know.
    pub fn record(self) -> Map {
        embedded_maps(match self {
            Goal::LongestCatch => include_str!("../../assets/records/longest-catch.txt"),
            Goal::LongestEscape => include_str!("../../assets/records/longest-escape.txt"),
            Goal::LongestFork => include_str!("../../assets/records/longest-fork.txt"),
            Goal::MostSweeps => include_str!("../../assets/records/most-sweeps.txt"),
            Goal::Slowest => include_str!("../../assets/records/slowest.txt"),
            Goal::DeepestFork => include_str!("../../assets/records/deepest-fork.txt"),
        })[0]
    }

    /// How extreme the map is, or 0 if it has the wrong outcome.
    pub fn score(self, map: &Map) -> u64 {
        let rounds_if = |is_wanted: fn(Reason) -> bool| match is_wanted(exact::reason(map)) {
            true => exact::solve(map).rounds.map_or(0, u64::from),
            false => 0,
        };
        match self {
            Goal::LongestCatch => rounds_if(|reason| reason == Reason::Cornered),
            Goal::LongestEscape => rounds_if(|reason| reason.outcome() == Outcome::Escape),
            Goal::LongestFork => rounds_if(|reason| reason == Reason::Fork),
            Goal::DeepestFork if exact::reason(map) == Reason::Fork => fork_depth(map),
            Goal::DeepestFork => 0,
            Goal::MostSweeps => sweeps::work(map),
            Goal::Slowest => exact::with_solver(|solver| {
                let before = solver.work();
                solver.solve(map);
                solver.work() - before
            }),
        }
    }

    /// Whether only a fork can have a score.
    pub(super) fn needs_a_fork(self) -> bool {
        matches!(self, Goal::LongestFork | Goal::DeepestFork)
    }
}

fn fork_depth(map: &Map) -> u64 {
    let layout = map.layout();
    let floor = Cells::from(map.queen()).flood(&layout.floor());
    Positions::new(layout, &Terrain::new(layout), &floor).depth(map.queen(), map.army()) as u64
}
