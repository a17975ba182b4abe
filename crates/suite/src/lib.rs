//! Known wrong solutions of Queen's Case, and tests that are chosen to fail them.
//!
//! Start at [`Suite::build`], which chooses tests from the built-in [`corpus`] of hard maps by the
//! [`coverage`] goals that they meet. A [`Flaw`] is a known wrong solution. An [`Audit`] checks
//! someone else's tests, and a [`Hunt`] searches for an extreme map.

mod audit;
mod boundary;
pub mod corpus;
pub mod coverage;
mod embedded;
mod flaws;
mod hunt;
mod include;
pub mod subtasks;
mod suite;

pub use audit::{Advice, Aspect, Audit, AuditFinding, BestScore, Coverage, FindingKind, SlowFlaw};
pub use boundary::near_boundary;
pub use embedded::sample;
pub use flaws::{Failure, Flaw};
pub use hunt::{Budget, Goal, Hunt};
pub use include::{IncludeError, Included};
pub use suite::{Gap, HardInputs, Repeat, Suite, SuiteError, SuiteOptions, hard_inputs};
