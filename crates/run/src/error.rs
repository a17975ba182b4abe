//! Why a solution cannot be built or run.

use std::io;
use std::path::{Path, PathBuf};

use maltius_work::Cancelled;
use maltius_work::words::shown;

use crate::language::Language;

/// Why a run has no verdict.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum RunError {
    #[error("cannot start {program}: {cause}")]
    Start { program: String, cause: String },
    #[error("the run was cancelled")]
    Cancelled,
    #[error("cannot run the program: {0}")]
    System(io::Error),
}

/// Why a solution cannot be found or built.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum BuildError {
    #[error("cannot read {}: {cause}", shown(path))]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot build {}: {cause}", shown(path))]
    NoProgram { path: PathBuf, cause: String },
    #[error("cannot build {}: {language} needs {tool}, which is not on the PATH", shown(path))]
    MissingTool { path: PathBuf, language: Language, tool: String },
    /// The compiler refused the source. `output` is all that it printed.
    #[error("cannot build {}: this failed:\n  {command}\n{output}", shown(path))]
    Compile { path: PathBuf, command: String, output: String },
    #[error("there is no solution in {}", shown(.0))]
    NoSolutionIn(PathBuf),
    #[error("{name} would not work from the package's own copy: {cause}")]
    NotStandalone { name: String, cause: String },
    #[error("cannot write a build: {0}")]
    Write(io::Error),
    #[error(transparent)]
    Run(#[from] RunError),
}

impl BuildError {
    /// Adds the path to an error in reading it.
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> BuildError {
        move |cause| BuildError::Read { path: path.into(), cause }
    }

    /// Whether the build was cancelled. Such an error says nothing about the source.
    pub fn is_cancelled(&self) -> bool {
        matches!(self, BuildError::Run(RunError::Cancelled))
    }
}

impl From<Cancelled> for BuildError {
    fn from(cancelled: Cancelled) -> BuildError {
        BuildError::Run(cancelled.into())
    }
}

impl From<Cancelled> for RunError {
    fn from(_: Cancelled) -> RunError {
        RunError::Cancelled
    }
}
