//! How well a set of maps meets the coverage goals, in all, within each subtask and among its large maps.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::goal::{CoverageGoal, GOALS};
use super::map_coverage::MapCoverage;
use crate::subtasks::Constraints;

/// What the first, second and later maps for a goal are worth. Further maps still help, since a
/// goal only stands for the mistakes that are like it.
const WORTH: [u64; 5] = [32, 10, 4, 2, 1];
/// After its first map, a goal weighs at most this much. A heavier one is too costly to meet twice.
const MOST_WEIGHT_FOR_A_FURTHER_MAP: u64 = 4000;
/// Every flaw should fail on this many maps.
pub(crate) const MAPS_FOR_A_FLAW: usize = 3;
const WORTH_FOR_A_FLAW: [u64; 5] = [48, 32, 32, 0, 0];
/// Within a subtask, a goal is worth this many times less.
const DISCOUNT_IN_A_SUBTASK: u64 = 12;
/// Many solvers take a shortcut only when the map is large, since the right method is quick enough
/// on the rest. So each goal counts again among the maps with more than each of these numbers of
/// cells in reach. The second number says how many times less it is worth there.
const LARGE_MAPS: [(usize, u64); 4] = [(30, 10), (100, 5), (500, 8), (800, 16)];
const DISCOUNT_FOR_A_FLAW_IN_A_PART: u64 = 50;

/// Counts the maps of a set that meet each coverage goal, and values further maps by those counts.
#[derive(Clone)]
pub struct CoverageCounts {
    /// The first part is the whole set.
    parts: Vec<Part>,
    first_flaw: u32,
}

/// The maps of a set that keep some constraints, and have more than some number of cells in reach.
#[derive(Clone)]
struct Part {
    constraints: Constraints,
    cells: usize,
    /// A goal is worth this many times less than in the whole set.
    discount: u64,
    /// For each goal, the number of these maps that meet it.
    counts: Vec<u16>,
}

impl Part {
    fn new(constraints: Constraints, cells: usize, discount: u64) -> Part {
        Part { constraints, cells, discount, counts: vec![0; GOALS.len()] }
    }

    fn admits(&self, coverage: &MapCoverage) -> bool {
        coverage.cells > self.cells && self.constraints.admits(&coverage.map)
    }
}

impl CoverageCounts {
    /// An empty set, with separate counts for the maps that keep each of these constraints.
    pub fn new<'a>(all_constraints: impl IntoIterator<Item = &'a Constraints>) -> CoverageCounts {
        let sizes = [(0, 1)].into_iter().chain(LARGE_MAPS);
        let mut parts: Vec<_> = sizes
            .map(|(cells, discount)| Part::new(Constraints::default(), cells, discount))
            .collect();
        for constraints in all_constraints {
            if parts.iter().all(|known| known.constraints != *constraints) {
                parts.push(Part::new(constraints.clone(), 0, DISCOUNT_IN_A_SUBTASK));
            }
        }
        CoverageCounts { parts, first_flaw: CoverageGoal::Flaw(0).number() }
    }

    /// Adds a map to the set.
    pub fn add(&mut self, coverage: &MapCoverage) {
        self.count(coverage, 1);
    }

    /// Takes out a map that was added.
    pub fn remove(&mut self, coverage: &MapCoverage) {
        self.count(coverage, -1);
    }

    /// The number of maps that meet the goal with this number.
    pub(crate) fn maps_for(&self, goal: u32) -> usize {
        self.parts[0].counts[goal as usize].into()
    }

    /// The map with the flaws that fail on it, if it gains at least `least` in the place of `member`.
    /// It must also fail each flaw that the set needs the member for. The member must have been
    /// taken out.
    pub fn successor(
        &self,
        member: &MapCoverage,
        coverage: &MapCoverage,
        least: u64,
    ) -> Option<MapCoverage> {
        // Trying the flaws is slow, so it waits until the map would do with the member's flaws.
        let flaws: Vec<_> = member.flaws().map(|flaw| CoverageGoal::Flaw(flaw).number()).collect();
        if self.gain(coverage) + self.worth(coverage, &flaws, 0) < least {
            return None;
        }
        let is_scarce = |goal: &u32| self.maps_for(*goal) < MAPS_FOR_A_FLAW;
        let successor = coverage.clone().with_flaws_if(|it| flaws.contains(&it) || is_scarce(&it));
        let keeps_flaws =
            flaws.into_iter().filter(is_scarce).all(|it| successor.goals.contains(&it));
        (keeps_flaws && self.gain(&successor) >= least).then_some(successor)
    }

    /// What adding the map would be worth.
    pub fn gain(&self, coverage: &MapCoverage) -> u64 {
        self.worth(coverage, &coverage.goals, 0)
    }

    /// What the set would lose without a map that was added.
    pub fn loss(&self, coverage: &MapCoverage) -> u64 {
        self.worth(coverage, &coverage.goals, 1)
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
        for Part { counts, .. } in self.parts.iter_mut().filter(|part| part.admits(coverage)) {
            for &goal in &coverage.goals {
                counts[goal as usize] = counts[goal as usize].saturating_add_signed(change);
            }
        }
    }

    /// The worth of a map for these goals, where each count includes `own` for the map itself.
    fn worth(&self, coverage: &MapCoverage, goals: &[u32], own: u16) -> u64 {
        let weights = &GOALS[..];
        let mut total = 0;
        let parts = self.parts.iter().enumerate();
        for (place, part) in parts.filter(|(_, part)| part.admits(coverage)) {
            let is_whole = place == 0;
            let (mut of_flaws, mut of_others) = (0, 0);
            for &goal in goals {
                let others = usize::from(part.counts[goal as usize].saturating_sub(own));
                if others >= WORTH.len() {
                    continue;
                }
                let weight = u64::from(weights[goal as usize].1);
                match goal >= self.first_flaw {
                    true if !is_whole && others > 0 => {}
                    true => of_flaws += weight * WORTH_FOR_A_FLAW[others],
                    false if others > 0 => {
                        of_others += weight.min(MOST_WEIGHT_FOR_A_FURTHER_MAP) * WORTH[others];
                    }
                    false => of_others += weight * WORTH[others],
                }
            }
            total += of_others / part.discount;
            total += if is_whole { of_flaws } else { of_flaws / DISCOUNT_FOR_A_FLAW_IN_A_PART };
        }
        total
    }
}

#[test]
fn a_goal_that_only_small_maps_meet_is_still_open_for_a_large_one() {
    let large = MapCoverage::new(&format!("30 2 QAE{0} ...{0}", ".".repeat(27)).parse().unwrap());
    let gain_after_a_map_of = |cells: usize| {
        let (mut counts, mut earlier) = (CoverageCounts::new([]), large.clone());
        earlier.cells = cells;
        counts.add(&earlier);
        counts.gain(&large)
    };
    assert_eq!(large.cells, 60);
    assert!(gain_after_a_map_of(30) > gain_after_a_map_of(31));
    assert_eq!(gain_after_a_map_of(31), gain_after_a_map_of(900));
}
