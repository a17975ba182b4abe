//! Reading back what a package says beside its tests: limits, dialect, subtasks and solutions.

mod facts;
mod lists;
mod read;
mod root;
mod trees;
mod yaml;

pub use facts::{InfoError, PackageInfo};
