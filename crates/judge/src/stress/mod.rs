//! Searching for an input that breaks a solution, shrinking it, and saying what the mistake may be.
//!
//! ```
//! use maltius_judge::stress::{self, StressOptions};
//! use maltius_judge::{JudgeSettings, Runner, from_fn};
//! use maltius_package::Judge;
//! use maltius_solver::{Dialect, Outcome, Reason, exact};
//!
//! // This solution takes every fork for a draw.
//! let solution = from_fn(|map| match exact::reason(map) {
//!     Reason::Fork => Ok(Outcome::Draw),
//!     reason => Ok(reason.outcome()),
//! });
//! let settings = JudgeSettings::new(Dialect::Eof, Judge::Hdu.limits());
//! let runner = Runner::new(&solution, settings, &Default::default());
//! let failure = stress::run(&runner, &StressOptions::default())?.failure.expect("it is wrong");
//! assert!(failure.result.wrong_map().size().area() <= 15);
//! assert_eq!(failure.diagnosis.flaws[0].name(), "distances-only");
//! # Ok::<(), maltius_run::RunError>(())
//! ```
//!
//! [`search()`] looks for a failure, and [`replay()`] runs given tests in its place. Either way,
//! [`Failure::studied`] then shrinks and diagnoses what they found.

mod batch_size;
mod diagnosis;
mod failure;
mod fresh;
mod options;
mod replay;
mod report;
mod search;
mod shrink;
mod slowest;
mod source;
mod split;
mod stage;

pub use diagnosis::{
    AnswerTable, Contrast, Detail, Diagnosis, Pattern, SampleFault, StepEnd, TimeGrowth, WrongStep,
};
pub use failure::{Failure, History};
pub use fresh::{SMALL_AREA, fresh_map};
pub use options::StressOptions;
pub use replay::{Replay, replay};
pub use report::{Passed, Report};
pub use search::{run, search};
pub use shrink::shrink;
pub use slowest::{Slowest, slowest};
pub use stage::Stage;
