//! The CSV with a row for each file or combination of options.

mod read;
mod write;

use std::path::PathBuf;

use maltius_generator::{Options, Target};
use maltius_solver::Size;

use crate::{Examples, Rate, Shard, Study, Tally, path_as_cell};
pub use read::{SummaryError, read_summary};
pub use write::write_summary;

/// Goes up when a column changes its meaning. Adding a column does not.
const FORMAT_VERSION: u32 = 1;

/// Where a row's maps come from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// A file.
    File(PathBuf),
    /// Standard input.
    Piped,
    /// A generator.
    Generated(Options),
    /// All connected maps of a size.
    Census(Size),
}

impl Subject {
    /// What the generator was asked for, if the maps come from one.
    pub fn options(&self) -> Option<&Options> {
        if let Subject::Generated(options) = self { Some(options) } else { None }
    }

    pub(crate) fn source(&self) -> String {
        match self {
            Subject::File(path) => path_as_cell(path),
            _ => String::new(),
        }
    }

    fn size(&self) -> Option<Size> {
        match self {
            Subject::Census(size) => Some(*size),
            _ => self.options().map(|options| options.size),
        }
    }

    /// What it means when two shards of this subject differ in their [`Study`].
    pub(crate) fn hidden_difference(&self) -> &'static str {
        match self {
            Subject::File(_) | Subject::Piped => "the maps that were read are not the same",
            Subject::Generated(_) => "--count is not the same",
            Subject::Census(_) => "the release of maltius is not the same",
        }
    }
}

/// What was asked for, and what came of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SummaryRow {
    /// Where the maps come from.
    pub subject: Subject,
    /// Whether each stands for all the pairs of starts on its layout.
    pub all_starts: bool,
    /// How they ended.
    pub tally: Tally,
    /// Those with the longest games.
    pub examples: Examples,
    /// Which part of which study this is, unless it is the whole.
    pub shard: Option<(Shard, Study)>,
}

impl SummaryRow {
    /// The most rows that a summary may have.
    pub const MOST: usize = 100_000;

    /// A row with nothing counted yet.
    pub fn new(subject: Subject) -> SummaryRow {
        let (tally, examples) = Default::default();
        SummaryRow { subject, all_starts: false, tally, examples, shard: None }
    }

    /// The share of the maps that end this way. A census leaves no doubt, so its interval is a point.
    pub fn rate(&self, target: Target) -> Option<Rate> {
        let rate = self.tally.rate(target)?;
        Some(if matches!(self.subject, Subject::Census(_)) { rate.exact() } else { rate })
    }

    /// The columns that say what was asked for.
    pub(crate) fn request(&self) -> Vec<Cell> {
        let (options, size) = (self.subject.options(), self.subject.size());
        let method = match self.subject {
            Subject::Census(_) => "census",
            _ if self.all_starts => "all-starts",
            _ => "maps",
        };
        vec![
            cell("source", Some(self.subject.source())),
            cell("family", options.map(|options| options.family)),
            cell("width", size.map(Size::width)),
            cell("height", size.map(Size::height)),
            cell("wall_fraction", options.and_then(|options| options.walls)),
            cell("exits", options.and_then(|options| options.exits)),
            cell("only_outcome", options.and_then(|options| options.outcome)),
            cell("seed", options.map(|options| options.seed)),
            cell("method", Some(method)),
        ]
    }
}

/// A column's name, and its text in one row.
type Cell = (String, String);

fn cell(name: impl Into<String>, value: Option<impl ToString>) -> Cell {
    (name.into(), value.map(|value| value.to_string()).unwrap_or_default())
}
