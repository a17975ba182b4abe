//! Going through a large set of cells, 64 places at a time.

use super::spot::{Colour, Spot};
use super::whole::Whole;
use crate::vector::{Bits, Vector};

/// The cells of a set that lie in one [`Bits::pair`] of one colour. As an iterator, it gives the
/// place of each cell among the 64.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub(crate) colour: Colour,
    pub(crate) pair: usize,
    cells: u64,
}

impl Block {
    /// The cell at one of the 64 places.
    #[inline(always)]
    pub(crate) fn spot(&self, place: usize) -> Spot {
        Spot::new(self.colour, 64 * self.pair + place)
    }
}

impl Iterator for Block {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = (self.cells != 0).then(|| self.cells.trailing_zeros() as usize)?;
        self.cells &= self.cells - 1;
        Some(place)
    }
}

impl<V: Vector> Whole<V> {
    /// The set's blocks that hold a cell, from the top of the board down. In this order, the table
    /// entries of a cell's neighbours are still in the cache from the blocks just before.
    #[inline(always)]
    pub(crate) fn blocks(&self) -> impl DoubleEndedIterator<Item = Block> + use<V> {
        let halves: [Bits; 2] = self.store();
        let block = move |number: usize| {
            let (colour, pair) = (Colour::EVEN.after(number), number / 2 % 2 * 4 + number / 4 % 4);
            Block { colour, pair, cells: halves[colour.index()].pair(pair) }
        };
        (0..16).map(block).filter(|block| block.cells != 0)
    }
}
