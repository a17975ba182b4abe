//! Judging someone's tests: are they valid, are their answers right, and what would pass them?

mod advice;
mod finding;
mod reading;
mod report;
mod trial;

pub use advice::{Advice, Aspect, Coverage};
pub use finding::{AuditFinding, FindingKind};
pub use reading::Submitted;
pub use report::Audit;
pub use trial::{BestScore, SlowFlaw};
