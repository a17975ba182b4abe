//! Judging Queen's Case: wrong solvers, hard tests, stress-testing and judge packages.

mod judges;
pub mod package;
pub mod stress;

pub use judges::{Judge, Limits};
