//! 512 bits in four 128-bit vectors: SSE2 on x86-64, NEON on Arm, plain words elsewhere.

use std::array::from_fn;

use wide::{i16x8, u8x32, u32x4};

use super::operations::{Bits, LANE_BITS, Vector};

/// Two vectors of even rows, then two of odd rows.
#[derive(Clone, Copy)]
pub(crate) struct Portable([u32x4; 4]);

impl Vector for Portable {
    #[inline(always)]
    fn load(bits: &Bits) -> Self {
        Portable(bytemuck::cast(bits.0))
    }

    #[inline(always)]
    fn store(self) -> Bits {
        Bits(bytemuck::cast(self.0))
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Portable([u32x4::splat(word); 4])
    }

    #[inline(always)]
    fn splat_where(mask: u32, lane: i16) -> Self {
        let own_bits: [i16x8; 2] = bytemuck::cast(LANE_BITS);
        let masks = [mask as i16, (mask >> 16) as i16].map(i16x8::splat);
        Portable(from_fn(|i| {
            let is_set = (masks[i / 2] & own_bits[i % 2]).simd_eq(own_bits[i % 2]);
            bytemuck::cast(is_set & i16x8::splat(lane))
        }))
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
    fn xor(self, other: Self) -> Self {
        Portable(from_fn(|i| self.0[i] ^ other.0[i]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Portable(from_fn(|i| self.0[i] & !other.0[i]))
    }

    #[inline(always)]
    fn shift_left(self, places: u32) -> Self {
        Portable(from_fn(|i| self.0[i] << places))
    }

    #[inline(always)]
    fn shift_right(self, places: u32) -> Self {
        Portable(from_fn(|i| self.0[i] >> places))
    }

    #[inline(always)]
    fn shear(self, parity: u32) -> Self {
        let [a, b, c, d] = self.0;
        let (if_odd, if_even) = (parity, parity ^ 1);
        let (a, b) = (a << if_odd >> if_even, b << if_odd >> if_even);
        Portable([a, b, c << if_even >> if_odd, d << if_even >> if_odd])
    }

    #[inline(always)]
    fn up(self) -> Self {
        let [low, high, odd_low, odd_high] = self.0;
        let ([_, b, c, d], [e, f, g, h]) = (low.to_array(), high.to_array());
        let (next_low, next_high) =
            (u32x4::from_array([b, c, d, e]), u32x4::from_array([f, g, h, 0]));
        Portable([odd_low, odd_high, low >> 16 | next_low << 16, high >> 16 | next_high << 16])
    }

    #[inline(always)]
    fn down(self) -> Self {
        let [even_low, even_high, low, high] = self.0;
        let ([a, b, c, d], [e, f, g, _]) = (low.to_array(), high.to_array());
        let (last_low, last_high) =
            (u32x4::from_array([0, a, b, c]), u32x4::from_array([d, e, f, g]));
        Portable([low << 16 | last_low >> 16, high << 16 | last_high >> 16, even_low, even_high])
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        (a | b | c | d) == u32x4::ZERO
    }

    #[inline(always)]
    fn occupied_pairs(self) -> u32 {
        let bits = self.store();
        (0..8).map(|pair| u32::from(bits.pair(pair) != 0) << pair).sum()
    }

    #[inline(always)]
    fn add_count_of(self, bits: Self) -> Self {
        // Neighbouring fields are added up until each word holds its own count.
        let halve = |x: u32x4, width: u32, mask: u32| {
            (x & u32x4::splat(mask)) + (x >> width & u32x4::splat(mask))
        };
        let [a, b, c, d] = bits.0.map(|x| halve(halve(x, 1, 0x5555_5555), 2, 0x3333_3333));
        let bytes = halve(a + b, 4, 0x0F0F_0F0F) + halve(c + d, 4, 0x0F0F_0F0F);
        let Portable([first, second, third, fourth]) = self;
        let counts = halve(halve(bytes, 8, 0x00FF_00FF), 16, 0xFFFF);
        Portable([first + counts, second, third, fourth])
    }

    #[inline(always)]
    fn equal_bytes(texts: [&[u8; 32]; 2], pattern: &[u8; 32]) -> u64 {
        let pattern = u8x32::from_array(*pattern);
        let [low, high] = texts.map(|text| u8x32::from_array(*text).simd_eq(pattern).to_bitmask());
        u64::from(low) | u64::from(high) << 32
    }

    #[inline(always)]
    fn look_up_bits(table: &[u32; 32], numbers: &[u32; 16]) -> u16 {
        let mut bits = 0;
        for number in numbers.iter().rev() {
            bits = 2 * bits + (table[*number as usize / 32 % 32] >> (number % 32) & 1);
        }
        bits as u16
    }
}
