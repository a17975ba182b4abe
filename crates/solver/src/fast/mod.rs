//! The fast method, written once for every kind of vector.
//!
//! `docs/method.md` explains the method and has the main proofs. The other proofs are in the
//! comments of the modules that use them.

mod all_positions;
mod all_races;
mod all_starts;
mod dead_ends;
mod draws;
mod features;
mod flood;
mod fold;
mod game;
mod guard;
mod guarded_path;
mod part;
mod race;
mod scratch;
mod separating_path;
mod solve;
#[cfg(test)]
mod tests;
mod validity;

pub(crate) use all_positions::SolveAllPositions;
pub(crate) use all_starts::SolveAllStarts;
pub(crate) use features::Measure;
pub(crate) use scratch::Scratch;
pub(crate) use solve::Solve;
pub(crate) use validity::{CheckValid, FinishFloods, MOST_FLOODS, ValidityFlood};
