//! Judging someone's tests: are they valid, are their answers right, and what would pass them?

mod advice;
mod reading;
mod report;
mod trial;

pub use advice::{Advice, Aspect, Coverage};
pub use reading::{AuditFinding, FindingKind};
pub use report::Audit;
pub use trial::{BestScore, SlowFlaw};
