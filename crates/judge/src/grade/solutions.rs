//! Finding solutions in files, folders and packages.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use maltius_run::{Language, Source, private_folder};
use maltius_work::words::shown;
use tempfile::TempDir;

use super::error::GradeError;
use maltius_package::{Expected, Submission};

/// One solution, not yet built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolutionSource {
    /// The name to show: the solution's path, or its place in its package.
    pub name: String,
    /// The source file, the folder of sources, or a program that is ready to run.
    pub path: PathBuf,
    /// The verdict that the solution's folder declares.
    pub expected: Option<Expected>,
}

/// The solutions that some paths stand for.
#[derive(Debug, Default)]
pub struct Solutions {
    /// The solutions, in the order of the paths, and within a folder by verdict and name.
    pub list: Vec<SolutionSource>,
    /// What lay in the folders but was not taken for a solution.
    pub skipped: Vec<PathBuf>,
    /// The folder that a package's solutions were unpacked into.
    _unpacked: Option<TempDir>,
}

impl Solutions {
    /// Finds the solutions in files and folders.
    ///
    /// A folder whose files make one program is one solution. Any other is searched for solutions.
    /// One that is named for a verdict declares that verdict for all that it holds.
    pub fn find(paths: &[PathBuf]) -> Result<Solutions, GradeError> {
        let mut found = Solutions::default();
        for path in paths {
            let before = found.list.len();
            let real = fs::canonicalize(path).map_err(unreadable(path))?;
            // A link declares the verdict of the folder that it is in, not that of its target.
            let place = std::path::absolute(path).ok().filter(|_| path.file_name().is_some());
            let declared = place.unwrap_or(real.clone()).parent().and_then(verdict_of);
            match real.is_dir() {
                true => found.search(path, declared)?,
                false => found.add(path, declared),
            }
            if found.list.len() == before {
                return Err(GradeError::NoSolutionIn(path.clone()));
            }
            found.list[before..].sort_by_key(|it| (it.expected.is_none(), it.expected));
        }
        let mut seen = HashSet::new();
        found.list.retain(|solution| seen.insert(std::path::absolute(&solution.path).ok()));
        Ok(found)
    }

    /// Writes a package's solutions into a private folder, which lasts as long as the result.
    pub fn unpack(submissions: &[Submission]) -> Result<Solutions, GradeError> {
        let folder = private_folder().map_err(GradeError::Scratch)?;
        let mut list = Vec::new();
        for submission in submissions {
            let place = submission.place();
            let path = submission.unpack(folder.path()).map_err(unreadable(&place))?;
            list.push(SolutionSource {
                name: shown(&place),
                path,
                expected: Some(submission.expected),
            });
        }
        list.sort_by_key(|solution| solution.expected);
        Ok(Solutions { list, skipped: Vec::new(), _unpacked: Some(folder) })
    }

    /// The warning about the files that were skipped, if any were.
    pub fn warning(&self) -> Option<String> {
        let names: Vec<_> = self.skipped.iter().map(|path| shown(path)).collect();
        (!names.is_empty()).then(|| format!("not taken for solutions: {}", names.join(", ")))
    }

    /// Every file that the solutions are made of.
    pub fn files(&self) -> Vec<PathBuf> {
        let files = |solution: &SolutionSource| match Source::open(&solution.path) {
            Ok(source) => source.files().to_vec(),
            Err(_) => vec![solution.path.clone()],
        };
        self.list.iter().flat_map(files).collect()
    }

    fn add(&mut self, path: &Path, expected: Option<Expected>) {
        self.list.push(SolutionSource { name: shown(path), path: path.into(), expected });
    }

    fn search(&mut self, folder: &Path, declared: Option<Expected>) -> Result<(), GradeError> {
        let real = fs::canonicalize(folder).map_err(unreadable(folder))?;
        let own_verdict = verdict_of(folder).or(verdict_of(&real));
        let entries = Source::entry_points(folder)?;
        let is_sorted = |entry: &PathBuf| {
            let inner = entry.strip_prefix(folder).unwrap_or(entry);
            inner.ancestors().any(|inner| verdict_of(inner).is_some())
        };
        // Under a verdict, a folder is one solution if it has a file named `main` to start at.
        let is_one_program = match entries.len() {
            0 => false,
            1 => true,
            _ => declared.is_some() && Source::open(folder).is_ok(),
        };
        if is_one_program && own_verdict.is_none() && !entries.iter().any(is_sorted) {
            self.add(folder, declared);
            let is_shown = |entry: &walkdir::DirEntry| {
                entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
            };
            let entries = walkdir::WalkDir::new(folder).into_iter().filter_entry(is_shown);
            let paths = entries.flatten().map(walkdir::DirEntry::into_path);
            self.skipped.extend(paths.filter(|path| is_special(path)));
            return Ok(());
        }

        let declared = own_verdict.or(declared);
        let sources = entries.iter().filter_map(|entry| Source::open(entry).ok());
        let parts: HashSet<_> = sources.flat_map(|source| source.files()[1..].to_vec()).collect();
        for child in children(folder)? {
            // A source with no `main` that nothing includes is left to its compiler to complain of.
            let is_program = entries.contains(&child)
                || Language::of(&child).is_some() && !parts.contains(&child);
            if child.is_dir() {
                // A folder that holds only parts of its neighbours is no solution.
                let is_inside = |file: &PathBuf| file.starts_with(&child);
                if entries.iter().any(is_inside) || !parts.iter().any(is_inside) {
                    self.search(&child, declared)?;
                }
            } else if is_special(&child) {
                self.skipped.push(child);
            } else if is_program {
                self.add(&child, declared);
            } else if Language::of(&child).is_some() || !parts.contains(&child) {
                self.skipped.push(child);
            }
        }
        Ok(())
    }
}

/// Whether the path leads to a named pipe, a socket or a device, which may never end if it is read.
fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

fn verdict_of(folder: &Path) -> Option<Expected> {
    folder.file_name()?.to_str()?.to_ascii_lowercase().parse().ok()
}

/// What a folder holds, by name, but for hidden files and Python's caches.
fn children(folder: &Path) -> Result<Vec<PathBuf>, GradeError> {
    let mut children = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable(folder))? {
        let name = entry.map_err(unreadable(folder))?.file_name();
        if !name.as_encoded_bytes().starts_with(b".") && name != "__pycache__" {
            children.push(folder.join(name));
        }
    }
    children.sort();
    Ok(children)
}

pub(super) fn unreadable(path: &Path) -> impl Fn(std::io::Error) -> GradeError {
    move |cause| GradeError::Read { path: path.into(), cause }
}
