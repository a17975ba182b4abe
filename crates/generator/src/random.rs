//! The only source of randomness.
//!
//! Of `rand`, only ChaCha's raw words are stable between releases, so the samplers are ours.

use maltius_solver::{Cell, Cells, Size};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A stream of random choices that is the same on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// Each seed has 2⁶⁴ independent streams.
    pub fn new(seed: u64, stream: u64) -> Random {
        Random::keyed([seed, 0, 0, 0], stream)
    }

    pub(crate) fn keyed(key: [u64; 4], stream: u64) -> Random {
        let mut seed = [0; 32];
        seed.copy_from_slice(key.map(u64::to_le_bytes).as_flattened());
        let mut rng = ChaCha8Rng::from_seed(seed);
        rng.set_stream(stream);
        Random(rng)
    }

    /// 32 random bits.
    #[inline]
    pub fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number below `bound`, each equally likely.
    ///
    /// # Panics
    /// If `bound` is 0, or 2³² or more.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.pair_below(bound, 1).0
    }

    /// A number from `low` to `high`, both included.
    ///
    /// # Panics
    /// If `high` is less than `low`.
    #[inline]
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below((high + 1).saturating_sub(low))
    }

    /// One of the items.
    ///
    /// # Panics
    /// If there are none.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A cell of the board.
    #[inline]
    pub fn cell(&mut self, size: Size) -> Cell {
        let (x, y) = self.pair_below(size.width(), size.height());
        Cell::new(x, y)
    }

    /// A cell of the set, if it has any.
    pub fn member(&mut self, cells: &Cells) -> Option<Cell> {
        cells.nth(self.below(cells.len().max(1)))
    }

    /// The [`Cell::index`] of the cell that [`Random::cell`] would give.
    #[inline]
    pub(crate) fn cell_index(&mut self, size: Size) -> usize {
        let (x, y) = self.pair_below(size.width(), size.height());
        32 * (y + 1) + x + 1
    }

    /// The items in a random order, drawn only as far as they are asked for.
    pub(crate) fn sample<T: Copy>(&mut self, items: &mut [T]) -> impl Iterator<Item = T> {
        (0..items.len()).rev().map(move |last| {
            items.swap(last, self.below(last + 1));
            items[last]
        })
    }

    /// Takes `count` cells out of `from`, which lies on a board of this size and has that many.
    #[inline]
    pub(crate) fn take(&mut self, size: Size, from: &mut Cells, count: usize) -> Cells {
        let before = *from;
        self.discard(size, from, count);
        before - *from
    }

    /// Does as [`Random::take`] does, without gathering the cells.
    #[inline]
    pub(crate) fn discard(&mut self, size: Size, from: &mut Cells, mut count: usize) {
        // Counting the hits saves a branch that could not be foreseen.
        while count > 0 {
            let cell = self.cell(size);
            count -= usize::from(from.contains(cell));
            from.remove(cell);
        }
    }

    #[inline]
    pub(crate) fn take_one(&mut self, size: Size, from: &mut Cells) -> Cell {
        loop {
            let cell = self.cell(size);
            if from.contains(cell) {
                from.remove(cell);
                return cell;
            }
        }
    }

    /// Two numbers from one word, by multiplication. Rejecting the few words with a small
    /// remainder makes it exactly uniform.
    #[inline]
    fn pair_below(&mut self, first: usize, second: usize) -> (usize, usize) {
        let pairs = u32::try_from(first * second).ok().filter(|&pairs| pairs > 0);
        let pairs = pairs.expect("there is something to choose from");
        loop {
            let a = u64::from(self.word()) * first as u64;
            let b = u64::from(a as u32) * second as u64;
            if b as u32 >= pairs || b as u32 >= pairs.wrapping_neg() % pairs {
                return ((a >> 32) as usize, (b >> 32) as usize);
            }
        }
    }
}
