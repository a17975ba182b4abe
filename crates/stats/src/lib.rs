//! Statistics on Queen's Case: sweeps, the analysis of files and the census, as summaries that merge
//! exactly, with intervals, CSV and a report with plots. Start reading at [`Analysis`].
//!
//! ```
//! use maltius_generator::Target;
//! use maltius_stats::{Analysis, MapInput, Sweep, write_summary};
//! use maltius_work::Watch;
//!
//! let mut sweep = Sweep::default();
//! sweep.families = "rubble".parse()?;
//! sweep.walls = "0.2..0.6:0.2".parse()?;
//! sweep.count = 500;
//! let summary = Analysis::default().run(MapInput::Sweep(&sweep), &Watch::default())?;
//!
//! // Catches need dead ends, so they come with the walls.
//! let catches = |row: usize| summary.rows[row].rate(Target::Catch).unwrap();
//! assert!(catches(0).high < catches(2).low);
//! write_summary(&summary.rows, std::io::stdout())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Analyze files, or maps in memory | Another [`MapInput`] |
//! | Get a row for each map | [`Analysis::run_into`] with a [`Sink`] |
//! | Split the rows by a feature | [`Analysis::by`] |
//! | Count all the maps of a small size | [`Census`] |
//! | Join shards, or whole studies | [`Merger`], [`Pool`] |
//! | Draw the report | [`Summary::html`], [`Report::plots`] |

mod caveats;
mod column;
mod error;
mod examples;
mod grouper;
mod groups;
mod histogram;
mod interval;
mod layouts;
mod merge;
mod mix;
mod number;
mod pool;
mod records;
mod report;
mod shard;
mod source;
mod study;
mod summary;
mod sweep;
mod tally;
mod targets;
mod value;
mod warning;

pub use column::{Column, Kind};
pub use error::{Rarity, StudyError};
pub use examples::{Example, Examples};
pub use groups::bin::Bin;
pub use groups::group::{Group, Grouping};
pub use histogram::Histogram;
pub use interval::Rate;
pub use merge::{MergeError, Merger};
pub use mix::{has_changing_mix, make_up};
pub use number::{CountError, parse_count};
pub use pool::Pool;
pub use records::record::Record;
pub use records::rows::Rows;
pub use report::{ExampleMap, Report};
pub use shard::{Shard, ShardError, Study};
pub use source::Source;
pub use study::analysis::Analysis;
pub use study::census::Census;
pub use study::sink::{MapInput, Sink};
pub use study::summary::Summary;
pub use study::sweep::Sweep;
pub use summary::combine::pooled;
pub use summary::read::{SummaryError, read_summary};
pub use summary::row::SummaryRow;
pub use summary::write::{summary_table, write_summary};
pub use sweep::flags::shared_flags;
pub use sweep::list::{List, ListError, Shortfall, Steps};
pub use sweep::precision::{Precision, PrecisionError};
pub use tally::Tally;
pub use value::Value;
pub use warning::{MixChange, Warning};
