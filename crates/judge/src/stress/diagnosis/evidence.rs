//! A solution's answers on single maps.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;

use maltius_solver::{Map, Outcome, Reason, exact};

use crate::result::TestResult;

/// A search can try millions of maps. Of one file, it keeps this many right answers for each reason.
const MOST_PASSES_OF_A_FILE: usize = 20;
/// The search and the shrinker each keep at most this many right answers for each reason, and as
/// many wrong ones.
const MOST_KEPT: usize = 1000;
/// After this many different maps, a map that comes again is counted again. This bounds the memory.
const MOST_REMEMBERED: usize = 1 << 20;

/// One map, with the solution's answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    pub map: Map,
    pub reason: Reason,
    pub given: Outcome,
}

impl Answer {
    pub fn is_wrong(&self) -> bool {
        self.given != self.reason.outcome()
    }
}

/// The part of the work that got an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::stress) enum Origin {
    Search,
    Shrinker,
    /// The diagnosis has asked for the answer, so it is always kept.
    Diagnosis,
}

/// The number of a solution's answers of each kind, and some of those answers.
#[derive(Clone, Debug, Default)]
pub(in crate::stress) struct Evidence {
    /// The number of maps, by their [`Reason`] and by the [`Outcome`] that they were given.
    pub(super) counts: [[u64; 3]; 4],
    /// The answers that were kept, in the order in which they were seen.
    pub(super) answers: Vec<Answer>,
    places: HashMap<Map, usize>,
    /// The hashes of the maps that have been counted.
    counted: HashSet<u64>,
    /// The number of answers kept, by their origin, their reason and whether they are wrong.
    kept: HashMap<(Origin, Reason, bool), usize>,
}

impl Evidence {
    /// Takes in a run, unless it did not give exactly one outcome for each map.
    pub fn add(&mut self, result: &TestResult, origin: Origin) {
        let mut passes = [0; 4];
        for (map, given) in result.test.maps().zip(result.given().unwrap_or_default()) {
            let answer = Answer { map, reason: exact::reason(&map), given };
            self.count(&answer);
            let passes = &mut passes[answer.reason as usize];
            if *passes >= MOST_PASSES_OF_A_FILE && !answer.is_wrong() && origin != Origin::Diagnosis
            {
                continue;
            }
            let kept = self.kept.entry((origin, answer.reason, answer.is_wrong())).or_default();
            if (*kept < MOST_KEPT || origin == Origin::Diagnosis) && !self.places.contains_key(&map)
            {
                (*kept, *passes) = (*kept + 1, *passes + usize::from(!answer.is_wrong()));
                self.places.insert(map, self.answers.len());
                self.answers.push(answer);
            }
        }
    }

    fn count(&mut self, answer: &Answer) {
        let hash = self.places.hasher().hash_one(answer.map);
        let is_new = match self.counted.len() < MOST_REMEMBERED {
            true => self.counted.insert(hash),
            false => !self.counted.contains(&hash),
        };
        self.counts[answer.reason as usize][answer.given as usize] += u64::from(is_new);
    }

    pub(super) fn given(&self, map: &Map) -> Option<Outcome> {
        self.places.get(map).map(|&place| self.answers[place].given)
    }

    pub(super) fn wrong(&self) -> impl Iterator<Item = &Answer> + Clone {
        self.answers.iter().filter(|answer| answer.is_wrong())
    }
}
