//! Simultaneous confidence intervals.
//!
//! A finding is picked from many comparisons, so plain 95% intervals would often support a finding
//! that is only chance. The Bonferroni correction divides the 5% risk among all the rates.

use std::f64::consts::PI;

use crate::histogram::Histogram;
use crate::interval::{Rate, Z};

/// The half-width of the intervals in standard errors. In 95% of studies, all of them are right.
#[derive(Clone, Copy, Debug)]
pub(super) struct Certainty(f64);

impl Certainty {
    pub(super) fn among(rates: usize) -> Certainty {
        // The two tails beyond z hold less than √(2/π) exp(−z²/2) / z. We set that bound to each
        // rate's share of the risk and solve by iteration, so the intervals are slightly too wide.
        let odds = 20.0 * rates.max(1) as f64 * (2.0 / PI).sqrt();
        Certainty((0..20).fold(Z, |z, _| (2.0 * (odds / z).ln()).sqrt()))
    }

    /// The rate with its wider interval. An exact rate stays a point.
    pub(super) fn widen(self, rate: Rate) -> Rate {
        if rate.low >= rate.high {
            return rate;
        }
        // The effective number of trials is recovered from one end of Wilson's interval. Using
        // fewer trials then has the same effect as using more standard errors.
        let end = if rate.value < 0.5 { rate.high } else { rate.low };
        let trials = Z * Z * end * (1.0 - end) / (end - rate.value).powi(2);
        Rate::score(rate.value, trials * (Z / self.0).powi(2))
    }

    /// The median between the ends of its interval, whatever the shape of the distribution. It is
    /// `None` if there are too few games for an interval.
    pub(super) fn median(self, rounds: &Histogram) -> Option<[u32; 3]> {
        let games = rounds.games() as f64;
        let rank =
            Some((games / 2.0 - self.0 * games.sqrt() / 2.0).floor()).filter(|&r| r >= 1.0)?;
        let [low, high] = [rank, games + 1.0 - rank].map(|rank| rounds.at_rank(rank as u128));
        Some([low?, rounds.percentile(50)?, high?])
    }
}

#[test]
fn the_intervals_are_a_little_wider_than_the_normal_tables_ask() {
    for (rates, z) in [(10, 2.807), (100, 3.481), (10_000, 4.565)] {
        assert!((z..z + 0.04).contains(&Certainty::among(rates).0), "{rates}");
    }
    // Wilson's interval for 20 in 100, at 2.576 standard errors, is 0.1172 to 0.3202.
    let wide = Certainty(2.576).widen(Rate::wilson(20, 100).unwrap());
    assert!((wide.low - 0.1172).abs() < 1e-3 && (wide.high - 0.3202).abs() < 1e-3, "{wide:?}");
}
