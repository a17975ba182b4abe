//! Known wrong solutions of Queen's Case, and tests that are chosen to fail them.
//!
//! Start at [`Suite::build`]. The [`corpus`] and the other [`sources`] propose maps, and a suite takes
//! those that meet the most [`coverage`] goals. A [`Flaw`] is a known wrong solution. An [`Audit`]
//! checks someone else's tests, and a [`Hunt`] searches for an extreme map.

mod audit;
pub mod corpus;
pub mod coverage;
mod embedded;
mod flaws;
mod hunt;
mod include;
mod regularity;
pub mod sources;
pub mod subtasks;
mod suite;

pub use audit::{Advice, Aspect, Audit, AuditFinding, BestScore, Coverage, FindingKind, SlowFlaw};
pub use embedded::sample;
pub use flaws::{Failure, Flaw};
pub use hunt::{Budget, Goal, Hunt};
pub use include::{IncludeError, Included};
pub use suite::{Gap, Repeat, Suite, SuiteError, SuiteOptions};
