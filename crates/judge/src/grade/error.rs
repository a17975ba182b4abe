//! Why solutions cannot be graded.

use maltius_package::InfoError;
use maltius_run::{BuildError, RunError};

/// Why solutions cannot be graded.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum GradeError {
    #[error("these tests come with no solutions; name some source files, or a folder of them")]
    NoSolutionGiven,
    #[error("{name}: {cause}")]
    Run { name: String, cause: RunError },
    #[error(transparent)]
    Cancelled(#[from] maltius_work::Cancelled),
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error(transparent)]
    Info(#[from] InfoError),
}

impl GradeError {
    /// Adds the solution's name to the error of a run.
    pub(crate) fn running(name: &str) -> impl Fn(RunError) -> GradeError {
        move |cause| match cause {
            RunError::Cancelled => maltius_work::Cancelled.into(),
            cause => GradeError::Run { name: name.into(), cause },
        }
    }
}
