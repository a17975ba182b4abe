//! Solving and counting, in parallel.

use std::ops::Range;

use anyhow::Result;
use maltius_generator::{Family, Generator, Options};
use maltius_solver::{Map, Solver};
use maltius_stats::{RecordWriter, Subject, SummaryRow, Tally};

use crate::input::{Batch, Batches, Inputs, OutOfReach};
use crate::options::Settings;
use crate::output::Output;
use crate::pipeline::{self, Flow};
use crate::progress::Progress;

/// What one batch adds to the outputs.
struct Part {
    tally: Tally,
    records: Option<RecordWriter>,
}

impl Part {
    fn new(records: Option<RecordWriter>) -> Part {
        Part { tally: Tally::default(), records }
    }

    /// Returns whether the map is valid, if that came out on the way.
    fn add(
        &mut self,
        solver: &mut Solver,
        index: u64,
        map: &Map,
        family: Option<Family>,
    ) -> Option<bool> {
        let solution = solver.solve(map);
        self.tally.add(solution);
        let records = self.records.as_mut()?;
        let survey = solver.survey(map);
        records.push(index, family, map.size(), &survey, solution);
        Some(survey.is_valid)
    }

    fn deliver(
        self,
        tally: &mut Tally,
        out: &mut Option<&mut Output>,
        progress: &Progress,
    ) -> Result<Flow> {
        tally.merge(&self.tally);
        progress.advance(self.tally.maps());
        if let (Some(out), Some(records)) = (out, self.records) {
            out.write(records.finish())?;
        }
        Ok(Flow::More)
    }
}

/// A row for each input.
pub fn read(
    inputs: &Inputs,
    mut out: Option<&mut Output>,
    settings: &Settings,
) -> Result<Vec<SummaryRow>> {
    let subject = |input: usize| {
        inputs[input].file().map_or(Subject::Piped, |path| Subject::File(path.into()))
    };
    let mut rows: Vec<_> = (0..inputs.len()).map(|input| SummaryRow::new(subject(input))).collect();
    let progress = if out.as_ref().is_some_and(|out| out.is_terminal()) {
        Progress::hidden()
    } else {
        inputs.progress()
    };
    let (has_records, mut all_out_of_reach) = (out.is_some(), OutOfReach::default());

    let solve = |solver: &mut Solver, batch: Batch| {
        let mut part = Part::new(has_records.then(|| RecordWriter::new(&subject(batch.input), "")));
        let mut out_of_reach = OutOfReach::default();
        for (offset, map) in batch.maps.iter().enumerate() {
            let is_valid = part.add(solver, batch.first + offset as u64, map, None);
            if !is_valid.unwrap_or_else(|| solver.is_valid(map)) {
                out_of_reach.add(&batch, offset);
            }
        }
        Ok((batch.input, part, out_of_reach))
    };
    let batches = Batches::new(inputs, settings.batch_len(), &progress);
    pipeline::run(
        batches,
        || settings.solver(),
        solve,
        |(input, part, out_of_reach)| {
            all_out_of_reach.report(out_of_reach, inputs);
            part.deliver(&mut rows[input].tally, &mut out, &progress)
        },
    )?;
    all_out_of_reach.finish();
    Ok(rows)
}

/// The row for `count` generated maps.
pub fn generate(
    options: Options,
    count: u64,
    mut out: Option<&mut Output>,
    settings: &Settings,
) -> Result<Vec<SummaryRow>> {
    let (generator, subject) = (Generator::new(&options)?, Subject::Generated(options));
    let mut row = SummaryRow::new(subject.clone());
    let progress = if out.as_ref().is_some_and(|out| out.is_terminal()) {
        Progress::hidden()
    } else {
        Progress::new(Some(count), "maps")
    };
    let (has_records, id_prefix) = (out.is_some(), generator.id_prefix());

    let solve = |solver: &mut Solver, indices: Range<u64>| {
        let mut part = Part::new(has_records.then(|| RecordWriter::new(&subject, &id_prefix)));
        for index in indices {
            let generated = generator.generate(index)?;
            part.add(solver, index, &generated.map, Some(generated.family));
        }
        Ok(part)
    };
    let batch_len =
        settings.batch_len().min(if options.outcome.is_some() { 8 } else { usize::MAX });
    let batches = pipeline::ranges(count, batch_len).map(Ok);
    pipeline::run(
        batches,
        || settings.solver(),
        solve,
        |part| part.deliver(&mut row.tally, &mut out, &progress),
    )?;
    Ok(vec![row])
}
