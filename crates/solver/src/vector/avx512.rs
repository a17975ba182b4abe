//! 512 bits in one AVX-512 register.

use std::arch::x86_64::*;

use super::operations::{Bits, ONES_IN_NIBBLE, Task, Vector};

/// Whether the CPU has what this module needs beyond what AVX2 needs.
pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,bmi2,popcnt")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

macro_rules! intrinsics {
    ($body:expr) => {
        // SAFETY: the intrinsics touch no memory, and need only AVX-512 F, BW and VL. `Avx512` is
        // private, so this is reached only through `run`, whose caller has shown that the CPU has
        // them.
        unsafe { $body }
    };
}

/// For each 16-bit lane, the lane that holds the row `offset` rows on, wrapping around.
const fn lanes(offset: u16) -> [u16; 32] {
    let (mut lanes, mut row) = ([0; 32], 0);
    while row < 32 {
        let other = (row + offset) % 32;
        lanes[(row % 2 * 16 + row / 2) as usize] = other % 2 * 16 + other / 2;
        row += 1;
    }
    lanes
}

impl Vector for Avx512 {
    #[inline(always)]
    fn load(bits: &Bits) -> Self {
        Avx512(bytemuck::cast(bits.0))
    }

    #[inline(always)]
    fn store(self) -> Bits {
        Bits(bytemuck::cast(self.0))
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Avx512(intrinsics!(_mm512_set1_epi32(word as i32)))
    }

    #[inline(always)]
    fn splat_where(mask: u32, lane: i16) -> Self {
        Avx512(intrinsics!(_mm512_maskz_set1_epi16(mask, lane)))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Avx512(intrinsics!(_mm512_and_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Avx512(intrinsics!(_mm512_or_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Avx512(intrinsics!(_mm512_xor_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Avx512(intrinsics!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn shift_left(self, places: u32) -> Self {
        Avx512(intrinsics!(_mm512_sllv_epi32(self.0, Self::splat(places).0)))
    }

    #[inline(always)]
    fn shift_right(self, places: u32) -> Self {
        Avx512(intrinsics!(_mm512_srlv_epi32(self.0, Self::splat(places).0)))
    }

    #[inline(always)]
    fn shear(self, parity: u32) -> Self {
        // Turning a word 31 places to the left is turning it one place to the right.
        static TURNS: [[[u32; 8]; 2]; 2] = [[[31; 8], [1; 8]], [[1; 8], [31; 8]]];
        Avx512(intrinsics!(_mm512_rolv_epi32(self.0, bytemuck::cast(TURNS[parity as usize % 2]))))
    }

    #[inline(always)]
    fn up(self) -> Self {
        Avx512(intrinsics!(_mm512_permutexvar_epi16(bytemuck::cast(const { lanes(1) }), self.0)))
    }

    #[inline(always)]
    fn down(self) -> Self {
        Avx512(intrinsics!(_mm512_permutexvar_epi16(bytemuck::cast(const { lanes(31) }), self.0)))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        intrinsics!(_mm512_test_epi32_mask(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn occupied_pairs(self) -> u32 {
        intrinsics!(_mm512_test_epi64_mask(self.0, self.0)).into()
    }

    #[inline(always)]
    fn add_count_of(self, bits: Self) -> Self {
        let (table, nibbles) = (bytemuck::cast([ONES_IN_NIBBLE; 4]), Self::splat(0x0F0F_0F0F));
        let low = intrinsics!(_mm512_shuffle_epi8(table, bits.and(nibbles).0));
        let high = intrinsics!(_mm512_shuffle_epi8(table, bits.shift_right(4).and(nibbles).0));
        let counts = intrinsics!(_mm512_sad_epu8(_mm512_add_epi8(low, high), Self::splat(0).0));
        Avx512(intrinsics!(_mm512_add_epi32(self.0, counts)))
    }

    #[inline(always)]
    fn equal_bytes(texts: [&[u8; 32]; 2], pattern: &[u8; 32]) -> u64 {
        let first = intrinsics!(_mm512_castsi256_si512(bytemuck::cast(*texts[0])));
        let both = intrinsics!(_mm512_inserti64x4::<1>(first, bytemuck::cast(*texts[1])));
        intrinsics!(_mm512_cmpeq_epi8_mask(both, _mm512_broadcast_i64x4(bytemuck::cast(*pattern))))
    }

    #[inline(always)]
    fn look_up_bits(table: &[u32; 32], numbers: &[u32; 16]) -> u16 {
        let ([low, high], numbers) = (bytemuck::cast(*table), Self::load(&Bits(*numbers)));
        let words = intrinsics!(_mm512_permutex2var_epi32(low, numbers.shift_right(5).0, high));
        intrinsics!(_mm512_test_epi32_mask(_mm512_rorv_epi32(words, numbers.0), Self::splat(1).0))
    }
}
