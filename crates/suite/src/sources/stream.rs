//! The suite's sources as an endless stream, for stressing a program.

use maltius_generator::Random;
use maltius_sets::Test;
use maltius_solver::{Dialect, Map};

use super::files::{FILE_GOALS, small_mutant, small_regular};
use super::mutation::{similar, turned, twin};
use super::new_map;
use crate::corpus::{CORPUS, SMALL_MAPS};
use crate::subtasks::Constraints;

/// How many maps an input of each sort holds.
const MAPS_OF_ANY_SIZE: usize = 20;
const SMALL_MAPS_IN_AN_INPUT: usize = 200;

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
            0 | 2 => ((0..MAPS_OF_ANY_SIZE).map(|_| self.next_map()).collect(), false),
            1 => ((0..SMALL_MAPS_IN_AN_INPUT).map(|_| self.small_map()).collect(), false),
            _ => {
                let goal = &FILE_GOALS[turn / 4 % FILE_GOALS.len()];
                let file = (goal.propose)(&Constraints::default(), &mut self.random);
                let mut maps = file.maps_if(|_| true);
                // A suite never has a map twice, but a judge may, and a cache of answers then shows.
                maps.extend_from_within(..maps.len() / 50);
                (maps, true)
            }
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
        let stored = turned(random.pick(&CORPUS), random);
        match turn % 5 {
            _ if turn < CORPUS.len() => CORPUS[turn],
            0 => new_map(random),
            1 => similar(&stored, 2, random),
            2 => twin(&stored, random).unwrap_or(stored),
            _ => self.small_map(),
        }
    }

    fn small_map(&mut self) -> Map {
        let stored = |random: &mut Random| turned(random.pick(&SMALL_MAPS), random);
        let sources = [small_mutant, small_mutant, small_regular, stored];
        let source = *self.random.pick(&sources);
        source(&mut self.random)
    }
}
