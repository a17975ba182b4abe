//! Choosing few maps that between them meet every need and expose every flaw.

use std::collections::{BTreeMap, HashSet};

use maltius_generator::Random;
use maltius_solver::{Dialect, Map};
use rayon::prelude::*;

use super::test::FAILURES_WANTED;
use super::{needs, sources};
use crate::Flaw;

/// A flaw that goes through all positions is tried only on maps up to this size. Each such flaw
/// fails on plenty of them.
const MOST_CELLS_FOR_COSTLY_FLAWS: usize = 120;

/// A map, and what it is good for.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) map: Map,
    pub(super) needs: Vec<String>,
    flaws: Vec<&'static str>,
}

/// What the chosen maps have covered so far.
#[derive(Default)]
struct Coverage {
    needs: BTreeMap<String, usize>,
    flaws: BTreeMap<&'static str, usize>,
}

impl Candidate {
    pub(super) fn new(map: Map) -> Candidate {
        let is_tried = |flaw: &&Flaw| {
            flaw.applies_to(Dialect::Single)
                && (!flaw.is_costly() || map.size().area() <= MOST_CELLS_FOR_COSTLY_FLAWS)
        };
        let flaws = Flaw::all().iter().filter(is_tried).filter(|flaw| flaw.is_exposed_by(&[map]));
        Candidate { map, needs: needs::met_by(&map), flaws: flaws.map(Flaw::name).collect() }
    }
}

impl Coverage {
    fn of<'a>(candidates: impl IntoIterator<Item = &'a Candidate>) -> Coverage {
        let mut coverage = Coverage::default();
        candidates.into_iter().for_each(|candidate| coverage.add(candidate));
        coverage
    }

    /// The place of the first candidate that gains most.
    fn best(&self, candidates: &[Candidate]) -> Option<usize> {
        (0..candidates.len()).rev().max_by_key(|&i| self.gain(&candidates[i]))
    }

    fn lacks(&self, candidate: &Candidate) -> bool {
        self.gain(candidate).0 > 0
    }

    fn add(&mut self, candidate: &Candidate) {
        candidate.needs.iter().for_each(|need| *self.needs.entry(need.clone()).or_default() += 1);
        candidate.flaws.iter().for_each(|flaw| *self.flaws.entry(flaw).or_default() += 1);
    }

    /// First what is missing, with a flaw's first failure worth most; then whatever is rarest.
    fn gain(&self, candidate: &Candidate) -> (usize, usize) {
        let needs = candidate.needs.iter().map(|need| self.needs.get(need).copied().unwrap_or(0));
        let flaws = candidate.flaws.iter().map(|flaw| self.flaws.get(flaw).copied().unwrap_or(0));
        let flaw_gain = |count| if count == 0 { 4 } else { usize::from(count < FAILURES_WANTED) };
        let missing = 2 * needs.clone().filter(|&count| count == 0).count()
            + flaws.clone().map(flaw_gain).sum::<usize>();
        (missing, needs.chain(flaws).map(|count| 100_000 / (count + 1).pow(2)).sum())
    }
}

/// The seed's candidates, none the same as another or as a given map, up to symmetry.
pub(super) fn pool(seed: u64, at_least: usize, given: &[Map]) -> Vec<Candidate> {
    let mut recipes = sources::recipes();
    // A tenth more than needed, for those that fail or repeat.
    for number in recipes.len()..at_least + at_least / 10 + 100 {
        recipes.push(Box::new(move |random| (0..100).find_map(|_| sources::any(number, random))));
    }
    let make = |(stream, recipe): (usize, &sources::Recipe)| {
        recipe(&mut Random::new(seed, stream as u64)).filter(Map::is_valid).map(Candidate::new)
    };
    let mut pool: Vec<_> =
        recipes.par_iter().enumerate().with_max_len(1).filter_map(make).collect();
    let mut seen: HashSet<_> = given.iter().map(Map::canonical).collect();
    pool.retain(|candidate| seen.insert(candidate.map.canonical()));
    pool
}

/// The whole pool, most useful first, given the maps that the suite has anyway. A candidate's needs
/// are reordered so that those it is first to meet come first.
pub(super) fn ranked(
    mut pool: Vec<Candidate>,
    given: &[Candidate],
) -> impl Iterator<Item = Candidate> + use<> {
    let mut essential = take_essential(&mut pool, given);
    let mut coverage = Coverage::of(given);
    std::iter::from_fn(move || {
        let from = if essential.is_empty() { &mut pool } else { &mut essential };
        let mut candidate = from.remove(coverage.best(from)?);
        candidate.needs.sort_by_key(|need| coverage.needs.contains_key(need));
        coverage.add(&candidate);
        Some(candidate)
    })
}

/// Few candidates that cover as much as the whole pool does.
fn take_essential(pool: &mut Vec<Candidate>, given: &[Candidate]) -> Vec<Candidate> {
    let (mut coverage, mut chosen) = (Coverage::of(given), Vec::new());
    while let Some(best) = coverage.best(pool).filter(|&best| coverage.lacks(&pool[best])) {
        coverage.add(&pool[best]);
        chosen.push(pool.remove(best));
    }
    // Later choices can make an earlier one needless.
    for i in (0..chosen.len()).rev() {
        let others = given.iter().chain(&chosen[..i]).chain(&chosen[i + 1..]);
        if !Coverage::of(others).lacks(&chosen[i]) {
            pool.push(chosen.remove(i));
        }
    }
    chosen
}
