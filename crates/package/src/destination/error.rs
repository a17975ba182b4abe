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
        "{} holds {file:?}, which `maltius suite` did not write; move that file away, or choose another --out",
        shown(folder)
    )]
    Occupied { folder: PathBuf, file: String },
    #[error(
        "{} already exists, and no manifest shows that `maltius suite` wrote it; move it away, or \
         choose another --out",
        shown(.0)
    )]
    ForeignFile(PathBuf),
    #[error(
        "{} cannot be read as a suite's manifest, so it is unknown which files of {} are \
         safe to replace; restore the manifest, or choose another --out",
        shown(manifest),
        shown(place)
    )]
    UnreadableManifest { place: PathBuf, manifest: PathBuf },
    #[error("{} already exists, and the package needs that name for an extra file; move it away, or choose another --out", shown(.0))]
    NameTaken(PathBuf),
    #[error(
        "{} is an input of this command, and the new package would overwrite or remove it, so \
         nothing was written; move it elsewhere, or choose another --out",
        shown(.0)
    )]
    InputInTheWay(PathBuf),
    #[error(
        "the seed in {} reads {cell:?}, so a spreadsheet may have changed it; pass the original \
         seed as --seed to keep the tests, or another long secret number to get new tests",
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
