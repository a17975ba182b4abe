//! How well a set of maps meets the coverage goals, in all, within each subtask and within each
//! special case.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::goal::{CoverageGoal, GOALS};
use super::map_coverage::MapCoverage;
use super::special_cases::SPECIAL_CASES;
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
/// Within a subtask or a special case, a goal weighs at most this much before the discount. A higher
/// weight only makes sure that the whole set meets the goal.
const MOST_WEIGHT_IN_A_PART: u64 = 100_000;

/// Counts the maps of a set that meet each coverage goal, and values further maps by those counts.
#[derive(Clone)]
pub struct CoverageCounts {
    /// The first part is the whole set.
    parts: Vec<Part>,
    first_flaw: u32,
}

/// Which maps of a set belong to a part.
#[derive(Clone, PartialEq)]
enum Scope {
    All,
    /// The place of a row in [`SPECIAL_CASES`].
    SpecialCase(usize),
    Subtask(Constraints),
}

/// Some of the maps of a set, for which the goals are counted separately.
#[derive(Clone)]
struct Part {
    scope: Scope,
    /// A goal is worth this many times less than in the whole set.
    discount: u64,
    /// For each goal, the number of these maps that meet it.
    counts: Vec<u16>,
}

impl Part {
    fn new(scope: Scope, discount: u64) -> Part {
        Part { scope, discount, counts: vec![0; GOALS.len()] }
    }

    fn admits(&self, coverage: &MapCoverage) -> bool {
        match &self.scope {
            Scope::All => true,
            Scope::SpecialCase(place) => coverage.special_cases[*place],
            Scope::Subtask(constraints) => constraints.admits(&coverage.map),
        }
    }
}

impl CoverageCounts {
    /// An empty set, with separate counts for the maps that keep each of these constraints.
    pub fn new<'a>(all_constraints: impl IntoIterator<Item = &'a Constraints>) -> CoverageCounts {
        let mut parts = vec![Part::new(Scope::All, 1)];
        for (place, case) in SPECIAL_CASES.iter().enumerate() {
            parts.push(Part::new(Scope::SpecialCase(place), case.discount));
        }
        for constraints in all_constraints.into_iter().filter(|it| **it != Constraints::default()) {
            let scope = Scope::Subtask(constraints.clone());
            if parts.iter().all(|known| known.scope != scope) {
                parts.push(Part::new(scope, DISCOUNT_IN_A_SUBTASK));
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
        let parts: Vec<_> = self.parts.iter().filter(|part| part.admits(coverage)).collect();
        let is_open = |goal: u32| parts.iter().any(|part| part.counts[goal as usize] == 0);
        let is_wanted = |goal| flaws.contains(&goal) || is_scarce(&goal) || is_open(goal);
        let successor = coverage.clone().with_flaws_if(is_wanted);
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
        let in_part = |part: &Part| {
            let is_whole = part.scope == Scope::All;
            let of_goal = |&goal: &u32| {
                let others = usize::from(part.counts[goal as usize].saturating_sub(own));
                if others >= WORTH.len() {
                    return 0;
                }
                let weight = u64::from(weights[goal as usize].1);
                match others {
                    _ if is_whole && goal >= self.first_flaw => weight * WORTH_FOR_A_FLAW[others],
                    0 if is_whole => weight * WORTH[0],
                    0 => weight.min(MOST_WEIGHT_IN_A_PART) * WORTH[0],
                    _ => weight.min(MOST_WEIGHT_FOR_A_FURTHER_MAP) * WORTH[others],
                }
            };
            goals.iter().map(of_goal).sum::<u64>() / part.discount
        };
        self.parts.iter().filter(|part| part.admits(coverage)).map(in_part).sum()
    }
}

#[test]
fn a_goal_is_still_open_in_a_special_case_that_no_map_is_in() {
    let corridor = MapCoverage::new(&"3 1 QAE".parse().unwrap());
    let gain_after = |earlier: &MapCoverage| {
        let mut counts = CoverageCounts::new([]);
        counts.add(earlier);
        counts.gain(&corridor)
    };
    let mut in_no_case = corridor.clone();
    in_no_case.special_cases.fill(false);
    assert!(gain_after(&in_no_case) > gain_after(&corridor));
}
