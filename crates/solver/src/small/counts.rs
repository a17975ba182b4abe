//! The numbers of maps that end in each way.

use crate::{Outcome, Reason};

/// A way for a game to end, as an index into a table. A fork is listed under its rounds too.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ending(pub(super) usize);

impl Ending {
    const DRAW: Ending = Ending::catch_or_draw(0);
    pub(super) const FORK: Ending = Ending::escape(0);

    pub(super) const fn escape(rounds: usize) -> Ending {
        Ending(2 * rounds)
    }

    /// A catch in this many rounds, or a draw if the number is 0.
    pub(super) const fn catch_or_draw(rounds: usize) -> Ending {
        Ending(2 * rounds + 1)
    }
}

/// How some maps end.
#[derive(Clone, Debug, Default)]
pub struct Counts(Vec<u64>);

impl Counts {
    #[inline]
    pub(super) fn add(&mut self, ending: Ending, maps: u64) {
        if self.0.len() <= ending.0 {
            self.0.resize(ending.0 + 1, 0);
        }
        self.0[ending.0] += maps;
    }

    fn get(&self, ending: Ending) -> u64 {
        self.0.get(ending.0).copied().unwrap_or(0)
    }

    /// The number of maps with this reason.
    pub fn count(&self, reason: Reason) -> u64 {
        let games = |outcome| self.rounds(outcome).map(|(_, games)| games).sum::<u64>();
        match reason {
            Reason::Race => games(Outcome::Escape) - self.get(Ending::FORK),
            Reason::Fork => self.get(Ending::FORK),
            Reason::Cornered => games(Outcome::Catch),
            Reason::Standoff => self.get(Ending::DRAW),
        }
    }

    /// Each length of a game with this outcome, shortest first, with its number of maps.
    pub fn rounds(&self, outcome: Outcome) -> impl Iterator<Item = (u32, u64)> {
        let games = move |rounds| match outcome {
            Outcome::Escape => self.get(Ending::escape(rounds)),
            Outcome::Catch => self.get(Ending::catch_or_draw(rounds)),
            Outcome::Draw => 0,
        };
        (1..).zip((1..=self.0.len() / 2).map(games)).filter(|&(_, games)| games > 0)
    }

    /// The rounds of the longest game with this outcome, if there is such a game.
    pub fn longest(&self, outcome: Outcome) -> Option<u32> {
        self.rounds(outcome).last().map(|(rounds, _)| rounds)
    }
}
