//! Searching for an input that breaks a solver, shrinking it, and saying what the mistake may be.
//!
//! A solver is any [`Contestant`]: a [`Program`], a [`Flaw`](maltius_suite::Flaw), or a closure.
//!
//! ```
//! use maltius_judge::stress::{self, StressOptions};
//! use maltius_solver::{Outcome, Reason, Solver};
//!
//! // This solver takes every fork for a draw.
//! let solver = stress::from_fn(|map| match Solver::default().reason(map) {
//!     Reason::Fork => Outcome::Draw,
//!     reason => reason.outcome(),
//! });
//! let report = stress::run(&solver, &StressOptions::default(), &Default::default())?;
//! let finding = report.finding.expect("it is wrong");
//! assert!(finding.case.maps[0].size().area() <= 15);
//! assert_eq!(finding.diagnosis.flaws[0].name(), "distances-only");
//! # Ok::<(), stress::RunError>(())
//! ```
//!
//! For a program whose dialect is not known, [`Readings`] finds it out. [`replay()`] runs a given set
//! of tests, and [`bench`](crate::bench) measures speed.

mod campaign;
mod case;
mod confirm;
mod contestant;
mod diagnosis;
mod dialects;
mod finding;
mod fresh;
mod given;
mod options;
mod pace;
mod program;
pub(crate) mod referee;
mod replay;
mod report;
mod shrink;
mod stage;
mod supply;
mod terms;
mod trace;

pub use campaign::{run, search};
pub use case::Case;
pub use contestant::{Attempt, Contestant, from_fn, try_from_fn};
pub use diagnosis::{Bound, Diagnosis, Pattern};
pub use dialects::{Reading, Readings};
pub use finding::{Finding, History, study};
pub use fresh::{SMALL_AREA, fresh_map};
pub use given::{GivenTest, GivenTests, Remark};
pub use maltius_run::{
    BuildError, Builder, Caveat, Ending, Execution, Language, RunError, SanitizerReport, Source,
    Supervisor, UNMEASURED, quoted, supervise_if_asked,
};
pub use maltius_sets::Mismatch;
pub use options::StressOptions;
pub use program::{Program, Rules, Trial, Verdict, answers};
pub use replay::{Mark, Replay, replay};
pub(crate) use report::Times;
pub use report::{Passed, Report};
pub use shrink::shrink;
pub use stage::Stage;
pub use terms::Terms;
pub use trace::Excerpt;
