//! Sets of cells, as bitboards.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use crate::word_rows::WordRows;
use crate::{Cell, Size};

/// A set of cells. `&`, `|`, `-` and `^` are intersection, union, difference and symmetric
/// difference.
///
/// ```
/// use maltius_solver::{Cell, Cells};
///
/// let room = Cells::from_rows([0b111, 0b101]);
/// let near = Cells::from(Cell::new(0, 0)).grow(&room);
/// assert_eq!(near, Cells::from_rows([0b011, 0b001]));
/// assert_eq!((room - near).len(), 2);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
#[repr(align(32))]
pub struct Cells {
    /// The 32 rows of the bordered grid, each at its [`slot`].
    pub(crate) words: [u32; 32],
}

/// Where a row of the bordered grid is stored: in four groups of eight, which hold the rows that
/// are 0, 2, 1 and 3 modulo 4. The rows next to a group are then another group, so that a vertical
/// shift moves whole registers and needs only two permutes.
#[inline(always)]
pub(crate) const fn slot(row: usize) -> usize {
    (row & 1) << 4 | (row & 2) << 2 | (row >> 2 & 7)
}

/// The row that is stored at a slot.
#[inline(always)]
pub(crate) const fn row_at(slot: usize) -> usize {
    (slot & 7) << 2 | (slot >> 2 & 2) | (slot >> 4 & 1)
}

const ROW_MASK: u32 = (1 << Size::MAX_SIDE) - 1;

impl Cells {
    /// The set with no cells.
    pub const EMPTY: Cells = Cells { words: [0; 32] };

    /// The set with these rows from the top, bit `x` standing for column `x`. Whatever lies outside
    /// 30×30 is left out.
    #[inline]
    pub fn from_rows(rows: impl IntoIterator<Item = u32>) -> Cells {
        let mut cells = Cells::EMPTY;
        for (y, row) in (0..Size::MAX_SIDE).zip(rows) {
            cells.set_row(y, row);
        }
        cells
    }

    /// The set with these rows of the 32×32 grid that [`Cell::index`] numbers. Bit `x + 1` of row
    /// `y + 1` stands for the cell in column `x` and row `y`. The grid's border is left out.
    #[inline]
    pub fn from_bordered_rows(rows: &[u32; 32]) -> Cells {
        Cells { words: WordRows::from_rows_in_order(rows).words() } & Size::MAX.cells()
    }

    /// The rows that [`Cells::from_bordered_rows`] takes.
    #[inline]
    pub fn bordered_rows(&self) -> [u32; 32] {
        WordRows::load(&self.words).rows_in_order()
    }

    /// Row `y`, bit `x` standing for column `x`. Rows from 30 on are empty.
    #[inline]
    pub fn row(&self, y: usize) -> u32 {
        if y < Size::MAX_SIDE { self.words[slot(y + 1)] >> 1 } else { 0 }
    }

    #[inline]
    pub(crate) fn set_row(&mut self, y: usize, row: u32) {
        self.words[slot(y + 1)] = (row & ROW_MASK) << 1;
    }

    /// Whether the cell is in the set.
    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.words[slot(cell.index() / 32)] >> (cell.index() % 32) & 1 == 1
    }

    /// Adds a cell.
    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        self.words[slot(cell.index() / 32)] |= 1 << (cell.index() % 32);
    }

    /// Takes a cell out.
    #[inline(always)]
    pub fn remove(&mut self, cell: Cell) {
        self.words[slot(cell.index() / 32)] &= !(1 << (cell.index() % 32));
    }

    /// The number of cells.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones()).sum::<u32>() as usize
    }

    /// Whether the set has no cells.
    #[inline]
    pub fn is_empty(&self) -> bool {
        WordRows::load(&self.words).is_empty()
    }

    /// The cells in reading order.
    #[inline]
    pub fn iter(&self) -> CellsIter {
        CellsIter { cells: *self, row: 0, rest: 0 }
    }

    /// The cell that has `rank` others before it in reading order.
    pub fn nth(&self, mut rank: usize) -> Option<Cell> {
        for y in 0..Size::MAX_SIDE {
            let row = self.row(y);
            match rank.checked_sub(row.count_ones() as usize) {
                Some(rest) => rank = rest,
                None => {
                    let rest = (0..rank).fold(row, |rest, _| rest & (rest - 1));
                    return Some(Cell::new(rest.trailing_zeros() as usize, y));
                }
            }
        }
        None
    }

    /// The cells of `open` that are in this set or one step from it.
    #[inline]
    pub fn grow(&self, open: &Cells) -> Cells {
        Cells { words: WordRows::load(&self.words).grow(WordRows::load(&open.words)).words() }
    }

    /// The cells of `open` that can be reached from this set.
    pub fn flood(&self, open: &Cells) -> Cells {
        Cells { words: WordRows::load(&self.words).flood(WordRows::load(&open.words)).words() }
    }
}

