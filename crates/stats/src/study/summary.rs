//! The result of a whole study, and its report.

use std::cmp::Reverse;
use std::path::PathBuf;

use maltius_generator::{Random, choose_starts};
use maltius_solver::{Map, Outcome, Reason, Solver};
use maltius_work::Watch;
use maltius_work::words::quoted_path;

use super::command::command;
use super::longest::{KeptMap, LongestGames};
use crate::caveats::caveats;
use crate::error::StudyError;
use crate::report::{ExampleMap, Report};
use crate::source::Source;
use crate::summary::row::SummaryRow;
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
    pub(super) kept_maps: LongestGames,
}

impl From<Vec<SummaryRow>> for Summary {
    fn from(rows: Vec<SummaryRow>) -> Summary {
        Summary {
            warnings: caveats(&rows),
            rows,
            longest: Vec::new(),
            kept_maps: LongestGames::default(),
        }
    }
}

impl Summary {
    /// The report as one page, with its command and its example maps. `typed_paths` are the study's
    /// inputs as the user named them; without any, the command names each file.
    pub fn html(&self, typed_paths: &[PathBuf]) -> Result<String, StudyError> {
        Ok(Report::new(&self.rows).html(&command(&self.rows, typed_paths), &self.example_maps()?))
    }

    /// For each reason that occurred, the map with the longest game, if it was kept or can be generated.
    /// Generated maps are made again from their numbers.
    fn example_maps(&self) -> Result<Vec<ExampleMap>, StudyError> {
        let mut example_maps = Vec::new();
        for reason in Reason::ALL {
            let found = match self.kept_maps.get(reason) {
                Some(kept) => self.example_of_kept(kept),
                None => self.generate(reason)?,
            };
            example_maps.extend(found.and_then(|found| match self.rows[found.row].all_starts {
                true => with_starts_for(reason, &found),
                false => Some(found),
            }));
        }
        Ok(example_maps)
    }

    fn example_of_kept(
        &self,
        KeptMap { map, origin, example, record }: &KeptMap,
    ) -> Option<ExampleMap> {
        let holds_it = |row: &SummaryRow| {
            (row.source == *origin || matches!(row.source, Source::Files(_)))
                && row.group.iter().all(|(column, bin)| bin.holds(record.bin(column)))
        };
        let command = match origin {
            Source::File(path) => {
                Some(format!("maltius explain {} --index {}", quoted_path(path), example.index))
            }
            _ => None,
        };
        Some(ExampleMap { row: self.rows.iter().position(holds_it)?, map: *map, command })
    }

    fn generate(&self, reason: Reason) -> Result<Option<ExampleMap>, StudyError> {
        let examples = self.rows.iter().enumerate().filter_map(|(number, row)| {
            Some((number, *row.source.options()?, row.examples.get(reason)?))
        });
        let Some((row, mut options, example)) =
            examples.min_by_key(|(.., example)| Reverse(example.rounds))
        else {
            return Ok(None);
        };
        options.seed = example.seed.unwrap_or(options.seed);
        let sampler = self.rows[row].sampler(&options)?;
        let drawn = sampler.draw(example.index, &Watch::default())?;
        let command = format!("maltius explain --id {}", sampler.generator.id(drawn.number));
        Ok(Some(ExampleMap { row, map: drawn.made.map, command: Some(command) }))
    }
}

/// Gives the example starts that end for this reason. No command can reproduce those starts.
fn with_starts_for(reason: Reason, example_map: &ExampleMap) -> Option<ExampleMap> {
    let (solver, random) = (&mut Solver::default(), &mut Random::new(0, 0));
    let map = choose_starts(solver, example_map.map.layout(), &[reason], random)?;
    Some(ExampleMap { row: example_map.row, map, command: None })
}
