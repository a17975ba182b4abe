//! Running several solutions on a set of tests.
//!
//! 1. [`PreparedTests`](crate::PreparedTests) holds the tests, and [`find`] gives the solutions.
//! 2. [`build_all`] builds them, and [`Results::of`] resolves the limits of each.
//! 3. [`Grading::run`] runs them. A [`Grading`] gives the verdicts, the scores and a [`LimitAdvice`].

mod advice;
mod error;
mod grading;
mod observation;
mod page;
mod results;
mod solutions;

pub use advice::{LimitAdvice, Timing};
pub(crate) use advice::{RIGHT_MARGIN, SLOW_MARGIN, whole_seconds_above};
pub use error::GradeError;
pub use grading::Grading;
pub use observation::Observation;
pub use results::Results;
pub(crate) use results::{caveats, run_missing};
pub use solutions::{build_all, find};
