//! Adding tests to a suite until it fails a setter's wrong and slow solutions.
//!
//! [`add`] runs the solutions and searches against those that pass. [`SetterSolutions`] does that
//! for `suite --solutions`, and then puts the solutions into the package.

mod error;
mod search;
mod setter;

pub use error::CounterTestError;
pub use search::{CounterTestOptions, CounterTests, add};
pub use setter::{SetterSolution, SetterSolutions};
