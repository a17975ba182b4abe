//! Where on disk a package goes, and the names of the files beside it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::error::{SaveError, at};
use crate::formats::Format;

const MOST_LINKS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Folder,
    Archive,
    /// The only file of a format that has just one.
    File,
}

#[derive(Debug)]
pub struct Location {
    pub shape: Shape,
    /// The path as the setter gave it, without a trailing slash.
    pub named: PathBuf,
    /// Where symbolic links lead from there.
    pub real: PathBuf,
    /// The path without `.zip`, after which the files beside the package are named.
    pub stem: PathBuf,
}

impl Location {
    pub fn new(path: &Path, format: Format) -> Result<Location, SaveError> {
        let is_zip = path.extension().is_some_and(|own| own.eq_ignore_ascii_case("zip"));
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        let shape = match () {
            _ if is_zip => Shape::Archive,
            _ if format.is_one_file() && !is_folder => Shape::File,
            _ => Shape::Folder,
        };
        // Without a trailing slash, a link whose target is missing can be followed.
        let named: PathBuf = path.components().collect();
        let refuse = |cause: &str| Err(at(path)(io::Error::other(cause)));
        match shape {
            Shape::Folder if named.exists() && !named.is_dir() => {
                return Err(SaveError::NoFolder(path.into()));
            }
            Shape::Archive if is_folder => return refuse("it is a folder; give a file's name"),
            _ if named.exists() && !named.is_dir() && !named.is_file() => {
                return refuse("it is not an ordinary file");
            }
            // Opening a file that is there shows that we may replace it.
            _ if named.is_file() => {
                _ = fs::File::options().append(true).open(path).map_err(at(path))?
            }
            _ => {}
        }
        let stem = match (shape, named.file_name()) {
            (Shape::Archive, _) => named.with_extension(""),
            (_, Some(_)) => named.clone(),
            // `.` and `..` have no name of their own.
            (_, None) => named.canonicalize().map_err(at(path))?,
        };
        Ok(Location { shape, real: resolve(&named).map_err(at(path))?, named, stem })
    }

    /// The folder that holds the package itself.
    pub fn parent(&self) -> &Path {
        folder_of(&self.real)
    }

    /// Returns the nearest existing folder, in which the scratch folder is made. A package's own
    /// folder is preferred, since it may be a mount point.
    pub fn home(&self) -> &Path {
        let start = if self.shape == Shape::Folder { &self.real } else { self.parent() };
        nearest(start)
    }

    pub fn name(&self) -> String {
        self.stem.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// The stem of the files beside the package, if something else has the usual names.
    pub fn second_stem(&self) -> PathBuf {
        let kinds = [(Shape::Folder, "folder"), (Shape::Archive, "zip")];
        let kind = kinds.iter().find(|(shape, _)| *shape == self.shape);
        beside(&self.stem, kind.map_or("file", |(_, kind)| kind))
    }
}

/// `queenscase.manifest.csv`, for the stem `queenscase` and the name `manifest.csv`.
pub fn beside(stem: &Path, name: &str) -> PathBuf {
    OsString::from_iter([stem.as_os_str(), ".".as_ref(), name.as_ref()]).into()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}

/// The path, or else its nearest ancestor that is there.
pub fn nearest(path: &Path) -> &Path {
    path.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."))
}

/// Whether anything is at the path, a link that leads nowhere included.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Follows symbolic links, even if their target does not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    if path.exists() {
        return path.canonicalize();
    }
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let mut chain = std::iter::successors(Some(path.to_path_buf()), follow).take(MOST_LINKS);
    let end = chain.find(|path| !path.is_symlink());
    end.ok_or_else(|| io::Error::other("too many levels of symbolic links"))
}
