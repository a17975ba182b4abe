//! One cell of a board.

use std::fmt;

use crate::Size;

/// A place on the largest board: column `x` and row `y`, from 0 at the top left.
///
/// Cells are ordered as they are read: row by row, left to right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

/// Cells are numbered on a 32×32 grid with a border, so that a neighbour is one addition away.
const STRIDE: usize = 32;

impl Cell {
    /// The length of a table that has a place for every [`Cell::index`].
    pub const TABLE_LEN: usize = STRIDE * STRIDE;

    /// The cell in column `x` and row `y`.
    ///
    /// # Panics
    /// If either is 30 or more.
    #[inline]
    pub const fn new(x: usize, y: usize) -> Cell {
        assert!(x < Size::MAX_SIDE && y < Size::MAX_SIDE, "a cell lies within 30x30");
        Cell(((y + 1) * STRIDE + x + 1) as u16)
    }

    /// The cell's column, from 0.
    #[inline]
    pub const fn x(self) -> usize {
        self.index() % STRIDE - 1
    }

    /// The cell's row, from 0.
    #[inline]
    pub const fn y(self) -> usize {
        self.index() / STRIDE - 1
    }

    /// The cell's place in a table: `32 * (y + 1) + x + 1`, as on a 32×32 grid with a border.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Cell::TABLE_LEN
    }

    /// The cell `dx` columns to the right and `dy` rows down, if that is within 30×30.
    #[inline]
    pub fn offset(self, dx: isize, dy: isize) -> Option<Cell> {
        let (x, y) = (self.x().checked_add_signed(dx)?, self.y().checked_add_signed(dy)?);
        (x < Size::MAX_SIDE && y < Size::MAX_SIDE).then(|| Cell::new(x, y))
    }

    /// The cells above, left, right and below, as far as they are within 30×30.
    #[inline]
    pub fn neighbours(self) -> impl Iterator<Item = Cell> + Clone {
        [(0, -1), (-1, 0), (1, 0), (0, 1)].into_iter().filter_map(move |(x, y)| self.offset(x, y))
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Cell {
        Cell(index as u16)
    }

    /// The four neighbours, those on the border included. No set holds a border cell.
    #[inline(always)]
    pub(crate) const fn around(self) -> [Cell; 4] {
        let stride = STRIDE as u16;
        [Cell(self.0 - stride), Cell(self.0 - 1), Cell(self.0 + 1), Cell(self.0 + stride)]
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Cell {
    /// Writes `(x, y)`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x(), self.y())
    }
}