/// For each height, the set that has every bit of that many rows.
pub(crate) static FULL_ROWS: [Cells; Size::MAX_SIDE + 1] = {
    let (mut sets, mut height) = ([Cells::EMPTY; Size::MAX_SIDE + 1], 1);
    while height <= Size::MAX_SIDE {
        sets[height] = sets[height - 1];
        sets[height].words[slot(height)] = u32::MAX;
        height += 1;
    }
    sets
};

impl Size {
    /// Every cell of the board.
    #[inline]
    pub fn cells(self) -> Cells {
        FULL_ROWS[self.height()] & Cells { words: [((1 << self.width()) - 1) << 1; 32] }
    }

    /// Whether the cell is on the board.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.x() < self.width() && cell.y() < self.height()
    }
}

/// The cells of a [`Cells`], in reading order.
#[derive(Clone, Debug)]
pub struct CellsIter {
    cells: Cells,
    /// The row of the bordered grid that is being read.
    row: usize,
    /// The cells of that row that are still to come.
    rest: u32,
}

impl Iterator for CellsIter {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.rest == 0 {
            if self.row == Size::MAX_SIDE {
                return None;
            }
            self.row += 1;
            self.rest = self.cells.words[slot(self.row)];
        }
        let column = self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(Cell::from_index(self.row * 32 + column))
    }
}

impl FusedIterator for CellsIter {}

impl IntoIterator for Cells {
    type Item = Cell;
    type IntoIter = CellsIter;

    #[inline]
    fn into_iter(self) -> CellsIter {
        self.iter()
    }
}

impl IntoIterator for &Cells {
    type Item = Cell;
    type IntoIter = CellsIter;

    #[inline]
    fn into_iter(self) -> CellsIter {
        self.iter()
    }
}

impl Extend<Cell> for Cells {
    #[inline]
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, iter: I) {
        iter.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl From<Cell> for Cells {
    #[inline]
    fn from(cell: Cell) -> Cells {
        Cells::from_iter([cell])
    }
}

impl FromIterator<Cell> for Cells {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(iter: I) -> Cells {
        let mut cells = Cells::EMPTY;
        cells.extend(iter);
        cells
    }
}

macro_rules! set_operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, $method:ident) => {
        impl $Op for Cells {
            type Output = Cells;

            #[inline]
            fn $op(self, other: Cells) -> Cells {
                Cells {
                    words: WordRows::load(&self.words)
                        .$method(WordRows::load(&other.words))
                        .words(),
                }
            }
        }

        impl $Assign for Cells {
            #[inline]
            fn $assign(&mut self, other: Cells) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, and);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, or);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, xor);
set_operator!(Sub::sub, SubAssign::sub_assign, without);

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.iter().map(|cell| cell.x() + 1).max().unwrap_or(1);
        let height = self.iter().map(|cell| cell.y() + 1).max().unwrap_or(1);
        for y in 0..height {
            let mark = |x| if self.contains(Cell::new(x, y)) { '1' } else { '.' };
            write!(f, "\n{}", (0..width).map(mark).collect::<String>())?;
        }
        Ok(())
    }
}
