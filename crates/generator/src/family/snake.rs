//! One corridor: a stretch of the loop that runs around a random tree.
//!
//! The lattice's nodes are grouped in blocks of 2×2, each a little loop. Joining two neighbouring
//! blocks makes one loop of their two, so a spanning tree of the blocks makes a single loop.

use maltius_solver::{Cell, Cells, Size};

use super::lattice::{Lattice, Placement, column_and_row, node};
use super::{Budget, Shape};
use crate::Random;

pub(super) static SHAPE: Shape = Shape { shortest_side: 5, budget, carve };

fn budget(size: Size) -> Budget {
    // The loop misses one node if their number is odd, and loses one cell to become a corridor.
    let fewest = size.area() - (Lattice::of(size).nodes() / 2 * 4 - 1);
    Budget { fewest, natural: fewest, most: size.area() * 4 / 5, is_tree_from: Some(0) }
}

fn carve(size: Size, walls: usize, random: &mut Random) -> Cells {
    let (lattice, corner) =
        (Lattice::of(size), Placement::random(size, random).between(node(0, 0), node(0, 0)));
    let blocks = Lattice { columns: lattice.columns / 2, rows: lattice.rows / 2 };
    let repeated =
        |pattern: u32| (0..blocks.columns).fold(0, |row, block| row | pattern << (4 * block));
    let mut rows = [0u32; 32];
    for block in rows.chunks_mut(4).take(blocks.rows) {
        block[..3].copy_from_slice(&[0b111, 0b101, 0b111].map(repeated));
    }

    // To lead the loop out across a block's side, wall that side's door and open the way beside it.
    let lead_right = |rows: &mut [u32; 32], column: usize, row: usize, pattern: [u32; 3]| {
        (0..3).for_each(|y| rows[4 * row + y] ^= pattern[y] << (4 * column + 2));
    };
    let lead_down = |rows: &mut [u32; 32], column: usize, row: usize, pattern: [u32; 3]| {
        (0..3).for_each(|y| rows[4 * row + 2 + y] ^= pattern[y] << (4 * column));
    };
    const JOIN: [u32; 3] = [0b010, 0b101, 0b010];
    blocks.spanning_tree(random, |from, to, _| {
        let (column, row) = column_and_row(from.min(to));
        if from.abs_diff(to) == 1 {
            lead_right(&mut rows, column, row, JOIN)
        } else {
            lead_down(&mut rows, column, row, JOIN)
        }
    });
    // An odd line of nodes is left over at the edge, and the blocks there bulge out over it.
    for row in (0..blocks.rows).filter(|_| lattice.columns % 2 == 1) {
        lead_right(&mut rows, blocks.columns - 1, row, [0b110, 0b101, 0b110]);
    }
    for column in (0..blocks.columns).filter(|_| lattice.rows % 2 == 1) {
        lead_down(&mut rows, column, blocks.rows - 1, [0b010, 0b101, 0b111]);
    }

    let mut open = Cells::from_rows(
        std::iter::repeat_n(0, corner.y()).chain(rows.map(|row| row << corner.x())),
    );
    let mut end: Cell = random.take_one(size, &mut open);
    for _ in budget(size).fewest..walls {
        end = end.neighbours().find(|&cell| open.contains(cell)).expect("some corridor is left");
        open.remove(end);
    }
    open
}
