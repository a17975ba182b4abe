//! The suite's sources as an endless stream, for stressing a program.

use maltius_generator::Random;
use maltius_sets::Test;
use maltius_solver::{Dialect, Map};

use super::bulk::{self, Sequence};
use crate::stock::shelf::STOCK;
use crate::stock::sources;
use crate::stock::vary::{turned, tweaked};

/// How many maps an input of each sort holds.
const MAPS_OF_THE_STOCK: usize = 20;
const COUSINS: usize = 200;
/// The sequences, which take turns.
const SEQUENCES: [fn(&mut Random) -> Sequence; 6] = [
    bulk::small_twins,
    bulk::stamps,
    bulk::big_twins,
    bulk::full_boards,
    bulk::shrinking_twins,
    bulk::smallest_forks,
];

/// The endless iterator of [`hard_inputs`].
#[derive(Clone, Debug)]
pub struct HardInputs {
    random: Random,
    /// How many items have been given, and how many maps that were made one at a time.
    items: usize,
    maps: usize,
    is_single: bool,
}

/// Hard inputs from the sources of a suite, the most valuable first. Each is made when asked for.
pub fn hard_inputs(seed: u64) -> HardInputs {
    HardInputs { random: Random::new(seed, 0), items: 0, maps: 0, is_single: false }
}

impl HardInputs {
    /// Leaves out sequences and small maps in bulk, for a program that takes one map in a run.
    pub fn only_single_maps(self) -> HardInputs {
        HardInputs { is_single: true, ..self }
    }
}

impl Iterator for HardInputs {
    type Item = Test;

    fn next(&mut self) -> Option<Test> {
        self.items += 1;
        let turn = self.items - 1;
        let (maps, is_sequence) = match turn % 4 {
            _ if self.is_single => (vec![self.next_map()], false),
            0 | 2 => ((0..MAPS_OF_THE_STOCK).map(|_| self.next_map()).collect(), false),
            1 => ((0..COUSINS).map(|_| bulk::cousin(&mut self.random)).collect(), false),
            _ => (SEQUENCES[turn / 4 % SEQUENCES.len()](&mut self.random).maps_if(|_| true), true),
        };
        let mut test = Test::new("", maps, Dialect::Eof);
        test.is_sequence = is_sequence;
        Some(test)
    }
}

impl HardInputs {
    /// The stock as it is, which is its hardest. Then variants of it take turns with new maps.
    fn next_map(&mut self) -> Map {
        self.maps += 1;
        let (turn, random) = (self.maps - 1, &mut self.random);
        match turn % 4 {
            _ if turn < STOCK.len() => STOCK[turn],
            0 => sources::any(random),
            1 => tweaked(&turned(random.pick(&STOCK), random), 2, random),
            _ => bulk::cousin(random),
        }
    }
}
