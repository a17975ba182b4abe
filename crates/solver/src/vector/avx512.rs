//! A board in two AVX-512 registers.

use std::arch::x86_64::*;

use super::{Bitboard, Task};
use crate::Cells;

pub(super) fn is_supported() -> bool {
    super::avx2::is_supported()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,bmi2,popcnt")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx512 {
    even_rows: __m512i,
    odd_rows: __m512i,
}

macro_rules! intrinsics {
    ($body:expr) => {
        // SAFETY: the intrinsics touch no memory, and need only AVX-512F. `Avx512` is private, so
        // this is reached only through `run`, whose caller has shown that the CPU has it.
        unsafe { $body }
    };
}

/// Applies an intrinsic register by register.
macro_rules! each {
    ($op:path, $($board:expr),+) => {
        intrinsics!(Avx512 { even_rows: $op($($board.even_rows),+), odd_rows: $op($($board.odd_rows),+) })
    };
}

/// For each odd row, the lane of the even row below it.
const BELOW: [u32; 16] = [8, 9, 10, 11, 12, 13, 14, 15, 1, 2, 3, 4, 5, 6, 7, 0];
/// For each even row, the lane of the odd row above it.
const ABOVE: [u32; 16] = [15, 8, 9, 10, 11, 12, 13, 14, 0, 1, 2, 3, 4, 5, 6, 7];

impl Bitboard for Avx512 {
    #[inline(always)]
    fn load(cells: &Cells) -> Self {
        let [even_rows, odd_rows] = bytemuck::cast(cells.words);
        Avx512 { even_rows, odd_rows }
    }

    #[inline(always)]
    fn store(self) -> Cells {
        Cells { words: bytemuck::cast([self.even_rows, self.odd_rows]) }
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        let rows = intrinsics!(_mm512_set1_epi32(word as i32));
        Avx512 { even_rows: rows, odd_rows: rows }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        each!(_mm512_and_si512, self, other)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each!(_mm512_or_si512, self, other)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        each!(_mm512_andnot_si512, other, self)
    }

    #[inline(always)]
    fn left(self) -> Self {
        each!(_mm512_srli_epi32::<1>, self)
    }

    #[inline(always)]
    fn right(self) -> Self {
        each!(_mm512_slli_epi32::<1>, self)
    }

    #[inline(always)]
    fn up(self) -> Self {
        let odd_rows = intrinsics!(_mm512_permutexvar_epi32(bytemuck::cast(BELOW), self.even_rows));
        Avx512 { even_rows: self.odd_rows, odd_rows }
    }

    #[inline(always)]
    fn down(self) -> Self {
        let even_rows = intrinsics!(_mm512_permutexvar_epi32(bytemuck::cast(ABOVE), self.odd_rows));
        Avx512 { even_rows, odd_rows: self.even_rows }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        each!(_mm512_add_epi32, self, other)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let any = intrinsics!(_mm512_or_si512(self.even_rows, self.odd_rows));
        intrinsics!(_mm512_test_epi32_mask(any, any)) == 0
    }

    #[inline(always)]
    fn occupied_slots(self) -> u32 {
        let even = intrinsics!(_mm512_test_epi32_mask(self.even_rows, self.even_rows));
        let odd = intrinsics!(_mm512_test_epi32_mask(self.odd_rows, self.odd_rows));
        u32::from(even) | u32::from(odd) << 16
    }
}
