//! Where maps come from: files, folders and standard input.

mod batches;
mod files;

pub use batches::{Batch, Batches, OutOfReach};
pub use files::{Input, Inputs};
