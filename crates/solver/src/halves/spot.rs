//! Where a cell lies on the half boards.

use std::ops::Not;

use crate::Cell;

/// A cell's colour on the chessboard: the parity of its row plus its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(bool);

impl Colour {
    pub(crate) const EVEN: Colour = Colour(false);
    pub(crate) const ODD: Colour = Colour(true);
    pub(crate) const BOTH: [Colour; 2] = [Colour::EVEN, Colour::ODD];

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// The colour that this many steps lead to.
    #[inline(always)]
    pub(crate) fn after(self, steps: usize) -> Colour {
        Colour(self.0 ^ (steps % 2 == 1))
    }
}

impl Not for Colour {
    type Output = Colour;

    #[inline(always)]
    fn not(self) -> Colour {
        Colour(!self.0)
    }
}

/// A cell, numbered by its colour and its bit in a half board.
///
/// From the top, the ten bits are the colour, the row's parity, half the row and half the column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot(usize);

impl Spot {
    /// The length of a table that has a place for every [`Spot::index`].
    pub(crate) const COUNT: usize = 1024;

    #[inline(always)]
    pub(crate) fn new(colour: Colour, bit: usize) -> Spot {
        Spot(colour.index() << 9 | bit)
    }

    #[inline(always)]
    pub(crate) fn of(cell: Cell) -> Spot {
        let (row, column) = (cell.index() / 32, cell.index() % 32);
        Spot(((row + column) & 1) << 9 | (row & 1) << 8 | (row >> 1) << 4 | column >> 1)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 % Spot::COUNT
    }

    #[inline(always)]
    pub(crate) fn colour(self) -> Colour {
        Colour(self.0 & 512 != 0)
    }

    /// The cell's place among the 512 bits of its half board.
    #[inline(always)]
    pub(crate) fn bit(self) -> usize {
        self.0 % 512
    }

    /// The four neighbours, in no useful order. They include cells of the border, which no set holds.
    #[inline(always)]
    pub(crate) fn around(self) -> [Spot; 4] {
        let is_odd_row = self.0 >> 8 & 1;
        let is_odd_column = is_odd_row ^ self.0 >> 9;
        let (in_row, in_column) = (self.0 ^ 512, self.0 ^ 768);
        [in_row, in_row + 2 * is_odd_column - 1, in_column, in_column + 32 * is_odd_row - 16]
            .map(Spot)
    }
}
