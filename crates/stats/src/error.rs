//! Why a study could not be done.

use maltius_generator::{GenerateError, Options};
use maltius_sets::LoadError;
use maltius_solver::small::Board;
use maltius_solver::{Size, UnavailableEngine};
use maltius_work::Cancelled;
use maltius_work::words::{counted, grouped};

use crate::column::Column;
use crate::summary::row::SummaryRow;
use crate::sweep::flags::flags;

const FEASIBLE: &str = "on one core 4x4 takes seconds, 5x4 minutes, 5x5 and 6x4 hours, and 6x5 months, which --shard can spread out";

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
    #[error("the lists make over {} combinations; shorten one", grouped(SummaryRow::MOST as u64))]
    TooManyCombinations,
    #[error("--by makes over {} groups; name fewer columns, or sweep fewer values", grouped(*most as u64))]
    TooManyGroups { most: usize },
    #[error(
        "--all-starts counts all the starts of a layout together, and {0} depends on the starts; leave out --all-starts to group by it"
    )]
    GroupNeedsStarts(Column),
    #[error(
        "with --all-starts and --outcome, layouts may weigh too unequally to promise a precision; give --walls too, or --count"
    )]
    PrecisionUnknown,
    #[error("a {0} board has no room for the queen, the army and an exit")]
    CensusTooSmall(Size),
    #[error(
        "a census of {0} would take years: each cell nearly triples the work. The limit is {most} cells; {FEASIBLE}. For a larger size, take a sample: maltius analyze --size {0} --all-starts",
        most = Board::MOST_CELLS
    )]
    CensusTooLarge(Size),
    #[error("this census of {size} would take a core about {}; {FEASIBLE}", counted(*years, "year"))]
    CensusTooLong { size: Size, years: u64 },
}

impl StudyError {
    /// Adds the name of a combination of options to its generator's error.
    pub(crate) fn generating(options: &Options) -> impl FnOnce(GenerateError) -> StudyError {
        move |cause| StudyError::Generate { options: *options, cause }
    }
}
