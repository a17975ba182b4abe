//! Statistics on Queen's Case: tallies that merge exactly, intervals, the CSV formats, drawings
//! of games, and a report with plots.
//!
//! ```
//! use maltius_generator::Target;
//! use maltius_solver::{Map, Solver};
//! use maltius_stats::Tally;
//!
//! let (mut solver, mut tally) = (Solver::default(), Tally::default());
//! for text in ["3 1 AQE", "3 1 QAE", "5 1 A.E.Q"] {
//!     tally.add(solver.solve(&text.parse::<Map>()?));
//! }
//! assert_eq!(tally.count(Target::Catch), 2);
//! assert_eq!(tally.catch_rounds().mean(), Some(2.5));
//! let rate = tally.rate(Target::Catch).unwrap();
//! assert!(rate.low < 0.21 && rate.high > 0.93);
//! # Ok::<(), maltius_solver::ReadError>(())
//! ```

mod draw;
mod examples;
mod histogram;
mod interval;
mod layouts;
mod merge;
mod records;
mod report;
mod shard;
mod summary;
mod svg;
mod tally;
mod text;

pub use draw::draw_game;
pub use examples::{Example, Examples};
pub use histogram::Histogram;
pub use interval::Rate;
pub use merge::{MergeError, Merger};
pub use records::RecordWriter;
pub use report::{Report, Specimen};
pub use shard::{Shard, ShardError, Study};
pub use summary::{Subject, SummaryError, SummaryRow, read_summary, write_summary};
pub use tally::Tally;

use maltius_generator::Target;
use text::path_as_cell;

/// In the order of the CSV columns, which must not follow `Target::ALL` if that grows.
const TARGETS: &[Target; 4] = &[Target::Escape, Target::Catch, Target::Draw, Target::Fork];
