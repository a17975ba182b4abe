//! Caverns: noise, smoothed by a majority vote in each 3×3 block. The largest cavern is kept, and
//! its rim is dug out until the number of walls is exact.

use maltius_solver::{Cell, Cells, Size};

use super::shape::{Budget, Shape};
use crate::Random;

pub(super) static SHAPE: Shape =
    Shape { shortest_side: 5, budget: |size| Budget::any(size, 35), carve };

const SMOOTHINGS: usize = 2;

fn carve(size: Size, walls: usize, random: &mut Random) -> Cells {
    let (board, wanted) = (size.cells(), size.area() - walls);
    if walls == 0 {
        return board;
    }
    // Smoothing favours the majority, so the noise is nearer to half and half than the goal.
    let mut rows = noise(size, 10 + 13 * wanted / size.area(), random);
    for _ in 0..SMOOTHINGS {
        rows = smooth(size, &rows);
    }
    let mut open = largest_cavern(size, Cells::from_bordered_rows(&rows) & board);
    while open.len() > wanted {
        let rock = if open == board { random.cell(size).into() } else { board - open };
        open = largest_cavern(size, open - rock.grow(&board));
    }
    if open.is_empty() {
        open.insert(random.cell(size));
    }
    loop {
        let (mut rim, missing) = (open.grow(&board) - open, wanted - open.len());
        match rim.len().checked_sub(missing) {
            Some(spare) if spare < missing => {
                return (open | rim) - random.take(size, &mut rim, spare);
            }
            Some(_) => return open | random.take(size, &mut rim, missing),
            None => open |= rim,
        }
    }
}

/// Rows with a border, in which each cell is open with a chance of `chance` in 32.
fn noise(size: Size, chance: usize, random: &mut Random) -> [u32; 32] {
    let (mut rows, mut words) = ([0; 32], [[0; 5]; 32]);
    random.fill(words[..size.height() + 2].as_flattened_mut());
    for bit in 0..5 {
        for (row, words) in rows.iter_mut().zip(&words) {
            *row = if chance >> bit & 1 == 1 { *row | words[bit] } else { *row & words[bit] };
        }
    }
    rows
}

/// Opens the cells whose block has five or more open cells. The border stays as it is.
fn smooth(size: Size, rows: &[u32; 32]) -> [u32; 32] {
    // Adds three bits in each of 32 columns: the ones, and the twos.
    let add = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | c & (a | b));
    let (mut across_ones, mut across_twos) = ([0; 32], [0; 32]);
    for (y, &row) in rows.iter().enumerate() {
        (across_ones[y], across_twos[y]) = add(row << 1, row, row >> 1);
    }
    let (inside, mut smoothed) = (size.cells().bordered_rows(), *rows);
    for y in 1..31 {
        let (ones, carried) = add(across_ones[y - 1], across_ones[y], across_ones[y + 1]);
        let (twos, fours) = add(across_twos[y - 1], across_twos[y], across_twos[y + 1]);
        let five_or_more = fours & (ones | carried | twos) | ones & carried & twos;
        smoothed[y] = five_or_more & inside[y] | rows[y] & !inside[y];
    }
    smoothed
}

/// The largest connected part of `open`. Of equal parts, it is the first in reading order.
pub(super) fn largest_cavern(size: Size, mut open: Cells) -> Cells {
    let (mut largest, mut largest_len, mut left) = (Cells::EMPTY, 0, open.len());
    while left >= largest_len.max(1) {
        let cavern = open.part_with(central_cell(size, &open));
        let len = cavern.len();
        if len > largest_len || len == largest_len && cavern.iter().next() < largest.iter().next() {
            (largest, largest_len) = (cavern, len);
        }
        (open, left) = (open - cavern, left - len);
    }
    largest
}

/// A cell of a set that is not empty, near the middle of the board if it has one there. The
/// largest cavern is most often there, and a flood from there takes the fewest steps.
fn central_cell(size: Size, open: &Cells) -> Cell {
    let (left, y) = (size.width() / 4, size.height() / 2);
    match open.row(y) >> left {
        0 => open.iter().next().expect("the set is not empty"),
        row => Cell::new(left + row.trailing_zeros() as usize, y),
    }
}
