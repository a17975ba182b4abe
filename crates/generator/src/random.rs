//! The only source of randomness.
//!
//! Of `rand`, only ChaCha's raw words are stable between releases, so the samplers are ours.

use maltius_solver::{Cell, Cells, Size};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// ChaCha makes this many words at a time.
pub(crate) const BATCH_LEN: usize = 64;

/// Up to this many cells are taken by single draws. For more, it pays to draw a whole batch at once.
const MOST_SINGLE_DRAWS: usize = 5;

/// A stream of random choices that is the same on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Random {
    chacha: ChaCha8Rng,
    /// The latest words of `chacha`, which does not let us look ahead in its own buffer.
    batch: [[u8; 4]; BATCH_LEN],
    used: usize,
}

/// The cell that a word of the batch gives, and in the high 16 bits the word's place in the batch.
#[derive(Clone, Copy, Default)]
pub(crate) struct Draw(u32);

impl Draw {
    /// The [`Cell::index`]. A word that is rejected has index 0, which is off every board.
    #[inline]
    pub(crate) fn cell(self) -> usize {
        self.0 as usize % Cell::TABLE_LEN
    }
}

impl Random {
    /// Each seed has 2⁶⁴ independent streams.
    pub fn new(seed: u64, stream: u64) -> Random {
        Random::keyed([seed, 0, 0, 0], stream)
    }

    #[inline]
    pub(crate) fn keyed(key: [u64; 4], stream: u64) -> Random {
        let mut seed = [0; 32];
        seed.copy_from_slice(key.map(u64::to_le_bytes).as_flattened());
        let mut chacha = ChaCha8Rng::from_seed(seed);
        chacha.set_stream(stream);
        Random { chacha, batch: [[0; 4]; BATCH_LEN], used: BATCH_LEN }
    }

    /// 32 random bits.
    #[inline]
    pub fn word(&mut self) -> u32 {
        let place = self.next_place();
        self.used = place + 1;
        u32::from_le_bytes(self.batch[place])
    }

    /// Fills a slice with the next words.
    pub(crate) fn fill(&mut self, mut words: &mut [u32]) {
        while !words.is_empty() {
            let first = self.next_place();
            let (part, rest) = words.split_at_mut(words.len().min(BATCH_LEN - first));
            for (word, bytes) in part.iter_mut().zip(&self.batch[first..]) {
                *word = u32::from_le_bytes(*bytes);
            }
            (self.used, words) = (first + part.len(), rest);
        }
    }

    /// The place of the next word in the batch, which is refilled if it is used up.
    #[inline]
    fn next_place(&mut self) -> usize {
        if self.used < BATCH_LEN {
            return self.used;
        }
        self.refill();
        0
    }

    #[cold]
    #[inline(never)]
    fn refill(&mut self) {
        self.chacha.fill_bytes(self.batch.as_flattened_mut());
        self.used = 0;
    }

    /// A number below `bound`, each equally likely.
    ///
    /// # Panics
    /// If `bound` is 0, or 2³² or more.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.pair_below(bound, 1).0
    }

    /// What [`Random::below`] will give next, unless it rejects a word. No word is used up.
    #[inline]
    pub(crate) fn guess_below(&mut self, bound: usize) -> usize {
        split(u32::from_le_bytes(self.batch[self.next_place()]), bound as u32, 1).0 as usize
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

    /// The cells that the next calls of [`Random::cell`] would give, up to the end of the batch.
    /// Their words are used up, unless [`Random::rewind_to`] gives some of them back.
    #[inline(never)]
    pub(crate) fn cells<'a>(
        &mut self,
        size: Size,
        room: &'a mut [Draw; BATCH_LEN],
    ) -> &'a mut [Draw] {
        let first = self.next_place();
        let indices = size.drawn_indices(&self.batch);
        for (place, (draw, &cell)) in room.iter_mut().zip(&indices).enumerate() {
            *draw = Draw((place as u32) << 16 | cell);
        }
        self.used = BATCH_LEN;
        &mut room[first..]
    }

    /// Gives back the words that came after this draw of the latest [`Random::cells`].
    pub(crate) fn rewind_to(&mut self, draw: Draw) {
        self.used = (draw.0 >> 16) as usize + 1;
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
        if count <= MOST_SINGLE_DRAWS {
            while count > 0 {
                // Counting the hits saves a branch that the CPU could not predict.
                let cell = self.cell(size);
                count -= usize::from(from.contains(cell));
                from.remove(cell);
            }
        }
        while count > 0 {
            let first = self.next_place();
            (self.used, count) = from.remove_drawn(size, &self.batch, first, count);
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

    /// A number below `first` and a number below `second`, each pair being equally likely.
    #[inline]
    fn pair_below(&mut self, first: usize, second: usize) -> (usize, usize) {
        let pairs = u32::try_from(first * second).ok().filter(|&pairs| pairs > 0);
        let pairs = pairs.expect("there is something to choose from");
        loop {
            let (a, b, remainder) = split(self.word(), first as u32, second as u32);
            // The first comparison nearly always saves the division of the second.
            if remainder >= pairs || remainder >= least_remainder(pairs) {
                return (a as usize, b as usize);
            }
        }
    }
}

/// Makes two numbers from one word by multiplication, and returns them with the remainder.
#[inline]
fn split(word: u32, first: u32, second: u32) -> (u32, u32, u32) {
    let a = u64::from(word) * u64::from(first);
    let b = u64::from(a as u32) * u64::from(second);
    ((a >> 32) as u32, (b >> 32) as u32, b as u32)
}

/// Rejecting the words with a smaller remainder than this makes every pair equally likely.
#[inline]
fn least_remainder(pairs: u32) -> u32 {
    pairs.wrapping_neg() % pairs
}

#[test]
fn words_come_in_the_order_of_the_library() {
    let (mut random, mut chacha) = (Random::new(0, 5), ChaCha8Rng::from_seed([0; 32]));
    chacha.set_stream(5);
    for len in [3, 0, 59, 64, 200] {
        let mut words = vec![0; len];
        random.fill(&mut words);
        words.push(random.word());
        assert!(words.into_iter().all(|word| word == chacha.next_u32()));
    }
}

#[test]
fn every_way_to_draw_cells_rejects_the_same_words() {
    // A word of 0 has a remainder of 0, which is rejected unless the area is a power of two.
    let (size, mut start) = (Size::MAX, Random::new(0, 0));
    start.word();
    (start.batch[1], start.batch[63]) = ([0; 4], [0; 4]);
    let mut plain = start.clone();
    let cells: Vec<Cell> = (0..61).map(|_| plain.cell(size)).collect();

    let (mut random, mut room) = (start.clone(), [Draw::default(); BATCH_LEN]);
    let drawn = random.cells(size, &mut room).iter().map(|draw| draw.cell());
    assert!(drawn.filter(|&cell| cell != 0).eq(cells.iter().map(|cell| cell.index())));

    let mut expected: Cells = cells.into_iter().collect();
    let last = plain.take_one(size, &mut (size.cells() - expected));
    expected.insert(last);
    assert_eq!(start.take(size, &mut size.cells(), expected.len()), expected);
    assert_eq!(start.word(), plain.word());
}
