//! Shares of a board, in decimal arithmetic.

use std::{fmt, str::FromStr};

const PLACES: usize = 18;
const ONE: u64 = 10u64.pow(PLACES as u32);

/// An exact decimal from 0 to 1, written as `0.25` or `25%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Fraction(u64);

/// The text is no [`Fraction`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected a decimal from 0 to 1, such as 0.25, or a percentage, such as 25% (with at most 18 decimal places)"
)]
pub struct FractionError;

impl Fraction {
    /// This share of `total`, halves rounded up.
    pub fn of(self, total: usize) -> usize {
        ((u128::from(self.0) * total as u128 + u128::from(ONE / 2)) / u128::from(ONE)) as usize
    }

    /// The shortest decimal whose share of `total` is `part`, and among those the nearest.
    /// A `part` over `total` gives 1.
    pub fn shortest(part: usize, total: usize) -> Fraction {
        let exact = u128::from(ONE) * part.min(total) as u128 / total.max(1) as u128;
        let rounded = |unit: u64| Fraction((exact as u64 + unit / 2) / unit * unit);
        let mut candidates = (0..=PLACES as u32).rev().map(|zeros| rounded(10u64.pow(zeros)));
        candidates.find(|share| share.of(total) == part).unwrap_or(rounded(1))
    }

    /// The sum, unless it is over 1.
    pub fn checked_add(self, other: Fraction) -> Option<Fraction> {
        Some(Fraction(self.0 + other.0)).filter(|sum| sum.0 <= ONE)
    }
}

impl From<Fraction> for f64 {
    fn from(fraction: Fraction) -> f64 {
        fraction.0 as f64 / ONE as f64
    }
}

impl FromStr for Fraction {
    type Err = FractionError;

    fn from_str(text: &str) -> Result<Fraction, FractionError> {
        let (text, places) =
            text.strip_suffix('%').map_or((text, PLACES), |text| (text, PLACES - 2));
        let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
        let is_decimal = text.contains(|c: char| c.is_ascii_digit())
            && whole.bytes().chain(decimals.bytes()).all(|byte| byte.is_ascii_digit());
        let decimals = decimals.trim_end_matches('0');
        match format!("{whole}{decimals:0<places$}").parse() {
            Ok(units) if is_decimal && decimals.len() <= places && units <= ONE => {
                Ok(Fraction(units))
            }
            _ => Err(FractionError),
        }
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format!("{}.{:0PLACES$}", self.0 / ONE, self.0 % ONE);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}
