//! Counting outcomes.

use maltius_generator::Target;
use maltius_solver::small::Counts;
use maltius_solver::{Outcome, Reason, Solution};

use crate::histogram::Histogram;
use crate::interval::Rate;
use crate::layouts::Layouts;
use crate::targets::{ByReason, count_of};

/// Counts of outcomes and rounds. It holds only integers, so parts merge exactly, in any order.
///
/// A tally is consistent whatever goes into it. Once it holds a layout, each single map in it counts
/// as a layout with one pair of starts, and it has no rounds, since layouts give none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub(crate) reasons: ByReason,
    pub(crate) escape_rounds: Histogram,
    pub(crate) catch_rounds: Histogram,
    pub(crate) layouts: Layouts,
    /// With `--outcome`, the maps that were tried. Among the groups of a combination, only the sum
    /// has a meaning.
    pub(crate) tried: u64,
}

impl Tally {
    /// Counts one map.
    ///
    /// # Panics
    /// If the solution was changed by hand into an escape or a catch that has no rounds.
    #[inline]
    pub fn add(&mut self, solution: Solution) {
        if self.layouts.count > 0 {
            return self.add_pairs(Reason::ALL.map(|reason| (reason == solution.reason).into()));
        }
        let rounds = || solution.rounds.filter(|&n| n > 0).expect("a game that ends has rounds");
        match solution.outcome() {
            Outcome::Escape => self.escape_rounds.add(rounds(), 1),
            Outcome::Catch => self.catch_rounds.add(rounds(), 1),
            Outcome::Draw => {}
        }
        self.reasons[solution.reason as usize] += 1;
    }

    /// Counts a layout whose pairs of starts end in these ways, in the order of [`Reason::ALL`].
    pub fn add_pairs(&mut self, pairs: [u64; 4]) {
        self.merge(&Tally { reasons: pairs, layouts: Layouts::one(&pairs), ..Tally::default() });
    }

    /// Counts the maps of a small board, each of them `weight` times.
    pub(crate) fn add_counts(&mut self, counts: &Counts, weight: u64) {
        let histogram = |outcome| {
            let mut histogram = Histogram::default();
            counts
                .rounds(outcome)
                .for_each(|(rounds, games)| histogram.add(rounds, weight * games));
            histogram
        };
        if weight > 0 {
            self.merge(&Tally {
                reasons: Reason::ALL.map(|reason| weight * counts.count(reason)),
                escape_rounds: histogram(Outcome::Escape),
                catch_rounds: histogram(Outcome::Catch),
                ..Tally::default()
            });
        }
    }

    /// Counts the other tally's maps too.
    pub fn merge(&mut self, other: &Tally) {
        match (self.layouts.count, other.layouts.count) {
            (0, 0) => {
                self.escape_rounds.merge(&other.escape_rounds);
                self.catch_rounds.merge(&other.catch_rounds);
            }
            (_, 0) => self.layouts.merge(&Layouts::of_single_maps(&other.reasons)),
            _ => {
                self.count_as_layouts();
                self.layouts.merge(&other.layouts);
            }
        }
        self.tried = self.tried.saturating_add(other.tried);
        self.reasons.iter_mut().zip(other.reasons).for_each(|(count, more)| *count += more);
    }

    /// Whether the counts would still fit after a merge. Only a forged summary comes near.
    pub(crate) fn has_room_for(&self, other: &Tally) -> bool {
        let most = |tally: &Tally| tally.maps().max(tally.layouts());
        most(self).checked_add(most(other)).is_some()
    }

    /// Makes each single map a layout with one pair of starts.
    pub(crate) fn count_as_layouts(&mut self) {
        if self.layouts.count == 0 {
            let layouts = Layouts::of_single_maps(&self.reasons);
            *self = Tally { reasons: self.reasons, layouts, ..Tally::default() };
        }
    }

    /// The number of maps.
    pub fn maps(&self) -> u64 {
        self.reasons.iter().sum()
    }

    /// The number of layouts that were counted for all their starts.
    pub fn layouts(&self) -> u64 {
        self.layouts.count
    }

    /// The number of maps that end this way. Forks are among the escapes.
    pub fn count(&self, target: Target) -> u64 {
        count_of(&self.reasons, target)
    }

    /// The share of the maps that end this way, if there are any maps. The interval is taken over
    /// layouts if those were counted.
    pub fn rate(&self, target: Target) -> Option<Rate> {
        match self.layouts.count {
            0 => Rate::wilson(self.count(target), self.maps()),
            _ => self.layouts.rate(target, self.count(target), self.maps()),
        }
    }

    /// The lengths of the escapes.
    pub fn escape_rounds(&self) -> &Histogram {
        &self.escape_rounds
    }

    /// The lengths of the catches.
    pub fn catch_rounds(&self) -> &Histogram {
        &self.catch_rounds
    }
}
