//! Why a suite cannot be packaged.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::formats::Format;

pub const LONGEST_LINE: usize = 100;
pub const TIME_LIMITS: RangeInclusive<Duration> =
    Duration::from_millis(100)..=Duration::from_secs(60);
pub const MEMORY_LIMITS_MIB: RangeInclusive<u64> = 16..=16_384;

/// Why a suite cannot be packaged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PackageError {
    #[error("the title must be one line of 1 to {LONGEST_LINE} printable characters")]
    Title,
    #[error("the time limit must be from {:?} to {:?}", TIME_LIMITS.start(), TIME_LIMITS.end())]
    TimeLimit,
    #[error("the memory limit must be from {} to {} MiB", MEMORY_LIMITS_MIB.start(), MEMORY_LIMITS_MIB.end())]
    MemoryLimit,
    #[error("the format {format} takes at most {most} tests, not {tests}")]
    TooManyTests { format: Format, tests: usize, most: usize },
    #[error(
        "the format {format} allows {most:?} for all tests together, and {tests} tests of {each:?} \
         exceed that; lower --tests or --time-limit"
    )]
    TooMuchTime { format: Format, tests: usize, each: Duration, most: Duration },
    #[error("the format {format} takes at most {most} bytes, and the tests come to {bytes}")]
    TooLarge { format: Format, bytes: usize, most: usize },
    #[error("the author must be one line of 1 to {LONGEST_LINE} printable characters")]
    Author,
    #[error("the format {format} takes only {demand}")]
    RefusedLimit { format: Format, demand: &'static str },
    #[error("test {number} {fault}")]
    UnsoundTest { number: usize, fault: &'static str },
    #[error("no test meets the constraints of the subtask {0}; raise --tests")]
    EmptySubtask(String),
    #[error(
        "the subtasks total less than 100 points, and the judge would give the remainder to the \
         0-point subtask {0}; give that subtask points, or raise the total to 100"
    )]
    UnscoredGroup(String),
    #[error(
        "the format {format} has a statement in LaTeX, so save the picture {name} as PNG or JPEG"
    )]
    Picture { format: Format, name: String },
    #[error(
        "the solution {0:?} has no files, or a file whose path does not start with the solution's name"
    )]
    SolutionPath(String),
}
