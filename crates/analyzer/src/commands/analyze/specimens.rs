//! The maps that a report draws.

use std::cmp::Reverse;

use anyhow::Result;
use maltius_generator::{Generator, Random, choose_starts};
use maltius_solver::{Map, Reason, Solver};
use maltius_stats::{Example, Specimen, Subject, SummaryRow};

/// For each reason, the first of the longest games in files, which cannot be read again.
#[derive(Default)]
pub struct Shelf(Box<[Option<(usize, Example, Map)>; 4]>);

impl Shelf {
    /// Considers a map of this row. Maps come in the order of the input.
    pub fn offer(&mut self, reason: Reason, row: usize, example: Example, map: Map) {
        let best = &mut self.0[reason as usize];
        if best.as_ref().is_none_or(|(_, best, _)| example.rounds > best.rounds) {
            *best = Some((row, example, map));
        }
    }

    pub fn merge(&mut self, later: Shelf) {
        for (reason, kept) in Reason::ALL.into_iter().zip(*later.0) {
            kept.inspect(|&(row, example, map)| self.offer(reason, row, example, map));
        }
    }
}

/// A map for each reason that occurred. Generated ones are made again from their numbers.
pub fn collect(rows: &[SummaryRow], shelf: &Shelf) -> Result<Vec<Specimen>> {
    let mut specimens = Vec::new();
    for reason in Reason::ALL {
        let found = match shelf.0[reason as usize] {
            Some((row, example, map)) => {
                Some(Specimen::new(row, map, explain(&rows[row].subject, example)))
            }
            None => generate(rows, reason)?,
        };
        specimens.extend(found.and_then(|found| match rows[found.row].all_starts {
            true => with_starts_for(reason, &found),
            false => Some(found),
        }));
    }
    Ok(specimens)
}

fn explain(subject: &Subject, example: Example) -> Option<String> {
    let Subject::File(path) = subject else { return None };
    Some(format!("maltius explain {} --index {}", super::outputs::quote(path), example.index))
}

fn generate(rows: &[SummaryRow], reason: Reason) -> Result<Option<Specimen>> {
    let examples = rows.iter().enumerate().filter_map(|(number, row)| {
        Some((number, row.subject.options()?, row.examples.get(reason)?))
    });
    let Some((row, options, example)) =
        examples.min_by_key(|(.., example)| Reverse(example.rounds))
    else {
        return Ok(None);
    };
    let generator = Generator::new(options)?;
    let command = format!("maltius explain --id {}", generator.id(example.index));
    Ok(Some(Specimen::new(row, generator.generate(example.index)?.map, Some(command))))
}

/// The same layout with starts that show the reason. No command gives those.
fn with_starts_for(reason: Reason, specimen: &Specimen) -> Option<Specimen> {
    let (solver, random) = (&mut Solver::default(), &mut Random::new(0, 0));
    let map = choose_starts(solver, specimen.map.layout(), &[reason], random)?;
    Some(Specimen::new(specimen.row, map, None))
}
