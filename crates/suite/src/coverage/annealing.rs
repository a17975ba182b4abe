//! A local search that changes one map of a set, so that the set meets more goals.
//!
//! The search anneals. At first it may give up minor goals, and so gets far from where it started.
//! Towards its end it accepts almost no loss.

use std::cmp::Reverse;

use maltius_generator::Random;
use maltius_solver::Map;
use rayon::prelude::*;

use super::{CoverageCounts, MapCoverage};
use crate::sources::mutation::{mutated, similar, turned};

/// This many variants are analysed side by side.
const VARIANTS_IN_A_ROUND: usize = 2;
const TRIES_IN_A_ROUND: usize = 32;
/// Analysing a map takes as much effort as it has open cells, and this much more.
const EFFORT_FOR_ANY_MAP: usize = 40;
/// The first variant may gain this much less than its map, which is a few minor goals. With less,
/// more maps stay as they are stored, and so are the same for every seed.
const FIRST_TOLERANCE: u64 = 300_000;
/// The search tries this many rounds for a first variant.
const ROUNDS_FOR_A_FIRST_VARIANT: usize = 8;
/// For each map that it will analyse, a search for a variant tolerates this much loss at its start.
const TOLERANCE_FOR_A_STEP: usize = 400;
/// The tolerance falls to this, which is about one threshold of a minor feature.
const LAST_TOLERANCE: u64 = 300;

/// A search for the best map for one place in a set.
pub struct Annealing<'a> {
    /// The counts of the set's other maps.
    pub counts: &'a CoverageCounts,
    /// Whether a map may take the place.
    pub is_allowed: &'a dyn Fn(&Map) -> bool,
    /// About how many open cells the search analyses in all.
    pub effort: usize,
}

impl Annealing<'_> {
    /// A turned and changed form of the map, so that each seed has its own maps. It is the map
    /// itself only if every variant loses too much.
    pub(crate) fn vary(&self, member: &MapCoverage, random: &mut Random) -> MapCoverage {
        let least = self.counts.gain(member).saturating_sub(FIRST_TOLERANCE);
        let first = (0..ROUNDS_FOR_A_FIRST_VARIANT)
            .find_map(|round| self.step(member, least, round % 2 == 0, random));
        let tolerance = self.effort / effort_for(member) * TOLERANCE_FOR_A_STEP;
        self.search(first.as_ref().unwrap_or(member), tolerance as u64, random)
    }

    /// The map at which a search from `start` ends. At first the search may fall short of its best
    /// gain so far by `tolerance`.
    pub fn search(&self, start: &MapCoverage, tolerance: u64, random: &mut Random) -> MapCoverage {
        let (mut current, mut gain) = (start.clone(), self.counts.gain(start));
        let (mut best_gain, mut spent) = (gain, 0);
        while spent < self.effort {
            // The tolerance is used up after two thirds of the effort.
            let heat = self.effort.saturating_sub(spent * 3 / 2) as u64;
            let tolerance = (tolerance * heat / self.effort as u64).max(LAST_TOLERANCE);
            let least = best_gain.saturating_sub(tolerance).min(gain);
            spent += VARIANTS_IN_A_ROUND * effort_for(&current);
            if let Some(next) = self.step(&current, least, false, random) {
                (gain, current) = (self.counts.gain(&next), next);
                best_gain = best_gain.max(gain);
            }
        }
        current
    }

    /// The best of a few variants of the map, if it gains at least `least`.
    fn step(
        &self,
        current: &MapCoverage,
        least: u64,
        turns: bool,
        random: &mut Random,
    ) -> Option<MapCoverage> {
        let propose = |_| {
            let changed = match random.below(4) {
                0 => similar(&current.map, 1, random),
                _ => mutated(&current.map, random)?,
            };
            Some(if turns { turned(&changed, random) } else { changed })
        };
        let variants = (0..TRIES_IN_A_ROUND).filter_map(propose).filter(self.is_allowed);
        let variants: Vec<_> = variants.take(VARIANTS_IN_A_ROUND).collect();
        let mut variants: Vec<_> = variants.par_iter().map(MapCoverage::new).collect();
        variants.sort_by_cached_key(|variant| Reverse(self.counts.gain(variant)));
        variants.iter().find_map(|variant| self.counts.successor(current, variant, least))
    }
}

fn effort_for(coverage: &MapCoverage) -> usize {
    coverage.map.layout().open().len() + EFFORT_FOR_ANY_MAP
}
