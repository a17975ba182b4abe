//! Intervals for pairs of starts. The pairs of one layout resemble each other, so the evidence is
//! in how much the layouts differ.

use maltius_generator::Target;

use crate::Rate;

/// With fewer layouts their spread is no guide, and each counts as a single trial.
const FEWEST_FOR_A_SPREAD: u64 = 30;

/// Sums over layouts, each with `n` pairs of starts of which `x` end in a given way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layouts {
    pub(crate) count: u64,
    /// Σn², then Σx² and Σxn for each of [`Target::ALL`].
    pub(crate) sums: [u128; 9],
}

impl Layouts {
    /// The names of [`Layouts::sums`] in a summary.
    pub(crate) const SUMS: [&str; 9] = ["nn", "ee", "en", "cc", "cn", "dd", "dn", "ff", "fn"];

    pub(crate) fn add(&mut self, pairs: u64, hits: impl Fn(Target) -> u64) {
        self.count += 1;
        self.sums[0] += u128::from(pairs * pairs);
        for (&target, sums) in Target::ALL.iter().zip(self.sums[1..].chunks_mut(2)) {
            let hits = hits(target);
            sums[0] += u128::from(hits * hits);
            sums[1] += u128::from(hits * pairs);
        }
    }

    pub(crate) fn merge(&mut self, other: &Layouts) {
        self.count += other.count;
        self.sums.iter_mut().zip(other.sums).for_each(|(sum, more)| *sum += more);
    }

    pub(crate) fn rate(&self, target: Target, hits: u64, pairs: u64) -> Option<Rate> {
        let place = 1 + 2 * Target::ALL.iter().position(|&known| known == target)?;
        let [nn, xx, xn] = [0, place, place + 1].map(|place| self.sums[place] as f64);
        let (layouts, pairs) = (self.count as f64, (pairs > 0).then_some(pairs as f64)?);
        let value = hits as f64 / pairs;
        let spread = (xx - 2.0 * value * xn + value * value * nn).max(0.0);
        if self.count < FEWEST_FOR_A_SPREAD || spread == 0.0 {
            return Some(Rate::score(value, pairs * pairs / nn));
        }
        let variance = spread / (pairs * pairs) * layouts / (layouts - 1.0);
        Some(Rate::score(value, value * (1.0 - value) / variance))
    }
}
