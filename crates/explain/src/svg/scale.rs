//! Scales with round steps, for axes and colour bars.

/// A range of values, from one multiple of a round step to another.
#[derive(Clone, Copy)]
pub struct Scale {
    step: f64,
    /// The scale's ends, in steps.
    first: u32,
    last: u32,
}

impl Scale {
    /// The scale from 0 to 100.
    pub const PERCENT: Scale = Scale { step: 25.0, first: 0, last: 4 };

    /// The tightest scale from 0 to `top` in at most `most` steps, none finer than `finest`, which is a
    /// power of ten.
    pub fn reaching(top: f64, most: u32, finest: f64) -> Scale {
        let powers = std::iter::successors(Some(finest), |power| Some(power * 10.0));
        let mut steps = powers.flat_map(|power| [power, 2.0 * power, 5.0 * power]);
        let step = steps
            .find(|step| top <= step * f64::from(most) || step.is_infinite())
            .unwrap_or(finest);
        Scale { step, first: 0, last: ((top / step).ceil() as u32).max(1) }
    }

    /// A scale for percentages up to `top`.
    pub fn percent(top: f64, most: u32) -> Scale {
        let whole = Scale { step: 100.0 / f64::from(most & !1), first: 0, last: most & !1 };
        Some(Scale::reaching(top, most, 0.001)).filter(|scale| scale.top() < 100.0).unwrap_or(whole)
    }

    /// A scale that closes in on these percentages, for where the differences are the point.
    pub fn around(percentages: impl Iterator<Item = f64>) -> Scale {
        let (low, high) =
            percentages.fold((100.0, 0.0), |(low, high), value| (value.min(low), value.max(high)));
        let step = Scale::reaching(if high > low { high - low } else { 1.0 }, 5, 0.01).step;
        let last = ((high / step).ceil() as u32).max(1);
        Scale { step, first: ((low / step) as u32).min(last - 1), last }
    }

    /// The value at the upper end.
    pub fn top(self) -> f64 {
        self.step * f64::from(self.last)
    }

    /// Where a value lies, from 0 to 1.
    pub fn place(self, value: f64) -> f64 {
        (value / self.step - f64::from(self.first)) / f64::from(self.last - self.first)
    }

    /// Each step's place from 0 to 1, and its text.
    pub fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        (self.first..=self.last).map(move |i| {
            let value = (self.step * f64::from(i) * 1e6).round() / 1e6;
            (f64::from(i - self.first) / f64::from(self.last - self.first), value.to_string())
        })
    }
}
