//! Counting all the maps of a board of at most 32 cells, for the census.
//!
//! Bit `y * width + x` of a `u32` stands for a cell. A **floor plan** is a connected set of open
//! cells. Its sets of exits are numbered in binary: digit i of the number says whether the i-th
//! open cell is an exit. [`Counter`] solves 512 of these sets at once, for every pair of starts.
//!
//! ```
//! use maltius_solver::small::{Board, Counter};
//! use maltius_solver::{Engine, Reason};
//!
//! // A corridor of three cells has eight sets of exits.
//! let mut counter = Counter::new(Board::new("3x1".parse()?).unwrap(), Engine::Auto, [])?;
//! let groups = counter.count(0b111, [0..8]);
//! let counts = &groups[0].counts;
//! assert_eq!((counts.count(Reason::Race), counts.count(Reason::Cornered)), (2, 4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod block;
mod counter;
mod counts;
mod plan;
mod split;
#[cfg(test)]
mod tests;

pub use counter::{Counter, Group};
pub use counts::Counts;
pub use split::Split;

use crate::{Cell, Cells, Size};

/// A value for each cell of a board.
type ByCell<T> = [T; Board::MOST_CELLS];

/// A size of at most [`Board::MOST_CELLS`] cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    /// The cells outside the first column.
    has_left: u32,
}

impl Board {
    /// The bits in a word.
    pub const MOST_CELLS: usize = 32;

    /// `None` if the size has too many cells.
    pub fn new(size: Size) -> Option<Board> {
        let has_left = (0..size.area()).filter(|bit| bit % size.width() > 0);
        (size.area() <= Board::MOST_CELLS)
            .then(|| Board { size, has_left: has_left.map(|bit| 1 << bit).sum() })
    }

    /// The board's size.
    pub fn size(self) -> Size {
        self.size
    }

    /// The set of all the board's cells.
    pub fn all(self) -> u32 {
        u32::MAX >> (Board::MOST_CELLS - self.size.area())
    }

    /// The cells of `open` that are in `set` or one step from it.
    #[inline]
    pub fn grow(self, set: u32, open: u32) -> u32 {
        let width = self.size.width();
        let sideways = set << 1 & self.has_left | (set & self.has_left) >> 1;
        (set | sideways | set << width | set >> width) & open
    }

    /// The number of edges between open cells that have at least one end in `set`.
    fn edges_touching(self, set: u32, open: u32) -> u32 {
        // The bit of an edge is the bit of its right or lower end.
        let width = self.size.width();
        let across = open & open << 1 & self.has_left & (set | set << 1);
        let down = open & open << width & (set | set << width);
        across.count_ones() + down.count_ones()
    }

    /// The same set, as the other engines hold it.
    pub fn cells(self, set: u32) -> Cells {
        bits(set & self.all()).map(|bit| self.cell(bit)).collect()
    }

    fn cell(self, bit: usize) -> Cell {
        Cell::new(bit % self.size.width(), bit / self.size.width())
    }
}

/// The places of a word's ones, lowest first.
#[inline(always)]
pub fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
