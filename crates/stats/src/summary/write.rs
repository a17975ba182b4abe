//! Writing a summary.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Write};

use super::check::samples_by_source;
use super::row::{FILTERED_VERSION, FORMAT_VERSION, SummaryRow};
use super::seeds::FIRST_ROUNDED;
use crate::column::{Column, Kind};
use crate::groups::bin::Bin;
use crate::source::Source;
use crate::targets::TARGETS;
use crate::value::Value;

/// polars takes a column's type from this many rows, and fails on text that follows them.
const ROWS_THAT_SET_A_TYPE: usize = 100;

/// A column's name, and its value in one row.
type Cell = (String, Value);

/// Writes the summary CSV. It takes at least one row to have a header.
pub fn write_summary(rows: &[SummaryRow], output: impl Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(output);
    for (number, cells) in cells(rows).enumerate() {
        if number == 0 {
            csv.write_record(cells.iter().map(|(name, _)| name))?;
        }
        csv.write_record(cells.iter().map(|(_, value)| value.to_string()))?;
    }
    csv.flush()
}

/// The columns that [`write_summary`] writes: each one's name, and its value in each row.
pub fn summary_table(rows: &[SummaryRow]) -> Vec<(String, Vec<Value>)> {
    let mut table: Vec<(String, Vec<Value>)> = Vec::new();
    for (place, (name, value)) in cells(rows).flat_map(|cells| cells.into_iter().enumerate()) {
        match table.get_mut(place) {
            Some((_, values)) => values.push(value),
            None => table.push((name, vec![value])),
        }
    }
    table
}

/// The cells of each row, under the same names in all of them.
fn cells(rows: &[SummaryRow]) -> impl Iterator<Item = Vec<Cell>> {
    let (mut is_needed, mut grouped_by) = ([false; 4], Vec::<Column>::new());
    for row in rows {
        for (is_needed, (.., needs)) in is_needed.iter_mut().zip(row.rarer_request()) {
            *is_needed |= needs;
        }
        for (column, _) in row.group.iter() {
            if !grouped_by.contains(&column) {
                grouped_by.push(column);
            }
        }
    }
    let has_totals =
        !grouped_by.is_empty() || rows.iter().any(|row| matches!(row.source, Source::File(_)));
    let totals = has_totals.then(|| samples_by_source(rows));
    let has_long_seeds = rows.iter().any(|row| seeds_in_hex(row) != Value::Missing);
    let is_shard = rows.iter().any(|row| row.shard.is_some());
    let mut tried = HashMap::<&Source, u64>::new();
    for row in rows.iter().filter(|row| row.filter().is_some()) {
        let sum = tried.entry(&row.source).or_default();
        *sum = sum.saturating_add(row.tally.tried);
    }
    let has_late_range = |&column: &Column| {
        let is_range = |row: &SummaryRow| row.group.get(column).is_some_and(Bin::is_wide);
        rows.iter().position(is_range).is_some_and(|first| first >= ROWS_THAT_SET_A_TYPE)
    };
    let as_ranges: Vec<Column> = grouped_by.iter().copied().filter(has_late_range).collect();
    rows.iter().map(move |row| {
        let own_tries = Value::count(tried.get(&row.source).copied());
        let total = totals.as_ref().map(|totals| totals[&(&row.source, row.all_starts)]);
        let checks = [
            total.map(|total| ("total".into(), Value::Count(total))),
            is_shard.then(|| ("shard_rows".into(), Value::Count(rows.len() as u64))),
            has_long_seeds.then(|| ("seed_hex".into(), seeds_in_hex(row))),
        ];
        let mut row = Cow::<SummaryRow>::Borrowed(row);
        if row.all_starts && row.tally.layouts() == 0 {
            row.to_mut().tally.count_as_layouts();
        }
        // A group's column takes the plain name, so an option of the same name steps aside.
        let is_taken = |name: &str| grouped_by.iter().any(|column| column.name() == name);
        let asked = |name: &str| if is_taken(name) { format!("asked_{name}") } else { name.into() };
        let mut cells = Vec::from(row.request().map(|(name, value)| (asked(name), value)));
        let rarer = row.rarer_request().into_iter().zip(is_needed).filter(|(_, keep)| *keep);
        cells.extend(rarer.map(|((name, value, _), _)| (name.into(), value)));
        cells.extend(
            grouped_by.iter().flat_map(|&column| group(&row, column, as_ranges.contains(&column))),
        );
        cells.extend((!tried.is_empty()).then(|| ("tried".into(), own_tries)));
        cells.extend(results(&row));
        cells.extend(checks.into_iter().flatten());
        cells.extend(for_merging(&row).map(|(name, value)| (name.into(), value)));
        cells
    })
}

