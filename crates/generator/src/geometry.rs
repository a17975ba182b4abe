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

/// The cells of `open` that have exactly one neighbour in it.
pub fn dead_ends(open: &Cells) -> Cells {
    with_neighbours(open, 1) - with_neighbours(open, 2)
}

/// The cells of `open` that have three or four neighbours in it.
pub fn junctions(open: &Cells) -> Cells {
    with_neighbours(open, 3)
}

/// The steps from `core` to the farthest cell of `open` in its reach, unless the core is empty.
pub fn dead_end_depth(open: &Cells, core: &Cells) -> Option<usize> {
    let grown = |cells: &Cells| Some(cells.grow(open)).filter(|more| more != cells);
    (!core.is_empty()).then(|| std::iter::successors(grown(core), grown).count())
}

/// The cells of `open` that have at least so many neighbours in it, from one to three.
fn with_neighbours(open: &Cells, fewest: usize) -> Cells {
    Cells::from_rows((0..Size::MAX_SIDE).map(|y| {
        let (row, above) = (open.row(y), y.checked_sub(1).map_or(0, |y| open.row(y)));
        let (mut has_one, mut has_two, mut has_three) = (0, 0, 0);
        for neighbours in [above, open.row(y + 1), row << 1, row >> 1] {
            has_three |= has_two & neighbours;
            has_two |= has_one & neighbours;
            has_one |= neighbours;
        }
        row & [has_one, has_two, has_three][fewest - 1]
    }))
}
