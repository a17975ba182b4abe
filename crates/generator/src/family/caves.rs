//! Caverns: noise, smoothed by a majority vote in each 3×3 block. The largest cavern is kept, and
//! its rim is dug out until the number of walls is exact.

use std::array::from_fn;

use maltius_solver::{Cells, Size};

use super::grid::from_rows;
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
    let mut open = largest_cavern(from_rows(|y| rows[y + 1] >> 1) & board);
    while open.len() > wanted {
        let rock = if open == board { random.cell(size).into() } else { board - open };
        open = largest_cavern(open - rock.grow(&board));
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
    let mut rows = [0; 32];
    for row in &mut rows[..size.height() + 2] {
        for bit in 0..5 {
            *row = if chance >> bit & 1 == 1 { *row | random.word() } else { *row & random.word() };
        }
    }
    rows
}

/// Opens the cells whose block has five or more open cells. The border stays as it is.
fn smooth(size: Size, rows: &[u32; 32]) -> [u32; 32] {
    // Adds three bits in each of 32 columns: the ones, and the twos.
    let add = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | c & (a | b));
    let across = rows.map(|row| add(row << 1, row, row >> 1));
    let inside = ((1 << size.width()) - 1) << 1;
    from_fn(|y| {
        if !(1..=size.height()).contains(&y) {
            return rows[y];
        }
        let [above, here, below] = [across[y - 1], across[y], across[y + 1]];
        let (ones, carried) = add(above.0, here.0, below.0);
        let (twos, fours) = add(above.1, here.1, below.1);
        let five_or_more = fours & (ones | carried | twos) | ones & carried & twos;
        five_or_more & inside | rows[y] & !inside
    })
}

fn largest_cavern(mut open: Cells) -> Cells {
    let (mut largest, mut largest_len, mut left) = (Cells::EMPTY, 0, open.len());
    while left > largest_len {
        let cavern = open.iter().take(1).collect::<Cells>().flood(&open);
        let len = cavern.len();
        if len > largest_len {
            (largest, largest_len) = (cavern, len);
        }
        (open, left) = (open - cavern, left - len);
    }
    largest
}
