//! Why a suite could not be built.

use maltius_solver::Map;
use maltius_work::Cancelled;

pub(super) const MOST_TESTS: usize = 500;

/// Why no [`Suite`](crate::Suite) could be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SuiteError {
    /// The number of tests is out of range.
    #[error(
        "a suite has from {fewest} to {MOST_TESTS} tests here, not {asked}: the sample and the included maps take {fewest}"
    )]
    TestCount {
        /// The number asked for.
        asked: usize,
        /// The files that the suite has in any case.
        fewest: usize,
    },
    /// The included map with this number is not valid. The numbers run from 0 through all files.
    #[error("in included map {0}, a side cannot reach every exit, so it is no valid input")]
    InvalidMap(usize),
    /// Two engines disagree on this map, which is a fault of ours.
    #[error("the engines disagree on this map; please report it:\n{0}")]
    Unconfirmed(Box<Map>),
    /// A test was given no maps.
    #[error("a test needs at least one map")]
    NoMaps,
    /// The search found no valid map within the constraints of the subtask with this name.
    #[error("found no valid map that keeps the promise of the subtask {0}; loosen its bounds")]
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
