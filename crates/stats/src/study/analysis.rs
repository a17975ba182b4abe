//! Solving and counting maps that are generated, read from files or held in memory.

use std::ops::Range;

use maltius_generator::Options;
use maltius_sets::{Batches, Input};
use maltius_solver::{Engine, Solver};
use maltius_work::Watch;
use maltius_work::pipeline::{self, Flow};

use super::sampler::Sampler;
use super::sink::{MapInput, NoRows, Sink};
use super::summary::Summary;
use super::totals::Totals;
use super::worker::{Piece, Solved, Worker};
use crate::column::Column;
use crate::error::StudyError;
use crate::groups::group::Grouping;
use crate::mix::change_between;
use crate::records::record::Recorder;
use crate::records::rows::Rows;
use crate::shard::{Shard, Study};
use crate::source::Source;
use crate::summary::row::SummaryRow;
use crate::warning::Warning;

/// How to solve and count maps. It works on the threads of the current `rayon` pool, in bounded
/// memory, and gives the same results on any number of them. Its progress counts maps.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The engine to solve with. All give the same answers.
    pub engine: Engine,
    /// Whether to count every pair of starts on each map's layout, which gives no rounds.
    pub all_starts: bool,
    /// Whether each map's row has the columns of [`Column::Feature`] too.
    pub features: bool,
    /// The columns whose values split the summary's rows. If the families of `mixed` change along
    /// a sweep, `family` is added to them.
    pub by: Grouping,
    /// The part of the work to do, for a [`Merger`](crate::Merger) to join with the others.
    pub shard: Option<Shard>,
    /// The analysis stops as soon as it has more groups than this, or than it has memory for.
    pub most_groups: usize,
}

impl Default for Analysis {
    fn default() -> Analysis {
        Analysis {
            engine: Engine::Auto,
            all_starts: false,
            features: false,
            by: Grouping::default(),
            shard: None,
            most_groups: SummaryRow::MOST,
        }
    }
}

