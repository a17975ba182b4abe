//! The corpus, which is the hard maps that are stored in the program. `make corpus` writes it.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::sync::LazyLock;

use maltius_solver::Map;
use rayon::prelude::*;

use crate::coverage::goal::{CoverageGoal, GOALS};
use crate::coverage::map_coverage::MapCoverage;
use crate::embedded::embedded_maps;

/// The corpus starts with this many sets. Each was evolved on its own to meet as many goals as it
/// can, so that most goals have several different maps.
pub const SETS: usize = 4;
/// The number of maps in each set.
pub const MAPS_IN_A_SET: usize = 40;
/// After the sets come this many spare maps, for the goals that the sets meet seldom or never.
pub const SPARE_MAPS: usize = 100;

/// The sets and then the spare maps, each with the most useful map first.
pub static CORPUS: LazyLock<Vec<Map>> =
    LazyLock::new(|| embedded_maps(include_str!("../assets/corpus/maps.txt")));

/// The number of stored small maps, which share one file of a suite.
pub const NUMBER_OF_SMALL_MAPS: usize = 1000;

/// Small maps that together have as many [combinations](crate::coverage::Combinations) as they can.
pub(crate) static SMALL_MAPS: LazyLock<Vec<Map>> =
    LazyLock::new(|| embedded_maps(include_str!("../assets/corpus/small.txt")));

/// The coverage goals that the corpus is known to meet, each with the smallest map that meets it.
pub(crate) static KNOWN: LazyLock<Vec<(CoverageGoal, Map)>> = LazyLock::new(|| {
    let goals = GOALS.iter().map(|&(goal, _)| goal).filter(|goal| goal.is_reported());
    let by_phrase: HashMap<_, _> = goals.map(|goal| (goal.to_string(), goal)).collect();
    let entry = |line: &str| {
        let (number, phrase) = line.split_once(' ')?;
        Some((*by_phrase.get(phrase)?, *CORPUS.get(number.parse::<usize>().ok()?)?))
    };
    let lines = include_str!("../assets/corpus/index.txt").lines();
    lines.map(|line| entry(line).expect("a test keeps the index up to date")).collect()
});

/// The text of `index.txt` for these maps. It has a line for each coverage goal that `audit` reports,
/// with the number of the smallest map that meets the goal.
pub fn index(maps: &[Map]) -> String {
    let coverages: Vec<_> = maps.par_iter().map(MapCoverage::new).collect();
    let mut by_size: Vec<_> = coverages.iter().enumerate().collect();
    by_size.sort_by_key(|(_, coverage)| coverage.map.size().area());
    let mut smallest = BTreeMap::new();
    for (number, coverage) in by_size {
        coverage.goals.iter().for_each(|&goal| _ = smallest.entry(goal).or_insert(number));
    }
    let mut text = String::new();
    for (&goal, number) in &smallest {
        let goal = CoverageGoal::with_number(goal);
        let is_passed =
            goal.next_threshold().is_some_and(|next| smallest.contains_key(&next.number()));
        if goal.is_reported() && !is_passed {
            writeln!(text, "{number} {goal}").unwrap();
        }
    }
    text
}

#[test]
fn the_index_tells_what_the_corpus_covers() {
    assert!(CORPUS.len() == SETS * MAPS_IN_A_SET + SPARE_MAPS && CORPUS.iter().all(Map::is_valid));
    assert!(SMALL_MAPS.len() == NUMBER_OF_SMALL_MAPS && SMALL_MAPS.iter().all(Map::is_valid));
    let is_current = index(&CORPUS) == include_str!("../assets/corpus/index.txt");
    assert!(is_current && !KNOWN.is_empty(), "run `cargo run --release --package xtask index`");
}
