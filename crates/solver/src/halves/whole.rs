//! A set of cells of both colours, and the way between it and a [`Cells`].

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::half::Half;
use super::spot::{Colour, Spot};
use crate::Cells;
use crate::vector::{Bits, Vector};

/// A set of cells, as a [`Half`] of each colour. `half & &whole` and `half - &whole` use the half of
/// the whole that has the right colour.
#[derive(Clone, Copy)]
pub(crate) struct Whole<V>([V; 2]);

/// The exchanges that sort the bits of two words by parity, as in transposing a matrix of bits.
/// Each is a distance, and the bits of the second word that change places.
const EXCHANGES: [(u32, u32); 5] =
    [(16, 0x0000_FFFF), (8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)];

#[inline(always)]
fn exchange<V: Vector>([first, second]: [V; 2], (distance, mask): (u32, u32)) -> [V; 2] {
    let differing = first.shift_right(distance).xor(second).and(V::splat(mask));
    [first.xor(differing.shift_left(distance)), second.xor(differing)]
}

/// Two vectors made of these four groups of eight words.
#[inline(always)]
fn from_groups<V: Vector>([a, b, c, d]: [[u32; 8]; 4]) -> [V; 2] {
    [V::load(&Bits::from_groups(a, b)), V::load(&Bits::from_groups(c, d))]
}

/// Exchanges the odd rows of two vectors. That turns even and odd columns into colours, and back.
#[inline(always)]
fn cross<V: Vector>([first, second]: [V; 2]) -> [V; 2] {
    let ([a, b], [c, d]) = (first.store().groups(), second.store().groups());
    from_groups([a, d, c, b])
}

impl<V: Vector> Whole<V> {
    #[inline(always)]
    pub(crate) fn empty() -> Self {
        Whole([V::splat(0); 2])
    }

    #[inline(always)]
    pub(crate) fn single(spot: Spot) -> Self {
        let is_even = spot.colour() == Colour::EVEN;
        Whole([Half::single_if(spot, is_even).bits, Half::single_if(spot, !is_even).bits])
    }

    /// The set of two halves, which have different colours.
    #[inline(always)]
    pub(crate) fn of(one: Half<V>, other: Half<V>) -> Self {
        let mut whole = Whole::empty();
        whole.set(one);
        whole.set(other);
        whole
    }

    #[inline(always)]
    pub(crate) fn split(cells: &Cells) -> Self {
        let [rows0, rows2, rows1, rows3] = bytemuck::cast(cells.words);
        let mut words = from_groups([rows0, rows1, rows2, rows3]);
        for step in EXCHANGES {
            words = exchange(words, step);
        }
        Whole(cross(words))
    }

    /// The opposite of [`Whole::split`].
    #[inline(always)]
    pub(crate) fn join(&self) -> Cells {
        let mut words = cross(self.0);
        for step in EXCHANGES.into_iter().rev() {
            words = exchange(words, step);
        }
        let ([rows0, rows1], [rows2, rows3]) =
            (words[0].store().groups(), words[1].store().groups());
        Cells { words: bytemuck::cast([rows0, rows2, rows1, rows3]) }
    }

    /// The bits of each colour, by [`Colour::index`].
    #[inline(always)]
    pub(crate) fn store(&self) -> [Bits; 2] {
        [self.0[0].store(), self.0[1].store()]
    }

    /// The opposite of [`Whole::store`].
    #[inline(always)]
    pub(crate) fn load([even, odd]: &[Bits; 2]) -> Self {
        Whole([V::load(even), V::load(odd)])
    }

    #[inline(always)]
    pub(crate) fn half(&self, colour: Colour) -> Half<V> {
        Half::new(colour, self.0[colour.index()])
    }

    /// Replaces the cells of one colour.
    #[inline(always)]
    pub(crate) fn set(&mut self, half: Half<V>) {
        self.0[half.colour().index()] = half.bits;
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0[0].or(self.0[1]).is_empty()
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> u32 {
        self.half(Colour::EVEN).len() + self.half(Colour::ODD).len()
    }

    /// The neighbours of the set's cells, walls and the border included.
    #[inline(always)]
    pub(crate) fn neighbours(&self) -> Self {
        Whole::of(self.half(Colour::EVEN).neighbours(), self.half(Colour::ODD).neighbours())
    }

    /// The cells, in an order that is the same on every kind of vector.
    #[inline(always)]
    pub(crate) fn members(&self) -> impl Iterator<Item = Spot> + use<V> {
        self.half(Colour::EVEN).members().chain(self.half(Colour::ODD).members())
    }
}

impl<V: Vector> Half<V> {
    /// The cells of `open` that are exactly one step from a cell of this set.
    #[inline(always)]
    pub(crate) fn step(self, open: &Whole<V>) -> Self {
        self.neighbours() & open
    }
}

impl<V: Vector> BitOrAssign<Half<V>> for Whole<V> {
    #[inline(always)]
    fn bitor_assign(&mut self, half: Half<V>) {
        self.set(half | self.half(half.colour()));
    }
}

macro_rules! set_operator {
    ($Op:ident::$op:ident, $method:ident) => {
        impl<V: Vector> $Op for Whole<V> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                Whole([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1])])
            }
        }

        impl<V: Vector> $Op<&Whole<V>> for Half<V> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, whole: &Whole<V>) -> Self {
                self.$op(whole.half(self.colour()))
            }
        }
    };
}

set_operator!(BitAnd::bitand, and);
set_operator!(BitOr::bitor, or);
set_operator!(Sub::sub, without);
