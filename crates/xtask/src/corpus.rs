//! The long search that makes the corpus of built-in hard maps. It does not read the old corpus.

use std::{fs, io};

use maltius_generator::Random;
use maltius_solver::{Dialect, Map};
use maltius_suite::corpus::{MAPS_IN_A_SET, SETS, SPARE_MAPS, index};
use maltius_suite::coverage::{CoverageCounts, MapCoverage};
use maltius_suite::sources::mutated;
use maltius_suite::subtasks::Subtasks;
use maltius_suite::{Flaw, Goal, sample};
use rayon::prelude::*;

use crate::population::{Population, STEPS_IN_A_SEARCH, best_first};
use crate::{elites, small_maps};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../suite/assets/corpus");

/// Makes a corpus in about this many steps, each of which analyses one map. One share of them finds
/// the best map for each goal. Each further share evolves a set that meets many goals with few maps.
/// The first search starts from the small maps too, because they meet the rarest goals.
pub fn evolve(small_maps: &[Map], steps: usize, seed: u64) -> Vec<Map> {
    let (share, mut random) = (steps / (SETS + 1), Random::new(seed, 0));
    let mut elites = elites::search(&[&first_maps(), small_maps].concat(), share, &mut random);
    elites.extend(Flaw::all().iter().flat_map(|flaw| further_counterexamples(flaw, &mut random)));
    let elites: Vec<_> = elites.par_iter().map(|map| MapCoverage::new(map).with_flaws()).collect();

    let mut counts =
        CoverageCounts::new(Subtasks::standard().iter().map(|subtask| &subtask.constraints));
    sample().iter().for_each(|map| counts.add(&MapCoverage::new(map).with_flaws()));
    let one_set = |number: usize| {
        evolve_set(&elites, &counts, share, &mut Random::new(seed, 1 + number as u64))
    };
    let mut members: Vec<_> = (0..SETS).into_par_iter().flat_map_iter(one_set).collect();
    members.iter().for_each(|member| counts.add(member));
    members.extend(best_first(&mut counts, &elites, SPARE_MAPS));
    members.iter().map(|member| member.map).collect()
}

/// Makes the small maps in about this many steps.
pub fn evolve_small(steps: usize, seed: u64) -> Vec<Map> {
    small_maps::search(&first_maps(), steps, &mut Random::new(seed, 1 + SETS as u64))
}

/// The maps from which the searches start.
fn first_maps() -> Vec<Map> {
    let counterexamples = Flaw::all().iter().flat_map(Flaw::counterexample);
    counterexamples.chain(Goal::ALL.iter().map(|goal| goal.record())).collect()
}

/// Maps along a random walk from the flaw's counterexample, which all expose it. A set needs three.
fn further_counterexamples(flaw: &Flaw, random: &mut Random) -> Vec<Map> {
    let [mut map] = flaw.counterexample()[..] else { return Vec::new() };
    let most_cells = map.size().area().max(100);
    let is_fit = |map: &Map| map.size().area() <= most_cells && flaw.is_exposed_by(&[*map]);
    let step = |_| {
        map = mutated(&map, random).filter(is_fit)?;
        Some(map)
    };
    (0..3000).filter_map(step).step_by(10).skip(1).take(6).collect()
}

/// Evolves a set that starts with twice as many maps, and shrinks as they take over each other's goals.
fn evolve_set(
    elites: &[MapCoverage],
    counts: &CoverageCounts,
    steps: usize,
    random: &mut Random,
) -> Vec<MapCoverage> {
    let mut population = Population::new(counts.clone(), elites, 2 * MAPS_IN_A_SET);
    let searches = steps / STEPS_IN_A_SEARCH;
    for search in 0..searches {
        // The set has its final size after half of the searches.
        let surplus = MAPS_IN_A_SET * searches.saturating_sub(2 * search) / searches;
        population.shrink_to(MAPS_IN_A_SET + surplus);
        population.improve(elites, random);
    }
    best_first(&mut counts.clone(), &population.members, MAPS_IN_A_SET)
}

pub fn write_small(maps: &[Map]) -> io::Result<()> {
    fs::write(format!("{ASSETS}/small.txt"), Dialect::Eof.write(maps))
}

/// Writes the maps, and the index of the goals that they meet.
pub fn write(maps: &[Map]) -> io::Result<()> {
    fs::write(format!("{ASSETS}/maps.txt"), Dialect::Eof.write(maps))?;
    fs::write(format!("{ASSETS}/index.txt"), index(maps))
}
