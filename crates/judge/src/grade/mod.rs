//! Running several solutions on a set of tests.
//!
//! 1. [`PreparedTests`](crate::PreparedTests) holds the tests, and [`find`] gives the solutions.
//! 2. [`build_all`] builds them, each with [`Candidate::build`].
//! 3. [`Grading::of`] runs them. A [`Grading`] gives the verdicts, the scores and a [`LimitAdvice`].

mod advice;
mod derived;
mod error;
mod grading;
mod headline;
mod limits;
mod observation;
mod page;
mod problem;
mod requirements;
mod results;
mod solutions;

pub use advice::{LimitAdvice, Timing};
pub(crate) use advice::{RIGHT_MARGIN, SLOW_MARGIN, whole_seconds_above};
pub use error::GradeError;
pub use grading::{GradeOptions, Grading};
pub use observation::Observation;
pub use problem::Problem;
pub use results::Results;
pub(crate) use results::{caveats, run_missing};
pub use solutions::{Candidate, Role, build_all, find};
