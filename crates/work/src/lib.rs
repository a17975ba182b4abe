//! What all long work in Maltius shares: a way to stop it, a way to follow it, and a
//! [`pipeline`] that spreads it over the cores and keeps its results in order.
//!
//! ```
//! use maltius_work::pipeline::{self, Flow};
//! use maltius_work::{Cancelled, Progress, Watch};
//!
//! let watch = Watch::default().on_progress(|progress| eprintln!("{} done", progress.done));
//! let batches = pipeline::ranges(1000, 64).map(|range| watch.check().map(|()| range));
//! let mut squares = Vec::new();
//! let square = |_: &mut (), range: std::ops::Range<u64>| Ok(range.map(|n| n * n).collect());
//! pipeline::run(batches, || (), square, |batch: Vec<u64>| {
//!     squares.extend(batch);
//!     watch.report(Progress::new(squares.len() as u64, Some(1000)));
//!     Ok(Flow::More)
//! })?;
//! assert_eq!(squares[999], 999 * 999);
//! # Ok::<(), Cancelled>(())
//! ```

pub mod pipeline;
pub mod units;
mod watch;
pub mod words;

pub use watch::{Cancel, Cancelled, Progress, Watch};
