//! Scattered walls: each falls on a random open cell whose loss leaves the rest connected.
//!
//! The floor comes apart exactly when walls close a ring, diagonal contact and the board's outside
//! included. So a union-find over the walls tells which cells must stay open.

use maltius_solver::{Cell, Cells, Size};

use super::grid::{CENTRE, Grid};
use super::shape::{Budget, Shape};
use crate::Random;

pub(super) static SHAPE: Shape =
    Shape { shortest_side: 1, budget: |size| Budget::any(size, 20), carve };

pub(super) fn carve(size: Size, walls: usize, random: &mut Random) -> Cells {
    let mut grid = Grid::open(size);
    let mut groups = Groups([0; Cell::TABLE_LEN]);
    let mut left = walls;
    while left > 0 {
        let cell = random.cell_index(size);
        let block = grid.block(cell);
        let run = |number: usize| cell - CENTRE + usize::from(block.offsets[number]);
        if block.runs <= 1 {
            // A cell that is a wall already takes this path too, and is its own run. That does no
            // harm, and costs less than a branch that cannot be foreseen.
            groups.set(cell, groups.get(cell) | (cell * usize::from(block.is_open)));
            groups.set(cell, groups.get(run(0)));
        } else {
            let (first, second) = (groups.root(run(0)), groups.root(run(1)));
            if first == second {
                continue;
            }
            let mut merged = first.min(second);
            if block.runs > 2 {
                let (third, fourth) = (groups.root(run(2)), groups.root(run(3)));
                if [first, second].contains(&third)
                    || block.runs > 3 && [first, second, third].contains(&fourth)
                {
                    continue;
                }
                merged = merged.min(third).min(fourth);
                [third, fourth].into_iter().for_each(|root| groups.set(root, merged));
            }
            [first, second, cell].into_iter().for_each(|root| groups.set(root, merged));
        }
        grid.wall_up(cell);
        left -= usize::from(block.is_open);
    }
    grid.cells()
}

/// For each wall, another wall of its group, or itself if it is the group's root. The walls of the
/// border are in group 0 from the start.
struct Groups([u16; Cell::TABLE_LEN]);

impl Groups {
    #[inline]
    fn get(&self, cell: usize) -> usize {
        self.0[cell % Cell::TABLE_LEN].into()
    }

    #[inline]
    fn set(&mut self, cell: usize, parent: usize) {
        self.0[cell % Cell::TABLE_LEN] = parent as u16;
    }

    #[inline]
    fn root(&mut self, cell: usize) -> usize {
        let mut root = self.get(self.get(cell));
        while self.get(root) != root {
            root = self.get(root);
        }
        self.set(cell, root);
        root
    }
}
