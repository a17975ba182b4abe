//! Straight walls across the whole board, at random places, cut it into rooms at least 2×2.
//! A spanning tree of doors joins them, and further doors make the number of walls exact.

use std::hint::select_unpredictable;

use maltius_solver::{Cells, Size};

use super::grid::{CENTRE, Grid, STRIDE};
use super::lattice::{Lattice, column_and_row};
use super::shape::{Budget, Shape};
use crate::Random;

pub(super) static SHAPE: Shape = Shape { shortest_side: 5, budget, carve };

/// Two cells of room and one of wall.
const NARROWEST: usize = 3;
const NATURAL_WIDTH: usize = 6;

/// The grids of rooms that fit, from 2×2 up. Each splits the longer side of the rooms before.
fn grids(size: Size) -> impl Iterator<Item = Lattice> {
    let (width, height) = (size.width() + 1, size.height() + 1);
    std::iter::successors(
        Some(Lattice { columns: 2, rows: 2 }),
        move |&Lattice { columns, rows }| {
            let (can_add_column, can_add_row) =
                (columns < width / NARROWEST, rows < height / NARROWEST);
            if can_add_column && (!can_add_row || width * rows >= height * columns) {
                Some(Lattice { columns: columns + 1, rows })
            } else {
                can_add_row.then_some(Lattice { columns, rows: rows + 1 })
            }
        },
    )
}

/// The walls of a grid that has only its tree of doors.
fn most_walls(size: Size, grid: Lattice) -> usize {
    let floor = (size.width() + 1 - grid.columns) * (size.height() + 1 - grid.rows);
    size.area() - floor - (grid.nodes() - 1)
}

fn budget(size: Size) -> Budget {
    let coarsest = Lattice { columns: 2, rows: 2 };
    let is_roomy = |grid: &Lattice| grid.nodes() * NATURAL_WIDTH * NATURAL_WIDTH <= size.area();
    let natural = grids(size).take_while(is_roomy).last().unwrap_or(coarsest);
    Budget {
        fewest: most_walls(size, coarsest) * 3 / 4,
        natural: most_walls(size, natural) - natural.nodes() / 3,
        most: most_walls(size, grids(size).last().unwrap_or(coarsest)),
        is_tree_from: None,
    }
}

fn carve(size: Size, walls: usize, random: &mut Random) -> Cells {
    let grid =
        grids(size).find(|&grid| most_walls(size, grid) >= walls).expect("within the budget");
    let (lefts, tops) = (
        room_starts(size.width(), grid.columns, random),
        room_starts(size.height(), grid.rows, random),
    );
    let wall_columns = lefts[1..grid.columns].iter().fold(0, |mask, left| mask | 1 << (left - 1));
    let columns = (1 << size.width()) - 1;
    let pattern = |in_rooms: u32, in_walls: u32| {
        let mut board = Grid::open(size);
        board.wall_up_rows(0..=Size::MAX_SIDE, !in_rooms);
        tops[1..grid.rows].iter().for_each(|top| board.set_row(top - 1, in_walls & columns));
        board
    };

    // Where two walls cross, no door can be.
    let (all_open, mut closed) =
        (pattern(u32::MAX, !wall_columns), pattern(wall_columns, !wall_columns));
    grid.spanning_tree(random, |from, to, random| {
        let (column, row) = column_and_row(from.min(to));
        let (left, top) = (lefts[column], tops[row]);
        let (width, height) = (lefts[column + 1] - 1 - left, tops[row + 1] - 1 - top);
        // The door is in the wall to the right of the first room, or else in the wall below it.
        let either = |right, below| select_unpredictable(from.abs_diff(to) == 1, right, below);
        let (start, step, places) =
            (either(width, STRIDE * height), either(STRIDE, 1), either(height, width));
        closed.wall_up(CENTRE + STRIDE * top + left + start + step * random.below(places));
    });
    let mut closed = closed.cells();
    random.discard(size, &mut closed, most_walls(size, grid) - walls);
    all_open.cells() - closed
}

/// Where each room starts along a side, and where one more would.
fn room_starts(side: usize, rooms: usize, random: &mut Random) -> [usize; 12] {
    let mut starts = [0; 12];
    starts[1..=rooms].fill(NARROWEST);
    for _ in NARROWEST * rooms..=side {
        starts[random.between(1, rooms)] += 1;
    }
    (1..=rooms).for_each(|room| starts[room] += starts[room - 1]);
    starts
}
