//! A judge's whole test set.

mod build;
mod bulk;
mod choose;
mod chosen;
mod confirm;
mod constrained;
mod error;
mod files;
mod gap;
mod included;
mod options;
mod pairs;
mod stream;
mod tiny;

pub use build::Suite;
pub use error::SuiteError;
pub use gap::Gap;
pub use included::Repeat;
pub use options::SuiteOptions;
pub use stream::{HardInputs, hard_inputs};
