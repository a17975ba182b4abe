//! A solution's source code, with the verdict that it declares.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use maltius_work::words::shown;

use crate::build::Builder;
use crate::error::BuildError;
use crate::language::Language;
use crate::listing::{Listing, is_compiled};
use crate::other_languages::OtherLanguage;
use crate::source::{is_named_main, is_stated};
use crate::verdict::Expected;

/// The most bytes that a solution's files may have. This is far more than any judge takes.
const MOST_BYTES: u64 = 8 << 20;

/// A solution's source code, which is either on the user's disk or part of a package.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Submission {
    /// The name of the solution's file or folder.
    pub name: String,
    /// The verdict that the solution declares.
    pub expected: Expected,
    /// The file or folder on the user's disk. If it is given, the solution is built from there.
    pub path: Option<PathBuf>,
    /// Otherwise, the contents of the files by their paths. This is one file whose path is
    /// [`name`](Submission::name), or the files under a folder of that name.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The indices of all the suite's tests that the solution fails, if they are known. A scored
    /// problem package needs them, to tell whether a wrong solution gets any points.
    pub failed_tests: Option<Vec<usize>>,
    /// The package's folder that the solution is in, if that is a synonym of the verdict's name.
    pub folder: Option<String>,
    /// The name and the text of the same program as one file, for a judge that takes no folder.
    pub as_one_file: Option<(String, Vec<u8>)>,
    /// The flags that a package states for this solution, such as an older standard of C++.
    pub flags: Vec<String>,
    /// The file or class at which the solution starts, if a package states it.
    pub entry: Option<String>,
}

impl Submission {
    /// A solution of one file in a package.
    pub fn new(name: &str, expected: Expected, source: impl Into<Vec<u8>>) -> Submission {
        let files = BTreeMap::from([(name.into(), source.into())]);
        Submission { name: name.into(), expected, files, ..Submission::default() }
    }

    /// The solution in a source file or a folder on disk, or a program there that is ready to run.
    pub fn at(path: &Path, expected: Expected) -> Submission {
        let whole = if path.file_name().is_some() {
            path.into()
        } else {
            path.canonicalize().unwrap_or_default()
        };
        let name = whole.file_name().unwrap_or_default().to_string_lossy().into();
        Submission { name, expected, path: Some(path.into()), ..Submission::default() }
    }

    /// Reads a source file into memory, or a folder without its hidden files and build products.
    pub(crate) fn read(path: &Path, expected: Expected) -> Result<Submission, BuildError> {
        let mut submission = Submission { path: None, ..Submission::at(path, expected) };
        let (Listing { sources, others, .. }, mut bytes) = (Listing::of(path)?, 0);
        for file in sources.iter().chain(&others) {
            bytes += file.metadata().map_err(BuildError::reading(file))?.len();
            if bytes > MOST_BYTES {
                let cause = format!("a solution may have at most {} MiB", MOST_BYTES >> 20);
                return Err(BuildError::reading(path)(io::Error::other(cause)));
            }
            let inner = file.strip_prefix(path).unwrap_or(file);
            submission.add_file(inner, fs::read(file).map_err(BuildError::reading(file))?);
        }
        Ok(submission)
    }

    /// Adds a file, given by its path inside the solution's folder.
    pub(crate) fn add_file(&mut self, inner: &Path, bytes: Vec<u8>) {
        let path =
            inner.iter().fold(self.name.clone(), |path, part| path + "/" + &part.to_string_lossy());
        self.files.insert(path, bytes);
    }

    /// What messages call the solution: its path on disk, or its place in its package.
    pub fn label(&self) -> String {
        shown(&self.path.clone().unwrap_or_else(|| self.place()))
    }

    /// The language of the solution, as far as the names of its files tell. In a folder, the stated
    /// entry point or a file named `main` decides, and otherwise the first source file.
    pub fn language(&self) -> Option<Language> {
        let on_disk = self.path.iter().flat_map(|it| Listing::of(it).unwrap_or_default().sources);
        let files = on_disk.chain(self.files.keys().map(PathBuf::from));
        let rank = |file: &PathBuf| (!is_stated(file, self.entry.as_deref()), !is_named_main(file));
        Language::of(files.filter(|file| Language::of(file).is_some()).min_by_key(rank)?)
    }

    /// Whether this is a single file of a package that is in no programming language that we know
    /// of, such as a README.
    pub fn is_stray_file(&self) -> bool {
        let name = Path::new(&self.name);
        self.files.contains_key(&self.name)
            && Language::of(name).is_none()
            && OtherLanguage::title_of(name).is_none()
    }

    /// Whether this is a compiled file in a package, which lies beside its source, the `other`.
    pub fn is_built_from(&self, other: &Submission) -> bool {
        let is_product =
            self.files.get(&self.name).is_some_and(|bytes| is_compiled(self.name.as_ref(), bytes));
        let [own, source] = [self, other].map(|it| it.place().with_extension(""));
        is_product && own == source && Language::of(&other.name).is_some()
    }

    /// The files on the user's disk that the solution is made of.
    pub fn files_on_disk(&self, builder: &Builder) -> Vec<PathBuf> {
        self.path.iter().flat_map(|path| builder.files_of_command(&[path.into()], &[])).collect()
    }

    /// The solution's place in its package: its verdict's folder, and its name.
    pub fn place(&self) -> PathBuf {
        let folder =
            self.folder.clone().filter(|name| Expected::of_folder(name) == Some(self.expected));
        Path::new(&folder.unwrap_or(self.expected.to_string())).join(&self.name)
    }

    /// Writes the solution as `folder/VERDICT/NAME`, where it can be built, and returns that path.
    pub(crate) fn unpack(&self, folder: &Path) -> io::Result<PathBuf> {
        if !self.has_sound_paths() {
            return Err(io::Error::other(format!(
                "{:?} is not a valid name for a solution",
                self.name
            )));
        }
        let folder = folder.join(self.place().parent().unwrap_or(Path::new("")));
        for (path, bytes) in &self.files {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            fs::write(path, bytes)?;
        }
        Ok(folder.join(&self.name))
    }

    /// Whether the solution has files, and all their paths lie under its name.
    pub fn has_sound_paths(&self) -> bool {
        let is_own = |path: &String| path.split('/').next() == Some(&self.name);
        !self.files.is_empty() && self.files.keys().all(|path| is_own(path) && stays_inside(path))
    }
}

/// Whether a path from a package cannot lead out of the folder that it is unpacked into.
pub fn stays_inside(path: &str) -> bool {
    let has_drive = cfg!(windows) && path.contains(':');
    !has_drive && path.split(['/', '\\']).all(|part| !matches!(part, "" | "." | ".."))
}
