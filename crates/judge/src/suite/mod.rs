//! A judge's whole test set.

mod build;
mod choose;
mod decoys;
mod draft;
mod error;
mod files;
mod forks;
mod gap;
mod included;
mod needs;
mod options;
mod sources;
mod stream;
mod test;

pub use build::{Suite, hard_maps};
pub use error::SuiteError;
pub use gap::Gap;
pub use included::Repeat;
pub use options::SuiteOptions;
pub use stream::{HardInput, HardInputs, hard_inputs, slow_maps};
pub use test::Test;
