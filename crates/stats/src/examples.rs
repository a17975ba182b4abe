//! The example maps that a summary keeps, one for each way in which a game can end.

use std::cmp::Reverse;

use maltius_solver::Reason;

/// A map that is known by its number in its file or combination of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    /// The map's number.
    pub index: u64,
    /// The length of its game, or 0 if it has none.
    pub rounds: u32,
    /// The map's seed, if its row pools several.
    pub seed: Option<u64>,
}

/// For each reason, the first map among those with the longest game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Examples([Option<Example>; 4]);

impl Examples {
    /// Keeps the map if it is a better example. The order in which maps come makes no difference.
    #[inline]
    pub fn offer(&mut self, reason: Reason, index: u64, rounds: u32) {
        self.consider(reason, Example { index, rounds, seed: None });
    }

    #[inline]
    pub(crate) fn consider(&mut self, reason: Reason, example: Example) {
        let merit = |map: Example| (map.rounds, Reverse(map.seed), Reverse(map.index));
        let best = &mut self.0[reason as usize];
        if best.is_none_or(|best| merit(example) > merit(best)) {
            *best = Some(example);
        }
    }

    /// Records the seed of all the examples. `None` means that the row has only one seed.
    pub(crate) fn set_seed(&mut self, seed: Option<u64>) {
        self.0.iter_mut().flatten().for_each(|example| example.seed = seed);
    }

    /// Considers the maps of `other` too.
    pub(crate) fn merge(&mut self, other: &Examples) {
        other.iter().for_each(|(reason, example)| self.consider(reason, example));
    }

    /// The example for this reason, if it has occurred.
    pub(crate) fn get(&self, reason: Reason) -> Option<Example> {
        self.0[reason as usize]
    }

    /// Each reason that has occurred, with its example.
    pub fn iter(&self) -> impl Iterator<Item = (Reason, Example)> {
        Reason::ALL.into_iter().filter_map(|reason| Some((reason, self.get(reason)?)))
    }
}
