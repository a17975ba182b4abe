//! One corridor: a stretch of the loop that runs around a random tree.
//!
//! The lattice's nodes are grouped in blocks of 2×2, each a little loop. Joining two neighbouring
//! blocks makes one loop of their two, so a spanning tree of the blocks makes a single loop.

use maltius_solver::{Cell, Cells, Size};

use super::grid::Grid;
use super::lattice::{Lattice, Placement, column_and_row};
use super::shape::{Budget, Shape};
use crate::Random;

pub(super) static SHAPE: Shape = Shape { shortest_side: 5, budget, carve };

fn budget(size: Size) -> Budget {
    // The loop misses one node if their number is odd, and loses one cell to become a corridor.
    let fewest = size.area() - (Lattice::of(size).nodes() / 2 * 4 - 1);
    Budget { fewest, natural: fewest, most: size.area() * 4 / 5, is_tree_from: Some(0) }
}

fn carve(size: Size, walls: usize, random: &mut Random) -> Cells {
    let (lattice, placement) = (Lattice::of(size), Placement::random(size, random));
    let blocks = Lattice { columns: lattice.columns / 2, rows: lattice.rows / 2 };
    let repeated = |pattern: u32| (pattern * 0x1111_1111) & ((1 << (4 * blocks.columns)) - 1);
    let mut grid = Grid::WALLED;
    for top in (placement.top..).step_by(4).take(blocks.rows) {
        for (dy, pattern) in [0b111, 0b101, 0b111].into_iter().enumerate() {
            grid.set_row(top + dy, repeated(pattern) << placement.left);
        }
    }
    // The sum of two neighbouring blocks is the node in the first block that faces the second.
    let mut doors = [0u32; 16];
    blocks.spanning_tree(random, |from, to, _| {
        let (column, row) = column_and_row(from + to);
        doors[row % 16] |= 1 << (2 * column % 32);
    });

    // This swaps wall and floor wherever the pattern has a bit. The pattern is laid with its corner
    // in row `y`, once at each column that has a bit in `columns`. The copies must not overlap.
    let mut toggle = |columns: u32, y: usize, pattern: [u32; 3]| {
        let (columns, y) = (columns << placement.left, placement.top + y);
        (0..3).for_each(|dy| grid.toggle_row(y + dy, pattern[dy] * columns));
    };
    // To lead the loop out across a block's side, wall that side's door and open the way beside it.
    for (row, &columns) in doors[..2 * blocks.rows - 1].iter().enumerate() {
        toggle(columns, 2 * row, [0b010, 0b101, 0b010]);
    }
    // An odd line of nodes is left over at the edge, and the blocks there bulge out over it.
    for row in (0..blocks.rows).filter(|_| lattice.columns % 2 == 1) {
        toggle(1 << (4 * blocks.columns - 2), 4 * row, [0b110, 0b101, 0b110]);
    }
    if lattice.rows % 2 == 1 {
        toggle(repeated(1), 4 * blocks.rows - 2, [0b010, 0b101, 0b111]);
    }

    let mut open = grid.cells();
    let mut end: Cell = random.take_one(size, &mut open);
    for _ in budget(size).fewest..walls {
        end = end.neighbours().find(|&cell| open.contains(cell)).expect("some corridor is left");
        open.remove(end);
    }
    open
}
