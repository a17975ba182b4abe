//! Adding up the rows of one summary.

use std::collections::{HashMap, HashSet};

use maltius_generator::Options;

use super::row::SummaryRow;
use crate::source::Source;
use crate::sweep::flags::with_exact_walls;

/// A row for each file or combination of options, with its groups added up.
pub fn ungrouped(rows: &[SummaryRow]) -> Vec<SummaryRow> {
    by_source(rows).0
}

/// All the rows in one, as for the total of a folder. It is `None` if there are none, or if their
/// counts overflow. The rows of a sweep answer different questions, and seldom bear pooling.
pub fn pooled(rows: &[SummaryRow]) -> Option<SummaryRow> {
    let mut sum = rows.first()?.emptied();
    for row in rows {
        sum.tally.has_room_for(&row.tally).then(|| sum.tally.merge(&row.tally))?;
        sum.all_starts |= row.all_starts;
    }
    let sources = source_numbers(rows).into_iter().max()? + 1;
    if sources > 1 && sum.source.is_read() {
        sum.source = Source::Files(sources as u64);
    }
    Some(sum)
}

/// The rows without those that count the maps of an earlier one again. Two shares can round to
/// the same number of walls, and earlier releases counted a file as often as it was named.
pub(crate) fn distinct(rows: &[SummaryRow]) -> Vec<SummaryRow> {
    let mut seen = HashSet::new();
    let is_new = |row: &&SummaryRow| {
        let with_seed =
            |options, seed| Source::Generated(Options { seed, ..with_exact_walls(options) });
        let sources = match row.source {
            Source::Generated(options) => {
                row.seeds().into_iter().map(|seed| with_seed(options, seed)).collect()
            }
            Source::File(_) => vec![row.source.clone()],
            _ => return true,
        };
        let keys = sources.into_iter().map(|source| (source, row.all_starts, row.group.0.clone()));
        keys.filter(|key| seen.insert(key.clone())).count() > 0
    };
    rows.iter().filter(is_new).cloned().collect()
}

/// The [`ungrouped`] rows, and for each of `rows` the number of the one that it went into.
pub(crate) fn by_source(rows: &[SummaryRow]) -> (Vec<SummaryRow>, Vec<usize>) {
    let (mut sums, numbers) = (Vec::new(), source_numbers(rows));
    for (row, &number) in rows.iter().zip(&numbers) {
        if number == sums.len() {
            sums.push(row.emptied());
        }
        sums[number].absorb(row);
    }
    (sums, numbers)
}

/// Numbers the sources in the order in which they first come, and returns that number for each row.
/// The groups of a source need not be neighbours, since a spreadsheet may have sorted them.
pub(crate) fn source_numbers(rows: &[SummaryRow]) -> Vec<usize> {
    let (mut known, mut next) = (HashMap::new(), 0);
    let mut numbers = Vec::with_capacity(rows.len());
    for row in rows {
        let number = match row.group.is_empty() {
            true => next,
            false => *known.entry((&row.source, row.all_starts)).or_insert(next),
        };
        next = next.max(number + 1);
        numbers.push(number);
    }
    numbers
}
