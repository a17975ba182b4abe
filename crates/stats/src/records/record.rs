//! What is known of one solved map.

use maltius_generator::Family;
use maltius_generator::{FeatureCache, MapFeature};
use maltius_solver::{Map, Reason, Size, Solution, Solver, Survey};

use crate::column::Column;
use crate::examples::Examples;
use crate::groups::bin::Bin;
use crate::tally::Tally;
use crate::targets::{ByReason, count_of};
use crate::value::Value;

/// A solved map, or a layout that was solved for all its starts. [`Rows`](crate::Rows) gives its
/// value in each column.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) index: u64,
    /// The last part of a generated map's id. Only with `--outcome` does it differ from the index.
    pub(crate) number: u64,
    /// With `--outcome`, how many maps were tried to find this one.
    pub(crate) tried: u64,
    pub(crate) family: Option<Family>,
    pub(crate) size: Size,
    /// The survey is taken only if a column needs it.
    pub(crate) survey: Option<Survey>,
    pub(crate) ending: Ending,
    /// The measures that were asked for, at the index `measure as usize`.
    pub(crate) features: [Option<i16>; MapFeature::COLUMNS.len()],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Ending {
    /// How the map's one game ends.
    Game(Solution),
    /// How many of the layout's pairs of starts end in each way.
    Pairs(ByReason),
}

impl Record {
    /// The value in any column but `source` and `id`, which only [`Rows`](crate::Rows) knows.
    #[inline(always)]
    pub(crate) fn get(&self, column: Column) -> Value {
        let survey = self.survey.as_ref();
        let (game, pairs) = match &self.ending {
            Ending::Game(solution) => (Some(solution), None),
            Ending::Pairs(pairs) => (None, Some(pairs)),
        };
        match column {
            Column::Source | Column::Id => Value::Missing,
            Column::Index => Value::Count(self.index),
            Column::Family => Value::name(self.family.map(Family::name)),
            Column::Size => Value::Text(self.size.to_string()),
            Column::Width => Value::Count(self.size.width() as u64),
            Column::Height => Value::Count(self.size.height() as u64),
            Column::Walls => Value::count(survey.map(|survey| survey.walls)),
            Column::Exits => Value::count(survey.map(|survey| survey.exits)),
            Column::Loops => Value::count(survey.map(|survey| survey.loops)),
            Column::QueenDistance => Value::count(game.and(survey).and_then(|s| s.queen_distance)),
            Column::ArmyDistance => Value::count(game.and(survey).and_then(|s| s.army_distance)),
            Column::Outcome => Value::name(game.map(|game| game.outcome().name())),
            Column::Reason => Value::name(game.map(|game| game.reason.name())),
            Column::Rounds => Value::count(game.and_then(|game| game.rounds)),
            Column::Maps => Value::count(pairs.map(|pairs| pairs.iter().sum::<u64>())),
            Column::Pairs(target) => Value::count(pairs.map(|pairs| count_of(pairs, target))),
            Column::Feature(measure) => match self.features[measure as usize] {
                None => Value::Missing,
                Some(value) if measure == MapFeature::Valid => Value::Flag(value != 0),
                Some(value) => Value::Integer(value.into()),
            },
        }
    }

    /// The narrowest bin that holds the map's value in this column.
    pub(crate) fn bin(&self, column: Column) -> Bin {
        match column {
            Column::Family => self.family.map_or(Bin::Missing, Bin::Family),
            Column::Size => Bin::Size(self.size),
            _ => match self.get(column) {
                Value::Flag(flag) => Bin::Flag(flag),
                value => {
                    value.as_integer().map_or(Bin::Missing, |n| Bin::Range(n as i32, n as i32))
                }
            },
        }
    }

    /// Counts the map, and offers it as an example of each reason that it shows.
    #[inline]
    pub(crate) fn count(&self, tally: &mut Tally, examples: &mut Examples) {
        match self.ending {
            Ending::Game(solution) => {
                tally.add(solution);
                tally.tried += self.tried;
                examples.offer(solution.reason, self.index, solution.rounds.unwrap_or(0));
            }
            Ending::Pairs(pairs) => {
                tally.add_pairs(pairs);
                let shown = Reason::ALL.into_iter().filter(|&reason| pairs[reason as usize] > 0);
                shown.for_each(|reason| examples.offer(reason, self.index, 0));
            }
        }
    }
}

/// Solves maps, and works out no more about them than some columns need. Each thread has its own.
pub(crate) struct Recorder {
    solver: Solver,
    cache: FeatureCache,
    all_starts: bool,
    takes_survey: bool,
    measures: Vec<MapFeature>,
}

impl Recorder {
    pub(crate) fn new(solver: Solver, all_starts: bool, columns: &[Column]) -> Recorder {
        let is_wanted = |measure: &MapFeature| {
            columns.contains(&Column::Feature(*measure))
                && !(all_starts && measure.depends_on_starts())
        };
        Recorder {
            solver,
            cache: FeatureCache::default(),
            all_starts,
            takes_survey: columns.iter().any(|column| column.needs_survey()),
            measures: MapFeature::COLUMNS.iter().copied().filter(is_wanted).collect(),
        }
    }

    /// The record of a map that is known to be valid.
    #[inline]
    pub(crate) fn record(&mut self, index: u64, family: Option<Family>, map: &Map) -> Record {
        let ending = match self.all_starts {
            true => Ending::Pairs(self.solver.all_starts(map.layout()).counts()),
            false => Ending::Game(self.solver.solve(map)),
        };
        self.describe(index, family, map, ending)
    }

    /// The record of any map, and whether both sides can reach every exit of it.
    #[inline]
    pub(crate) fn record_and_validity(&mut self, index: u64, map: &Map) -> (Record, bool) {
        if !self.takes_survey && !self.all_starts {
            let (solution, is_valid) = self.solver.solve_and_validity(map);
            return (self.describe(index, None, map, Ending::Game(solution)), is_valid);
        }
        let record = self.record(index, None, map);
        let is_valid = match record.ending {
            // The starts of a layout's map play no part, and may have been made up.
            Ending::Pairs(pairs) => pairs != [0; 4],
            Ending::Game(_) => record.survey.is_some_and(|survey| survey.is_valid),
        };
        (record, is_valid)
    }

    #[inline]
    fn describe(
        &mut self,
        index: u64,
        family: Option<Family>,
        map: &Map,
        ending: Ending,
    ) -> Record {
        let mut features = [None; MapFeature::COLUMNS.len()];
        for &measure in &self.measures {
            features[measure as usize] = self.cache.value(measure, map).map(|n| n as i16);
        }
        let survey = self.takes_survey.then(|| self.solver.survey(map));
        Record {
            index,
            number: index,
            tried: 0,
            family,
            size: map.size(),
            survey,
            ending,
            features,
        }
    }
}
