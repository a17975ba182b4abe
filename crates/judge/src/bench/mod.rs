//! Timing a [`Contestant`](crate::stress::Contestant), and finding the map that it is slowest on.
//!
//! Runs go one at a time, and their answers are checked.
//!
//! ```no_run
//! use maltius_judge::bench::{self, BenchOptions};
//! use maltius_judge::stress::{self, Program, Rules};
//! use maltius_package::Judge;
//! use maltius_work::Watch;
//!
//! stress::supervise_if_asked();
//! let program = Program::new(["python3", "solution.py"])?;
//! let options = BenchOptions::new(Rules::of(Judge::Hdu, &program));
//! for row in bench::measure(&program, &options, &Watch::default())?.rows {
//!     println!("{} {}: {:?} a map", row.name, row.size, row.cost.per_map);
//! }
//! # Ok::<(), stress::RunError>(())
//! ```

mod climb;
mod meter;
mod session;
mod sheet;
mod slowest;

pub use climb::Worst;
pub use meter::Cost;
pub use session::{BenchOptions, measure, worst};
pub use sheet::{Growth, Kind, Row, Sheet, csv};
pub use slowest::{Slowest, slowest};
