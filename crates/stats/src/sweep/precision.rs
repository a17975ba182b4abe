//! How narrow the intervals should be.

use std::{fmt, str::FromStr};

use maltius_generator::Fraction;

use crate::interval::Z;
use crate::number::sheet_fraction;

/// The farthest that a 95% interval may reach from its rate, written as `0.001`, `0.1%` or `1e-3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Precision(Fraction);

/// The text is no [`Precision`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a share from 0.0000001 to 0.5, such as 0.001 or 0.1%")]
pub struct PrecisionError;

impl Precision {
    /// The number of independent trials that gives this precision, whatever the rate turns out to be.
    ///
    /// Each end p of Wilson's interval lies z·√(p(1 − p) / n) from the rate, and that is greatest
    /// for p = ½.
    pub(crate) fn trials(self) -> u64 {
        let root = Z / (2.0 * f64::from(self.0));
        (root * root).ceil() as u64
    }
}

impl FromStr for Precision {
    type Err = PrecisionError;

    fn from_str(text: &str) -> Result<Precision, PrecisionError> {
        let is_sensible = |&share: &Fraction| (0.999e-7..=0.5).contains(&f64::from(share));
        sheet_fraction(text).filter(is_sensible).map(Precision).ok_or(PrecisionError)
    }
}

impl fmt::Display for Precision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[test]
fn the_trials_are_enough_for_every_rate_and_not_many_more() {
    let widest = |trials: u64| {
        let margins = (0..=trials).filter_map(|hits| crate::Rate::wilson(hits, trials));
        margins.map(crate::Rate::margin).fold(0.0, f64::max)
    };
    for reach in [0.5, 0.1, 0.03, 0.01] {
        let trials = reach.to_string().parse::<Precision>().unwrap().trials();
        assert!(widest(trials) <= reach && widest(trials * 9 / 10) > reach, "{reach}");
    }
}
