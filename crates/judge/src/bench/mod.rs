//! Timing a solution, and finding the map that it is slowest on.
//!
//! Runs go one at a time, and their answers are checked. [`measure()`] is the place to start.

mod measure;
mod results;
mod worst;

pub use measure::{BenchOptions, measure};
pub(crate) use results::slope;
pub use results::{Growth, Kind, Measurements, Row, csv};
pub use worst::Worst;

pub use crate::timer::Cost;
