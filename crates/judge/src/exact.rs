//! Right answers, from a solver that each thread keeps.

use std::cell::RefCell;

use maltius_solver::{Cells, Layout, Map, Outcome, Reason, Solution, Solver};

thread_local! {
    static SOLVER: RefCell<Solver> = RefCell::default();
}

/// `task` must not call into this module.
pub(crate) fn with_solver<T>(task: impl FnOnce(&mut Solver) -> T) -> T {
    SOLVER.with_borrow_mut(task)
}

pub(crate) fn solve(map: &Map) -> Solution {
    with_solver(|solver| solver.solve(map))
}

pub(crate) fn reason(map: &Map) -> Reason {
    with_solver(|solver| solver.reason(map))
}

pub(crate) fn outcome(map: &Map) -> Outcome {
    reason(map).outcome()
}

/// The map with other open cells and exits, and the same starts. `None` if that is no map.
pub(crate) fn rebuilt(map: &Map, open: Cells, exits: Cells) -> Option<Map> {
    Map::new(Layout::new(map.size(), open, exits).ok()?, map.queen(), map.army()).ok()
}

/// Whether she escapes when only these are exits.
pub(crate) fn escapes_by(map: &Map, exits: Cells) -> bool {
    rebuilt(map, *map.layout().open(), exits).is_some_and(|map| outcome(&map) == Outcome::Escape)
}
