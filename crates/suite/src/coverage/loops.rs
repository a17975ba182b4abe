//! The facts about a map's loops, which decide between a catch and a draw.

use maltius_generator::geometry::edges;
use maltius_solver::{Cell, Cells, Layout, Reason};

use super::study::Study;
use crate::flaws::shortcuts::squares;

impl Study {
    /// The number of independent loops in reach.
    pub(crate) fn loops(&self) -> usize {
        edges(&self.reach) + 1 - self.reach.len()
    }

    /// The number of open 2×2 blocks in reach.
    pub(crate) fn blocks(&self) -> usize {
        let pairs = (0..29).map(|y| self.reach.row(y) & self.reach.row(y + 1));
        pairs.map(|both| (both & both >> 1).count_ones() as usize).sum()
    }

    /// The cells of the queen's territory from which she can dodge the army for ever.
    pub(crate) fn refuge(&self) -> Cells {
        self.core & self.territory
    }

    /// The cells on or between loops that both players reach after the same number of steps.
    pub(crate) fn tied_loop_cells(&self) -> Cells {
        self.core.iter().filter(|&cell| self.lag(cell) == 0).collect()
    }

    /// Whether this is a draw in which the queen starts in a dead end.
    pub(crate) fn must_run_for_a_loop(&self) -> bool {
        self.is(Reason::Standoff) && !self.core.contains(self.map.queen())
    }

    /// Whether this is a draw in which the queen gets first neither to an open 2×2 block nor to a
    /// whole loop.
    pub(crate) fn has_a_narrow_refuge(&self) -> bool {
        self.is(Reason::Standoff)
            && edges(&self.territory) < self.territory.len()
            && (self.territory & squares(&self.map)).is_empty()
    }

    /// Whether this is a draw in which the queen gets first to no loop that avoids these cells.
    pub(crate) fn loses_refuge_without(&self, cells: Cells) -> bool {
        let rest = self.reach - cells;
        let core = || Layout::new(self.map.size(), rest, rest).map_or(Cells::EMPTY, |it| it.core());
        self.is(Reason::Standoff) && (self.territory & core()).is_empty()
    }

    /// Whether this is a draw in which one cell separates the refuge from all open 2×2 blocks, and
    /// these have more cells than the loops on the side of the refuge.
    pub(crate) fn has_only_a_minor_ring(&self) -> bool {
        if !self.is(Reason::Standoff) {
            return false;
        }
        let (refuge, rooms) = (self.refuge(), squares(&self.map));
        let separates = |cut: Cell| {
            let near = refuge.flood(&(self.core - cut.into()));
            (near & rooms).is_empty() && near.len() < rooms.len()
        };
        !rooms.is_empty()
            && (refuge & rooms).is_empty()
            && ((self.core - refuge) & self.with_ways(|ways| ways > 2)).iter().any(separates)
    }

    /// In a draw, the number of cells of the shortest loop that passes through the refuge.
    pub(crate) fn shortest_safe_loop(&self) -> Option<i32> {
        let refuge = self.is(Reason::Standoff).then(|| self.refuge())?;
        // The refuge is connected, so each loop through it passes one of its junctions, or all of it.
        let junctions = refuge & self.with_ways(|ways| ways > 2);
        let cells = if junctions.is_empty() { refuge.iter().take(1).collect() } else { junctions };
        let mut shortest = None;
        for cell in cells.iter() {
            shortest = shortest.into_iter().chain(self.terrain.shortest_loop(cell)).min();
            if shortest == Some(4) {
                break;
            }
        }
        shortest
    }

    /// In a draw, counts up to 40 cells that lie on a loop and are nearer than the refuge. A cell
    /// that only lies between loops does not count.
    pub(crate) fn nearer_loop_cells(&self, distance: impl Fn(Cell) -> i32) -> Option<i32> {
        let refuge = self.is(Reason::Standoff).then(|| self.refuge())?;
        let mut cells: Vec<_> = self.on_loops.iter().collect();
        cells.sort_by_key(|&cell| (distance(cell), !refuge.contains(cell)));
        Some(cells.into_iter().take_while(|&cell| !refuge.contains(cell)).take(40).count() as i32)
    }
}
