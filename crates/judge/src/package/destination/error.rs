//! Why a package could not be written.

use std::io;
use std::path::{Path, PathBuf};

use maltius_work::words::shown;

/// Why a package could not be written. Whatever was there before is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SaveError {
    #[error("{} is a file; give a folder, or a name that ends in .zip", shown(.0))]
    NoFolder(PathBuf),
    #[error(
        "{} holds {file:?}, which is no part of an earlier suite; move it away, or choose a new folder",
        shown(folder)
    )]
    #[non_exhaustive]
    Occupied { folder: PathBuf, file: String },
    #[error("{} is in the way of the package's manifest; move it, or choose a new name", shown(.0))]
    ManifestTaken(PathBuf),
    #[error("another program has locked the folder {}; try again when it is done", shown(.0))]
    Busy(PathBuf),
    #[error("cannot write {}: {cause}", shown(path))]
    #[non_exhaustive]
    Io { path: PathBuf, cause: io::Error },
}

/// Turns a failure into an error that names this path.
pub fn at(path: &Path) -> impl Fn(io::Error) -> SaveError {
    move |cause| SaveError::Io { path: path.into(), cause }
}
