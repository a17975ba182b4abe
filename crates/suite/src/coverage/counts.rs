//! How well a set of maps meets the coverage goals, both in all and within each subtask.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use super::goal::{CoverageGoal, GOALS};
use super::map_coverage::MapCoverage;
use crate::subtasks::Constraints;

/// What the first, second and later maps for a goal are worth. Further maps still help, since a
/// goal only stands for the mistakes that are like it.
const WORTH: [u64; 5] = [32, 10, 4, 2, 1];
/// Every flaw should fail on three maps.
const WORTH_FOR_A_FLAW: [u64; 5] = [48, 32, 32, 0, 0];
/// Within a subtask, a goal is worth this many times less.
const DISCOUNT_IN_A_SUBTASK: u64 = 12;

/// Counts the maps of a set that meet each coverage goal, and values further maps by those counts.
#[derive(Clone)]
pub struct CoverageCounts {
    /// Each set of constraints, with the number of its maps that meet each goal. The first admits
    /// every map.
    scopes: Vec<(Constraints, Vec<u16>)>,
    first_flaw: u32,
}

impl CoverageCounts {
    /// An empty set, with separate counts for the maps that keep each of these constraints.
    pub fn new<'a>(all_constraints: impl IntoIterator<Item = &'a Constraints>) -> CoverageCounts {
        let mut scopes = vec![(Constraints::default(), vec![0; GOALS.len()])];
        for constraints in all_constraints {
            if scopes.iter().all(|(known, _)| known != constraints) {
                scopes.push((constraints.clone(), vec![0; GOALS.len()]));
            }
        }
        CoverageCounts { scopes, first_flaw: CoverageGoal::Flaw(0).number() }
    }

    /// Adds a map to the set.
    pub fn add(&mut self, coverage: &MapCoverage) {
        self.count(coverage, 1);
    }

    /// Takes out a map that was added.
    pub(crate) fn remove(&mut self, coverage: &MapCoverage) {
        self.count(coverage, -1);
    }

    /// The number of maps that meet the goal with this number.
    pub(crate) fn maps_for(&self, goal: u32) -> usize {
        self.scopes[0].1[goal as usize].into()
    }

    /// Adds the flaws that fail on the map and on few others of the set. Leaving the other flaws
    /// untried saves most of the time.
    pub(crate) fn with_scarce_flaws(&self, coverage: MapCoverage) -> MapCoverage {
        let scopes = self.scopes.iter().filter(|scope| scope.0.admits(&coverage.map));
        let scopes: Vec<_> = scopes.map(|(_, counts)| counts).collect();
        coverage.with_flaws_if(|goal| {
            let is_scarce_in_a_subtask = scopes[1..].iter().any(|counts| counts[goal as usize] < 2);
            self.maps_for(goal) < WORTH_FOR_A_FLAW.len() || is_scarce_in_a_subtask
        })
    }

    /// What adding the map would be worth.
    pub(crate) fn gain(&self, coverage: &MapCoverage) -> u64 {
        self.gain_from(coverage, &coverage.goals)
    }

    /// What adding the map would be worth for these of its goals alone.
    pub(crate) fn gain_from(&self, coverage: &MapCoverage, goals: &[u32]) -> u64 {
        self.worth(coverage, goals, 0)
    }

    /// What the set would lose if a map that was added no longer met these of its goals.
    pub(crate) fn loss(&self, coverage: &MapCoverage, goals: &[u32]) -> u64 {
        self.worth(coverage, goals, 1)
    }

    /// Adds up to `count` of the candidates, each time the one that gains most, and gives them in
    /// that order. No two are the same up to symmetry.
    pub fn best_first(&mut self, candidates: Vec<MapCoverage>, count: usize) -> Vec<MapCoverage> {
        // A gain only falls as maps are added, so an old one is an upper bound.
        let mut bounds: BinaryHeap<_> =
            (0..candidates.len()).map(|place| (u64::MAX, Reverse(place))).collect();
        let (mut chosen, mut seen) = (Vec::new(), HashSet::new());
        while let Some((bound, Reverse(place))) = bounds.pop().filter(|_| chosen.len() < count) {
            let candidate = &candidates[place];
            let gain = self.gain(candidate);
            if gain < bound {
                bounds.push((gain, Reverse(place)));
            } else if seen.insert(candidate.map.canonical()) {
                self.add(candidate);
                chosen.push(candidate.clone());
            }
        }
        chosen
    }

    /// The goals for which the set depends most on a map that was added, the weightiest first. Of a
    /// feature only the extreme threshold is given.
    pub(crate) fn highlights(&self, coverage: &MapCoverage) -> Vec<CoverageGoal> {
        let worth = |goal: CoverageGoal| {
            let others = self.maps_for(goal.number()).saturating_sub(1);
            WORTH.get(others).map_or(0, |worth| worth * u64::from(goal.weight()))
        };
        let met: HashSet<_> =
            coverage.goals.iter().map(|&goal| CoverageGoal::with_number(goal)).collect();
        let mut totals = BTreeMap::new();
        for &goal in met.iter().filter(|goal| goal.is_reported()) {
            let thresholds = std::iter::successors(Some(goal), |goal| goal.next_threshold());
            let extreme =
                thresholds.take_while(|threshold| met.contains(threshold)).last().unwrap_or(goal);
            *totals.entry(extreme.number()).or_insert(0) += worth(goal);
        }
        let mut totals: Vec<_> = totals.into_iter().filter(|&(_, total)| total > 0).collect();
        totals.sort_by_key(|&(_, total)| Reverse(total));
        totals.into_iter().map(|(goal, _)| CoverageGoal::with_number(goal)).collect()
    }

    fn count(&mut self, coverage: &MapCoverage, change: i16) {
        for (_, counts) in self.scopes.iter_mut().filter(|scope| scope.0.admits(&coverage.map)) {
            for &goal in &coverage.goals {
                counts[goal as usize] = counts[goal as usize].saturating_add_signed(change);
            }
        }
    }

    /// The worth of a map for these goals, where each count includes `own` for the map itself.
    fn worth(&self, coverage: &MapCoverage, goals: &[u32], own: u16) -> u64 {
        let weights = &GOALS[..];
        let mut total = 0;
        for (scope, (constraints, counts)) in self.scopes.iter().enumerate() {
            if !constraints.admits(&coverage.map) {
                continue;
            }
            let (mut of_flaws, mut of_others) = (0, 0);
            for &goal in goals {
                let others = usize::from(counts[goal as usize].saturating_sub(own));
                if others >= WORTH.len() {
                    continue;
                }
                let weight = u64::from(weights[goal as usize].1);
                match goal >= self.first_flaw {
                    true if scope > 0 && others > 0 => {}
                    true => of_flaws += weight * WORTH_FOR_A_FLAW[others],
                    false => of_others += weight * WORTH[others],
                }
            }
            total += match scope {
                0 => of_flaws + of_others,
                _ => of_flaws / 2 + of_others / DISCOUNT_IN_A_SUBTASK,
            };
        }
        total
    }
}
