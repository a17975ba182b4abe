//! Breeding a set of maps for what they cover together.
//!
//! A changed map takes the place of its parent, or of the weakest member, if the set then covers
//! more. So each member drifts towards jobs that no other does, and takes on as many as it can.

use maltius_generator::Random;
use maltius_solver::Map;

use super::reshape::reshaped;
use crate::coverage::ledger::Ledger;
use crate::coverage::need::Need;
use crate::coverage::profile::Profile;

/// A change may lose up to this much, which is about one rung of a minor measure.
const PATIENCE: usize = 300;
/// A member pays its pairs of cells over this number, so that it grows only for a gain.
const PAIRS_FOR_A_POINT: u64 = 150;
/// The weakest member is looked for anew after so many offers.
const OFFERS_BETWEEN_CULLS: usize = 100;

pub(crate) struct Herd {
    pub(crate) members: Vec<Profile>,
    pub(crate) ledger: Ledger,
    /// The most members.
    room: usize,
    weakest: Option<usize>,
    offers: usize,
}

fn cost(profile: &Profile) -> u64 {
    (profile.map.layout().open().len() as u64).pow(2) / PAIRS_FOR_A_POINT
}

impl Herd {
    /// An empty herd, which counts what the ledger holds already as covered.
    pub(crate) fn new(ledger: Ledger, room: usize) -> Herd {
        Herd { members: Vec::new(), ledger, room, weakest: None, offers: 0 }
    }

    /// Takes a map in if there is room for it, or if it is worth more than the weakest member.
    pub(crate) fn offer(&mut self, map: &Map, random: &mut Random) {
        self.offer_child(map, None, random);
    }

    /// Changes one member, and offers the result if `is_allowed`.
    pub(crate) fn breed(&mut self, is_allowed: impl Fn(&Map) -> bool, random: &mut Random) {
        let parent = random.below(self.members.len());
        let mut change =
            |map: &Map| (0..50).find_map(|_| reshaped(map, random).filter(&is_allowed));
        let Some(child) = change(&self.members[parent].map) else { return };
        // Every fourth child has two changes, to get over a step that alone would lose.
        let child =
            if self.offers.is_multiple_of(4) { change(&child).unwrap_or(child) } else { child };
        self.offer_child(&child, Some(parent), random);
    }

    /// Drops the weakest members until only `room` are left, and gives the dropped.
    #[cfg(test)]
    pub(crate) fn cull(&mut self, room: usize) -> Vec<Profile> {
        let mut dropped = Vec::new();
        while self.members.len() > room {
            let weakest = self.members.remove(self.find_weakest());
            self.ledger.remove(&weakest);
            dropped.push(weakest);
        }
        (self.room, self.weakest) = (room, None);
        dropped
    }

    fn find_weakest(&self) -> usize {
        let worth =
            |member: &Profile| self.ledger.loss(member, &member.needs) as i64 - cost(member) as i64;
        (0..self.members.len()).min_by_key(|&place| worth(&self.members[place])).unwrap_or(0)
    }

    fn offer_child(&mut self, map: &Map, parent: Option<usize>, random: &mut Random) {
        self.offers += 1;
        let child = Profile::new(map);
        if self.members.len() < self.room && parent.is_none() {
            let child = child.with_flaws();
            self.ledger.add(&child);
            return self.members.push(child);
        }
        if self.weakest.is_none() || self.offers.is_multiple_of(OFFERS_BETWEEN_CULLS) {
            self.weakest = Some(self.find_weakest());
        }
        let patience = random.below(PATIENCE) as u64;
        if !parent.is_some_and(|parent| self.replace(parent, &child, patience))
            && self.weakest.is_some_and(|weakest| self.replace(weakest, &child, 0))
        {
            self.weakest = None;
        }
    }

    /// Puts the child in a member's place, unless the herd would lose more than `patience`.
    fn replace(&mut self, place: usize, child: &Profile, patience: u64) -> bool {
        let member = &self.members[place];
        self.ledger.remove(member);
        let bar = (self.ledger.gain(member) + cost(child)).saturating_sub(patience + cost(member));
        // Trying the flaws is slow, so it waits until the child would do with the member's flaws.
        let mut hopeful = child.clone();
        hopeful.needs.extend(member.flaws().map(|flaw| Need::Flaw(flaw).number()));
        let heir = (self.ledger.gain(&hopeful) >= bar).then_some(child);
        let heir = heir.map(|child| self.ledger.with_scarce_flaws(child.clone()));
        let heir = heir.filter(|heir| self.ledger.gain(heir) >= bar);
        let is_replaced = heir.map(|heir| self.members[place] = heir).is_some();
        self.ledger.add(&self.members[place]);
        is_replaced
    }
}
