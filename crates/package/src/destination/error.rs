//! Why a package could not be written.

use std::io;
use std::path::{Path, PathBuf};

use maltius_work::words::shown;

/// Why a package could not be written. Whatever was there before is as it was.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SaveError {
    #[error("{} is a file; give a folder, or a name that ends in .zip", shown(.0))]
    NoFolder(PathBuf),
    #[error(
        "{} holds {file:?}, which is no part of an earlier suite; move it away, or choose a new folder",
        shown(folder)
    )]
    Occupied { folder: PathBuf, file: String },
    #[error(
        "{} is no earlier suite, or its manifest is missing; move it away, or choose a new name",
        shown(.0)
    )]
    ForeignFile(PathBuf),
    #[error(
        "{} cannot be read as a suite's manifest, so nothing tells which files of {} may be \
         replaced; restore the manifest, or choose a new name",
        shown(manifest),
        shown(place)
    )]
    UnreadableManifest { place: PathBuf, manifest: PathBuf },
    #[error("{} is in the way of a file that goes beside the package; move it, or choose a new name", shown(.0))]
    NameTaken(PathBuf),
    #[error(
        "{} is an input, and the new package would overwrite or remove it, so nothing was written; \
         move it to a place of its own, or choose another output",
        shown(.0)
    )]
    InputInTheWay(PathBuf),
    #[error(
        "the seed in {} reads {cell:?}, so a spreadsheet may have changed it; give --seed with the \
         original to keep the tests, or with another long secret number for new ones",
        shown(manifest)
    )]
    LostSeed { manifest: PathBuf, cell: String },
    #[error(
        "the operating system gave no random seed ({0}); give --seed with a long secret number"
    )]
    NoRandomness(String),
    #[error("another program has locked the folder {}; try again when it is done", shown(.0))]
    Busy(PathBuf),
    #[error("cannot write {}: {cause}", shown(path))]
    Io { path: PathBuf, cause: io::Error },
}

/// Turns a failure into an error that names this path.
pub fn at(path: &Path) -> impl Fn(io::Error) -> SaveError {
    move |cause| SaveError::Io { path: path.into(), cause }
}
