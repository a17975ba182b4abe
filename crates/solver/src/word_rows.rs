//! The words of a [`Cells`](crate::Cells) in 128-bit vectors, for its own operations.
//!
//! These need no choice of engine and no change of form, so they suit a few steps on a set. The
//! fast engines take many steps, and work on half boards.

use std::array::from_fn;

use wide::u32x4;

/// Two vectors for each group of rows: those that are 0, 2, 1 and 3 modulo 4.
#[derive(Clone, Copy)]
pub(crate) struct WordRows([u32x4; 8]);

impl WordRows {
    #[inline(always)]
    pub(crate) fn load(words: &[u32; 32]) -> WordRows {
        WordRows(bytemuck::cast(*words))
    }

    #[inline(always)]
    pub(crate) fn words(self) -> [u32; 32] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    pub(crate) fn from_rows_in_order(rows: &[u32; 32]) -> WordRows {
        let [low, high] = bytemuck::cast(*rows);
        let [low0, low1, low2, low3] = u32x4::transpose(low);
        let [high0, high1, high2, high3] = u32x4::transpose(high);
        WordRows([low0, high0, low2, high2, low1, high1, low3, high3])
    }

    #[inline(always)]
    pub(crate) fn rows_in_order(self) -> [u32; 32] {
        let [low0, high0, low2, high2, low1, high1, low3, high3] = self.0;
        let (low, high) = ([low0, low1, low2, low3], [high0, high1, high2, high3]);
        bytemuck::cast([u32x4::transpose(low), u32x4::transpose(high)])
    }

    #[inline(always)]
    pub(crate) fn and(self, other: WordRows) -> WordRows {
        WordRows(from_fn(|i| self.0[i] & other.0[i]))
    }

    #[inline(always)]
    pub(crate) fn or(self, other: WordRows) -> WordRows {
        WordRows(from_fn(|i| self.0[i] | other.0[i]))
    }

    #[inline(always)]
    pub(crate) fn xor(self, other: WordRows) -> WordRows {
        WordRows(from_fn(|i| self.0[i] ^ other.0[i]))
    }

    #[inline(always)]
    pub(crate) fn without(self, other: WordRows) -> WordRows {
        WordRows(from_fn(|i| self.0[i] & !other.0[i]))
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        let [a, b, c, d, e, f, g, h] = self.0;
        (a | b | c | d | e | f | g | h) == u32x4::ZERO
    }

    /// The cells of `open` that are in the set or one step from it.
    #[inline(always)]
    pub(crate) fn grow(self, open: WordRows) -> WordRows {
        let [left, right, up, down] = self.shifted();
        self.or(left).or(right).or(up).or(down).and(open)
    }

    /// The cells of `open` that can be reached from the set.
    #[inline(always)]
    pub(crate) fn flood(mut self, open: WordRows) -> WordRows {
        loop {
            let before = self.surge(open);
            self = before.surge(open);
            if self.without(before).is_empty() {
                return self;
            }
        }
    }

    /// What remains when cells with under two neighbours are taken away, until none is left.
    pub(crate) fn without_dead_ends(mut self) -> WordRows {
        loop {
            let [left, right, up, down] = self.shifted();
            let two_ways = left.and(right).or(up.and(down)).or(left.or(right).and(up.or(down)));
            if self.without(two_ways).is_empty() {
                return self;
            }
            self = self.and(two_ways);
        }
    }

    /// The set moved one cell left, right, up and down.
    #[inline(always)]
    fn shifted(self) -> [WordRows; 4] {
        let (left, right) = (from_fn(|i| self.0[i] >> 1), from_fn(|i| self.0[i] << 1));
        [WordRows(left), WordRows(right), self.up(), self.down()]
    }

    /// At least one step of a flood. The carry of an addition runs along a row of open cells, so
    /// the flood goes right as far as it can.
    #[inline(always)]
    fn surge(self, open: WordRows) -> WordRows {
        let grown = self.grow(open);
        grown.or(open.without(WordRows(from_fn(|i| open.0[i] + grown.0[i]))))
    }

    /// Every cell moved one row up.
    #[inline(always)]
    fn up(self) -> WordRows {
        let [low0, high0, low2, high2, low1, high1, low3, high3] = self.0;
        let ([_, b, c, d], [e, f, g, h]) = (low0.to_array(), high0.to_array());
        let (low4, high4) = (u32x4::from_array([b, c, d, e]), u32x4::from_array([f, g, h, 0]));
        WordRows([low1, high1, low3, high3, low2, high2, low4, high4])
    }

    /// Every cell moved one row down.
    #[inline(always)]
    fn down(self) -> WordRows {
        let [low0, high0, low2, high2, low1, high1, low3, high3] = self.0;
        let ([a, b, c, d], [e, f, g, _]) = (low3.to_array(), high3.to_array());
        let (low, high) = (u32x4::from_array([0, a, b, c]), u32x4::from_array([d, e, f, g]));
        WordRows([low, high, low1, high1, low0, high0, low2, high2])
    }
}
