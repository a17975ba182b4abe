//! Rates with their uncertainty.

/// The normal distribution's 97.5th percentile.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// A rate with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    /// The observed share, from 0 to 1.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Rate {
    /// The share of `hits` among independent `trials`, with Wilson's score interval. It is `None`
    /// without trials, or with more hits than trials.
    pub fn wilson(hits: u64, trials: u64) -> Option<Rate> {
        (trials > 0 && hits <= trials)
            .then(|| Rate::score(hits as f64 / trials as f64, trials as f64))
    }

    /// Returns Wilson's interval for a share, as if it were measured in `n` independent trials.
    pub(crate) fn score(value: f64, n: f64) -> Rate {
        let centre = value + Z * Z / (2.0 * n);
        let margin = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt();
        let scale = 1.0 + Z * Z / n;
        let low = if value == 0.0 { 0.0 } else { (centre - margin) / scale };
        let high = if value == 1.0 { 1.0 } else { (centre + margin) / scale };
        Rate { value, low, high }
    }

    /// How far the interval reaches from the observed share, on its longer side.
    pub fn margin(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    /// Returns the rate with an interval of no width, for a share that was counted exactly.
    pub(crate) fn exact(self) -> Rate {
        Rate { low: self.value, high: self.value, ..self }
    }
}
