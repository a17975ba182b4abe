//! Adding up the sizes of many sets.

use super::half::Half;
use crate::vector::Vector;

/// The total size of many sets. It stays in vector registers until it is read, which is much
/// quicker than counting each set on its own.
pub(crate) struct Counter<V> {
    /// The bits that were set an odd number of times.
    ones: V,
    /// The number of carries out of `ones`, spread over the words.
    twos: V,
}

impl<V: Vector> Counter<V> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Counter { ones: V::splat(0), twos: V::splat(0) }
    }

    /// Adds the sizes of two sets, of any colours.
    #[inline(always)]
    pub(crate) fn add(&mut self, first: Half<V>, second: Half<V>) {
        let (both, either) = (first.bits.and(second.bits), first.bits.xor(second.bits));
        self.twos = self.twos.add_count_of(both.or(either.and(self.ones)));
        self.ones = self.ones.xor(either);
    }

    #[inline(always)]
    pub(crate) fn total(&self) -> u64 {
        (self.ones.store().count() + 2 * self.twos.store().0.iter().sum::<u32>()).into()
    }
}
