//! Writing a summary.

use std::fmt::Display;
use std::io::{self, Write};

use super::{Cell, FORMAT_VERSION, SummaryRow, cell};
use crate::TARGETS;

/// Writes the summary CSV. It takes at least one row to have a header.
pub fn write_summary(rows: &[SummaryRow], output: impl Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(output);
    for (number, row) in rows.iter().enumerate() {
        let cells = [row.request(), results(row), for_merging(row)].concat();
        let (names, texts): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
        if number == 0 {
            csv.write_record(names)?;
        }
        csv.write_record(texts)?;
    }
    csv.flush()
}

fn results(row: &SummaryRow) -> Vec<Cell> {
    let (tally, decimal) = (&row.tally, |value: f64| format!("{value:.9}"));
    let mut cells = vec![
        cell("layouts", row.all_starts.then(|| tally.layouts())),
        cell("maps", Some(tally.maps())),
    ];
    cells.extend(TARGETS.iter().map(|&target| cell(target.name(), Some(tally.count(target)))));
    for &target in TARGETS {
        let rate = row.rate(target);
        cells.push(cell(format!("{target}_rate"), rate.map(|rate| decimal(rate.value))));
        cells.push(cell(format!("{target}_low"), rate.map(|rate| decimal(rate.low))));
        cells.push(cell(format!("{target}_high"), rate.map(|rate| decimal(rate.high))));
    }
    for (name, rounds) in [("escape", tally.escape_rounds()), ("catch", tally.catch_rounds())] {
        cells.push(cell(format!("{name}_rounds_mean"), rounds.mean().map(decimal)));
        for (statistic, percent) in [("median", 50), ("p95", 95), ("max", 100)] {
            cells.push(cell(format!("{name}_rounds_{statistic}"), rounds.percentile(percent)));
        }
    }
    cells
}

fn for_merging(row: &SummaryRow) -> Vec<Cell> {
    let tally = &row.tally;
    let joined = |figures: [u128; 4]| figures.map(|figure| figure.to_string()).join("/");
    let sums = TARGETS.iter().map(|target| target.name()).zip(tally.layouts.outcomes.map(joined));
    let sums = [("maps", tally.layouts.squares.to_string())].into_iter().chain(sums);
    let examples = row.examples.iter();
    let examples = examples.map(|(reason, map)| (reason, format!("{}/{}", map.index, map.rounds)));
    vec![
        cell("escape_rounds_histogram", Some(pairs(tally.escape_rounds().iter()))),
        cell("catch_rounds_histogram", Some(pairs(tally.catch_rounds().iter()))),
        cell("layout_sums", row.all_starts.then(|| pairs(sums))),
        cell("examples", Some(pairs(examples))),
        // The letter keeps a spreadsheet from taking the digits for a number.
        cell("study", row.shard.map(|(_, study)| format!("s{:016x}", study.0))),
        cell("shard", row.shard.map(|(shard, _)| shard.number)),
        cell("shards", row.shard.map(|(shard, _)| shard.total)),
        // It comes last, so that a row which was cut short never reads as whole.
        cell("format_version", Some(FORMAT_VERSION)),
    ]
}

/// `3=10 4=7`. With a colon, a spreadsheet would take a single pair for a time of day.
fn pairs(pairs: impl Iterator<Item = (impl Display, impl Display)>) -> String {
    pairs.map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" ")
}
