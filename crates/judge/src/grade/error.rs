//! Why solutions cannot be graded.

use maltius_run::{BuildError, RunError};

/// Why solutions cannot be graded.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum GradeError {
    #[error(
        "these tests come with no solutions; name some source files, or a folder of them{}",
        not_applied.iter().map(|line| format!("\nNot applied: {line}")).collect::<String>()
    )]
    NoSolutionGiven { not_applied: Vec<String> },
    #[error(
        "{place}: {name} is not a single solution; it is either part of a solution or a folder of several"
    )]
    NoSuchSolution { place: String, name: String },
    #[error("{name}: {cause}")]
    Run { name: String, cause: RunError },
    #[error(transparent)]
    Cancelled(#[from] maltius_work::Cancelled),
    #[error(transparent)]
    Build(#[from] BuildError),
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
