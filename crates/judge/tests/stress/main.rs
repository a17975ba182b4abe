//! Stress tests and benchmarks, with closures, flaws and a mock in place of real programs.

mod campaigns;
mod hints;
mod mock;
mod shrinking;
mod timing;
mod traces;
