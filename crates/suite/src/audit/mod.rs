//! Judging someone's tests: are they valid, are their answers right, and what would pass them?

mod advice;
mod mutants;
mod parsed;
mod report;

pub use advice::{Advice, Aspect, Coverage};
pub use mutants::{BestScore, SlowFlaw};
pub use parsed::{AuditFinding, FindingKind};
pub use report::Audit;
