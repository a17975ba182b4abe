//! A judge's whole test set.

mod build;
mod bulk;
mod choose;
mod draft;
mod error;
mod files;
mod gap;
mod included;
mod options;
mod promised;
mod stream;
mod test;
mod tiny;
mod twins;

pub use build::{Suite, hard_maps};
pub use error::SuiteError;
pub use gap::Gap;
pub use included::Repeat;
pub use options::SuiteOptions;
pub use stream::{HardInput, HardInputs, hard_inputs, slow_maps};
pub use test::Test;
