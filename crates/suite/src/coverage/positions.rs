//! The value of every position that the queen can come to, and how deep each fork is.
//!
//! The solver answers only for starts. Telling which moves a side needs takes the positions in
//! mid-game too, where the army may stand on an exit.

use std::collections::HashSet;

use maltius_solver::{Cell, Cells, Layout, Map};

use super::terrain::{PairTable, Terrain};

/// The search for a fixed route gives up after this many steps.
const MOST_ROUTE_STEPS: usize = 200;

/// Each position is taken with the queen to move.
pub(crate) struct Positions {
    /// For each cell of the queen, the army's cells from which she wins no race.
    no_race: Vec<Cells>,
    /// For each cell of the queen, the army's cells from which she cannot escape at all.
    no_escape: Vec<Cells>,
    depths: PairTable<u16>,
    /// The queen's and the army's cell in each fork, the shallowest first.
    pub(crate) forks: Vec<(Cell, Cell)>,
}

impl Positions {
    /// Solves the positions in which the queen keeps to `floor` until she steps on an exit.
    pub(crate) fn new(layout: &Layout, terrain: &Terrain, floor: &Cells) -> Positions {
        let doors = floor.grow(layout.exits());
        let open = doors.flood(layout.open());
        let no_race = races(&open, floor, &doors);
        let mut positions = Positions {
            no_escape: no_race.clone(),
            no_race,
            depths: PairTable::new(),
            forks: Vec::new(),
        };
        let mut in_time = vec![open; Cell::TABLE_LEN];
        let (mut changed, mut depth) = (*floor | doors, 0);
        while !changed.is_empty() {
            depth += 1;
            for cell in changed.iter() {
                in_time[cell.index()] = positions.no_escape[cell.index()].grow(&open);
            }
            for queen in std::mem::take(&mut changed).grow(floor).iter() {
                let before = positions.no_escape[queen.index()];
                let steps = terrain.neighbours(queen).iter();
                let after = steps.fold(before, |armies, next| armies & in_time[next.index()]);
                if after != before {
                    for army in (before - after).iter() {
                        positions.depths.set(queen, army, depth);
                        positions.forks.push((queen, army));
                    }
                    positions.no_escape[queen.index()] = after;
                    changed.insert(queen);
                }
            }
        }
        positions
    }

    #[inline]
    pub(crate) fn wins_a_race(&self, queen: Cell, army: Cell) -> bool {
        !self.no_race[queen.index()].contains(army)
    }

    #[inline]
    pub(crate) fn escapes(&self, queen: Cell, army: Cell) -> bool {
        !self.no_escape[queen.index()].contains(army)
    }

    /// The rounds of a fork before the queen leads a race, or 0 if the position is no fork.
    #[inline]
    pub(crate) fn depth(&self, queen: Cell, army: Cell) -> i32 {
        self.depths.get(queen, army).into()
    }

    /// In a fork, whether no single route leads the queen to a won race whatever the army does.
    /// If the search gives up, the answer is no.
    pub(crate) fn needs_to_react(&self, map: &Map, terrain: &Terrain) -> bool {
        // Each state has the queen's cell, and the cells where the army may be with no race lost.
        let mut pending = vec![(map.queen(), Cells::from(map.army()))];
        let mut seen = HashSet::new();
        while let Some((queen, armies)) = pending.pop() {
            if armies.is_empty() || seen.len() > MOST_ROUTE_STEPS {
                return false;
            }
            let replies = armies.grow(map.layout().open());
            for &next in terrain.neighbours(queen) {
                let state = (next, replies & self.no_race[next.index()]);
                if (replies & self.no_escape[next.index()]).is_empty() && seen.insert(state) {
                    pending.push(state);
                }
            }
        }
        true
    }
}

/// For each cell of the floor and each door, the army's cells that are as near to every door.
fn races(open: &Cells, floor: &Cells, doors: &Cells) -> Vec<Cells> {
    let mut no_race = vec![*open; Cell::TABLE_LEN];
    for door in doors.iter() {
        let (mut queens, mut armies) = (Cells::from(door), Cells::from(door));
        no_race[door.index()] = armies;
        loop {
            let farther = queens.grow(floor) - queens;
            if farther.is_empty() {
                break;
            }
            (queens, armies) = (queens | farther, armies.grow(open));
            farther.iter().for_each(|queen| no_race[queen.index()] &= armies);
        }
    }
    no_race
}
