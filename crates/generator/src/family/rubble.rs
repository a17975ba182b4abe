//! Scattered walls: each falls on a random open cell whose loss leaves the rest connected.
//!
//! The floor comes apart exactly when walls close a ring, diagonal contact and the board's outside
//! included. So a union-find over the walls tells which cells must stay open.

use maltius_solver::{Cells, Size};

use super::{Budget, Shape};
use crate::Random;

pub(super) static SHAPE: Shape =
    Shape { shortest_side: 1, budget: |size| Budget::any(size, 20), carve };

/// The eight neighbours, clockwise from the one above, as (column, row) in the 3×3 block.
const AROUND: [(usize, usize); 8] =
    [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)];

/// The runs of wall around a cell that its open sides keep apart: one cell of each, as an offset
/// from the block's corner.
#[derive(Clone, Copy)]
struct Runs {
    count: u8,
    offsets: [u8; 4],
}

/// By the 3×3 block's open cells, three bits a row.
static RUNS: [Runs; 512] = {
    let mut table = [Runs { count: 0, offsets: [0; 4] }; 512];
    let mut block = 0;
    while block < 512 {
        // The first lap only finds out whether a run is under way at the top.
        let (mut step, mut in_run) = (0, true);
        while step < 16 {
            let (x, y) = AROUND[step % 8];
            let is_open = block >> (3 * y + x) & 1 == 1;
            if !is_open && !in_run && step >= 8 {
                table[block].offsets[table[block].count as usize] = (32 * y + x) as u8;
                table[block].count += 1;
            }
            in_run = !is_open || (in_run && step % 2 == 1);
            step += 1;
        }
        block += 1;
    }
    table
};

fn carve(size: Size, walls: usize, random: &mut Random) -> Cells {
    // Both have a border of wall, 32 cells a row. Every wall starts in group 0, the outside.
    let mut rows = [0u32; 32];
    rows[1..=size.height()].fill(((1 << size.width()) - 1) << 1);
    let mut parents = [0u16; 1024];

    let mut left = walls;
    while left > 0 {
        let cell = random.cell(size);
        let (x, y) = (cell.x(), cell.y());
        let block = (0..3).fold(0, |block, dy| block | (rows[y + dy] >> x & 7) << (3 * dy));
        let is_open = block & 0b000_010_000 != 0;
        if !is_open {
            continue;
        }
        let (runs, corner) = (RUNS[block as usize], 32 * y + x);
        let mut groups = [0; 4];
        let groups = &mut groups[..runs.count.into()];
        for (group, offset) in groups.iter_mut().zip(runs.offsets) {
            *group = root(&mut parents, corner + usize::from(offset));
        }
        if (1..groups.len()).any(|i| groups[..i].contains(&groups[i])) {
            continue;
        }
        let centre = corner as u16 + 33;
        let merged = groups.iter().copied().min().unwrap_or(centre);
        for &group in groups.iter().chain([&centre]) {
            parents[usize::from(group)] = merged;
        }
        rows[y + 1] &= !(2 << x);
        left -= 1;
    }
    Cells::from_rows(rows[1..].iter().map(|row| row >> 1))
}

fn root(parents: &mut [u16; 1024], cell: usize) -> u16 {
    let parent = |group: u16| parents[usize::from(group) % 1024];
    let mut group = parent(parents[cell]);
    while parent(group) != group {
        group = parent(group);
    }
    parents[cell] = group;
    group
}
