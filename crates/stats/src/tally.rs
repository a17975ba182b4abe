//! Counting outcomes.

use maltius_generator::Target;
use maltius_solver::{Outcome, Solution};

use crate::{Histogram, Rate};

/// Counts of outcomes and rounds. It holds only integers, so parts merge exactly, in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// By `Reason as usize`.
    reasons: [u64; 4],
    escape_rounds: Histogram,
    catch_rounds: Histogram,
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

    /// Counts the other tally's maps too.
    pub fn merge(&mut self, other: &Tally) {
        self.reasons.iter_mut().zip(other.reasons).for_each(|(count, more)| *count += more);
        self.escape_rounds.merge(&other.escape_rounds);
        self.catch_rounds.merge(&other.catch_rounds);
    }

    /// The number of maps.
    pub fn maps(&self) -> u64 {
        self.reasons.iter().sum()
    }

    /// The number of maps that end this way. Forks are among the escapes.
    pub fn count(&self, target: Target) -> u64 {
        target.reasons().iter().map(|&reason| self.reasons[reason as usize]).sum()
    }

    /// Their share, if there are any maps.
    pub fn rate(&self, target: Target) -> Option<Rate> {
        Rate::wilson(self.count(target), self.maps())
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
