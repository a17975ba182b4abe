//! Why a suite could not be built.

use maltius_solver::Map;
use maltius_work::Cancelled;

pub(super) const MOST_TESTS: usize = 500;

/// Why no [`Suite`](crate::Suite) could be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SuiteError {
    /// The number of tests is out of range.
    #[error(
        "--tests must be from {fewest} to {MOST_TESTS}, not {asked}; the sample and your included maps alone take {fewest}"
    )]
    TestCount {
        /// The number asked for.
        asked: usize,
        /// The files that the suite has in any case.
        fewest: usize,
    },
    /// The included map with this number is not valid. The numbers run from 0 through all files.
    #[error("included map {0} is not a valid test, because a player cannot reach every exit")]
    InvalidMap(usize),
    /// Two engines disagree on this map, which is a fault of ours.
    #[error("two of Maltius's solvers disagree on this map; please report this bug:\n{0}")]
    Unconfirmed(Box<Map>),
    /// A test was given no maps.
    #[error("a test needs at least one map")]
    NoMaps,
    /// The search found no valid map within the constraints of the subtask with this name.
    #[error("no valid map was found for the subtask {0}; loosen its constraints")]
    EmptySubtask(String),
    /// The watch was cancelled.
    #[error("{}", Cancelled)]
    Cancelled,
}

impl From<Cancelled> for SuiteError {
    fn from(_: Cancelled) -> SuiteError {
        SuiteError::Cancelled
    }
}
