//! How long games last.

use std::collections::BTreeMap;

/// Games that are shorter than this are counted in an array. Nearly all games are.
const SHORT: u32 = 128;

/// The number of games of each length.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram {
    /// The counts of short games, indexed by rounds. The last count is never 0.
    short: Vec<u64>,
    long: BTreeMap<u32, u64>,
}

impl Histogram {
    /// Counts `games` more of this length, which must be at least one.
    #[inline]
    pub(crate) fn add(&mut self, rounds: u32, games: u64) {
        match self.short.get_mut(rounds as usize) {
            Some(count) => *count += games,
            None if rounds < SHORT => {
                self.short.resize(rounds as usize, 0);
                self.short.push(games);
            }
            None => *self.long.entry(rounds).or_default() += games,
        }
    }

    pub(crate) fn merge(&mut self, other: &Histogram) {
        self.short.resize(self.short.len().max(other.short.len()), 0);
        self.short.iter_mut().zip(&other.short).for_each(|(games, more)| *games += more);
        other.long.iter().for_each(|(&rounds, &games)| self.add(rounds, games));
    }

    /// Each length that occurs, shortest first, with its number of games.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u64)> {
        let short = (0..).zip(self.short.iter().copied()).filter(|&(_, games)| games > 0);
        short.chain(self.long.iter().map(|(&rounds, &games)| (rounds, games)))
    }

    /// The number of games.
    pub(crate) fn games(&self) -> u64 {
        self.iter().map(|(_, games)| games).sum()
    }

    /// The mean length, if there are any games.
    pub(crate) fn mean(&self) -> Option<f64> {
        let total: u128 =
            self.iter().map(|(rounds, games)| u128::from(rounds) * u128::from(games)).sum();
        (self.games() > 0).then(|| total as f64 / self.games() as f64)
    }

    /// The least length that at least `percent` in a hundred games do not exceed.
    pub fn percentile(&self, percent: u32) -> Option<u32> {
        let needed = (u128::from(self.games()) * u128::from(percent)).div_ceil(100);
        self.at_rank(needed)
    }

    /// The length of the game with this rank, counted from 1 for the shortest.
    pub(crate) fn at_rank(&self, rank: u128) -> Option<u32> {
        let mut seen = 0;
        self.iter().find_map(|(rounds, games)| {
            seen += u128::from(games);
            (seen >= rank).then_some(rounds)
        })
    }
}
