//! 512 bits in two AVX2 registers.

use std::arch::x86_64::*;

use super::operations::{Bits, LANE_BITS, ONES_IN_NIBBLE, Task, Vector};

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run::<Avx2>()
}

#[derive(Clone, Copy)]
struct Avx2 {
    even_rows: __m256i,
    odd_rows: __m256i,
}

macro_rules! intrinsics {
    ($body:expr) => {
        // SAFETY: the intrinsics touch no memory, and need only AVX2. `Avx2` is private, so this
        // is reached only through `run`, whose caller has shown that the CPU has it.
        unsafe { $body }
    };
}

/// Applies an intrinsic register by register.
macro_rules! each {
    ($op:path, $($vector:expr),+) => {
        intrinsics!(Avx2 {
            even_rows: $op($($vector.even_rows),+),
            odd_rows: $op($($vector.odd_rows),+),
        })
    };
}

impl Vector for Avx2 {
    #[inline(always)]
    fn load(bits: &Bits) -> Self {
        let [even_rows, odd_rows] = bytemuck::cast(bits.0);
        Avx2 { even_rows, odd_rows }
    }

    #[inline(always)]
    fn store(self) -> Bits {
        Bits(bytemuck::cast([self.even_rows, self.odd_rows]))
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        let rows = intrinsics!(_mm256_set1_epi32(word as i32));
        Avx2 { even_rows: rows, odd_rows: rows }
    }

    #[inline(always)]
    fn splat_where(mask: u32, lane: i16) -> Self {
        let own_bit = bytemuck::cast(LANE_BITS);
        let own_bits = Avx2 { even_rows: own_bit, odd_rows: own_bit };
        let masks = intrinsics!(Avx2 {
            even_rows: _mm256_set1_epi16(mask as i16),
            odd_rows: _mm256_set1_epi16((mask >> 16) as i16),
        });
        let lanes = intrinsics!(_mm256_set1_epi16(lane));
        let is_set = each!(_mm256_cmpeq_epi16, masks.and(own_bits), own_bits);
        is_set.and(Avx2 { even_rows: lanes, odd_rows: lanes })
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        each!(_mm256_and_si256, self, other)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each!(_mm256_or_si256, self, other)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        each!(_mm256_xor_si256, self, other)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        each!(_mm256_andnot_si256, other, self)
    }

    #[inline(always)]
    fn shift_left(self, places: u32) -> Self {
        each!(_mm256_sllv_epi32, self, Self::splat(places))
    }

    #[inline(always)]
    fn shift_right(self, places: u32) -> Self {
        each!(_mm256_srlv_epi32, self, Self::splat(places))
    }

    #[inline(always)]
    fn shear(self, parity: u32) -> Self {
        let (if_odd, if_even) = (Self::splat(parity).even_rows, Self::splat(parity ^ 1).even_rows);
        let left = Avx2 { even_rows: if_odd, odd_rows: if_even };
        let right = Avx2 { even_rows: if_even, odd_rows: if_odd };
        let shifted = each!(_mm256_sllv_epi32, self, left);
        each!(_mm256_srlv_epi32, shifted, right)
    }

    #[inline(always)]
    fn up(self) -> Self {
        let Avx2 { even_rows, odd_rows } = self;
        // AVX2 has no shuffle of 16-bit lanes across a whole register, so it takes two.
        let high = intrinsics!(_mm256_permute2x128_si256::<0x81>(even_rows, even_rows));
        Avx2 {
            even_rows: odd_rows,
            odd_rows: intrinsics!(_mm256_alignr_epi8::<2>(high, even_rows)),
        }
    }

    #[inline(always)]
    fn down(self) -> Self {
        let Avx2 { even_rows, odd_rows } = self;
        let low = intrinsics!(_mm256_permute2x128_si256::<0x08>(odd_rows, odd_rows));
        Avx2 {
            even_rows: intrinsics!(_mm256_alignr_epi8::<14>(odd_rows, low)),
            odd_rows: even_rows,
        }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let any = intrinsics!(_mm256_or_si256(self.even_rows, self.odd_rows));
        intrinsics!(_mm256_testz_si256(any, any)) == 1
    }

    #[inline(always)]
    fn occupied_pairs(self) -> u32 {
        let empty = each!(_mm256_cmpeq_epi64, self, Self::splat(0));
        let even = intrinsics!(_mm256_movemask_pd(_mm256_castsi256_pd(empty.even_rows)));
        let odd = intrinsics!(_mm256_movemask_pd(_mm256_castsi256_pd(empty.odd_rows)));
        (even | odd << 4) as u32 ^ 0xFF
    }

    #[inline(always)]
    fn add_count_of(self, bits: Self) -> Self {
        let table = Self::load(&Bits(bytemuck::cast([ONES_IN_NIBBLE; 4])));
        let nibbles = Self::splat(0x0F0F_0F0F);
        let low = each!(_mm256_shuffle_epi8, table, bits.and(nibbles));
        let high = each!(_mm256_shuffle_epi8, table, bits.shift_right(4).and(nibbles));
        let bytes = each!(_mm256_add_epi8, low, high);
        let counts = each!(_mm256_sad_epu8, bytes, Self::splat(0));
        each!(_mm256_add_epi32, self, counts)
    }

    #[inline(always)]
    fn equal_bytes(texts: [&[u8; 32]; 2], pattern: &[u8; 32]) -> u64 {
        let pattern = bytemuck::cast(*pattern);
        let first = intrinsics!(_mm256_cmpeq_epi8(bytemuck::cast(*texts[0]), pattern));
        let second = intrinsics!(_mm256_cmpeq_epi8(bytemuck::cast(*texts[1]), pattern));
        let (low, high) = intrinsics!((_mm256_movemask_epi8(first), _mm256_movemask_epi8(second)));
        u64::from(low as u32) | u64::from(high as u32) << 32
    }

    #[inline(always)]
    fn look_up_bits(table: &[u32; 32], numbers: &[u32; 16]) -> u16 {
        let numbers = Self::load(&Bits(*numbers));
        let (places, quarters) = (numbers.shift_right(5), numbers.shift_right(8));
        let mut words = Self::splat(0);
        for (quarter, part) in bytemuck::cast::<_, [__m256i; 4]>(*table).into_iter().enumerate() {
            let part = Avx2 { even_rows: part, odd_rows: part };
            let is_here = each!(_mm256_cmpeq_epi32, quarters, Self::splat(quarter as u32));
            words = words.or(each!(_mm256_permutevar8x32_epi32, part, places).and(is_here));
        }
        // Each wanted bit moves to the top of its word.
        let tops = each!(_mm256_sllv_epi32, words, Self::splat(31).without(numbers));
        let low = intrinsics!(_mm256_movemask_ps(_mm256_castsi256_ps(tops.even_rows)));
        let high = intrinsics!(_mm256_movemask_ps(_mm256_castsi256_ps(tops.odd_rows)));
        (low | high << 8) as u16
    }
}
