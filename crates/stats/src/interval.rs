//! Rates with their uncertainty.

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// A rate with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rate {
    /// The observed share, from 0 to 1.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Rate {
    /// `hits` in `trials` independent ones, with Wilson's score interval. `None` without trials.
    pub fn wilson(hits: u64, trials: u64) -> Option<Rate> {
        let n = (trials > 0).then_some(trials as f64)?;
        let value = hits as f64 / n;
        let centre = value + Z * Z / (2.0 * n);
        let margin = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt();
        let scale = 1.0 + Z * Z / n;
        let low = if hits == 0 { 0.0 } else { (centre - margin) / scale };
        let high = if hits == trials { 1.0 } else { (centre + margin) / scale };
        Some(Rate { value, low, high })
    }
}
