//! Why a suite cannot be fitted to a setter's solutions.

use maltius_package::PackageError;
use maltius_run::Verdict;
use maltius_suite::SuiteError;

use crate::grade::GradeError;
use crate::settings::JudgeSettings;
use crate::stress::Failure;

/// Why a suite cannot be fitted to a setter's solutions.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum CounterTestError {
    #[error("{0} and {1} would have the same name in the package; rename one of them")]
    SameName(String, String),
    #[error(
        "no solution is right, so no time limit can be chosen; add a right solution, or give a time limit"
    )]
    NoRightSolution,
    /// The failure has been shrunk and diagnosed under these settings.
    #[error("{name} is declared accepted, but gets: {}", failure.result.verdict)]
    AcceptedFails { name: String, settings: Box<JudgeSettings>, failure: Box<Failure> },
    /// The solution has failed the test with this index, and then passed it.
    #[error("{name} is declared accepted, but it only sometimes passes test {}, where one run got: {verdict}", test + 1)]
    AcceptedIsFlaky { name: String, verdict: Verdict, test: usize },
    #[error(transparent)]
    Grade(#[from] GradeError),
    #[error(transparent)]
    Suite(#[from] SuiteError),
    #[error(transparent)]
    Package(#[from] PackageError),
}
