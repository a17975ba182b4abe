//! Judging Queen's Case: wrong solvers, hard tests, stress-testing and judge packages.
//!
//! ```
//! use maltius_judge::{Flaw, Goal, sample};
//!
//! // Comparing distances to the exits gets the whole sample right,
//! let flaw = Flaw::all().iter().find(|flaw| flaw.name() == "distances-only").unwrap();
//! assert!(!flaw.is_exposed_by(&sample()));
//!
//! // but no fork: neither the smallest there is, nor the longest we know.
//! assert_eq!(flaw.witness()[0].size().to_string(), "4x3");
//! assert!(flaw.is_exposed_by(&flaw.witness()));
//! assert!(flaw.is_exposed_by(&[Goal::LongestFork.record()]));
//! ```
//!
//! [`Suite::build`] chooses tests that expose every [`Flaw`], [`package`] lays them out for a judge,
//! and [`stress`] runs them against a real program.

mod audit;
pub mod bench;
mod boundary;
mod coverage;
mod embedded;
mod exact;
mod explain;
mod flaws;
mod hunt;
mod judges;
pub mod package;
mod stock;
pub mod stress;
pub mod subtasks;
mod suite;

pub use audit::{Advice, Aspect, Audit, AuditFinding, BestScore, Coverage, FindingKind, SlowFlaw, Submitted};
pub use embedded::sample;
pub use explain::{ExplainOptions, describe_play, explain, explain_with};
pub use flaws::{Failure, Flaw};
pub use hunt::{Budget, Goal, Hunt};
pub use judges::{Judge, Limits};
pub use maltius_work::{Cancel, Watch};
pub use suite::{
    Gap, HardInput, HardInputs, Repeat, Suite, SuiteError, SuiteOptions, Test, hard_inputs,
    hard_maps, slow_maps,
};
