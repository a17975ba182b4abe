//! Noticing that a summary has lost a row, has one twice, or names the wrong seed.

use std::collections::{HashMap, HashSet};

use maltius_generator::enumerate;
use maltius_solver::small::Board;
use maltius_work::words::{counted, grouped};

use super::combine::by_source;
use super::row::SummaryRow;
use super::seeds::gives_examples;
use crate::source::Source;

/// A doubtful seed is tried on this many rows at most, since each takes up to four maps.
const MOST_ROWS_TRIED: usize = 16;

/// What a row says of the other rows. Summaries of earlier releases say nothing.
#[derive(Clone, Copy)]
pub(super) struct Totals {
    /// The samples in all the rows of its source.
    pub(super) samples: Option<u64>,
    /// The number of rows in its shard.
    pub(super) rows: Option<usize>,
}

/// The number of the row at fault, and the cause.
type Fault = (usize, String);

/// Checks the rows of one summary against each other. `totals` has an item for each row.
pub(super) fn check(rows: &[SummaryRow], totals: &[Totals]) -> Result<(), Fault> {
    check_repeats(rows)?;
    check_totals(rows, totals)?;
    check_seeds(rows)
}

/// The samples of each source, over all its rows.
pub(super) fn samples_by_source(rows: &[SummaryRow]) -> HashMap<(&Source, bool), u64> {
    let mut sums = HashMap::new();
    for row in rows {
        let sum: &mut u64 = sums.entry((&row.source, row.all_starts)).or_default();
        *sum = sum.saturating_add(row.samples());
    }
    sums
}

/// The number of maps in the whole census, if the source is one that can be taken.
pub(crate) fn census_maps(source: &Source) -> Option<u64> {
    let Source::Census(size) = source else { return None };
    Board::new(*size).filter(|_| size.area() >= 3).map(|board| enumerate::totals(board).maps)
}

fn check_repeats(rows: &[SummaryRow]) -> Result<(), Fault> {
    let key = |number: usize| {
        let row = &rows[number];
        (&row.source, row.all_starts, row.shard.map(|(shard, _)| shard), &row.group.0)
    };
    let mut copies = HashMap::new();
    (0..rows.len()).for_each(|number| *copies.entry(key(number)).or_insert(0) += 1);
    // Earlier releases gave a file that was named twice all of its rows twice.
    let mut times_named = HashMap::new();
    for (number, row) in rows.iter().enumerate() {
        let times = times_named.entry(&row.source).or_insert(usize::MAX);
        *times = if row.source.is_read() { copies[&key(number)].min(*times) } else { 1 };
    }
    let repeated =
        (0..rows.len()).rfind(|&number| copies[&key(number)] > times_named[&rows[number].source]);
    if let Some(number) = repeated {
        return Err((number, "this row counts the same maps as an earlier one; delete it".into()));
    }

    let (sources, numbers) = by_source(rows);
    let mut runs = HashSet::new();
    for (source, row) in sources.iter().enumerate() {
        let Some(mut options) = row.source.options().copied() else { continue };
        for seed in row.seeds() {
            options.seed = seed;
            if !runs.insert((options, row.all_starts, row.shard.map(|(shard, _)| shard))) {
                let number = numbers.iter().position(|&own| own == source).unwrap_or(0);
                return Err((
                    number,
                    format!("an earlier row already counts the maps of seed {seed}"),
                ));
            }
        }
    }
    Ok(())
}

fn check_totals(rows: &[SummaryRow], totals: &[Totals]) -> Result<(), Fault> {
    let (sums, mut censuses) = (samples_by_source(rows), HashMap::new());
    // Several shards in one file are refused later, with a better message.
    let shard = |row: &SummaryRow| row.shard.map(|(shard, _)| shard);
    let is_one_shard = rows.iter().all(|row| shard(row) == shard(&rows[0]));
    for (number, (row, totals)) in rows.iter().zip(totals).enumerate() {
        let damaged =
            |what: String| Err((number, format!("{what}; a row was deleted, repeated or changed")));
        if let Some(written) = totals.rows.filter(|&count| is_one_shard && count != rows.len()) {
            let found = counted(rows.len() as u64, "row");
            return damaged(format!("the shard has {found}, but was written with {written}"));
        }
        let pooled = row.pooled_seeds.iter().map(|&(_, count)| count).reduce(u64::saturating_add);
        let census = match row.shard {
            None => *censuses.entry(&row.source).or_insert_with(|| census_maps(&row.source)),
            Some(_) => None,
        };
        let found = sums[&(&row.source, row.all_starts)];
        let mut expected = [totals.samples, pooled, census].into_iter().flatten();
        if let Some(expected) = expected.find(|&expected| is_one_shard && expected != found) {
            let (found, expected) = (counted(found, row.unit()), grouped(expected));
            return damaged(format!(
                "the rows of this file or combination add up to {found}, but should add up to {expected}"
            ));
        }
    }
    Ok(())
}

fn check_seeds(rows: &[SummaryRow]) -> Result<(), Fault> {
    let mut tries = HashMap::new();
    for (number, row) in rows.iter().enumerate() {
        let Some(mut options) = row.source.options().copied() else { continue };
        for &seed in &row.doubtful_seeds {
            let tried = tries.entry(seed).or_insert(0);
            *tried += 1;
            options.seed = seed;
            if *tried <= MOST_ROWS_TRIED && !gives_examples(&options, row, &row.examples_of(seed)) {
                let cause = format!(
                    "the seed {seed} does not give this row's maps, so a spreadsheet has rounded the seed; restore the exact seed in the file"
                );
                return Err((number, cause));
            }
        }
    }
    Ok(())
}
