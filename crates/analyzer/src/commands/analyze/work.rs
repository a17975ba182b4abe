//! Solving and counting, in parallel.

use std::ops::Range;

use anyhow::{Context, Result};
use maltius_generator::{Family, Options};
use maltius_sets::{Batch, Batches, Inputs, OutOfReach};
use maltius_solver::{Map, Reason, Solver};
use maltius_stats::{Examples, RecordWriter, Shard, Study, Subject, SummaryRow, Tally};

use super::map_options;
use super::specimens::Shelf;
use crate::options::Settings;
use crate::output::Output;
use crate::pipeline::{self, Flow};
use crate::progress::Progress;
use crate::{input, message};

/// What to do with each map, wherever it comes from.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub all_starts: bool,
    pub shard: Option<Shard>,
    pub settings: &'a Settings,
}

/// What one batch adds to the outputs.
struct Part {
    row: usize,
    all_starts: bool,
    tally: Tally,
    examples: Examples,
    records: Option<RecordWriter>,
}

impl Part {
    /// Returns whether the map is valid, if that came out on the way.
    fn add(
        &mut self,
        solver: &mut Solver,
        index: u64,
        map: &Map,
        family: Option<Family>,
    ) -> Option<bool> {
        let survey = self.records.is_some().then(|| solver.survey(map));
        let record = self.records.as_mut().zip(survey.as_ref());
        if self.all_starts {
            let starts = solver.all_starts(map.layout());
            self.tally.add_layout(starts);
            for reason in Reason::ALL.into_iter().filter(|&reason| starts.count(reason) > 0) {
                self.examples.offer(reason, index, 0);
            }
            if let Some((records, survey)) = record {
                records.push_layout(index, family, map.size(), survey, starts);
            }
        } else {
            let solution = solver.solve(map);
            self.tally.add(solution);
            self.examples.offer(solution.reason, index, solution.rounds.unwrap_or(0));
            if let Some((records, survey)) = record {
                records.push(index, family, map.size(), survey, solution);
            }
        }
        survey.map(|survey| survey.is_valid)
    }

    fn deliver(self, rows: &mut [SummaryRow], out: &mut Option<&mut Output>) -> Result<Flow> {
        rows[self.row].tally.merge(&self.tally);
        rows[self.row].examples.merge(&self.examples);
        if let (Some(out), Some(records)) = (out, self.records) {
            out.write(records.finish())?;
        }
        Ok(Flow::More)
    }
}

impl Job<'_> {
    fn row(self, subject: Subject, study: Study) -> SummaryRow {
        let mut row = SummaryRow::new(subject);
        (row.all_starts, row.shard) = (self.all_starts, self.shard.map(|shard| (shard, study)));
        row
    }

    fn part(self, row: usize, records: Option<RecordWriter>) -> Part {
        let (tally, examples) = Default::default();
        Part { row, all_starts: self.all_starts, tally, examples, records }
    }

    /// Solving for all starts is some twenty times the work.
    fn batch_len(self) -> usize {
        self.settings.batch_len().min(if self.all_starts { 64 } else { usize::MAX })
    }

    /// A row for each input. A shard reads every map, and solves every N-th.
    pub fn read(
        self,
        inputs: &Inputs,
        mut out: Option<&mut Output>,
        shelf: &mut Shelf,
    ) -> Result<Vec<SummaryRow>> {
        let subject = |input: usize| match inputs[input].is_standard_input() {
            true => Subject::Piped,
            false => Subject::File(inputs[input].path().into()),
        };
        let mut rows: Vec<_> =
            (0..inputs.len()).map(|input| self.row(subject(input), Study::default())).collect();
        let progress = if is_terminal(&out) { Progress::hidden() } else { input::progress(inputs) };
        let (has_records, mut all_out_of_reach) = (out.is_some(), OutOfReach::default());

        let solve = |solver: &mut Solver, batch: Batch| {
            let records = has_records.then(|| RecordWriter::new(&subject(batch.input), ""));
            let mut part = self.part(batch.input, records);
            let (mut out_of_reach, mut study, mut shelf) = <(OutOfReach, Study, Shelf)>::default();
            for (offset, map) in batch.maps.iter().enumerate() {
                let index = batch.first + offset as u64;
                if let Some(shard) = self.shard {
                    study.merge(Study::of_map(index, map));
                    // Starting each file at another shard shares out a folder of single maps.
                    if !shard.holds(batch.input as u64 + index) {
                        continue;
                    }
                }
                if !part.add(solver, index, map, None).unwrap_or_else(|| solver.is_valid(map)) {
                    out_of_reach.add(&batch, offset);
                }
            }
            for (reason, example) in part.examples.iter() {
                shelf.offer(
                    reason,
                    batch.input,
                    example,
                    batch.maps[(example.index - batch.first) as usize],
                );
            }
            input::advance(&progress, &batch);
            Ok((part, batch.notes, out_of_reach, study, shelf))
        };
        let deliver = |(part, notes, out_of_reach, study, more): (Part, Vec<_>, _, _, _)| {
            message::warnings(notes);
            message::warnings(all_out_of_reach.report(out_of_reach, inputs));
            shelf.merge(more);
            if let Some((_, so_far)) = &mut rows[part.row].shard {
                so_far.merge(study);
            }
            part.deliver(&mut rows, &mut out)
        };
        let batches = Batches::new(inputs, self.batch_len()).map(|batch| Ok(batch?));
        pipeline::run(batches, || self.settings.solver(), solve, deliver)?;
        message::warnings(all_out_of_reach.finish());
        Ok(rows)
    }

    /// A row for each combination, of `count` maps. A shard makes only its own run of them.
    pub fn generate(
        self,
        combinations: &[Options],
        count: u64,
        mut out: Option<&mut Output>,
    ) -> Result<Vec<SummaryRow>> {
        let row = |&options| self.row(Subject::Generated(options), Study::of([count]));
        let mut rows: Vec<_> = combinations.iter().map(row).collect();
        let Range { start, end } = self.shard.unwrap_or(Shard::WHOLE).range(count);
        let total = (end - start).saturating_mul(rows.len() as u64);
        let unit = if self.all_starts { "layouts" } else { "maps" };
        let progress =
            if is_terminal(&out) { Progress::hidden() } else { Progress::new(Some(total), unit) };
        let has_records = out.is_some();

        let solve = |solver: &mut Solver, (row, offsets): (usize, Range<u64>)| {
            let options = &combinations[row];
            let generator = map_options::generator(options)?;
            let records =
                || RecordWriter::new(&Subject::Generated(*options), &generator.id_prefix());
            let mut part = self.part(row, has_records.then(records));
            for index in start + offsets.start..start + offsets.end {
                let generated =
                    generator.generate(index).with_context(|| map_options::blame(options))?;
                part.add(solver, index, &generated.map, Some(generated.family));
            }
            progress.advance(offsets.end - offsets.start);
            Ok(part)
        };
        let batches = combinations.iter().enumerate().flat_map(|(row, options)| {
            let len = self.batch_len().min(if options.outcome.is_some() { 8 } else { usize::MAX });
            pipeline::ranges(end - start, len).map(move |offsets| Ok((row, offsets)))
        });
        pipeline::run(
            batches,
            || self.settings.solver(),
            solve,
            |part| part.deliver(&mut rows, &mut out),
        )?;
        Ok(rows)
    }
}

fn is_terminal(out: &Option<&mut Output>) -> bool {
    out.as_ref().is_some_and(|out| out.is_terminal())
}
