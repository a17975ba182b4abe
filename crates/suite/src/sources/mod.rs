//! The sources of maps and of whole files. A suite chooses among what they propose, and `stress`
//! sends it all.

mod boundary;
pub(crate) mod constrained;
pub(crate) mod files;
mod inset;
pub(crate) mod irregular;
mod leftovers;
pub(crate) mod mutation;
mod pairs;
mod powers_of_two;
mod regular;
pub(crate) mod starts;
mod stream;
mod tiny;

use maltius_generator::Random;
use maltius_solver::{Map, Size};

pub use boundary::near_boundary;
pub(crate) use inset::inset;
pub use mutation::{mutated, twin};
pub(crate) use pairs::new_pair;
pub use stream::{HardInputs, hard_inputs};

/// A new map of any size, regular or not, with hard starts.
pub fn new_map(random: &mut Random) -> Map {
    match random.below(2) {
        0 => regular::regular_map(Size::MAX_SIDE, random),
        _ => irregular::irregular_map(random),
    }
}

fn first_found<T>(attempt: impl FnMut() -> Option<T>) -> T {
    std::iter::repeat_with(attempt).flatten().next().expect("the attempts go on until one succeeds")
}
