//! What a setter may choose, and what a judge allows.

use std::ops::RangeInclusive;
use std::time::Duration;

use maltius_solver::Dialect;

use super::Format;
use crate::{Judge, Limits};

const LONGEST_TITLE: usize = 100;
const TIME_LIMITS: RangeInclusive<Duration> = Duration::from_millis(100)..=Duration::from_secs(60);
const MEMORY_LIMITS_MIB: RangeInclusive<u64> = 16..=16_384;

/// Judges' tools limit the address space, and PyPy needs far more of that than HDU's 64 MB.
const LEAST_DEFAULT_MEMORY_MIB: u64 = 256;

/// The title and the limits of a package.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PackageOptions {
    /// One line of at most 100 characters. By default, `Queen's Case`.
    pub title: String,
    /// For one test, from 0.1 s to 60 s, rounded down to milliseconds. By default that of the
    /// dialect's [`Judge`], or less if the format caps the sum over all tests.
    pub time_limit: Option<Duration>,
    /// From 16 to 16,384. By default that of the dialect's [`Judge`], but at least 256.
    pub memory_limit_mib: Option<u64>,
}

/// Why a suite cannot be packaged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PackageError {
    #[error("the title must be one line of 1 to {LONGEST_TITLE} printable characters")]
    Title,
    #[error("the time limit must be from {:?} to {:?}", TIME_LIMITS.start(), TIME_LIMITS.end())]
    TimeLimit,
    #[error("the memory limit must be from {} to {} MiB", MEMORY_LIMITS_MIB.start(), MEMORY_LIMITS_MIB.end())]
    MemoryLimit,
    #[error("the format {format} takes at most {most} tests, not {tests}")]
    #[non_exhaustive]
    TooManyTests { format: Format, tests: usize, most: usize },
    #[error(
        "the format {format} allows {most:?} for all tests together, and {tests} tests of {each:?} \
         are more; ask for fewer tests or a lower time limit"
    )]
    #[non_exhaustive]
    TooMuchTime { format: Format, tests: usize, each: Duration, most: Duration },
    #[error("the format {format} takes at most {most} bytes, and the tests come to {bytes}")]
    #[non_exhaustive]
    TooLarge { format: Format, bytes: usize, most: usize },
}

impl Default for PackageOptions {
    fn default() -> PackageOptions {
        PackageOptions { title: "Queen's Case".into(), time_limit: None, memory_limit_mib: None }
    }
}

impl PackageOptions {
    /// The limits that a package of this many tests would have. It fails wherever
    /// [`Package::new`](super::Package::new) would for any such suite, so it can be asked first.
    pub fn check(
        &self,
        format: Format,
        dialect: Dialect,
        tests: usize,
    ) -> Result<Limits, PackageError> {
        // YAML has no way to hold the last two.
        let is_unprintable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
        let length = self.tidy_title().chars().count();
        if !(1..=LONGEST_TITLE).contains(&length) || self.title.contains(is_unprintable) {
            return Err(PackageError::Title);
        }
        let (caps, usual) = (format.packager().caps(), Judge::of(dialect).limits());
        if let Some(most) = caps.tests.filter(|&most| tests > most) {
            return Err(PackageError::TooManyTests { format, tests, most });
        }

        let count = u32::try_from(tests.max(1)).unwrap_or(u32::MAX);
        let share = caps.summed_time.map(|sum| (sum / count).min(Duration::from_secs(1)));
        let time = self.time_limit.or(share).unwrap_or(usual.time);
        if !TIME_LIMITS.contains(&time) {
            return Err(PackageError::TimeLimit);
        }
        let time = Duration::from_millis(time.as_millis() as u64);
        if let Some(most) = caps.summed_time.filter(|&most| time * count > most) {
            return Err(PackageError::TooMuchTime { format, tests, each: time, most });
        }

        match self.memory_limit_mib.unwrap_or(usual.memory_mib.max(LEAST_DEFAULT_MEMORY_MIB)) {
            memory_mib if MEMORY_LIMITS_MIB.contains(&memory_mib) => {
                Ok(Limits { time, memory_mib })
            }
            _ => Err(PackageError::MemoryLimit),
        }
    }

    /// With single spaces between its words, as every format would show it.
    pub(super) fn tidy_title(&self) -> String {
        self.title.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
