//! Shortcuts for code that needs a right answer now and then. Each thread keeps one [`Solver`].

use std::cell::RefCell;

use crate::{Cells, Layout, Map, Outcome, Reason, Solution, Solver, WallChange};

thread_local! {
    static SOLVER: RefCell<Solver> = RefCell::default();
}

/// Lends this thread's solver to `task`, which must not call into this module.
pub fn with_solver<T>(task: impl FnOnce(&mut Solver) -> T) -> T {
    SOLVER.with_borrow_mut(task)
}

/// Solves the map, as [`Solver::solve`] does.
pub fn solve(map: &Map) -> Solution {
    with_solver(|solver| solver.solve(map))
}

/// The reason why the game ends as it does.
pub fn reason(map: &Map) -> Reason {
    with_solver(|solver| solver.reason(map))
}

/// The outcome under perfect play.
pub fn outcome(map: &Map) -> Outcome {
    reason(map).outcome()
}

/// The single walls that change the outcome, as [`Solver::wall_changes`] lists them.
pub fn wall_changes(map: &Map) -> Vec<WallChange> {
    with_solver(|solver| solver.wall_changes(map))
}

/// The map with other open cells and exits, and the same starts. `None` if that is no map.
pub fn rebuilt(map: &Map, open: Cells, exits: Cells) -> Option<Map> {
    Map::new(Layout::new(map.size(), open, exits).ok()?, map.queen(), map.army()).ok()
}

/// Whether the queen escapes when only these cells are exits.
pub fn escapes_by(map: &Map, exits: Cells) -> bool {
    rebuilt(map, *map.layout().open(), exits).is_some_and(|map| outcome(&map) == Outcome::Escape)
}