/// Gives the next piece of work and its number, to any thread.
type Pieces<'a> = Box<dyn Fn() -> Option<(usize, Result<Piece<'a>, StudyError>)> + Sync + 'a>;
type Prepare<'a, Part> = Option<&'a (dyn Fn(&Rows<'_>) -> Part + Sync)>;

impl Analysis {
    /// The columns of each map's row.
    pub fn columns(&self) -> Vec<Column> {
        Column::of_rows(self.all_starts, self.features)
    }

    /// The number of rows that the summary will have, before groups split them.
    pub fn sources(&self, maps: MapInput<'_>) -> Result<usize, StudyError> {
        Ok(match maps {
            MapInput::Sweep(sweep) => sweep.combinations()?.len(),
            MapInput::Files(inputs) if !self.by.pools_files() => inputs.len(),
            _ => 1,
        })
    }

    /// Solves the maps, and sums them up.
    pub fn run(&self, maps: MapInput<'_>, watch: &Watch) -> Result<Summary, StudyError> {
        let mut sink = NoRows::default();
        let mut summary = self.run_into(maps, &mut sink, watch)?;
        summary.warnings.splice(..0, sink.0);
        Ok(summary)
    }

    /// Works like [`Analysis::run`], and also gives the sink each map's row. Warnings go to the
    /// sink as they arise, and are left out of the summary.
    pub fn run_into<S: Sink>(
        &self,
        maps: MapInput<'_>,
        sink: &mut S,
        watch: &Watch,
    ) -> Result<Summary, S::Error> {
        let (origins, warnings) = self.check(maps, watch)?;
        warnings.into_iter().for_each(|warning| sink.warn(warning));
        let mut by = self.by.clone();
        if let Some(change) = change_between(origins.iter().filter_map(Source::options)) {
            by = by.with_family();
            if by != self.by {
                sink.warn(Warning::SplitByFamily(change));
            }
        }
        let solver = Solver::new(self.engine).map_err(StudyError::from)?;
        let prepare: Prepare<S::Part> = if sink.wants_rows() { Some(&S::prepare) } else { None };
        let columns = if sink.wants_rows() { self.columns() } else { Vec::new() };
        let needed = [&columns, by.columns()].concat();
        let mut totals = self.totals(maps, &origins, &by);

        let new_worker =
            || Worker::new(Recorder::new(solver.clone(), self.all_starts, &needed), self.shard);
        let solve = |worker: &mut Worker, piece| {
            let solved = worker.solve(piece, watch)?;
            let part = prepare.map(|prepare| {
                let (source, records) = (&origins[solved.origin], &solved.records);
                prepare(&Rows {
                    source,
                    columns: &columns,
                    records,
                    id_prefix: &worker.id_prefix(),
                })
            });
            Ok((solved, part))
        };
        let deliver = |(solved, part): (Solved, Option<S::Part>)| -> Result<Flow, S::Error> {
            watch.check().map_err(StudyError::from)?;
            totals.add(solved)?.into_iter().for_each(|warning| sink.warn(warning));
            part.map(|part| sink.take(part)).transpose()?;
            watch.report(totals.progress);
            Ok(Flow::More)
        };
        pipeline::run_shared(self.pieces(maps, &origins), new_worker, solve, deliver)?;

        let (rows, kept_maps, warning) = totals.finish();
        warning.into_iter().for_each(|warning| sink.warn(warning));
        Ok(Summary { kept_maps, ..Summary::from(rows) })
    }

    /// The source of each file or combination, and what to warn of before the work starts.
    fn check(
        &self,
        maps: MapInput,
        watch: &Watch,
    ) -> Result<(Vec<Source>, Vec<Warning>), StudyError> {
        let mut by = self.by.columns().iter().copied();
        if let Some(column) = by.find(|column| self.all_starts && column.depends_on_starts()) {
            return Err(StudyError::GroupNeedsStarts(column));
        }
        let source = |input: &Input| match input.is_standard_input() {
            true => Source::Piped,
            false => Source::File(input.path().into()),
        };
        let origins = match maps {
            MapInput::Sweep(sweep) if self.all_starts && sweep.outcome.is_some() => {
                return Err(StudyError::OutcomeOfAllStarts);
            }
            MapInput::Sweep(sweep) => {
                let (combinations, warnings) = sweep.checked(watch)?;
                return Ok((combinations.into_iter().map(Source::Generated).collect(), warnings));
            }
            MapInput::Files(inputs) => inputs.iter().map(source).collect(),
            MapInput::Maps { .. } => vec![Source::Piped],
        };
        let no_family = self.by.columns().contains(&Column::Family).then_some(Warning::NoFamily);
        Ok((origins, no_family.into_iter().collect()))
    }

    fn totals<'a>(&self, maps: MapInput<'a>, origins: &'a [Source], by: &Grouping) -> Totals<'a> {
        let (inputs, study, total): (&[Input], _, _) = match maps {
            MapInput::Sweep(sweep) => {
                let Range { start, end } = self.own_indices(sweep.count);
                (
                    &[],
                    Study::of([sweep.count]),
                    Some((end - start).saturating_mul(origins.len() as u64)),
                )
            }
            MapInput::Files(inputs) => (inputs, Study::default(), None),
            MapInput::Maps { count, .. } => (&[], Study::default(), Some(count)),
        };
        let blank = |source| SummaryRow {
            all_starts: self.all_starts,
            shard: self.shard.map(|shard| (shard, study)),
            ..SummaryRow::new(source)
        };
        let mut totals = Totals::new(origins, inputs, by, self.most_groups, blank);
        totals.progress.total = total;
        totals
    }

    /// The numbers of the maps that this shard generates of each combination.
    fn own_indices(&self, count: u64) -> Range<u64> {
        self.shard.unwrap_or(Shard::WHOLE).range(count)
    }

    fn pieces<'a>(&self, maps: MapInput<'a>, origins: &'a [Source]) -> Pieces<'a> {
        let len = self.batch_len();
        match maps {
            MapInput::Sweep(sweep) => {
                let Range { start, end } = self.own_indices(sweep.count);
                let pieces_of = move |(origin, options): (usize, &'a Options)| {
                    let len = Sampler::new(options).map_or(1, |own| own.batch_len().min(len));
                    pipeline::ranges(end - start, len).map(move |offsets| {
                        let indices = start + offsets.start..start + offsets.end;
                        Ok(Piece::Generate { origin, options, indices })
                    })
                };
                let combinations = origins.iter().filter_map(Source::options).enumerate();
                Box::new(pipeline::shared(combinations.flat_map(pieces_of)))
            }
            MapInput::Files(inputs) => {
                let batches = Batches::new(inputs, len).taking_layouts(self.all_starts);
                Box::new(move || {
                    let (number, batch) = batches.take_next()?;
                    Some((number, batch.map(Piece::Read).map_err(StudyError::from)))
                })
            }
            MapInput::Maps { count, map } => Box::new(pipeline::shared(
                pipeline::ranges(count, len).map(move |indices| Ok(Piece::Fetch { map, indices })),
            )),
        }
    }

    /// How many maps a thread takes at a time: about a millisecond's worth, and fewer on many
    /// threads, so that memory stays bounded.
    fn batch_len(&self) -> usize {
        let most = match self.engine {
            Engine::Reference => 2,
            _ if self.all_starts => 64,
            _ => 512,
        };
        (12_288 / rayon::current_num_threads()).max(16).min(most)
    }
}
