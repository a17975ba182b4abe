//! The result of a whole study, and its report.

use std::cmp::Reverse;
use std::path::PathBuf;

use maltius_generator::{Random, choose_starts};
use maltius_solver::{Map, Outcome, Reason, Solver};
use maltius_work::words::quoted_path;

use super::command::command;
use super::shelf::{Shelf, Shelved};
use crate::caveats::caveats;
use crate::error::StudyError;
use crate::report::{Report, Specimen};
use crate::subject::Subject;
use crate::summary::row::SummaryRow;
use crate::sweep::grid::generator;
use crate::warning::Warning;

/// What a study found. Rows that were read or merged become one with `Summary::from`.
#[derive(Clone, Debug)]
pub struct Summary {
    /// A row for each file, combination of options or group.
    pub rows: Vec<SummaryRow>,
    /// What the study's user should be told.
    pub warnings: Vec<Warning>,
    /// After a census, the longest escape and the longest catch, each with its rounds and its map.
    pub longest: Vec<(Outcome, u32, Map)>,
    pub(super) shelf: Shelf,
}

impl From<Vec<SummaryRow>> for Summary {
    fn from(rows: Vec<SummaryRow>) -> Summary {
        Summary { warnings: caveats(&rows), rows, longest: Vec::new(), shelf: Shelf::default() }
    }
}

impl Summary {
    /// The report as one page, with its command and its example maps. `typed_paths` are the study's
    /// inputs as the user named them; without any, the command names each file.
    pub fn html(&self, typed_paths: &[PathBuf]) -> Result<String, StudyError> {
        Ok(Report::new(&self.rows).html(&self.command(typed_paths), &self.specimens()?))
    }

    /// The command that makes the rows again. For a pooled study it has several lines.
    pub fn command(&self, typed_paths: &[PathBuf]) -> String {
        command(&self.rows, typed_paths)
    }

    /// For each reason that occurred, the map with the longest game, as far as it can be had.
    /// Generated maps are made again from their numbers.
    pub fn specimens(&self) -> Result<Vec<Specimen>, StudyError> {
        let mut specimens = Vec::new();
        for reason in Reason::ALL {
            let found = match self.shelf.get(reason) {
                Some(shelved) => self.take_down(shelved),
                None => self.generate(reason)?,
            };
            specimens.extend(found.and_then(|found| match self.rows[found.row].all_starts {
                true => with_starts_for(reason, &found),
                false => Some(found),
            }));
        }
        Ok(specimens)
    }

    fn take_down(&self, Shelved { map, origin, example, record }: &Shelved) -> Option<Specimen> {
        let holds_it = |row: &SummaryRow| {
            (row.subject == *origin || matches!(row.subject, Subject::Files(_)))
                && row.group.iter().all(|(column, bin)| bin.holds(record.bin(column)))
        };
        let command = match origin {
            Subject::File(path) => {
                Some(format!("maltius explain {} --index {}", quoted_path(path), example.index))
            }
            _ => None,
        };
        Some(Specimen::new(self.rows.iter().position(holds_it)?, *map, command))
    }

    fn generate(&self, reason: Reason) -> Result<Option<Specimen>, StudyError> {
        let examples = self.rows.iter().enumerate().filter_map(|(number, row)| {
            Some((number, *row.subject.options()?, row.examples.get(reason)?))
        });
        let Some((row, mut options, example)) =
            examples.min_by_key(|(.., example)| Reverse(example.rounds))
        else {
            return Ok(None);
        };
        options.seed = example.seed.unwrap_or(options.seed);
        let generator = generator(&options)?;
        let made = generator.generate(example.index).map_err(StudyError::generating(&options))?;
        let command = format!("maltius explain --id {}", generator.id(example.index));
        Ok(Some(Specimen::new(row, made.map, Some(command))))
    }
}

/// The same layout with starts that show the reason. No command gives those.
fn with_starts_for(reason: Reason, specimen: &Specimen) -> Option<Specimen> {
    let (solver, random) = (&mut Solver::default(), &mut Random::new(0, 0));
    let map = choose_starts(solver, specimen.map.layout(), &[reason], random)?;
    Some(Specimen::new(specimen.row, map, None))
}
