//! Solving and counting one batch of an analysis, on any thread.

use std::ops::Range;

use maltius_generator::Options;
use maltius_sets::{Batch, OutOfReach};
use maltius_solver::Map;
use maltius_work::Watch;

use super::sampler::Sampler;
use crate::error::StudyError;
use crate::examples::Examples;
use crate::records::record::{Record, Recorder};
use crate::shard::{Shard, Study};
use crate::tally::Tally;

/// A batch of work.
pub(super) enum Piece<'a> {
    /// Maps to generate, from the combination with this number.
    Generate { origin: usize, options: &'a Options, indices: Range<u64> },
    /// Maps from a file.
    Read(Batch),
    /// Maps to ask the caller for.
    Fetch { map: &'a (dyn Fn(u64) -> Result<Map, String> + Sync), indices: Range<u64> },
}

/// The result of solving a [`Piece`].
#[derive(Default)]
pub(super) struct Solved {
    /// The number of the combination or file.
    pub(super) origin: usize,
    /// How many maps the piece had, those of other shards included.
    pub(super) len: u64,
    pub(super) tally: Tally,
    pub(super) examples: Examples,
    pub(super) records: Vec<Record>,
    /// The number of the first map and all the maps, unless they were generated.
    pub(super) maps: (u64, Vec<Map>),
    /// The fingerprint of those maps, in a shard.
    pub(super) study: Study,
    /// The places in `maps` of those that are not valid.
    pub(super) invalid: Vec<usize>,
    /// The batch as it was read from a file, but with its maps moved to `maps`.
    pub(super) batch: Option<(Batch, OutOfReach)>,
}

/// One thread's state.
pub(super) struct Worker {
    recorder: Recorder,
    shard: Option<Shard>,
    /// The sampler of the latest combination, with that combination's number.
    sampler: Option<(usize, Sampler)>,
}

impl Worker {
    pub(super) fn new(recorder: Recorder, shard: Option<Shard>) -> Worker {
        Worker { recorder, shard, sampler: None }
    }

    /// What the ids of the latest piece start with, if its maps were generated.
    pub(super) fn id_prefix(&self) -> String {
        self.sampler.as_ref().map(|(_, sampler)| sampler.generator.id_prefix()).unwrap_or_default()
    }

    pub(super) fn solve(&mut self, piece: Piece<'_>, watch: &Watch) -> Result<Solved, StudyError> {
        let mut solved = match piece {
            Piece::Generate { origin, options, indices } => {
                self.generate(origin, options, indices, watch)?
            }
            Piece::Read(mut batch) => {
                let solved = self.given(batch.input, batch.first, std::mem::take(&mut batch.maps));
                let mut out_of_reach = OutOfReach::default();
                solved.invalid.iter().for_each(|&offset| out_of_reach.add(&batch, offset));
                Solved { batch: Some((batch, out_of_reach)), ..solved }
            }
            Piece::Fetch { map, indices } => {
                let fetch = |index| map(index).map_err(|cause| StudyError::BadMap { index, cause });
                // Collecting results would grow the vector in steps, and copy the maps each time.
                let mut maps = Vec::with_capacity((indices.end - indices.start) as usize);
                for index in indices.clone() {
                    maps.push(fetch(index)?);
                }
                self.given(0, indices.start, maps)
            }
        };
        for record in &solved.records {
            record.count(&mut solved.tally, &mut solved.examples);
        }
        Ok(solved)
    }

    fn generate(
        &mut self,
        origin: usize,
        options: &Options,
        indices: Range<u64>,
        watch: &Watch,
    ) -> Result<Solved, StudyError> {
        let (_, sampler) = match &mut self.sampler {
            Some(latest) if latest.0 == origin => latest,
            other => other.insert((origin, Sampler::new(options)?)),
        };
        let len = indices.end - indices.start;
        let mut records = Vec::with_capacity(len as usize);
        sampler.for_each(indices, watch, |index, made, number, tried| {
            let mut record = self.recorder.record(index, Some(made.family), &made.map);
            (record.number, record.tried) = (number, tried);
            records.push(record);
        })?;
        Ok(Solved { origin, len, records, ..Solved::default() })
    }

    /// Solves maps that were not generated. A shard sees them all, and solves every N-th.
    fn given(&mut self, origin: usize, first: u64, maps: Vec<Map>) -> Solved {
        let records = Vec::with_capacity(maps.len());
        let mut solved = Solved { origin, len: maps.len() as u64, records, ..Solved::default() };
        for (offset, map) in maps.iter().enumerate() {
            let index = first + offset as u64;
            if let Some(shard) = self.shard {
                solved.study.merge(Study::of_map(index, map));
                // Starting each file at another shard shares out a folder of single maps.
                if !shard.holds(origin as u64 + index) {
                    continue;
                }
            }
            let (record, is_valid) = self.recorder.record_and_validity(index, map);
            solved.records.push(record);
            solved.invalid.extend((!is_valid).then_some(offset));
        }
        Solved { maps: (first, maps), ..solved }
    }
}
