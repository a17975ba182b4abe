//! The single walls on which a map's outcome depends.

use crate::{Cell, Map, Solution, Solver};

/// One wall, added or removed, that changes a map's outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WallChange {
    /// Where the wall is added or removed.
    pub cell: Cell,
    /// Whether the cell is floor and becomes a wall. Otherwise it is a wall and becomes floor.
    pub is_added: bool,
    /// How the game ends on the changed map.
    pub solution: Solution,
    /// Whether both sides can reach every exit of the changed map.
    pub is_valid: bool,
}

impl Solver {
    /// Every cell where adding or removing one wall changes the outcome, in reading order. No wall
    /// is put on an exit or a start.
    pub fn wall_changes(&mut self, map: &Map) -> Vec<WallChange> {
        let outcome = self.outcome(map);
        let fixed = map.layout.exits | [map.queen, map.army].into_iter().collect();
        let change = |cell| {
            let (mut changed, is_added) = (*map, map.layout.open.contains(cell));
            match is_added {
                true => changed.layout.open.remove(cell),
                false => changed.layout.open.insert(cell),
            }
            (self.outcome(&changed) != outcome).then(|| {
                let (solution, is_valid) = self.solve_and_validity(&changed);
                WallChange { cell, is_added, solution, is_valid }
            })
        };
        (map.size().cells() - fixed).iter().filter_map(change).collect()
    }
}
