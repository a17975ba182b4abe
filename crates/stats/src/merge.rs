//! Joining the summaries of shards.

use std::collections::BTreeMap;

use maltius_work::words::{counted, grouped};

use crate::grouper::Grouper;
use crate::shard::{Shard, Study};
use crate::source::Source;
use crate::summary::check::census_maps;
use crate::summary::combine::by_source;
use crate::summary::row::SummaryRow;

/// Adds up shards, one at a time and in any order, into the rows that one run would have made.
#[derive(Clone, Debug, Default)]
pub struct Merger {
    /// The name of the first summary, and the sums so far, with a row for each source.
    sums: Option<(String, Vec<SummaryRow>)>,
    groups: Grouper,
    /// The name of each shard that has been added.
    names: BTreeMap<u32, String>,
    /// For each source, the fewest and the most samples that a shard has had of it.
    extremes: Vec<(u64, u64)>,
}

/// Why summaries do not make up one study. The message names the ones at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MergeError(pub(crate) String);

impl MergeError {
    pub(crate) fn nothing() -> MergeError {
        MergeError("there is nothing to merge".into())
    }

    pub(crate) fn overflow(name: &str) -> MergeError {
        MergeError(format!("adding {name} makes the counts overflow, so a summary must be damaged"))
    }

    /// Refuses a result with more rows than a summary file may have.
    pub(crate) fn check_len(rows: Vec<SummaryRow>) -> Result<Vec<SummaryRow>, MergeError> {
        if rows.len() > SummaryRow::MOST {
            let [len, most] = [rows.len(), SummaryRow::MOST].map(|rows| grouped(rows as u64));
            return Err(MergeError(format!(
                "the result would have {len} rows, but a summary holds at most {most}"
            )));
        }
        Ok(rows)
    }
}

impl Merger {
    /// Adds one summary, whose `name` is used in messages. After an error, none of its rows is
    /// counted.
    pub fn add(&mut self, name: &str, rows: Vec<SummaryRow>) -> Result<(), MergeError> {
        let shard = shard_of(&rows).ok_or_else(|| {
            MergeError(format!(
                "{name} must hold the rows of exactly one shard; give each shard its own file"
            ))
        })?;
        let (sources, numbers) = by_source(&rows);
        if let Some((first, sums)) = &mut self.sums {
            let grouping = other_grouping(&rows[0], &self.groups);
            if let Some(difference) = difference(&sources, sums).or(grouping) {
                return Err(MergeError(format!(
                    "{name} is from another study than {first}: {difference}"
                )));
            }
            if let Some(earlier) = self.names.get(&shard.number) {
                return Err(MergeError(format!(
                    "shard {shard} is repeated: in {earlier} and in {name}"
                )));
            }
            if !sums.iter().zip(&sources).all(|(sum, row)| sum.tally.has_room_for(&row.tally)) {
                return Err(MergeError::overflow(name));
            }
            sums.iter_mut().zip(&sources).for_each(|(sum, row)| sum.absorb(row));
            for ((fewest, most), row) in self.extremes.iter_mut().zip(&sources) {
                (*fewest, *most) = (row.samples().min(*fewest), row.samples().max(*most));
            }
        } else {
            self.groups = Grouper::new(&rows[0].group.columns());
            self.extremes = sources.iter().map(|row| (row.samples(), row.samples())).collect();
            self.sums = Some((name.into(), sources));
        }
        rows.iter().zip(numbers).for_each(|(row, number)| self.groups.add_row(number, row));
        self.names.insert(shard.number, name.into());
        Ok(())
    }

    /// The whole study, if no shard is missing.
    pub fn finish(self) -> Result<Vec<SummaryRow>, MergeError> {
        const SHOWN: usize = 10;
        let (_, mut rows) = self.sums.ok_or_else(MergeError::nothing)?;
        let total = shard_of(&rows).map_or(1, Shard::total);
        let absent = (1..=total).filter(|number| !self.names.contains_key(number));
        let shown: Vec<_> =
            absent.take(SHOWN).map(|number| Shard { number, total }.to_string()).collect();
        let shown = shown.join(", ");
        match total as usize - self.names.len() {
            0 => {
                rows.iter().zip(self.extremes).try_for_each(|(row, own)| check_total(row, own))?;
                rows.iter_mut().for_each(|row| row.shard = None);
                MergeError::check_len(self.groups.split(rows))
            }
            1 => Err(MergeError(format!("shard {shown} is missing"))),
            2..=SHOWN => Err(MergeError(format!("shards {shown} are missing"))),
            missing => {
                Err(MergeError(format!("shards {shown} and {} more are missing", missing - SHOWN)))
            }
        }
    }
}

