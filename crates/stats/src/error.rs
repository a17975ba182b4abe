//! Why a study could not be done.

use std::fmt;

use maltius_generator::{GenerateError, Options, Target};
use maltius_sets::LoadError;
use maltius_solver::small::Board;
use maltius_solver::{Size, UnavailableEngine};
use maltius_work::Cancelled;
use maltius_work::words::grouped;

use crate::column::Column;
use crate::interval::Rate;
use crate::summary::row::SummaryRow;
use crate::sweep::flags::flags;

/// Why an analysis or a census could not be done. Each message gives the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum StudyError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Engine(#[from] UnavailableEngine),
    #[error("map {index}: {cause}")]
    BadMap { index: u64, cause: String },
    #[error("cannot generate {}: {cause}", flags(&[*options]))]
    Generate { options: Options, cause: GenerateError },
    #[error("the lists of values make over {} combinations; shorten one of the lists", grouped(SummaryRow::MOST as u64))]
    TooManyCombinations,
    #[error("--by makes over {} groups; name fewer columns, or give the other options fewer values", grouped(*most as u64))]
    TooManyGroups { most: usize },
    #[error(
        "--by {0} cannot be used with --all-starts, because {0} depends on the starts of the queen and the army; leave out --all-starts"
    )]
    GroupNeedsStarts(Column),
    #[error(
        "--outcome cannot be used with --all-starts, which already counts every outcome; leave out --outcome, or leave out --all-starts to measure the lengths of the games"
    )]
    OutcomeOfAllStarts,
    #[error("{0}")]
    TooRare(Box<Rarity>),
    #[error("with --outcome, --count can be at most 1e11")]
    TooManyToFilter,
    #[error(
        "--precision cannot be met, because --family mixed uses different families for different rows here; choose one family, such as --family rubble, or give --count instead"
    )]
    PrecisionOfChangingMix,
    #[error("a {0} board has no room for the queen, the army and an exit")]
    CensusTooSmall(Size),
    #[error(
        "a census can have at most {most} cells, and {0} has more. Take a sample instead: maltius analyze --size {0} --all-starts",
        most = Board::MOST_CELLS
    )]
    CensusTooLarge(Size),
}

impl StudyError {
    /// Adds the name of a combination of options to its generator's error.
    pub(crate) fn generating(options: &Options) -> impl FnOnce(GenerateError) -> StudyError {
        move |cause| StudyError::Generate { options: *options, cause }
    }
}

/// How seldom an outcome occurs, where that is too seldom for the count that was asked for.
#[derive(Debug)]
pub struct Rarity {
    pub(crate) options: Options,
    pub(crate) target: Target,
    pub(crate) hits: u64,
    pub(crate) tried: u64,
    pub(crate) rate: Rate,
    /// The greatest count that is safe to ask for.
    pub(crate) within_reach: u64,
}

impl fmt::Display for Rarity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rarity { options, target, hits, tried, rate, within_reach } = *self;
        let [value, low, high] = [rate.value, rate.low, rate.high].map(|share| 100.0 * share);
        write!(
            f,
            "the outcome is too rare to reach the count with {}. Only {} of {} maps tried had it, which is {value:.4}% (95% interval: {low:.4} to {high:.4}%). You can ",
            flags(&[options]),
            grouped(hits),
            grouped(tried),
        )?;
        if within_reach > 0 {
            write!(f, "ask for --count {within_reach} or fewer, or ")?;
        }
        write!(
            f,
            "change --walls or --family. If you only need examples and not a fair sample, use `maltius generate --outcome {target}`"
        )
    }
}
