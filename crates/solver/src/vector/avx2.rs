//! A board in four AVX2 registers.

use std::arch::x86_64::*;

use super::{Bitboard, Task};
use crate::Cells;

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

/// A register for each group of rows: those that are 0, 2, 1 and 3 modulo 4.
#[derive(Clone, Copy)]
struct Avx2([__m256i; 4]);

macro_rules! intrinsics {
    ($body:expr) => {
        // SAFETY: the intrinsics touch no memory, and need only AVX2. `Avx2` is private, so this
        // is reached only through `run`, whose caller has shown that the CPU has it.
        unsafe { $body }
    };
}

/// Applies an intrinsic register by register.
macro_rules! each {
    ($op:path, $($board:expr),+) => {
        intrinsics!(Avx2([
            $op($($board.0[0]),+),
            $op($($board.0[1]),+),
            $op($($board.0[2]),+),
            $op($($board.0[3]),+),
        ]))
    };
}

impl Bitboard for Avx2 {
    #[inline(always)]
    fn load(cells: &Cells) -> Self {
        Avx2(bytemuck::cast(cells.words))
    }

    #[inline(always)]
    fn store(self) -> Cells {
        Cells { words: bytemuck::cast(self.0) }
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Avx2([intrinsics!(_mm256_set1_epi32(word as i32)); 4])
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
    fn without(self, other: Self) -> Self {
        each!(_mm256_andnot_si256, other, self)
    }

    #[inline(always)]
    fn left(self) -> Self {
        each!(_mm256_srli_epi32::<1>, self)
    }

    #[inline(always)]
    fn right(self) -> Self {
        each!(_mm256_slli_epi32::<1>, self)
    }

    #[inline(always)]
    fn up(self) -> Self {
        let [rows0, rows2, rows1, rows3] = self.0;
        // On Zen 3 these two shuffles are quicker than one permute across the register.
        let high = intrinsics!(_mm256_permute2x128_si256::<0x81>(rows0, rows0));
        Avx2([rows1, rows3, rows2, intrinsics!(_mm256_alignr_epi8::<4>(high, rows0))])
    }

    #[inline(always)]
    fn down(self) -> Self {
        let [rows0, rows2, rows1, rows3] = self.0;
        let low = intrinsics!(_mm256_permute2x128_si256::<0x08>(rows3, rows3));
        Avx2([intrinsics!(_mm256_alignr_epi8::<12>(rows3, low)), rows1, rows0, rows2])
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        each!(_mm256_add_epi32, self, other)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        let any = intrinsics!(_mm256_or_si256(_mm256_or_si256(a, b), _mm256_or_si256(c, d)));
        intrinsics!(_mm256_testz_si256(any, any)) == 1
    }

    #[inline(always)]
    fn occupied_slots(self) -> u32 {
        let mut empty = 0;
        for (i, lanes) in each!(_mm256_cmpeq_epi32, self, Self::splat(0)).0.into_iter().enumerate()
        {
            empty |=
                (intrinsics!(_mm256_movemask_ps(_mm256_castsi256_ps(lanes))) as u32) << (8 * i);
        }
        !empty
    }
}
