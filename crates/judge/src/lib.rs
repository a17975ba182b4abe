//! Running solutions of Queen's Case: stress tests, benchmarks and grading.

pub mod bench;
pub mod grade;
pub mod stress;
