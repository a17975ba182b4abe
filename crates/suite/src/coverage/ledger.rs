//! How well a set of maps covers the needs, over all and within each subtask's promise.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use super::need::{NEEDS, Need};
use super::profile::Profile;
use crate::subtasks::Constraints;

/// What the first, second and later maps for a need are worth. Further maps still help, since a
/// need only stands for the mistakes that are like it.
const WORTH: [u64; 5] = [32, 10, 4, 2, 1];
/// Every flaw should fail on three maps.
const WORTH_FOR_A_FLAW: [u64; 5] = [48, 32, 32, 0, 0];
/// Within a promise, a need is worth this many times less.
const DISCOUNT_IN_A_PROMISE: u64 = 12;

#[derive(Clone)]
pub(crate) struct Ledger {
    /// The promises, the first of which admits every map, each with its count for every need.
    scopes: Vec<(Constraints, Vec<u16>)>,
    first_flaw: u32,
}

impl Ledger {
    pub(crate) fn new<'a>(all_constraints: impl IntoIterator<Item = &'a Constraints>) -> Ledger {
        let mut scopes = vec![(Constraints::default(), vec![0; NEEDS.len()])];
        for constraints in all_constraints {
            if scopes.iter().all(|(known, _)| known != constraints) {
                scopes.push((constraints.clone(), vec![0; NEEDS.len()]));
            }
        }
        Ledger { scopes, first_flaw: Need::Flaw(0).number() }
    }

    pub(crate) fn add(&mut self, profile: &Profile) {
        self.count(profile, 1);
    }

    /// Takes out a map that was added.
    pub(crate) fn remove(&mut self, profile: &Profile) {
        self.count(profile, -1);
    }

    /// The number of maps that meet the need with this number.
    pub(crate) fn maps_for(&self, need: u32) -> usize {
        self.scopes[0].1[need as usize].into()
    }

    /// The profile with those flaws that fail on its map and on few others of the set. Leaving the
    /// rest untried saves most of the time.
    pub(crate) fn with_scarce_flaws(&self, profile: Profile) -> Profile {
        let scopes = self.scopes.iter().filter(|scope| scope.0.admits(&profile.map));
        let scopes: Vec<_> = scopes.map(|(_, counts)| counts).collect();
        profile.with_flaws_if(|need| {
            let is_scarce_in_a_promise = scopes[1..].iter().any(|counts| counts[need as usize] < 2);
            self.maps_for(need) < WORTH_FOR_A_FLAW.len() || is_scarce_in_a_promise
        })
    }

    /// What adding the map would be worth.
    pub(crate) fn gain(&self, profile: &Profile) -> u64 {
        self.gain_from(profile, &profile.needs)
    }

    /// What adding the map would be worth for these of its needs alone.
    pub(crate) fn gain_from(&self, profile: &Profile, needs: &[u32]) -> u64 {
        self.worth(profile, needs, 0)
    }

    /// What the set would lose if a map that was added no longer met these of its needs.
    pub(crate) fn loss(&self, profile: &Profile, needs: &[u32]) -> u64 {
        self.worth(profile, needs, 1)
    }

    /// Adds up to `count` of the candidates, each time the one that gains most, and gives them in
    /// that order. No two are the same up to symmetry.
    pub(crate) fn best_first(&mut self, candidates: Vec<Profile>, count: usize) -> Vec<Profile> {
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

    /// The needs for which the set depends most on a map that was added, the weightiest first. Of a
    /// measure only the extreme rung is given.
    pub(crate) fn highlights(&self, profile: &Profile) -> Vec<Need> {
        let worth = |need: Need| {
            let others = self.maps_for(need.number()).saturating_sub(1);
            WORTH.get(others).map_or(0, |worth| worth * u64::from(need.weight()))
        };
        let met: HashSet<_> = profile.needs.iter().map(|&need| Need::with_number(need)).collect();
        let mut totals = BTreeMap::new();
        for &need in met.iter().filter(|need| need.is_reported()) {
            let rungs = std::iter::successors(Some(need), |need| need.next_rung());
            let extreme = rungs.take_while(|rung| met.contains(rung)).last().unwrap_or(need);
            *totals.entry(extreme.number()).or_insert(0) += worth(need);
        }
        let mut totals: Vec<_> = totals.into_iter().filter(|&(_, total)| total > 0).collect();
        totals.sort_by_key(|&(_, total)| Reverse(total));
        totals.into_iter().map(|(need, _)| Need::with_number(need)).collect()
    }

    fn count(&mut self, profile: &Profile, change: i16) {
        for (_, counts) in self.scopes.iter_mut().filter(|scope| scope.0.admits(&profile.map)) {
            for &need in &profile.needs {
                counts[need as usize] = counts[need as usize].saturating_add_signed(change);
            }
        }
    }

    /// The worth of a map for these needs, where each count includes `own` for the map itself.
    fn worth(&self, profile: &Profile, needs: &[u32], own: u16) -> u64 {
        let weights = &NEEDS[..];
        let mut total = 0;
        for (scope, (constraints, counts)) in self.scopes.iter().enumerate() {
            if !constraints.admits(&profile.map) {
                continue;
            }
            let (mut of_flaws, mut of_others) = (0, 0);
            for &need in needs {
                let others = usize::from(counts[need as usize].saturating_sub(own));
                if others >= WORTH.len() {
                    continue;
                }
                let weight = u64::from(weights[need as usize].1);
                match need >= self.first_flaw {
                    true if scope > 0 && others > 0 => {}
                    true => of_flaws += weight * WORTH_FOR_A_FLAW[others],
                    false => of_others += weight * WORTH[others],
                }
            }
            total += match scope {
                0 => of_flaws + of_others,
                _ => of_flaws / 2 + of_others / DISCOUNT_IN_A_PROMISE,
            };
        }
        total
    }
}
