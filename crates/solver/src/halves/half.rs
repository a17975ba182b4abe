//! A set of cells of one colour.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

use super::spot::{Colour, Spot};
use crate::vector::{Bits, Vector};

/// A set of cells of one colour. `&`, `|` and `-` take another set of that colour.
///
/// A row has 16 cells of each colour, and bit `column / 2` of the row stands for each.
#[derive(Clone, Copy)]
pub(crate) struct Half<V> {
    pub(super) bits: V,
    colour: Colour,
}

/// For each word, the bits that have only that word full.
static FULL_WORDS: [Bits; 16] = {
    let (mut all, mut word) = ([Bits::NONE; 16], 0);
    while word < 16 {
        all[word].0[word] = u32::MAX;
        word += 1;
    }
    all
};

impl<V: Vector> Half<V> {
    #[inline(always)]
    pub(super) fn new(colour: Colour, bits: V) -> Self {
        Half { bits, colour }
    }

    #[inline(always)]
    pub(crate) fn empty(colour: Colour) -> Self {
        Half::new(colour, V::splat(0))
    }

    #[inline(always)]
    pub(crate) fn single(spot: Spot) -> Self {
        Half::single_if(spot, true)
    }

    /// The set of one cell, or the empty set. It takes no branch, and it is built in registers,
    /// since building it in memory would stall the load that follows.
    #[inline(always)]
    pub(crate) fn single_if(spot: Spot, condition: bool) -> Self {
        let bit = V::splat(u32::from(condition) << (spot.bit() % 32));
        Half::new(spot.colour(), V::load(&FULL_WORDS[spot.bit() / 32]).and(bit))
    }

    #[inline(always)]
    pub(crate) fn load(colour: Colour, bits: &Bits) -> Self {
        Half::new(colour, V::load(bits))
    }

    #[inline(always)]
    pub(crate) fn store(self) -> Bits {
        self.bits.store()
    }

    #[inline(always)]
    pub(crate) fn colour(self) -> Colour {
        self.colour
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.bits.is_empty()
    }

    #[inline(always)]
    pub(crate) fn len(self) -> u32 {
        self.store().count()
    }

    /// This set, or the empty set, without a branch.
    #[inline(always)]
    pub(crate) fn only_if(self, condition: bool) -> Self {
        Half::new(self.colour, self.bits.and(V::splat(u32::from(condition).wrapping_neg())))
    }

    /// The cells that are in this set or in `other`, laid over each other whatever their colours.
    /// Only its emptiness means anything, and one test then serves both sets.
    #[inline(always)]
    pub(crate) fn overlaid(self, other: Self) -> V {
        self.bits.or(other.bits)
    }

    /// The neighbours of the set's cells, walls and the border included.
    #[inline(always)]
    pub(crate) fn neighbours(self) -> Self {
        let [same_bit, other_bit] = self.sideways();
        same_bit | other_bit | self.up() | self.down()
    }

    /// The cells moved along their rows in two ways, which between them give both neighbours.
    #[inline(always)]
    pub(crate) fn sideways(self) -> [Self; 2] {
        let other_bit = self.bits.shear(self.colour.index() as u32);
        [Half::new(!self.colour, self.bits), Half::new(!self.colour, other_bit)]
    }

    /// Every cell moved one row up.
    #[inline(always)]
    pub(crate) fn up(self) -> Self {
        Half::new(!self.colour, self.bits.up())
    }

    /// Every cell moved one row down.
    #[inline(always)]
    pub(crate) fn down(self) -> Self {
        Half::new(!self.colour, self.bits.down())
    }

    /// The cells, in an order that is the same on every kind of vector.
    #[inline(always)]
    pub(crate) fn members(self) -> Members {
        let pairs = self.bits.occupied_pairs();
        Members { bits: self.store(), colour: self.colour, pairs, first_bit: 0, rest: 0 }
    }
}

macro_rules! set_operator {
    ($Op:ident::$op:ident, $method:ident) => {
        impl<V: Vector> $Op for Half<V> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                debug_assert!(self.colour == other.colour);
                Half::new(self.colour, self.bits.$method(other.bits))
            }
        }
    };
}

set_operator!(BitAnd::bitand, and);
set_operator!(BitOr::bitor, or);
set_operator!(BitXor::bitxor, xor);
set_operator!(Sub::sub, without);

impl Bits {
    /// Whether these bits, which are a half board of the cell's colour, hold the cell.
    #[inline(always)]
    pub(crate) fn contains(&self, spot: Spot) -> bool {
        self.0[spot.bit() / 32] >> (spot.bit() % 32) & 1 == 1
    }
}

/// See [`Half::members`].
pub(crate) struct Members {
    bits: Bits,
    colour: Colour,
    /// The pairs of words that are still to come.
    pairs: u32,
    /// Where the pair that is being read starts.
    first_bit: usize,
    /// The cells of that pair that are still to come.
    rest: u64,
}

impl Iterator for Members {
    type Item = Spot;

    #[inline(always)]
    fn next(&mut self) -> Option<Spot> {
        if self.rest == 0 {
            if self.pairs == 0 {
                return None;
            }
            let pair = self.pairs.trailing_zeros() as usize % 8;
            (self.rest, self.first_bit) = (self.bits.pair(pair), 64 * pair);
            self.pairs &= self.pairs - 1;
        }
        let bit = self.first_bit + self.rest.trailing_zeros() as usize % 64;
        self.rest &= self.rest.wrapping_sub(1);
        Some(Spot::new(self.colour, bit))
    }
}