/// Checks the sum of all the shards of a source. Shards of earlier releases record no totals, so
/// only this check finds that such a shard has lost a row.
fn check_total(sum: &SummaryRow, (fewest, most): (u64, u64)) -> Result<(), MergeError> {
    let Some((_, study)) = sum.shard else { return Ok(()) };
    // The maps of each file go to the shards in turn.
    let is_whole = match &sum.source {
        Source::Generated(_) => study == Study::of([sum.samples()]),
        Source::Census(_) => census_maps(&sum.source).is_none_or(|maps| maps == sum.samples()),
        Source::Files(files) => most - fewest <= *files,
        Source::File(_) | Source::Piped => most - fewest <= 1,
    };
    if is_whole {
        return Ok(());
    }
    Err(MergeError(format!(
        "the shards add up to {}, which is not the size of the study; in one shard, a row was deleted, repeated or changed",
        counted(sum.samples(), sum.unit())
    )))
}

/// Returns the shard that all the rows belong to.
fn shard_of(rows: &[SummaryRow]) -> Option<Shard> {
    let of = |row: &SummaryRow| row.shard.map(|(shard, _)| shard);
    let shard = of(rows.first()?);
    rows.iter().all(|row| of(row) == shard).then_some(shard.unwrap_or(Shard::WHOLE))
}

/// Describes the first difference that shows `rows` and `known` to be of different studies. Neither
/// list is empty.
fn difference(rows: &[SummaryRow], known: &[SummaryRow]) -> Option<String> {
    match (rows[0].shard, known[0].shard) {
        (None, None) => {
            return Some("both are whole studies, not shards; --pool joins whole studies".into());
        }
        (None, _) => return Some("it is a whole study, not a shard".into()),
        (_, None) => return Some("it is a shard, not a whole study".into()),
        (Some((own, _)), Some((other, _))) if own.total != other.total => {
            return Some(format!("it is one of {} shards, not of {}", own.total, other.total));
        }
        _ if rows[0].is_biased != known[0].is_biased => {
            return Some(
                "one of them comes from an older version, whose --outcome was biased".into(),
            );
        }
        _ if rows.len() != known.len() => {
            return Some(format!("its number of rows is {}, not {}", rows.len(), known.len()));
        }
        _ => {}
    }
    let request = |row: &SummaryRow| {
        let rarer = row.rarer_request().map(|(column, value, _)| (column, value));
        row.request().into_iter().chain(rarer).map(|(column, value)| (column, value.to_string()))
    };
    (1..).zip(rows.iter().zip(known)).find_map(|(number, (row, known))| {
        let mut cells = request(row).zip(request(known));
        if let Some(((column, own), (_, other))) = cells.find(|(own, other)| own != other) {
            return Some(format!("in row {number}, {column} is {own:?}, not {other:?}"));
        }
        // The fingerprint covers the options that the rows do not show.
        let hidden = match row.source {
            Source::Generated(_) => "--count is not the same",
            Source::Census(_) => "the version of maltius is not the same",
            _ => "the maps that were read are not the same",
        };
        let study = |row: &SummaryRow| row.shard.map(|(_, study)| study);
        (study(row) != study(known)).then(|| format!("in row {number}, {hidden}"))
    })
}

/// How the row is grouped, if that is not as the earlier summaries were.
pub(crate) fn other_grouping(row: &SummaryRow, known: &Grouper) -> Option<String> {
    let names: Vec<_> = known.columns().iter().map(|column| column.name()).collect();
    let (own, other) = (row.group.names(","), names.join(","));
    (own != other).then(|| format!("its --by is {own:?}, not {other:?}"))
}
