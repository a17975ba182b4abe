//! Straight walls across the whole board, at random places, cut it into rooms at least 2×2.
//! A spanning tree of doors joins them, and further doors make the number of walls exact.

use maltius_solver::{Cell, Cells, Size};

use super::grid::from_rows;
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
    let lines = |starts: &[usize]| starts.iter().fold(0u32, |mask, start| mask | 1 << (start - 1));
    let (wall_columns, wall_rows) = (lines(&lefts[1..grid.columns]), lines(&tops[1..grid.rows]));
    let board = size.cells();
    let pattern = |in_rooms: u32, in_walls: u32| {
        from_rows(|y| if wall_rows >> y & 1 == 0 { in_rooms } else { in_walls }) & board
    };

    // Where two walls cross, no door can be.
    let mut closed = pattern(wall_columns, !wall_columns);
    grid.spanning_tree(random, |from, to, random| {
        let (column, row) = column_and_row(from.min(to));
        let (right, bottom) = (lefts[column + 1] - 1, tops[row + 1] - 1);
        closed.remove(match from.abs_diff(to) {
            1 => Cell::new(right, random.between(tops[row], bottom - 1)),
            _ => Cell::new(random.between(lefts[column], right - 1), bottom),
        });
    });
    random.discard(size, &mut closed, most_walls(size, grid) - walls);
    pattern(u32::MAX, !wall_columns) - closed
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
