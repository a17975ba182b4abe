//! Turning random words into cells of a board, many at a time.
//!
//! A word is read as a fraction below 1. Multiplying it by the width gives the column and a new
//! fraction, and multiplying that fraction by the height gives the row and a remainder. A word is
//! rejected if its remainder is below 2³² modulo the area. Every cell is then equally likely.

use crate::cells::slot;
use crate::vector::{Cpu, Task, Vector};
use crate::{Cell, Cells, Size};

/// Random words, each with its lowest byte first.
type Words = [[u8; 4]; 64];

impl Size {
    /// The [`Cell::index`] of the cell that each random word draws from this board. A word that is
    /// rejected, to keep the cells equally likely, gives 0.
    pub fn drawn_indices(self, words: &Words) -> [u32; 64] {
        Cpu::best().run(DrawIndices(self, words))
    }
}

impl Cells {
    /// Removes the cells that the words from `first` on [draw](Size::drawn_indices), until the set
    /// has lost `count` cells or the words run out.
    ///
    /// Returns the place of the first unused word, and the number of cells still to be removed.
    pub fn remove_drawn(
        &mut self,
        size: Size,
        words: &Words,
        first: usize,
        count: usize,
    ) -> (usize, usize) {
        if count == 0 || first >= words.len() {
            return (first, count);
        }
        Cpu::best().run(RemoveDrawn { cells: self, size, words, first, count })
    }
}

struct DrawIndices<'a>(Size, &'a Words);

impl Task for DrawIndices<'_> {
    type Output = [u32; 64];

    #[inline(always)]
    fn run<V: Vector>(self) -> [u32; 64] {
        let DrawIndices(size, words) = self;
        let (width, height) = (size.width() as u32, size.height() as u32);
        let least_remainder = (width * height).wrapping_neg() % (width * height);
        let mut indices = [0; 64];
        for (index, word) in indices.iter_mut().zip(words) {
            let (x, fraction) = multiply(u32::from_le_bytes(*word), width);
            let (y, remainder) = multiply(fraction, height);
            *index = if remainder >= least_remainder { 32 * (y + 1) + x + 1 } else { 0 };
        }
        indices
    }
}

/// The high and the low word of a product. The factor is below 2¹⁶, so the high word can be found
/// with 32-bit numbers, of which a vector holds twice as many as of 64-bit ones.
#[inline(always)]
fn multiply(word: u32, factor: u32) -> (u32, u32) {
    let (high, low) = ((word >> 16) * factor, (word & 0xFFFF) * factor);
    ((high + (low >> 16)) >> 16, (high << 16).wrapping_add(low))
}

struct RemoveDrawn<'a> {
    cells: &'a mut Cells,
    size: Size,
    words: &'a Words,
    first: usize,
    count: usize,
}

impl Task for RemoveDrawn<'_> {
    type Output = (usize, usize);

    #[inline(always)]
    fn run<V: Vector>(self) -> (usize, usize) {
        let RemoveDrawn { cells, size, words, first, mut count } = self;
        // Each index becomes the number of the cell's bit in the set's words.
        let mut bits = DrawIndices(size, words).run::<V>();
        for bit in &mut bits {
            *bit = 32 * slot(*bit as usize / 32) as u32 + *bit % 32;
        }
        let mut hits = 0;
        for (number, bits) in bits.as_chunks().0.iter().enumerate() {
            hits |= u64::from(V::look_up_bits(&cells.words, bits)) << (16 * number);
        }
        hits &= u64::MAX << first;
        while hits != 0 {
            let place = hits.trailing_zeros() as usize;
            let bit = bits[place] as usize % Cell::TABLE_LEN;
            // An earlier word may have drawn the same cell.
            count -= (cells.words[bit / 32] >> (bit % 32) & 1) as usize;
            cells.words[bit / 32] &= !(1 << (bit % 32));
            if count == 0 {
                return (place + 1, 0);
            }
            hits &= hits - 1;
        }
        (words.len(), count)
    }
}

#[test]
fn every_kind_of_vector_removes_the_cells_that_single_draws_remove() {
    let mix =
        |number: usize| (number as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).swap_bytes() as u32;
    for case in 0..1800 {
        let (width, height) = (1 + case % 30, 1 + case / 30 % 30);
        let Ok(size) = Size::new(width, height) else { continue };
        let mut words: Words = std::array::from_fn(|i| mix(64 * case + i).to_le_bytes());
        (words[case % 64], words[case % 61]) = ([0; 4], [255; 4]);
        let start = Cells::from_rows((0..30).map(|y| mix(case * y + 1))) & size.cells();
        let (first, count) = (case % 53, 1 + case % 19);

        let (mut expected, mut used, mut left) = (start, first, count);
        while used < 64 && left > 0 {
            let product = u32::from_le_bytes(words[used]) as u64 * size.area() as u64;
            let number = (product >> 32) as usize;
            let cell = Cell::new(number / height, number % height);
            if product % (1 << 32) >= (1 << 32) % size.area() as u64 && expected.contains(cell) {
                expected.remove(cell);
                left -= 1;
            }
            used += 1;
        }
        for cpu in Cpu::all() {
            let mut cells = start;
            let end = cpu.run(RemoveDrawn { cells: &mut cells, size, words: &words, first, count });
            assert_eq!((cells, end), (expected, (used, left)), "{cpu:?}, case {case}");
        }
    }
}
