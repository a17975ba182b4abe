//! The suite's sources as an endless stream, for stressing a program.

use maltius_generator::Random;
use maltius_solver::{Map, Symmetry};

use super::sources;
use crate::hunt::Goal;

/// Maps on which a wrong solution is likely to fail.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HardInput {
    /// Valid maps. Unless they are a sequence, they are independent, and the best come first.
    pub maps: Vec<Map>,
    /// Whether the maps must be sent whole and in order, as one input, to show stale state.
    pub is_sequence: bool,
}

/// The endless iterator of [`hard_inputs`].
#[derive(Clone, Debug)]
pub struct HardInputs {
    random: Random,
    made: usize,
    is_single: bool,
}

/// Hard inputs from the sources of a suite, the most valuable first. Each is made when asked for.
pub fn hard_inputs(seed: u64) -> HardInputs {
    HardInputs { random: Random::new(seed, 0), made: 0, is_single: false }
}

impl HardInputs {
    /// Leaves out sequences and small maps in bulk, for a program that takes one map in a run.
    pub fn only_single_maps(self) -> HardInputs {
        HardInputs { is_single: true, ..self }
    }
}

impl Iterator for HardInputs {
    type Item = HardInput;

    fn next(&mut self) -> Option<HardInput> {
        let (recipes, mut maps) = (sources::recipes(), Vec::new());
        while maps.len() < if self.is_single { 1 } else { 8 } {
            // The stride is a prime, so that the sources take turns.
            let recipe = &recipes[self.made * 101 % recipes.len()];
            maps.extend(recipe(&mut self.random).filter(Map::is_valid));
            self.made += 1;
        }
        Some(HardInput { maps, is_sequence: false })
    }
}

/// Maps that are slow for a solver that sweeps all positions, one for each direction of a sweep.
pub fn slow_maps(seed: u64) -> Vec<Map> {
    let record = Goal::MostSweeps.record();
    let mut maps: Vec<_> = Symmetry::all().map(|symmetry| symmetry.map(&record)).collect();
    Random::new(seed, 0).shuffle(&mut maps);
    maps
}
