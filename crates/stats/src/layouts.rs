//! Confidence intervals for counts over all pairs of starts. The pairs of one layout are not
//! independent, so the interval is computed from the variance between layouts.

use maltius_generator::Target;

use crate::interval::Rate;
use crate::targets::{ByReason, TARGETS, count_of};

/// With fewer layouts than this, the variance of a rare outcome cannot be estimated. Each layout
/// then counts as one trial.
const FEWEST_FOR_A_SPREAD: u64 = 100;

/// Sums over layouts. A layout has `n` pairs of starts, of which `x` end in a given way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layouts {
    pub(crate) count: u64,
    /// The sum Σn².
    pub(crate) squares: u128,
    /// Σx², Σxn, the greatest x and the greatest n − x, for each of [`TARGETS`].
    pub(crate) outcomes: [[u128; 4]; 4],
}

impl Layouts {
    /// The figures of one layout with these pairs of starts.
    pub(crate) fn one(pairs: &ByReason) -> Layouts {
        let n = u128::from(pairs.iter().sum::<u64>());
        let figures = |target| {
            let x = u128::from(count_of(pairs, target));
            [x * x, x * n, x, n - x]
        };
        Layouts { count: 1, squares: n * n, outcomes: TARGETS.map(figures) }
    }

    /// The figures of these maps, with each taken for a layout that has one pair of starts.
    pub(crate) fn of_single_maps(maps: &ByReason) -> Layouts {
        let count = maps.iter().sum();
        let figures = |target| {
            let hits = count_of(maps, target);
            [hits, hits, (hits > 0).into(), (hits < count).into()].map(u128::from)
        };
        Layouts { count, squares: count.into(), outcomes: TARGETS.map(figures) }
    }

    pub(crate) fn merge(&mut self, other: &Layouts) {
        self.count += other.count;
        self.squares += other.squares;
        for (own, [xx, xn, hits, misses]) in self.outcomes.iter_mut().zip(other.outcomes) {
            *own = [own[0] + xx, own[1] + xn, own[2].max(hits), own[3].max(misses)];
        }
    }

    /// Returns Wilson's interval for the effective sample size.
    pub(crate) fn rate(&self, target: Target, hits: u64, pairs: u64) -> Option<Rate> {
        let place = TARGETS.iter().position(|&known| known == target)?;
        let [xx, xn, most_hits, most_misses] = self.outcomes[place].map(|figure| figure as f64);
        let (layouts, nn) = (self.count as f64, self.squares as f64);
        let total = (pairs > 0).then_some(pairs as f64)?;
        let (share, whole_layouts) = (hits as f64 / total, total * total / nn);
        if self.count < FEWEST_FOR_A_SPREAD || hits == 0 || hits == pairs {
            return Some(Rate::score(share, whole_layouts));
        }
        let spread = (xx - 2.0 * share * xn + share * share * nn).max(0.0);
        // A few layouts hold most cases of a rare outcome, and a sample tends to lack those
        // layouts. Counting the most extreme layout twice makes up for that.
        let extreme = match share <= 0.5 {
            true => most_hits - share * total / layouts,
            false => most_misses - (1.0 - share) * total / layouts,
        };
        // This applies Bessel's correction, and a first-order correction from z to Student's t.
        let variance = (spread * (1.0 + 3.5 / layouts) + extreme * extreme) / (total * total);
        Some(Rate::score(share, (share * (1.0 - share) / variance).max(whole_layouts).min(total)))
    }
}