/// The row's long seeds, as text that a spreadsheet leaves alone.
fn seeds_in_hex(row: &SummaryRow) -> Value {
    let is_wanted = |seed: &u64| *seed >= FIRST_ROUNDED && !row.doubtful_seeds.contains(seed);
    let seeds = row.seeds().into_iter().filter(is_wanted).map(|seed| format!("x{seed:x}"));
    Value::text(seeds.collect::<Vec<_>>().join(" "))
}

/// The row's bin in this column. A column of numbers also gets the bin's ends, which are numbers
/// even where the bin is a range. With `as_range`, the single value 3 is written as `3..3`.
fn group(row: &SummaryRow, column: Column, as_range: bool) -> Vec<Cell> {
    let bin = row.group.get(column).unwrap_or(Bin::Missing);
    let range = bin.range().filter(|_| as_range).map(|(from, to)| format!("{from}..{to}"));
    let mut cells = vec![(column.to_string(), range.map_or_else(|| bin.value(), Value::Text))];
    if column.kind() == Kind::Integer {
        let (from, to) = bin.range().unzip();
        let number = |end: Option<i32>| end.map_or(Value::Missing, |n| Value::Integer(n.into()));
        cells.push((format!("{column}_from"), number(from)));
        cells.push((format!("{column}_to"), number(to)));
    }
    cells
}

fn results(row: &SummaryRow) -> Vec<Cell> {
    let tally = &row.tally;
    let decimal = |value: Option<f64>| value.map_or(Value::Missing, Value::Decimal);
    let mut cells = vec![
        ("layouts".into(), Value::count(row.counts_layouts().then(|| tally.layouts()))),
        ("maps".into(), Value::Count(tally.maps())),
    ];
    cells.extend(TARGETS.map(|target| (target.to_string(), Value::Count(tally.count(target)))));
    for &target in TARGETS {
        let rate = row.rate(target);
        cells.push((format!("{target}_rate"), decimal(rate.map(|rate| rate.value))));
        cells.push((format!("{target}_low"), decimal(rate.map(|rate| rate.low))));
        cells.push((format!("{target}_high"), decimal(rate.map(|rate| rate.high))));
    }
    for (name, rounds) in [("escape", tally.escape_rounds()), ("catch", tally.catch_rounds())] {
        cells.push((format!("{name}_rounds_mean"), decimal(rounds.mean())));
        for (statistic, percent) in [("median", 50), ("p95", 95), ("max", 100)] {
            let value = Value::count(rounds.percentile(percent));
            cells.push((format!("{name}_rounds_{statistic}"), value));
        }
    }
    cells
}

fn for_merging(row: &SummaryRow) -> [(&'static str, Value); 8] {
    let tally = &row.tally;
    let joined = |figures: [u128; 4]| figures.map(|figure| figure.to_string()).join("/");
    let sums = TARGETS.iter().map(|target| target.name()).zip(tally.layouts.outcomes.map(joined));
    let sums = [("maps", tally.layouts.squares.to_string())].into_iter().chain(sums);
    let examples = row.examples.iter().map(|(reason, map)| {
        let seed = map.seed.map(|seed| format!("/{seed}")).unwrap_or_default();
        (reason, format!("{}/{}{seed}", map.index, map.rounds))
    });
    let version = if row.filter().is_some() { FILTERED_VERSION } else { FORMAT_VERSION };
    // The letter keeps a spreadsheet from taking the digits for a number.
    let study = row.shard.map(|(_, study)| format!("s{:016x}", study.0));
    [
        ("escape_rounds_histogram", pairs(tally.escape_rounds().iter())),
        ("catch_rounds_histogram", pairs(tally.catch_rounds().iter())),
        ("layout_sums", if row.counts_layouts() { pairs(sums) } else { Value::Missing }),
        ("examples", pairs(examples)),
        ("study", Value::text(study.unwrap_or_default())),
        ("shard", Value::count(row.shard.map(|(shard, _)| shard.number))),
        ("shards", Value::count(row.shard.map(|(shard, _)| shard.total))),
        // The version comes last, so that a row which was cut short never reads as whole.
        ("format_version", Value::Count(version.into())),
    ]
}

/// `3=10 4=7`. With a colon, a spreadsheet would take a single pair for a time of day.
fn pairs(pairs: impl Iterator<Item = (impl Display, impl Display)>) -> Value {
    Value::text(pairs.map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" "))
}
