//! Whole studies, done in parallel: the analysis of given or generated maps, and the census.

pub(crate) mod analysis;
pub(crate) mod census;
mod command;
mod longest;
pub(crate) mod sampler;
pub(crate) mod sink;
pub(crate) mod summary;
pub(crate) mod sweep;
mod totals;
mod worker;
