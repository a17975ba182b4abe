//! Why a source cannot be built.

use std::io;
use std::path::PathBuf;

use maltius_work::Cancelled;
use maltius_work::words::shown;

use crate::executable::RunError;
use crate::language::Language;

/// Why a source cannot be built.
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
    #[error("cannot write a build: {0}")]
    Write(io::Error),
    #[error(transparent)]
    Run(#[from] RunError),
}

impl BuildError {
    /// Whether the build was stopped by its watch, and says nothing about the source.
    pub fn is_cancelled(&self) -> bool {
        matches!(self, BuildError::Run(RunError::Cancelled))
    }
}

impl From<Cancelled> for BuildError {
    fn from(cancelled: Cancelled) -> BuildError {
        BuildError::Run(cancelled.into())
    }
}
