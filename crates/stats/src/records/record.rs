//! What is known of one solved map.

use maltius_generator::Family;
use maltius_solver::{FeatureSet, Features, Map, MapFeature, Reason, Size, Solution, Solver};

use crate::column::{Column, Kind};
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
    pub(crate) ending: Ending,
    /// The features that the columns need.
    features: Features,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Ending {
    /// How the map's one game ends.
    Game(Solution),
    /// How many of the layout's pairs of starts end in each way.
    Pairs(ByReason),
}

impl Record {
    #[inline]
    fn new(
        index: u64,
        family: Option<Family>,
        map: &Map,
        ending: Ending,
        features: Features,
    ) -> Record {
        Record { index, number: index, tried: 0, family, size: map.size(), ending, features }
    }

    /// The value in any column but `source` and `id`, which only [`Rows`](crate::Rows) knows.
    #[inline(always)]
    pub(crate) fn get(&self, column: Column) -> Value {
        let count = |feature| Value::count(self.features.get(feature).map(i32::unsigned_abs));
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
            Column::Walls => count(MapFeature::Walls),
            Column::Exits => count(MapFeature::Exits),
            Column::Loops => count(MapFeature::Loops),
            Column::QueenDistance => count(MapFeature::QueenDistance),
            Column::ArmyDistance => count(MapFeature::ArmyDistance),
            Column::Outcome => Value::name(game.map(|game| game.outcome().name())),
            Column::Reason => Value::name(game.map(|game| game.reason.name())),
            Column::Rounds => Value::count(game.and_then(|game| game.rounds)),
            Column::Maps => Value::count(pairs.map(|pairs| pairs.iter().sum::<u64>())),
            Column::Pairs(target) => Value::count(pairs.map(|pairs| count_of(pairs, target))),
            Column::Feature(feature) => match self.features.get(feature) {
                None => Value::Missing,
                Some(value) if feature == MapFeature::Valid => Value::Flag(value != 0),
                Some(value) => Value::Integer(value.into()),
            },
        }
    }

    /// The narrowest bin that holds the map's value in this column.
    #[inline]
    pub(crate) fn bin(&self, column: Column) -> Bin {
        let number = match column {
            Column::Family => return self.family.map_or(Bin::Missing, Bin::Family),
            Column::Size => return Bin::Size(self.size),
            Column::Width => Some(self.size.width() as i32),
            Column::Height => Some(self.size.height() as i32),
            _ => column.feature().and_then(|feature| self.features.get(feature)),
        };
        match number {
            Some(number) if column.kind() == Kind::Flag => Bin::Flag(number != 0),
            Some(number) => Bin::Range(number, number),
            None => Bin::Missing,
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
    all_starts: bool,
    wanted: FeatureSet,
}

impl Recorder {
    pub(crate) fn new(solver: Solver, all_starts: bool, columns: &[Column]) -> Recorder {
        let wanted = (columns.iter().filter_map(|column| column.feature()))
            .filter(|feature| !(all_starts && feature.depends_on_starts()))
            .fold(FeatureSet::default(), FeatureSet::with);
        Recorder { solver, all_starts, wanted }
    }

    /// The record of a map that is known to be valid.
    #[inline]
    pub(crate) fn record(&mut self, index: u64, family: Option<Family>, map: &Map) -> Record {
        let ending = match self.all_starts {
            true => Ending::Pairs(self.solver.all_starts(map.layout()).counts()),
            false => Ending::Game(self.solver.solve(map)),
        };
        let features = match self.wanted.is_empty() {
            true => Features::default(),
            false => self.solver.features(map, self.wanted),
        };
        Record::new(index, family, map, ending, features)
    }

    /// The record of any map, and whether both sides can reach every exit of it.
    #[inline]
    pub(crate) fn record_and_validity(&mut self, index: u64, map: &Map) -> (Record, bool) {
        if self.all_starts {
            // The starts of a layout's map play no part, and may have been made up.
            let record = self.record(index, None, map);
            let has_no_pairs = matches!(record.ending, Ending::Pairs([0, 0, 0, 0]));
            return (record, !has_no_pairs);
        }
        let ((solution, is_valid), features) = match self.wanted.is_empty() {
            true => (self.solver.solve_and_validity(map), Features::default()),
            false => {
                let features = self.solver.features(map, self.wanted.with(MapFeature::Valid));
                ((self.solver.solve(map), features.get(MapFeature::Valid) == Some(1)), features)
            }
        };
        (Record::new(index, None, map, Ending::Game(solution), features), is_valid)
    }
}
