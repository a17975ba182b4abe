//! A depth-first maze. Each wall fewer than the tree needs opens one more door, and so one loop.

use maltius_solver::{Cells, Size};

use super::grid::Grid;
use super::lattice::{Lattice, Placement};
use super::shape::{Budget, Shape};
use crate::Random;

pub(super) static SHAPE: Shape = Shape { shortest_side: 5, budget, carve };

fn budget(size: Size) -> Budget {
    let lattice = Lattice::of(size);
    let (tree, closed_doors) =
        (lattice.walls_of_tree(size), (lattice.columns - 1) * (lattice.rows - 1));
    // With every door open, only a grid of pillars would be left.
    let fewest = tree - closed_doors * 3 / 4;
    Budget {
        fewest,
        natural: tree - closed_doors.div_ceil(16),
        most: tree,
        is_tree_from: Some(tree),
    }
}

fn carve(size: Size, walls: usize, random: &mut Random) -> Cells {
    let (lattice, placement) = (Lattice::of(size), Placement::random(size, random));
    let lines = (1u32 << (2 * lattice.columns - 1)) - 1;
    let stripes = |on_lines: u32, between_lines: u32| {
        let mut grid = Grid::WALLED;
        for line in (placement.top..).step_by(2).take(lattice.rows) {
            grid.set_row(line, (on_lines & lines) << placement.left);
            grid.set_row(line + 1, (between_lines & lines) << placement.left);
        }
        grid.set_row(placement.top + 2 * lattice.rows - 1, 0);
        grid
    };
    let (even, odd) = (0x5555_5555, 0xAAAA_AAAA);
    let (all_open, mut doors) = (stripes(even | odd, even), stripes(odd, even));
    lattice.spanning_tree(random, |from, to, _| doors.wall_up(placement.index_between(from, to)));
    let mut closed_doors = doors.cells();
    random.discard(size, &mut closed_doors, lattice.walls_of_tree(size) - walls);
    all_open.cells() - closed_doors
}
