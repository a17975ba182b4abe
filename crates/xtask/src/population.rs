//! Evolving a set of maps for the coverage goals that they meet together.
//!
//! A local search replaces one member at a time, if the set then covers more. Each member therefore
//! drifts towards goals that no other member meets, and meets as many of them as it can.

use maltius_generator::Random;
use maltius_suite::coverage::{Annealing, CoverageCounts, MapCoverage};

/// The effort of one search.
const EFFORT: usize = 20_000;
/// A search with that effort analyses about this many maps.
pub const STEPS_IN_A_SEARCH: usize = 100;
/// A search tolerates at most this loss at its start. Most searches tolerate far less.
const MOST_TOLERANCE: u64 = 3_000_000;
/// One search in this many starts from a map outside the set.
const SEARCHES_FOR_AN_OUTSIDER: usize = 4;
/// That map is the best of this many.
const OUTSIDERS_COMPARED: usize = 400;

/// A set of maps that is improved by local search.
pub struct Population {
    /// The maps of the set.
    pub members: Vec<MapCoverage>,
    counts: CoverageCounts,
}

impl Population {
    /// Starts from the `size` candidates that gain most. The maps in `counts` count as present.
    pub fn new(mut counts: CoverageCounts, candidates: &[MapCoverage], size: usize) -> Population {
        let members = best_first(&mut counts, candidates, size);
        Population { members, counts }
    }

    /// Searches for a better map for one place. The search starts from the member in that place, or
    /// it tries to replace the weakest member and starts from one of the `outsiders`.
    pub fn improve(&mut self, outsiders: &[MapCoverage], random: &mut Random) {
        let (place, compared) = match random.below(SEARCHES_FOR_AN_OUTSIDER) {
            0 => (self.weakest(), OUTSIDERS_COMPARED),
            _ => (random.below(self.members.len()), 0),
        };
        let member = &self.members[place];
        self.counts.remove(member);
        let counts = &self.counts;
        let outsiders = (0..compared).map(|_| random.pick(outsiders));
        let start = outsiders.max_by_key(|it| counts.gain(it)).unwrap_or(member);
        let annealing = Annealing { counts, is_allowed: &|_| true, effort: EFFORT };
        let found = annealing.search(start, MOST_TOLERANCE >> random.below(8), random);
        if counts.gain(&found) >= counts.gain(member) {
            self.members[place] = found;
        }
        self.counts.add(&self.members[place]);
    }

    /// Drops the weakest members until only `size` are left.
    pub fn shrink_to(&mut self, size: usize) {
        while self.members.len() > size {
            let weakest = self.members.remove(self.weakest());
            self.counts.remove(&weakest);
        }
    }

    fn weakest(&self) -> usize {
        (0..self.members.len())
            .min_by_key(|&place| self.counts.loss(&self.members[place]))
            .unwrap_or(0)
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
