//! A board in eight 128-bit vectors: SSE2 on x86-64, NEON on Arm, plain words elsewhere.

use std::array::from_fn;

use wide::u32x4;

use super::Bitboard;
use crate::Cells;

/// Two vectors for each group of rows: those that are 0, 2, 1 and 3 modulo 4.
#[derive(Clone, Copy)]
pub(crate) struct Portable([u32x4; 8]);

impl Bitboard for Portable {
    #[inline(always)]
    fn load(cells: &Cells) -> Self {
        Portable(bytemuck::cast(cells.words))
    }

    #[inline(always)]
    fn store(self) -> Cells {
        Cells { words: bytemuck::cast(self.0) }
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Portable([u32x4::splat(word); 8])
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Portable(from_fn(|i| self.0[i] & other.0[i]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Portable(from_fn(|i| self.0[i] | other.0[i]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Portable(from_fn(|i| self.0[i] & !other.0[i]))
    }

    #[inline(always)]
    fn left(self) -> Self {
        Portable(from_fn(|i| self.0[i] >> 1))
    }

    #[inline(always)]
    fn right(self) -> Self {
        Portable(from_fn(|i| self.0[i] << 1))
    }

    #[inline(always)]
    fn up(self) -> Self {
        let [low0, high0, low2, high2, low1, high1, low3, high3] = self.0;
        let ([_, b, c, d], [e, f, g, h]) = (low0.to_array(), high0.to_array());
        let (low4, high4) = (u32x4::from_array([b, c, d, e]), u32x4::from_array([f, g, h, 0]));
        Portable([low1, high1, low3, high3, low2, high2, low4, high4])
    }

    #[inline(always)]
    fn down(self) -> Self {
        let [low0, high0, low2, high2, low1, high1, low3, high3] = self.0;
        let ([a, b, c, d], [e, f, g, _]) = (low3.to_array(), high3.to_array());
        let (low, high) = (u32x4::from_array([0, a, b, c]), u32x4::from_array([d, e, f, g]));
        Portable([low, high, low1, high1, low0, high0, low2, high2])
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Portable(from_fn(|i| self.0[i] + other.0[i]))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let [a, b, c, d, e, f, g, h] = self.0;
        (a | b | c | d | e | f | g | h) == u32x4::ZERO
    }

    #[inline(always)]
    fn occupied_slots(self) -> u32 {
        !(0..8).fold(0, |empty, i| empty | self.0[i].simd_eq(u32x4::ZERO).to_bitmask() << (4 * i))
    }
}
