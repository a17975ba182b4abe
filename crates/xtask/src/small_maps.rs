//! A search for small maps that together have as many combinations of a sign and a goal as they can.

use std::collections::BinaryHeap;

use maltius_generator::Random;
use maltius_solver::Map;
use maltius_suite::corpus::NUMBER_OF_SMALL_MAPS;
use maltius_suite::coverage::{Combinations, MapCoverage, Traits};
use maltius_suite::sources::{mutated, new_map, twin};
use rayon::prelude::*;

/// With at most this many open cells in each, all the maps fit in one file.
const MOST_OPEN_CELLS: usize = 60;
/// Some right solvers go through the walls too, so the boards are no larger than this.
const LARGEST_AREA: usize = 240;
/// This many maps are analysed side by side.
const MAPS_IN_A_BATCH: usize = 256;
/// A parent is the newest of this many maps, since the newest have the rarest combinations.
const RIVALS: usize = 3;

/// Searches from these maps for about this many steps, and keeps each map that has a new
/// combination. Gives the most useful of them.
pub fn search(first: &[Map], steps: usize, random: &mut Random) -> Vec<Map> {
    let is_small = |map: &Map| {
        map.layout().open().len() <= MOST_OPEN_CELLS && map.size().area() <= LARGEST_AREA
    };
    let with_traits = |map: Map| (map, Traits::new(&MapCoverage::new(&map)));
    let mut batch: Vec<_> = first.iter().copied().filter(is_small).map(with_traits).collect();
    let (mut found, mut known) = (Vec::new(), Combinations::default());
    for _ in 0..=steps / MAPS_IN_A_BATCH {
        for (map, traits) in batch {
            if known.gain(&traits) > 0 {
                known.add(&traits);
                found.push((map, traits));
            }
        }
        let seed = u64::from(random.word());
        let child = |number: usize| {
            let random = &mut Random::new(seed, number as u64);
            let (parent, _) = &found[(0..RIVALS).map(|_| random.below(found.len())).max()?];
            match number % 64 {
                0 => Some(new_map(random)).filter(is_small),
                1..8 => twin(parent, random).filter(is_small),
                _ => (0..8).filter_map(|_| mutated(parent, random)).find(is_small),
            }
        };
        batch = (0..MAPS_IN_A_BATCH).into_par_iter().filter_map(child).map(with_traits).collect();
    }
    most_useful(&found)
}

/// Takes the map that adds most combinations, again and again. A gain only falls, so the last one
/// that was worked out is a bound.
fn most_useful(found: &[(Map, Traits)]) -> Vec<Map> {
    let mut bounds: BinaryHeap<_> = (0..found.len()).map(|place| (u32::MAX, place)).collect();
    let (mut maps, mut known) = (Vec::new(), Combinations::default());
    while let Some((bound, place)) = bounds.pop().filter(|_| maps.len() < NUMBER_OF_SMALL_MAPS) {
        let (map, traits) = &found[place];
        match known.gain(traits) {
            gain if gain < bound => bounds.push((gain, place)),
            _ => {
                known.add(traits);
                maps.push(*map);
            }
        }
    }
    maps
}
