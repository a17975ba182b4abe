//! Known wrong solutions of Queen's Case, and tests that are chosen to fail them.

mod audit;
mod boundary;
mod coverage;
mod embedded;
mod flaws;
mod hunt;
mod include;
mod stock;
pub mod subtasks;
mod suite;

pub use audit::{Advice, Aspect, Audit, AuditFinding, BestScore, Coverage, FindingKind, SlowFlaw};
pub use boundary::near_boundary;
pub use embedded::sample;
pub use flaws::{Failure, Flaw};
pub use hunt::{Budget, Goal, Hunt};
pub use include::{IncludeError, Included};
pub use suite::{Gap, HardInputs, Repeat, Suite, SuiteError, SuiteOptions, hard_inputs};
