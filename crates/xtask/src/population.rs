//! Evolving a set of maps for the coverage goals that they meet together.
//!
//! A mutated map takes the place of its parent, or of the weakest member, if the set then covers
//! more. Each member therefore drifts towards goals that no other member meets, and meets as many
//! of them as it can.

use maltius_generator::Random;
use maltius_solver::Map;
use maltius_suite::coverage::{CoverageCounts, MapCoverage};
use maltius_suite::sources::mutated;

/// A mutation may lose up to this much worth, which is about one threshold of a minor feature.
const PATIENCE: usize = 300;
/// A member costs one point of worth for this many pairs of open cells, so that a map grows only
/// when that gains something.
const PAIRS_FOR_A_POINT: u64 = 150;
/// The weakest member is looked for anew after this many offers.
const OFFERS_BETWEEN_RANKINGS: usize = 100;

/// A set of maps that is improved by mutation and selection.
pub struct Population {
    /// The maps of the set.
    pub members: Vec<MapCoverage>,
    counts: CoverageCounts,
    weakest: Option<usize>,
    offers: usize,
}

fn cost(coverage: &MapCoverage) -> u64 {
    (coverage.map.layout().open().len() as u64).pow(2) / PAIRS_FOR_A_POINT
}

impl Population {
    /// Starts from the `size` candidates that gain most. The maps in `counts` count as present.
    pub fn new(mut counts: CoverageCounts, candidates: &[MapCoverage], size: usize) -> Population {
        let members = best_first(&mut counts, candidates, size);
        Population { members, counts, weakest: None, offers: 0 }
    }

    /// Changes one member, and offers the result.
    pub fn evolve(&mut self, random: &mut Random) {
        let parent = random.below(self.members.len());
        let mut change = |map: &Map| (0..50).find_map(|_| mutated(map, random));
        let Some(child) = change(&self.members[parent].map) else { return };
        // Every fourth child has two changes, to get over a step that alone would lose.
        let child =
            if self.offers.is_multiple_of(4) { change(&child).unwrap_or(child) } else { child };
        self.offer(&child, Some(parent), random);
    }

    /// Drops the weakest members until only `size` are left.
    pub fn shrink_to(&mut self, size: usize) {
        while self.members.len() > size {
            let weakest = self.members.remove(self.find_weakest());
            self.counts.remove(&weakest);
        }
        self.weakest = None;
    }

    /// Puts a map in the place of its parent or of the weakest member, if that is no great loss.
    pub fn offer(&mut self, map: &Map, parent: Option<usize>, random: &mut Random) {
        self.offers += 1;
        let child = MapCoverage::new(map);
        if self.weakest.is_none() || self.offers.is_multiple_of(OFFERS_BETWEEN_RANKINGS) {
            self.weakest = Some(self.find_weakest());
        }
        let patience = random.below(PATIENCE) as u64;
        if !parent.is_some_and(|parent| self.replace(parent, &child, patience))
            && self.weakest.is_some_and(|weakest| self.replace(weakest, &child, 0))
        {
            self.weakest = None;
        }
    }

    fn find_weakest(&self) -> usize {
        let worth = |member: &MapCoverage| self.counts.loss(member) as i64 - cost(member) as i64;
        (0..self.members.len()).min_by_key(|&place| worth(&self.members[place])).unwrap_or(0)
    }

    /// Puts the child in a member's place, unless the population would lose more than `patience`.
    fn replace(&mut self, place: usize, child: &MapCoverage, patience: u64) -> bool {
        let member = &self.members[place];
        self.counts.remove(member);
        let least =
            (self.counts.gain(member) + cost(child)).saturating_sub(patience + cost(member));
        let successor = self.counts.successor(member, child, least);
        let is_replaced = successor.map(|successor| self.members[place] = successor).is_some();
        self.counts.add(&self.members[place]);
        is_replaced
    }
}

/// Adds `size` of the candidates to the counts, each time the one that gains most.
pub fn best_first(
    counts: &mut CoverageCounts,
    candidates: &[MapCoverage],
    size: usize,
) -> Vec<MapCoverage> {
    let mut left: Vec<_> = candidates.iter().collect();
    let take = |_| {
        let best = (0..left.len()).max_by_key(|&place| counts.gain(left[place]))?;
        counts.add(left[best]);
        Some(left.swap_remove(best).clone())
    };
    (0..size).map_while(take).collect()
}
