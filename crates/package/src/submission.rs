//! A solution that a package ships, with the verdict that it declares.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::files::{Files, stays_inside};

/// Far more than any judge takes.
const MOST_BYTES: u64 = 8 << 20;

/// The verdict that a solution declares. Its text is the name of the solution's folder.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::EnumString,
)]
#[strum(serialize_all = "snake_case")]
pub enum Expected {
    /// The solution passes every test.
    Accepted,
    /// The solution gives a wrong answer on some test.
    WrongAnswer,
    /// The solution is too slow on some test.
    TimeLimitExceeded,
    /// The solution crashes on some test.
    RunTimeError,
    /// The solution fails some test, in any way.
    #[strum(to_string = "rejected", serialize = "brute_force", serialize = "partially_accepted")]
    Rejected,
}

/// A solution's source, and what it should get.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Submission {
    /// The name of the solution's file or folder.
    pub name: String,
    /// The verdict that the solution declares.
    pub expected: Expected,
    /// One file whose path is [`name`](Submission::name), or the files under a folder of that name.
    pub files: Files,
    /// The indices of all the suite's tests that the solution fails, if they are known. A scored
    /// problem package needs them, to tell whether a wrong solution gets any points.
    pub failed_tests: Option<Vec<usize>>,
    /// The folder that it was read from, if that has another name for its verdict.
    pub folder: Option<String>,
    /// The name and the text of the same program as one file, for a judge that takes no folder.
    pub as_one_file: Option<(String, Vec<u8>)>,
}

impl Submission {
    /// A solution of one file.
    pub fn new(name: &str, expected: Expected, source: impl Into<Vec<u8>>) -> Submission {
        let files = Files::from([(name.into(), source.into())]);
        Submission {
            name: name.into(),
            expected,
            files,
            failed_tests: None,
            folder: None,
            as_one_file: None,
        }
    }

    /// Reads a source file, or a folder of them without its hidden files.
    pub fn read(path: &Path, expected: Expected) -> io::Result<Submission> {
        let whole_path =
            if path.file_name().is_some() { path.into() } else { path.canonicalize()? };
        let name = whole_path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let (mut files, mut bytes) = (Files::new(), 0);
        for entry in WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_shown) {
            let entry = entry?;
            if !entry.file_type().is_file() {
                continue;
            }
            bytes += entry.metadata()?.len();
            if bytes > MOST_BYTES {
                let most = MOST_BYTES >> 20;
                return Err(io::Error::other(format!("a solution may have at most {most} MiB")));
            }
            let parts = entry.path().strip_prefix(path).map_err(io::Error::other)?.iter();
            let inner = parts.fold(name.clone(), |path, part| path + "/" + &part.to_string_lossy());
            files.insert(inner, fs::read(entry.path())?);
        }
        Ok(Submission {
            name,
            expected,
            files,
            failed_tests: None,
            folder: None,
            as_one_file: None,
        })
    }

    /// The solution's place in its package: its verdict's folder, and its name.
    pub fn place(&self) -> PathBuf {
        let folder = self.folder.clone().filter(|name| name.parse() == Ok(self.expected));
        Path::new(&folder.unwrap_or(self.expected.to_string())).join(&self.name)
    }

    /// Writes the solution as `folder/VERDICT/NAME`, where it can be built, and returns that path.
    pub fn unpack(&self, folder: &Path) -> io::Result<PathBuf> {
        if !self.has_sound_paths() {
            return Err(io::Error::other(format!("{:?} is no name for a solution", self.name)));
        }
        let folder = folder.join(self.place().parent().unwrap_or(Path::new("")));
        for (path, bytes) in &self.files {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            fs::write(path, bytes)?;
        }
        Ok(folder.join(&self.name))
    }

    pub(super) fn has_sound_paths(&self) -> bool {
        let is_own = |path: &String| path.split('/').next() == Some(&self.name);
        !self.files.is_empty() && self.files.keys().all(|path| is_own(path) && stays_inside(path))
    }
}
