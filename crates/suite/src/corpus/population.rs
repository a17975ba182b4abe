//! Evolving a set of maps for the coverage goals that they meet together.
//!
//! A mutated map takes the place of its parent, or of the weakest member, if the set then covers
//! more. Each member therefore drifts towards goals that no other member meets, and meets as many
//! of them as it can.

use maltius_generator::Random;
use maltius_solver::Map;

use super::mutation::mutated;
use crate::coverage::counts::CoverageCounts;
use crate::coverage::goal::CoverageGoal;
use crate::coverage::map_coverage::MapCoverage;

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
    /// The most members.
    room: usize,
    weakest: Option<usize>,
    offers: usize,
}

fn cost(coverage: &MapCoverage) -> u64 {
    (coverage.map.layout().open().len() as u64).pow(2) / PAIRS_FOR_A_POINT
}

impl Population {
    /// An empty population with room for this many maps. The maps in `counts` count as present.
    pub fn new(counts: CoverageCounts, room: usize) -> Population {
        Population { members: Vec::new(), counts, room, weakest: None, offers: 0 }
    }

    /// Takes a map in if there is room for it, or if it is worth more than the weakest member.
    pub fn offer(&mut self, map: &Map, random: &mut Random) {
        self.offer_child(map, None, random);
    }

    /// Changes one member, and offers the result if `is_allowed`.
    pub fn evolve(&mut self, is_allowed: impl Fn(&Map) -> bool, random: &mut Random) {
        let parent = random.below(self.members.len());
        let mut change = |map: &Map| (0..50).find_map(|_| mutated(map, random).filter(&is_allowed));
        let Some(child) = change(&self.members[parent].map) else { return };
        // Every fourth child has two changes, to get over a step that alone would lose.
        let child =
            if self.offers.is_multiple_of(4) { change(&child).unwrap_or(child) } else { child };
        self.offer_child(&child, Some(parent), random);
    }

    /// Drops the weakest members until only `room` are left, and gives the dropped.
    pub fn drop_weakest(&mut self, room: usize) -> Vec<MapCoverage> {
        let mut dropped = Vec::new();
        while self.members.len() > room {
            let weakest = self.members.remove(self.find_weakest());
            self.counts.remove(&weakest);
            dropped.push(weakest);
        }
        (self.room, self.weakest) = (room, None);
        dropped
    }

    fn find_weakest(&self) -> usize {
        let worth = |member: &MapCoverage| {
            self.counts.loss(member, &member.goals) as i64 - cost(member) as i64
        };
        (0..self.members.len()).min_by_key(|&place| worth(&self.members[place])).unwrap_or(0)
    }

    fn offer_child(&mut self, map: &Map, parent: Option<usize>, random: &mut Random) {
        self.offers += 1;
        let child = MapCoverage::new(map);
        if self.members.len() < self.room && parent.is_none() {
            let child = child.with_flaws();
            self.counts.add(&child);
            return self.members.push(child);
        }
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

    /// Puts the child in a member's place, unless the population would lose more than `patience`.
    fn replace(&mut self, place: usize, child: &MapCoverage, patience: u64) -> bool {
        let member = &self.members[place];
        self.counts.remove(member);
        let bar = (self.counts.gain(member) + cost(child)).saturating_sub(patience + cost(member));
        // Trying the flaws is slow, so it waits until the child would do with the member's flaws.
        let mut hopeful = child.clone();
        hopeful.goals.extend(member.flaws().map(|flaw| CoverageGoal::Flaw(flaw).number()));
        let successor = (self.counts.gain(&hopeful) >= bar).then_some(child);
        let successor = successor.map(|child| self.counts.with_scarce_flaws(child.clone()));
        let successor = successor.filter(|successor| self.counts.gain(successor) >= bar);
        let is_replaced = successor.map(|successor| self.members[place] = successor).is_some();
        self.counts.add(&self.members[place]);
        is_replaced
    }
}
