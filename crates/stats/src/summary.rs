//! The CSV with a row for each file or combination of options.

use std::io::{self, Write};
use std::path::PathBuf;

use maltius_generator::{Options, Target};

use crate::{Histogram, Tally, path_as_cell};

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
}

impl Subject {
    pub(crate) fn source(&self) -> String {
        match self {
            Subject::File(path) => path_as_cell(path),
            _ => String::new(),
        }
    }
}

/// What was asked for, and what came of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SummaryRow {
    /// Where the maps come from.
    pub subject: Subject,
    /// How they ended.
    pub tally: Tally,
}

impl SummaryRow {
    /// A row with nothing counted yet.
    pub fn new(subject: Subject) -> SummaryRow {
        SummaryRow { subject, tally: Tally::default() }
    }

    /// Each column's name and text.
    fn cells(&self) -> Vec<(String, String)> {
        let options =
            if let Subject::Generated(options) = &self.subject { Some(options) } else { None };
        let tally = &self.tally;
        let mut cells = vec![
            cell("source", Some(self.subject.source())),
            cell("family", options.map(|options| options.family)),
            cell("width", options.map(|options| options.size.width())),
            cell("height", options.map(|options| options.size.height())),
            cell("wall_fraction", options.and_then(|options| options.walls)),
            cell("exits", options.and_then(|options| options.exits)),
            cell("only_outcome", options.and_then(|options| options.outcome)),
            cell("seed", options.map(|options| options.seed)),
            cell("maps", Some(tally.maps())),
        ];
        cells.extend(
            Target::ALL.iter().map(|&target| cell(target.name(), Some(tally.count(target)))),
        );
        for &target in Target::ALL {
            let rate = tally.rate(target);
            cells.push(cell(format!("{target}_rate"), rate.map(|rate| decimal(rate.value))));
            cells.push(cell(format!("{target}_low"), rate.map(|rate| decimal(rate.low))));
            cells.push(cell(format!("{target}_high"), rate.map(|rate| decimal(rate.high))));
        }
        let histograms = [("escape", tally.escape_rounds()), ("catch", tally.catch_rounds())];
        for (name, rounds) in histograms {
            cells.push(cell(format!("{name}_rounds_mean"), rounds.mean().map(decimal)));
            for (statistic, percent) in [("median", 50), ("p95", 95), ("max", 100)] {
                cells.push(cell(format!("{name}_rounds_{statistic}"), rounds.percentile(percent)));
            }
        }
        cells.push(cell("format_version", Some(FORMAT_VERSION)));
        cells.extend(["shard", "shards"].map(|name| cell(name, None::<u32>)));
        cells.extend(
            histograms.map(|(name, rounds)| {
                cell(format!("{name}_rounds_histogram"), Some(pairs(rounds)))
            }),
        );
        cells
    }
}

/// Writes the summary CSV. It takes at least one row to have a header.
pub fn write_summary(rows: &[SummaryRow], output: impl Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(output);
    for (number, row) in rows.iter().enumerate() {
        let (names, texts): (Vec<_>, Vec<_>) = row.cells().into_iter().unzip();
        if number == 0 {
            csv.write_record(names)?;
        }
        csv.write_record(texts)?;
    }
    csv.flush()
}

fn cell(name: impl Into<String>, value: Option<impl ToString>) -> (String, String) {
    (name.into(), value.map(|value| value.to_string()).unwrap_or_default())
}

fn decimal(value: f64) -> String {
    format!("{value:.9}")
}

/// `3=10 4=7` for ten games of three rounds and seven of four. With a colon, a spreadsheet would
/// take a single pair for a time of day.
fn pairs(histogram: &Histogram) -> String {
    histogram
        .iter()
        .map(|(rounds, games)| format!("{rounds}={games}"))
        .collect::<Vec<_>>()
        .join(" ")
}
