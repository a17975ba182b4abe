//! Running a setter's solutions on a set of tests, and choosing tests against them.
//!
//! ```no_run
//! use maltius_judge::grade::{self, GradeOptions};
//! use maltius_work::Watch;
//! use maltius_judge::stress;
//! use maltius_sets::TestSet;
//!
//! stress::supervise_if_asked();
//! let tests = TestSet::load(&["queenscase.zip".into()])?;
//! let options = GradeOptions::default();
//! let grading = grade::run(&tests, &["solutions".into()], &options, &Watch::default())?;
//! for standing in &grading.standings {
//!     println!("{}: {}", standing.name, standing.verdict());
//! }
//! println!("{}", grading.advice());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`run`] is made of steps that can also be taken one by one: an [`Exam`] holds the tests and the
//! limits, [`Solutions`] finds the sources, an [`Entrant`] is one that is built, and a [`Grading`]
//! is the result. [`SetterSolutions`] puts solutions into a package, and adds tests against them.

mod advice;
mod bundle;
mod entrant;
mod error;
mod exam;
mod forge;
mod grading;
mod harden;
mod hardening;
mod job;
mod observation;
mod page;
mod setter;
mod shipped;
mod sitting;
mod solutions;
mod standing;
#[cfg(test)]
mod tests;

pub use advice::{LimitAdvice, Timing};
pub use entrant::Entrant;
pub use error::{AcceptedFailure, GradeError};
pub use exam::Exam;
pub use grading::Grading;
pub use harden::harden;
pub use hardening::{HardenOptions, Hardening, SearchAgainst, SearchResult};
pub use job::{GradeOptions, Job, run};
pub use observation::Observation;
pub use setter::SetterSolutions;
pub use solutions::{SolutionSource, Solutions};
pub use standing::{Run, Standing};
