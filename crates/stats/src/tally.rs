//! Counting outcomes.

use maltius_generator::Target;
use maltius_solver::small::Counts;
use maltius_solver::{AllStarts, Outcome, Reason, Solution};

use crate::layouts::Layouts;
use crate::{Histogram, Rate};

/// Counts of outcomes and rounds. It holds only integers, so parts merge exactly, in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// By `Reason as usize`.
    pub(crate) reasons: [u64; 4],
    pub(crate) escape_rounds: Histogram,
    pub(crate) catch_rounds: Histogram,
    pub(crate) layouts: Layouts,
}

impl Tally {
    /// Counts one map.
    #[inline]
    pub fn add(&mut self, solution: Solution) {
        self.reasons[solution.reason as usize] += 1;
        match (solution.outcome(), solution.rounds) {
            (Outcome::Escape, Some(rounds)) => self.escape_rounds.add(rounds, 1),
            (Outcome::Catch, Some(rounds)) => self.catch_rounds.add(rounds, 1),
            _ => {}
        }
    }

    /// Counts every pair of starts of a layout, without rounds. A tally takes either maps or
    /// layouts, not both.
    pub fn add_layout(&mut self, starts: &AllStarts) {
        for reason in Reason::ALL {
            self.reasons[reason as usize] += starts.count(reason);
        }
        self.layouts.add(starts.pairs(), |target| pairs_with(starts, target));
    }

    /// Counts the maps of a small board, each of them `weight` times.
    pub fn add_counts(&mut self, counts: &Counts, weight: u64) {
        for reason in Reason::ALL {
            self.reasons[reason as usize] += weight * counts.count(reason);
        }
        for (outcome, histogram) in
            [(Outcome::Escape, &mut self.escape_rounds), (Outcome::Catch, &mut self.catch_rounds)]
        {
            counts
                .rounds(outcome)
                .for_each(|(rounds, games)| histogram.add(rounds, weight * games));
        }
    }

    /// Counts the other tally's maps too.
    pub fn merge(&mut self, other: &Tally) {
        self.reasons.iter_mut().zip(other.reasons).for_each(|(count, more)| *count += more);
        self.escape_rounds.merge(&other.escape_rounds);
        self.catch_rounds.merge(&other.catch_rounds);
        self.layouts.merge(&other.layouts);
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
        target.reasons().iter().map(|&reason| self.reasons[reason as usize]).sum()
    }

    /// Their share, if there are any maps. The interval is over layouts if those were counted.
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

pub(crate) fn pairs_with(starts: &AllStarts, target: Target) -> u64 {
    target.reasons().iter().map(|&reason| starts.count(reason)).sum()
}
