//! Wrong solvers: each a small model of one mistake.

mod catalogue;
mod chase;
mod depth_first;
mod flaw;
mod misreading;
pub(crate) mod shortcuts;
mod slips;
mod stale;
pub(crate) mod sweeps;
mod wall_cells;

pub use flaw::{Failure, Flaw};
