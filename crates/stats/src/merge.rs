//! Joining the summaries of shards.

use std::collections::BTreeMap;

use crate::{Shard, SummaryRow};

/// Adds up shards, one at a time and in any order, into the rows that one run would have made.
#[derive(Debug, Default)]
pub struct Merger {
    /// The sums so far, under the name of the first summary.
    sums: Option<(String, Vec<SummaryRow>)>,
    /// The name of each shard that has come.
    names: BTreeMap<u32, String>,
}

/// Why summaries do not make up one study. The message names the ones at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MergeError(String);

impl Merger {
    /// Takes in one summary. Its `name` is for messages. After an error, nothing of it is counted.
    pub fn add(&mut self, name: &str, rows: Vec<SummaryRow>) -> Result<(), MergeError> {
        let shard = shard_of(&rows).ok_or_else(|| {
            MergeError(format!(
                "{name} is not the summary of one shard: its rows are of several, or none"
            ))
        })?;
        if let Some((first, sums)) = &mut self.sums {
            if let Some(difference) = difference(&rows, sums) {
                return Err(MergeError(format!(
                    "{name} is from another study than {first}: {difference}"
                )));
            }
            if let Some(earlier) = self.names.get(&shard.number) {
                return Err(MergeError(format!(
                    "shard {shard} is repeated: in {earlier} and in {name}"
                )));
            }
            let fits = |(sum, row): (&SummaryRow, &SummaryRow)| {
                sum.tally.maps().checked_add(row.tally.maps()).is_some()
                    && sum.tally.layouts().checked_add(row.tally.layouts()).is_some()
            };
            if !sums.iter().zip(&rows).all(fits) {
                return Err(MergeError(format!(
                    "with {name}, the counts are too large to be real"
                )));
            }
            for (sum, row) in sums.iter_mut().zip(&rows) {
                sum.tally.merge(&row.tally);
                sum.examples.merge(&row.examples);
            }
        } else {
            self.sums = Some((name.into(), rows));
        }
        self.names.insert(shard.number, name.into());
        Ok(())
    }

    /// The whole study, if no shard is missing.
    pub fn finish(self) -> Result<Vec<SummaryRow>, MergeError> {
        const SHOWN: usize = 10;
        let (_, mut rows) =
            self.sums.ok_or_else(|| MergeError("there is nothing to merge".into()))?;
        let total = shard_of(&rows).map_or(1, Shard::total);
        let absent = (1..=total).filter(|number| !self.names.contains_key(number));
        let shown: Vec<_> =
            absent.take(SHOWN).map(|number| Shard { number, total }.to_string()).collect();
        let shown = shown.join(", ");
        match total as usize - self.names.len() {
            0 => {
                rows.iter_mut().for_each(|row| row.shard = None);
                Ok(rows)
            }
            1 => Err(MergeError(format!("shard {shown} is missing"))),
            2..=SHOWN => Err(MergeError(format!("shards {shown} are missing"))),
            missing => {
                Err(MergeError(format!("shards {shown} and {} more are missing", missing - SHOWN)))
            }
        }
    }
}

/// The shard that all the rows are of.
fn shard_of(rows: &[SummaryRow]) -> Option<Shard> {
    let of = |row: &SummaryRow| row.shard.map(|(shard, _)| shard);
    let shard = of(rows.first()?);
    rows.iter().all(|row| of(row) == shard).then_some(shard.unwrap_or(Shard::WHOLE))
}

/// The first sign that `rows` are not of the same study as `known`. Neither is empty.
fn difference(rows: &[SummaryRow], known: &[SummaryRow]) -> Option<String> {
    match (rows[0].shard, known[0].shard) {
        (None, _) => return Some("it is a whole study, not a shard".into()),
        (_, None) => return Some("that one is a whole study, not a shard".into()),
        (Some((own, _)), Some((other, _))) if own.total != other.total => {
            return Some(format!("it is one of {} shards, not of {}", own.total, other.total));
        }
        _ if rows.len() != known.len() => {
            return Some(format!("its number of rows is {}, not {}", rows.len(), known.len()));
        }
        _ => {}
    }
    (1..).zip(rows.iter().zip(known)).find_map(|(number, (row, known))| {
        let mut cells = row.request().into_iter().zip(known.request());
        if let Some(((column, own), (_, other))) = cells.find(|(own, other)| own != other) {
            return Some(format!("in row {number}, {column} is {own:?}, not {other:?}"));
        }
        let study = |row: &SummaryRow| row.shard.map(|(_, study)| study);
        (study(row) != study(known))
            .then(|| format!("in row {number}, {}", row.subject.hidden_difference()))
    })
}
