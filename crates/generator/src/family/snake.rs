//! One corridor: a stretch of the loop that runs around a random tree.
//!
//! The lattice's nodes are grouped in blocks of 2×2, each a little loop. Joining two neighbouring
//! blocks makes one loop of their two, so a spanning tree of the blocks makes a single loop.

use maltius_solver::{Cell, Cells, Size};

use super::grid::from_rows;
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
    let mut rows = [0u32; 32];
    for block in rows.chunks_mut(4).take(blocks.rows) {
        block[..3].copy_from_slice(&[0b111, 0b101, 0b111].map(repeated));
    }

    // To lead the loop out across a block's side, wall that side's door and open the way beside it.
    blocks.spanning_tree(random, |from, to, _| {
        let (column, row) = column_and_row(from.min(to));
        let (right, down) = if from.abs_diff(to) == 1 { (2, 0) } else { (0, 2) };
        toggle(&mut rows, 4 * column + right, 4 * row + down, [0b010, 0b101, 0b010]);
    });
    // An odd line of nodes is left over at the edge, and the blocks there bulge out over it.
    for row in (0..blocks.rows).filter(|_| lattice.columns % 2 == 1) {
        toggle(&mut rows, 4 * blocks.columns - 2, 4 * row, [0b110, 0b101, 0b110]);
    }
    for column in (0..blocks.columns).filter(|_| lattice.rows % 2 == 1) {
        toggle(&mut rows, 4 * column, 4 * blocks.rows - 2, [0b010, 0b101, 0b111]);
    }

    let mut open =
        from_rows(|y| y.checked_sub(placement.top).map_or(0, |y| rows[y] << placement.left));
    let mut end: Cell = random.take_one(size, &mut open);
    for _ in budget(size).fewest..walls {
        end = end.neighbours().find(|&cell| open.contains(cell)).expect("some corridor is left");
        open.remove(end);
    }
    open
}

/// Swaps wall and floor wherever the pattern, laid with its corner at `x` and `y`, has a bit.
#[inline]
fn toggle(rows: &mut [u32; 32], x: usize, y: usize, pattern: [u32; 3]) {
    (0..3).for_each(|dy| rows[(y + dy) % 32] ^= pattern[dy] << x);
}
