//! A module for each command, with its `Args` and its `run`.

pub mod analyze;
pub mod audit;
pub mod bench;
pub mod census;
pub mod completions;
pub mod explain;
pub mod generate;
pub mod grade;
pub mod hunt;
pub mod man;
pub mod merge;
pub mod moves;
pub mod new;
pub mod play;
pub mod solve;
pub mod stress;
pub mod suite;
pub mod validate;
