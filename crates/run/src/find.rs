//! Finding solutions in files and folders.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use maltius_work::Watch;
use maltius_work::words::shown;

use crate::build::Builder;
use crate::error::BuildError;
use crate::language::Language;
use crate::source::{Source, visible_entries};
use crate::submission::Submission;
use crate::verdict::Expected;

/// The solutions that some paths stand for.
#[derive(Debug, Default)]
pub struct Found {
    /// The solutions, in the order of the paths, and within a folder by verdict and name.
    pub submissions: Vec<Submission>,
    /// What lay in the folders but was not taken for a solution.
    pub skipped: Vec<PathBuf>,
}

impl Found {
    /// Finds the solutions in files and folders.
    ///
    /// A folder whose files make one program is one solution. Any other folder is searched for
    /// solutions. A folder that is named for a verdict declares that verdict for all that it holds.
    pub fn at(paths: &[PathBuf], _builder: &Builder, watch: &Watch) -> Result<Found, BuildError> {
        let mut found = Found::default();
        for path in paths {
            watch.check()?;
            let before = found.submissions.len();
            let real = fs::canonicalize(path).map_err(BuildError::reading(path))?;
            // A link declares the verdict of the folder that it is in, not that of its target.
            let place = std::path::absolute(path).ok().filter(|_| path.file_name().is_some());
            let declared = place.unwrap_or(real.clone()).parent().and_then(verdict_of);
            match real.is_dir() {
                true => found.search(path, declared)?,
                false => found.add(path, declared),
            }
            if found.submissions.len() == before {
                return Err(BuildError::NoSolutionIn(path.clone()));
            }
            found.submissions[before..].sort_by_key(|it| it.expected);
        }
        let mut seen = HashSet::new();
        found.submissions.retain(|solution| {
            seen.insert(solution.path.as_ref().and_then(|it| std::path::absolute(it).ok()))
        });
        Ok(found)
    }

    /// The warning about the files that were skipped, if any were.
    pub fn warning(&self) -> Option<String> {
        let names: Vec<_> = self.skipped.iter().map(|path| shown(path)).collect();
        (!names.is_empty()).then(|| format!("not taken for solutions: {}", names.join(", ")))
    }

    fn add(&mut self, path: &Path, declared: Option<Expected>) {
        self.submissions.push(Submission::at(path, declared.unwrap_or_default()));
    }

    /// Searches a folder. `declared` is the verdict that a folder above it declares.
    fn search(&mut self, folder: &Path, declared: Option<Expected>) -> Result<(), BuildError> {
        let real = fs::canonicalize(folder).map_err(BuildError::reading(folder))?;
        let own_verdict = verdict_of(folder).or(verdict_of(&real));
        let entries = Source::entry_points(folder)?;
        let is_sorted = |entry: &PathBuf| {
            let inner = entry.strip_prefix(folder).unwrap_or(entry);
            inner.ancestors().any(|inner| verdict_of(inner).is_some())
        };
        // Inside a verdict's folder, a subfolder with a file named `main` is one solution.
        let is_one_program = match entries.len() {
            0 => false,
            1 => true,
            _ => declared.is_some() && Source::open(folder).is_ok(),
        };
        if is_one_program && own_verdict.is_none() && !entries.iter().any(is_sorted) {
            self.add(folder, declared);
            let paths = visible_entries(folder).flatten().map(walkdir::DirEntry::into_path);
            self.skipped.extend(paths.filter(|path| is_special(path)));
            return Ok(());
        }

        let declared = own_verdict.or(declared);
        let sources = entries.iter().filter_map(|entry| Source::open(entry).ok());
        let parts: HashSet<_> = sources.flat_map(|source| source.files()[1..].to_vec()).collect();
        for child in children(folder)? {
            // A source that has no `main` and that nothing includes is kept. Its compiler will
            // report it.
            let is_program = entries.contains(&child)
                || Language::of(&child).is_some() && !parts.contains(&child);
            if child.is_dir() {
                // A folder is not a solution if it holds only files that the solutions beside it
                // include.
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

/// The entries of a folder in the order of their names, without hidden files and Python's caches.
fn children(folder: &Path) -> Result<Vec<PathBuf>, BuildError> {
    let mut children = Vec::new();
    for entry in fs::read_dir(folder).map_err(BuildError::reading(folder))? {
        let name = entry.map_err(BuildError::reading(folder))?.file_name();
        if !name.as_encoded_bytes().starts_with(b".") && name != "__pycache__" {
            children.push(folder.join(name));
        }
    }
    children.sort();
    Ok(children)
}

#[test]
fn a_folder_is_one_solution_or_a_collection_by_what_it_holds() {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("wrong_answer/b.py", "from collections import deque"),
        ("wrong_answer/deque.py", ""),
        ("wrong_answer/notes.txt", ""),
        ("Accepted/a.cpp", "#include \"grid.h\"\nint main() {}"),
        ("Accepted/grid.h", ""),
        ("Accepted/java/Main.java", "class Main { void main() {} }"),
        ("Accepted/java/Grid.java", ""),
        ("more/run_time_error/only.c", "int main() {}"),
        ("loose.rs", "fn main() {}"),
    ] {
        let path = root.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let found = Found::at(
        &[root.path().into(), root.path().join("loose.rs")],
        &Builder::default(),
        &Watch::default(),
    )
    .unwrap();
    let inner = |path: &Path| path.strip_prefix(&root).unwrap().display().to_string();
    let list: Vec<_> = found
        .submissions
        .iter()
        .map(|it| (inner(it.path.as_ref().unwrap()), it.expected))
        .collect();
    let expected = [
        ("Accepted/a.cpp", Expected::Accepted),
        ("Accepted/java", Expected::Accepted),
        ("wrong_answer/b.py", Expected::WrongAnswer),
        ("wrong_answer/deque.py", Expected::WrongAnswer),
        ("more/run_time_error/only.c", Expected::RunTimeError),
        ("loose.rs", Expected::Undeclared),
    ];
    assert_eq!(list, expected.map(|(path, expected)| (path.to_owned(), expected)));
    assert_eq!(found.skipped, [root.path().join("wrong_answer/notes.txt")]);
}
