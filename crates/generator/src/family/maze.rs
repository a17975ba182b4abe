//! A depth-first maze. Each wall fewer than the tree needs opens one more door, and so one loop.

use maltius_solver::{Cells, Size};

use super::lattice::{Lattice, Placement, node};
use super::{Budget, Shape};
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
    let corner = placement.between(node(0, 0), node(0, 0));
    let lines = (1u32 << (2 * lattice.columns - 1)) - 1;
    let stripes = |on_lines: u32, between_lines: u32| {
        let rows = [on_lines, between_lines].into_iter().cycle().take(2 * lattice.rows - 1);
        let rows = rows.map(|row| (row & lines) << corner.x());
        Cells::from_rows(std::iter::repeat_n(0, corner.y()).chain(rows))
    };
    let (even, odd) = (0x5555_5555, 0xAAAA_AAAA);
    let mut closed_doors = stripes(odd, even);
    lattice.spanning_tree(random, |from, to, _| closed_doors.remove(placement.between(from, to)));
    random.take(size, &mut closed_doors, lattice.walls_of_tree(size) - walls);
    stripes(even | odd, even) - closed_doors
}
