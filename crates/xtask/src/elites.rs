//! A search for the best map for each coverage goal on its own.

use std::collections::{BTreeSet, HashMap};

use maltius_generator::Random;
use maltius_solver::Map;
use maltius_suite::coverage::{Attainment, MapCoverage};
use maltius_suite::sources::{mutated, new_map, twin};
use rayon::prelude::*;

/// This many maps are analysed side by side.
const MAPS_IN_A_BATCH: usize = 64;
/// A parent is the most promising of this many entries.
const RIVALS: usize = 6;
/// A heavier goal gets no more attention than one of this weight.
const MOST_WEIGHT: u32 = 100;

struct Entry {
    map: Map,
    attainment: Attainment,
    /// How often the entry has been a parent or been equalled since it last improved.
    staleness: u32,
}

/// The best map so far for each goal.
#[derive(Default)]
struct Elites {
    entries: Vec<Entry>,
    places: HashMap<u32, usize>,
}

/// Searches from these maps and from new ones for about this many steps. Gives the maps that then
/// go farthest towards some goal.
pub fn search(first: &[Map], steps: usize, random: &mut Random) -> Vec<Map> {
    let mut elites = Elites::default();
    first.iter().for_each(|map| elites.offer(&MapCoverage::new(map).with_flaws()));
    for _ in 0..steps / MAPS_IN_A_BATCH {
        let parents: Vec<_> = (0..MAPS_IN_A_BATCH).map(|_| elites.parent(random)).collect();
        let seed = u64::from(random.word());
        let child = |(number, parent): (usize, &Map)| {
            let random = &mut Random::new(seed, number as u64);
            let child = match number % 16 {
                0..3 => Some(new_map(random)),
                3 => twin(parent, random),
                _ => (0..50).find_map(|_| mutated(parent, random)),
            };
            child.as_ref().map(MapCoverage::new)
        };
        let children: Vec<_> = parents.par_iter().enumerate().filter_map(child).collect();
        children.iter().for_each(|child| elites.offer(child));
    }
    let maps = elites.entries.iter().map(|entry| entry.map);
    Vec::from_iter(maps.collect::<BTreeSet<_>>())
}

impl Elites {
    /// Prefers the map of a weighty goal that is rarely met, or that has just improved.
    fn parent(&mut self, random: &mut Random) -> Map {
        let promise = |&place: &usize| {
            let Entry { attainment, staleness, .. } = &self.entries[place];
            (attainment.weight.min(MOST_WEIGHT) << 20) / (staleness + 200)
        };
        let rivals = (0..RIVALS).map(|_| random.below(self.entries.len()));
        let place = rivals.max_by_key(promise).unwrap_or(0);
        self.entries[place].staleness += 1;
        self.entries[place].map
    }

    fn offer(&mut self, coverage: &MapCoverage) {
        for attainment in coverage.attainments() {
            let new = Entry { map: coverage.map, attainment, staleness: 0 };
            let place = *self.places.entry(attainment.goal).or_insert(self.entries.len());
            match self.entries.get_mut(place) {
                None => self.entries.push(new),
                Some(old) if attainment.value > old.attainment.value => *old = new,
                // Taking an equal map lets the search drift along a plateau.
                Some(old) if attainment.value == old.attainment.value => {
                    *old = Entry { staleness: old.staleness + 1, ..new };
                }
                Some(_) => {}
            }
        }
    }
}
