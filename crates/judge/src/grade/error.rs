//! Why solutions cannot be graded.

use std::io;
use std::path::PathBuf;

use maltius_run::{BuildError, RunError};
use maltius_sets::LoadError;
use maltius_work::words::shown;

use crate::stress::{Finding, Rules, Verdict};
use maltius_package::{InfoError, PackageError};
use maltius_suite::SuiteError;

/// Why solutions cannot be graded, or a suite cannot be fitted to them.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum GradeError {
    #[error("cannot read {}: {cause}", shown(path))]
    Read { path: PathBuf, cause: io::Error },
    #[error("there is no solution in {}", shown(.0))]
    NoSolutionIn(PathBuf),
    #[error("these tests come with no solutions; name some source files, or a folder of them")]
    NoSolutionGiven,
    #[error("{0} and {1} would have one name in the package; rename one")]
    SameName(String, String),
    #[error("{name} would not work from the package's own copy: {cause}")]
    NotSelfContained { name: String, cause: String },
    #[error("no solution is right, so no time limit can be chosen; add one, or give a time limit")]
    NoRightSolution,
    #[error("{} is declared accepted, but gets: {}", .0.name, .0.finding.case.trial.verdict)]
    AcceptedFails(Box<AcceptedFailure>),
    /// A solution that declares `accepted` has failed the test with this index, and then passed it.
    #[error("{name} is declared accepted, but on test {} it only sometimes passes, and once got: {verdict}", test + 1)]
    AcceptedIsFlaky { name: String, verdict: Verdict, test: usize },
    #[error("{name}: {cause}")]
    Run { name: String, cause: RunError },
    #[error("cannot make a temporary folder: {0}")]
    Scratch(io::Error),
    #[error("the work was cancelled")]
    Cancelled,
    #[error(transparent)]
    Build(BuildError),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Info(#[from] InfoError),
    #[error(transparent)]
    Suite(#[from] SuiteError),
    #[error(transparent)]
    Package(#[from] PackageError),
}

/// How a solution that declares `accepted` has failed.
#[derive(Clone, Debug)]
pub struct AcceptedFailure {
    /// The solution's name.
    pub name: String,
    /// The files of its source code.
    pub files: Vec<PathBuf>,
    /// What it was held to.
    pub rules: Rules,
    /// The shrunk input, and what the mistake may be.
    pub finding: Finding,
}

impl GradeError {
    /// Turns the error of a run into one that names the solution.
    pub(super) fn running(name: &str) -> impl Fn(RunError) -> GradeError {
        move |cause| match cause {
            RunError::Cancelled => GradeError::Cancelled,
            cause => GradeError::Run { name: name.into(), cause },
        }
    }
}

impl From<BuildError> for GradeError {
    fn from(error: BuildError) -> GradeError {
        if error.is_cancelled() { GradeError::Cancelled } else { GradeError::Build(error) }
    }
}

impl From<maltius_work::Cancelled> for GradeError {
    fn from(_: maltius_work::Cancelled) -> GradeError {
        GradeError::Cancelled
    }
}
