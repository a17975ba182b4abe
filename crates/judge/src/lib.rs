//! Running solutions of Queen's Case: stress tests, benchmarks and grading.
//!
//! | To | Start at |
//! |---|---|
//! | Find and shrink an input on which a solution fails | [`stress`] |
//! | Time a solution | [`mod@bench`] |
//! | Run several solutions on a set of tests | [`grade`] |
//! | Add tests to a suite until it fails a setter's wrong solutions | [`counter_tests`] |
//!
//! All four run solutions through a [`Runner`], which returns a [`TestResult`] for each test. The
//! runner only knows the [`Executor`] trait, so tests can use a mock in place of a real process.

pub mod bench;
pub mod counter_tests;
mod executor;
pub mod grade;
mod prepared;
mod probe;
mod result;
mod runner;
mod settings;
pub mod stress;
mod timer;

pub use executor::{Executor, Request, from_fn};
pub use prepared::PreparedTests;
pub use probe::Probes;
pub use result::TestResult;
pub use runner::Runner;
pub use settings::{JudgeOptions, JudgeSettings, input_format};
