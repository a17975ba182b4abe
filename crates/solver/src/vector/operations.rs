//! The operations that each kind of vector provides.

/// A [`Vector`] in memory: 16 words, which are also 32 rows of 16 bits.
///
/// The first eight words hold the even rows and the last eight the odd ones, each in order, with
/// the earlier of a word's two rows in its low half. Moving all rows up or down by one is then an
/// exchange of the two groups and a shuffle of only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Bits(pub(crate) [u32; 16]);

impl Bits {
    pub(crate) const NONE: Bits = Bits([0; 16]);
    pub(crate) const ALL: Bits = Bits([u32::MAX; 16]);

    /// The bits whose first and last eight words are these.
    #[inline(always)]
    pub(crate) fn from_groups(even_rows: [u32; 8], odd_rows: [u32; 8]) -> Bits {
        Bits(bytemuck::cast([even_rows, odd_rows]))
    }

    /// The first and the last eight words.
    #[inline(always)]
    pub(crate) fn groups(self) -> [[u32; 8]; 2] {
        bytemuck::cast(self.0)
    }

    /// Two neighbouring words as one. There are eight such pairs.
    #[inline(always)]
    pub(crate) fn pair(&self, number: usize) -> u64 {
        u64::from(self.0[number % 8 * 2]) | u64::from(self.0[number % 8 * 2 + 1]) << 32
    }

    #[inline(always)]
    pub(crate) fn set_pair(&mut self, number: usize, pair: u64) {
        (self.0[number % 8 * 2], self.0[number % 8 * 2 + 1]) = (pair as u32, (pair >> 32) as u32);
    }

    /// The number of ones.
    #[inline(always)]
    pub(crate) fn count(&self) -> u32 {
        bytemuck::cast::<_, [u64; 8]>(self.0).iter().map(|pair| pair.count_ones()).sum()
    }
}

/// For each of 16 lanes, the bit of a mask that stands for it.
pub(super) const LANE_BITS: [u16; 16] =
    [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];

/// The number of ones in each number below 16.
#[cfg(target_arch = "x86_64")]
pub(super) const ONES_IN_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// [`Bits`] in registers.
pub(crate) trait Vector: Copy {
    fn load(bits: &Bits) -> Self;
    fn store(self) -> Bits;
    /// The same word 16 times.
    fn splat(word: u32) -> Self;
    /// 32 lanes of 16 bits. A lane holds `lane` if its bit of `mask` is set, and otherwise 0.
    fn splat_where(mask: u32, lane: i16) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// Each word shifted towards its high end, by under 32 places.
    fn shift_left(self, places: u32) -> Self;
    /// Each word shifted towards its low end, by under 32 places.
    fn shift_right(self, places: u32) -> Self;
    /// The rows of this parity, 0 or 1, shifted one place right, and the other rows one place
    /// left. The bit that would leave a row must be clear.
    fn shear(self, parity: u32) -> Self;
    /// Each row moved to the one before it. Row 0 must be empty.
    fn up(self) -> Self;
    /// Each row moved to the one after it. Row 31 must be empty.
    fn down(self) -> Self;
    fn is_empty(self) -> bool;
    /// A bit for each [`Bits::pair`] that is not zero.
    fn occupied_pairs(self) -> u32;
    /// Raises the sum of these words by the number of ones in `bits`. The kinds of vector differ
    /// in which words they add to.
    fn add_count_of(self, bits: Self) -> Self;
    /// A bit for each byte of two texts that equals the pattern's byte. The first text's bits are
    /// the low ones.
    fn equal_bytes(texts: [&[u8; 32]; 2], pattern: &[u8; 32]) -> u64;
    /// The bits of a table that have these numbers, which are below 1,024. The first is the lowest.
    fn look_up_bits(table: &[u32; 32], numbers: &[u32; 16]) -> u16;
}

/// A computation that can run on any kind of [`Vector`].
pub(crate) trait Task {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}
