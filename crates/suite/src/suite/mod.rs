//! A judge's whole test set.

mod build;
mod candidates;
mod choose;
mod confirm;
mod error;
mod gap;
mod included;
mod options;
mod plan;

pub use build::Suite;
pub use error::SuiteError;
pub use gap::Gap;
pub use included::Repeat;
pub use options::SuiteOptions;
