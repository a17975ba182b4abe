//! Adding up the batches of an analysis, in order.

use maltius_sets::{Input, OutOfReach};
use maltius_work::Progress;

use super::longest::{KeptMap, LongestGames};
use super::worker::Solved;
use crate::error::StudyError;
use crate::examples::Examples;
use crate::grouper::Grouper;
use crate::groups::group::Grouping;
use crate::shard::Study;
use crate::source::Source;
use crate::summary::row::SummaryRow;
use crate::warning::Warning;

/// The totals of an analysis so far.
pub(super) struct Totals<'a> {
    /// The source of each file or combination.
    origins: &'a [Source],
    /// The files, if the maps come from any.
    inputs: &'a [Input],
    /// A row for each origin, or one for all if files are pooled.
    rows: Vec<SummaryRow>,
    groups: Grouper,
    most_groups: usize,
    kept_maps: LongestGames,
    out_of_reach: OutOfReach,
    /// Of the maps that the caller handed over, the first that is not valid, and how many are not.
    invalid: Option<(u64, u64)>,
    pub(super) progress: Progress<'static>,
}

impl<'a> Totals<'a> {
    /// `blank` gives the row of a source, with nothing counted.
    pub(super) fn new(
        origins: &'a [Source],
        inputs: &'a [Input],
        by: &Grouping,
        most_groups: usize,
        blank: impl Fn(Source) -> SummaryRow,
    ) -> Totals<'a> {
        let rows: Vec<_> = match inputs.len() {
            files @ 2.. if by.pools_files() => vec![blank(Source::Files(files as u64))],
            _ => origins.iter().cloned().map(blank).collect(),
        };
        Totals {
            origins,
            inputs,
            groups: Grouper::new(by.columns()),
            most_groups: most_groups.min(Grouper::room_for(rows.len())),
            rows,
            kept_maps: LongestGames::default(),
            out_of_reach: OutOfReach::default(),
            invalid: None,
            progress: Progress::new(0, None),
        }
    }

    /// Takes in the next batch, and gives what there is to warn of in it.
    pub(super) fn add(&mut self, mut solved: Solved) -> Result<Vec<Warning>, StudyError> {
        let is_pooled = self.rows.len() < self.origins.len();
        let number = if is_pooled { 0 } else { solved.origin };
        let row = &mut self.rows[number];
        row.tally.merge(&solved.tally);
        row.examples.merge(&solved.examples);
        if let Some((_, study)) = &mut row.shard {
            // An odd factor for each pooled file tells its maps from the same maps in another.
            let factor = 2 * (solved.origin - number) as u64 + 1;
            study.merge(Study(solved.study.0.wrapping_mul(factor)));
        }

        if !self.groups.columns().is_empty() {
            for record in &solved.records {
                self.groups.add(
                    number,
                    |column| record.bin(column),
                    |tally, examples| {
                        // Among pooled files, a map's index would not say which map it is.
                        let mut unkept = Examples::default();
                        record.count(tally, if is_pooled { &mut unkept } else { examples });
                    },
                );
            }
            if self.groups.len() > self.most_groups {
                return Err(StudyError::TooManyGroups { most: self.most_groups });
            }
        }

        let (first, maps) = &solved.maps;
        for (reason, example) in solved.examples.iter().filter(|_| !maps.is_empty()) {
            self.kept_maps.offer(reason, example.rounds, || {
                let place = solved.records.partition_point(|record| record.index < example.index);
                KeptMap {
                    map: maps[(example.index - first) as usize],
                    origin: self.origins[solved.origin].clone(),
                    example,
                    record: solved.records[place].clone(),
                }
            });
        }

        self.progress.done += solved.len;
        let Some((batch, out_of_reach)) = solved.batch.take() else {
            for &offset in &solved.invalid {
                self.invalid.get_or_insert((first + offset as u64, 0)).1 += 1;
            }
            return Ok(Vec::new());
        };
        self.progress.total = batch.estimated_total;
        let notes =
            batch.notes.into_iter().chain(self.out_of_reach.report(out_of_reach, self.inputs));
        Ok(notes.map(Warning::Input).collect())
    }

    /// The summary's rows, the maps that were kept, and any last warning.
    pub(super) fn finish(self) -> (Vec<SummaryRow>, LongestGames, Option<Warning>) {
        let invalid = self.invalid.map(|(first, count)| Warning::InvalidMaps { first, count });
        let warning = self.out_of_reach.finish().map(Warning::Input).or(invalid);
        (self.groups.split(self.rows), self.kept_maps, warning)
    }
}
