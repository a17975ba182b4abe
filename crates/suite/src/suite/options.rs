//! What a setter can ask of a suite.

use maltius_solver::{Dialect, Map};

use super::error::{MOST_TESTS, SuiteError};
use crate::embedded::sample;
use crate::subtasks::Subtasks;

const DEFAULT_TESTS: usize = 60;
/// With several maps in a file, fewer files cover more.
const DEFAULT_TESTS_OF_MANY_MAPS: usize = 30;

/// What a [`Suite`](crate::Suite) is to be like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SuiteOptions {
    /// How a file holds its maps. The default is `Single`.
    pub dialect: Dialect,
    /// Within a release, the same seed gives the same tests.
    pub seed: u64,
    /// The number of files, the sample and included maps among them. By default there are 60, or
    /// 30 where a file holds many maps, and included maps come on top.
    pub tests: Option<usize>,
    /// A cap on the default number of files, included ones counted, for a judge that takes few.
    pub most_tests: Option<usize>,
    /// The maps of each file of the sample, which is the original one by default.
    pub sample_files: Vec<Vec<Map>>,
    /// The setter's own files. Each stays one test where the dialect allows, and is split if not.
    pub include_files: Vec<Vec<Map>>,
    /// Each subtask gets tests that are hard within its constraints.
    pub subtasks: Subtasks,
}

impl Default for SuiteOptions {
    fn default() -> SuiteOptions {
        SuiteOptions {
            dialect: Dialect::Single,
            seed: 0,
            tests: None,
            most_tests: None,
            sample_files: vec![sample()],
            include_files: Vec::new(),
            subtasks: Subtasks::standard(),
        }
    }
}

impl SuiteOptions {
    /// The number of files that are left to choose, beside those of the sample and the included.
    pub(super) fn room(&self, sample: usize, included: usize) -> Result<usize, SuiteError> {
        let fewest = sample + included;
        let default =
            if self.dialect.holds_many() { DEFAULT_TESTS_OF_MANY_MAPS } else { DEFAULT_TESTS };
        let capped = (default + included).min(self.most_tests.unwrap_or(usize::MAX)).max(fewest);
        match self.tests.unwrap_or(capped) {
            asked if (fewest..=MOST_TESTS).contains(&asked) => Ok(asked - fewest),
            asked => Err(SuiteError::TestCount { asked, fewest }),
        }
    }
}
