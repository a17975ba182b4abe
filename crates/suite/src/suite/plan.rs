//! The files of a suite while they are being chosen, and their making into tests.

use std::collections::HashSet;

use maltius_generator::Random;
use maltius_sets::Test;
use maltius_solver::Map;
use maltius_work::Cancelled;
use maltius_work::words::counted;
use rayon::prelude::*;

use super::candidates::{Candidate, FileOrder};
use super::options::SuiteOptions;
use crate::coverage::{CoverageCounts, MapCoverage};
use crate::sources::files::{MOST_WORK, work};

/// A test of one map names this many of its purposes, and a test of several names one for each of
/// this many maps.
const MOST_PURPOSES: [usize; 2] = [4, 8];

pub(super) struct Plan<'a> {
    options: &'a SuiteOptions,
    /// The number of tests that are wanted.
    room: usize,
    /// The maps that were chosen one by one, the most useful first.
    pub(super) maps: Vec<MapCoverage>,
    /// For each file of such maps, the subtask that it keeps to, and their places in `maps`.
    files: Vec<(usize, Vec<usize>)>,
    orders: Vec<FileOrder>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(options: &'a SuiteOptions, room: usize) -> Plan<'a> {
        Plan { options, room, maps: Vec::new(), files: Vec::new(), orders: Vec::new() }
    }

    /// Whether there is room for the candidate, and then for `reserved` more tests.
    pub(super) fn has_room_for(&self, candidate: &Candidate, reserved: usize) -> bool {
        self.files.len() + self.orders.len() + reserved < self.room
            || candidate.coverage().is_some_and(|it| self.file_for(&it.map).is_some())
    }

    /// Whether the file of the map at this place could hold another map instead.
    pub(super) fn has_room_in_place_of(&self, place: usize, map: &Map) -> bool {
        let mut files = self.files.iter().filter(|(_, file)| file.contains(&place));
        files.all(|(_, file)| self.work(file) - self.work(&[place]) + work(map) <= MOST_WORK)
    }

    pub(super) fn add(&mut self, candidate: Candidate) {
        match candidate {
            Candidate::File(order) => self.orders.push(order),
            Candidate::Map(coverage) | Candidate::Twin(coverage) => {
                let subtask = self.options.subtasks.first_fit(&coverage.map);
                match self.file_for(&coverage.map) {
                    Some(file) => self.files[file].1.push(self.maps.len()),
                    None => self.files.push((subtask, vec![self.maps.len()])),
                }
                self.maps.push(*coverage);
            }
        }
    }

    /// Makes the tests, with no map twice and none of the `given`. They come subtask by subtask, and
    /// in a random order within each.
    pub(super) fn into_tests(
        self,
        given: &[Map],
        counts: &CoverageCounts,
        check: &(dyn Fn() -> Result<(), Cancelled> + Sync),
        random: &mut Random,
    ) -> Result<Vec<Test>, Cancelled> {
        let SuiteOptions { dialect, seed, subtasks, .. } = self.options;
        let mut tests = Vec::new();
        for (_, file) in &self.files {
            let chosen: Vec<_> = file.iter().map(|&place| &self.maps[place]).collect();
            let mut maps: Vec<_> = chosen.iter().map(|coverage| coverage.map).collect();
            random.shuffle(&mut maps);
            tests.push(Test::new("", maps, *dialect).with_purpose(purpose(&chosen, counts)));
        }

        let make = |(place, order): (usize, &FileOrder)| {
            let mut random = Random::new(*seed, 1 + place as u64);
            check().map(|()| (order.goal.propose)(&order.constraints, &mut random))
        };
        let sequences: Vec<_> = self.orders.par_iter().enumerate().map(make).collect();
        let maps = given.iter().chain(self.maps.iter().map(|coverage| &coverage.map));
        let mut seen: HashSet<_> = maps.map(Map::canonical).collect();
        for (order, sequence) in self.orders.iter().zip(sequences) {
            let maps =
                sequence?.maps_if(|map| subtasks.counts(map) && seen.insert(map.canonical()));
            let purpose = format!("{}: {}", counted(maps.len() as u64, "map"), order.goal.about);
            if !maps.is_empty() {
                tests.push(Test::new("", maps, *dialect).with_purpose(purpose));
            }
        }

        random.shuffle(&mut tests);
        tests.sort_by_cached_key(|test| {
            subtasks.iter().take_while(|it| !it.constraints.admits_all(test.maps())).count()
        });
        Ok(tests)
    }

    /// The first file of chosen maps that has room for this one too.
    fn file_for(&self, map: &Map) -> Option<usize> {
        let own =
            self.options.dialect.holds_many().then(|| self.options.subtasks.first_fit(map))?;
        let has_room = |file: &[usize]| self.work(file) + work(map) <= MOST_WORK;
        self.files.iter().position(|(subtask, file)| *subtask == own && has_room(file))
    }

    fn work(&self, places: &[usize]) -> usize {
        places.iter().map(|&place| work(&self.maps[place].map)).sum()
    }
}

/// Says what the suite depends on a file of chosen maps for.
fn purpose(file: &[&MapCoverage], counts: &CoverageCounts) -> String {
    let phrases = |coverage: &MapCoverage, most: usize| {
        let goals = counts.highlights(coverage);
        let phrases: Vec<_> = goals.iter().take(most).map(ToString::to_string).collect();
        match phrases.is_empty() {
            true => format!("{} on a {} map", coverage.class.phrase(), coverage.map.size()),
            false => phrases.join("; "),
        }
    };
    if let [only] = file {
        return phrases(only, MOST_PURPOSES[0]);
    }
    let first: Vec<_> = file.iter().take(MOST_PURPOSES[1]).map(|it| phrases(it, 1)).collect();
    format!("{} maps, including {}", file.len(), first.join("; "))
}
