//! The fast method, written once for every kind of vector. `docs/method.md` proves each step.

mod all_starts;
mod fence;
mod flood;
mod fold;
mod game;
mod guard;
mod race;
mod scratch;
mod shadow;
mod solve;
mod survey;
#[cfg(test)]
mod tests;

pub(crate) use all_starts::SolveAllStarts;
pub(crate) use scratch::Scratch;
pub(crate) use solve::Solve;
pub(crate) use survey::{CheckValid, TakeSurvey};
