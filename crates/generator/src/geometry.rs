//! Distances, rectangles and connected parts of sets of cells.

use maltius_solver::{Cell, Cells, Size};

use crate::Random;

/// The steps between two cells if there were no walls.
#[inline]
pub fn straight(from: Cell, to: Cell) -> i32 {
    (from.x().abs_diff(to.x()) + from.y().abs_diff(to.y())) as i32
}

/// A rectangle of cells.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The top left cell.
    pub first: Cell,
    /// The bottom right cell.
    pub last: Cell,
}

impl Frame {
    /// The smallest rectangle around the cells, of which there must be at least one.
    pub fn around(cells: &Cells) -> Frame {
        let rows = || (0..30).filter(|&y| cells.row(y) != 0);
        let columns = rows().fold(0, |columns, y| columns | cells.row(y));
        let (top, bottom) = rows().next().zip(rows().next_back()).expect("there is a cell");
        let (left, right) = (columns.trailing_zeros() as usize, columns.ilog2() as usize);
        Frame { first: Cell::new(left, top), last: Cell::new(right, bottom) }
    }

    /// How many rows or columns a cell lies outside the rectangle, or 0 if it is inside.
    pub fn outside_by(self, cell: Cell) -> i32 {
        let gap = |at: fn(Cell) -> usize| {
            at(self.first).saturating_sub(at(cell)).max(at(cell).saturating_sub(at(self.last)))
        };
        gap(Cell::x).max(gap(Cell::y)) as i32
    }

    /// The cells of the rectangle, with a margin around it.
    pub fn cells(self, margin: usize) -> Cells {
        let (left, right) = (self.first.x().saturating_sub(margin), self.last.x() + margin);
        let row = u32::MAX >> (31 - right.min(31)) >> left << left;
        let rows = 0..=self.last.y() + margin;
        Cells::from_rows(rows.map(|y| if y + margin >= self.first.y() { row } else { 0 }))
    }
}

/// A random rectangle on the board that holds `focus`, with sides in this range as far as they fit.
pub fn random_window(
    size: Size,
    focus: Cell,
    (shortest, longest): (usize, usize),
    random: &mut Random,
) -> Cells {
    let mut span = |side: usize, focus: usize| {
        let length = random.between(shortest, longest).min(side);
        (focus.saturating_sub(random.below(length)).min(side - length), length)
    };
    let ((left, width), (top, height)) =
        (span(size.width(), focus.x()), span(size.height(), focus.y()));
    Cells::from_rows(
        (0..top + height).map(|y| if y < top { 0 } else { ((1 << width) - 1) << left }),
    )
}

/// The number of pairs of neighbours among the cells.
pub fn edges(cells: &Cells) -> usize {
    let in_row = |y: usize| {
        let row = cells.row(y);
        (row & row >> 1).count_ones() + (row & cells.row(y + 1)).count_ones()
    };
    (0..30).map(in_row).sum::<u32>() as usize
}

/// The connected parts of a set of cells, in reading order.
pub fn parts(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let part = Cells::from(cells.iter().next()?).flood(&cells);
        cells -= part;
        Some(part)
    })
}
