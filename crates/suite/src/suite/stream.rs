//! The suite's sources as an endless stream, for stressing a program.

use maltius_generator::Random;
use maltius_sets::Test;
use maltius_solver::{Dialect, Map};

use super::bulk::{self, Sequence};
use crate::corpus::sources;
use crate::corpus::stored::CORPUS;
use crate::corpus::vary::{similar, turned};

/// How many maps an input of each sort holds.
const MAPS_OF_THE_CORPUS: usize = 20;
const SMALL_MUTANTS: usize = 200;
/// The sequences, which take turns.
const SEQUENCES: [fn(&mut Random) -> Sequence; 6] = [
    bulk::small_pairs,
    bulk::stamps,
    bulk::big_pairs,
    bulk::full_boards,
    bulk::shrinking_pairs,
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
            0 | 2 => ((0..MAPS_OF_THE_CORPUS).map(|_| self.next_map()).collect(), false),
            1 => {
                ((0..SMALL_MUTANTS).map(|_| bulk::small_mutant(&mut self.random)).collect(), false)
            }
            _ => (SEQUENCES[turn / 4 % SEQUENCES.len()](&mut self.random).maps_if(|_| true), true),
        };
        let mut test = Test::new("", maps, Dialect::Eof);
        test.is_sequence = is_sequence;
        Some(test)
    }
}

impl HardInputs {
    /// Gives the corpus unchanged first, since that is hardest. Then its variants take turns with
    /// new maps.
    fn next_map(&mut self) -> Map {
        self.maps += 1;
        let (turn, random) = (self.maps - 1, &mut self.random);
        match turn % 4 {
            _ if turn < CORPUS.len() => CORPUS[turn],
            0 => sources::any_hard_map(random),
            1 => similar(&turned(random.pick(&CORPUS), random), 2, random),
            _ => bulk::small_mutant(random),
        }
    }
}
