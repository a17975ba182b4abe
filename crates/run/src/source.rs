//! The source files of one program.

use std::fs;
use std::path::{Path, PathBuf};

use crate::build::flags_in_comment;
use crate::error::BuildError;
use crate::language::Language;
use crate::listing::Listing;
use crate::shell;

/// What a compiler is given to make one program. A [`Survey`](crate::survey::Survey) finds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The file or folder, as it was named.
    pub path: PathBuf,
    pub language: Language,
    /// The files that the compiler is given. It finds the others by itself.
    pub units: Vec<PathBuf>,
    /// Whether the program is known to start in the first unit.
    pub starts_in_first: bool,
    /// The flags that a package states for this program.
    pub flags: Vec<String>,
    /// The file or class that was named as the entry point.
    pub entry: Option<String>,
}

/// Whether the first word of a command names a source, even one in a language that we do not build.
/// Otherwise it names something to run as it is, such as a script that can start itself or a
/// program on the `PATH`.
pub fn names_a_source(word: impl AsRef<Path>) -> bool {
    let path = word.as_ref();
    let is_runnable = || which::which(path).is_ok();
    let Some(head) = shell::head(path) else { return path.is_dir() && !is_runnable() };
    let starts_itself = (head.starts_with(b"#!") || cfg!(windows)) && is_runnable();
    let is_text_with_ending = path.extension().is_some() && !head.contains(&0);
    !starts_itself && (Language::of(path).is_some() || is_text_with_ending)
}

impl Source {
    /// The folder of the first unit.
    pub fn home(&self) -> &Path {
        let folder = self.units[0].parent().filter(|folder| *folder != Path::new(""));
        folder.unwrap_or(Path::new("."))
    }

    /// The sources in the program's folder that are not among its `files`, by their paths there.
    pub fn unused(&self, files: &[PathBuf]) -> Result<Vec<PathBuf>, BuildError> {
        let used: Vec<_> = files.iter().map(|file| real(file)).collect();
        let mut sources = Listing::of(&self.path)?.sources;
        sources.retain(|file| !used.contains(&real(file)) && !file.ends_with("__init__.py"));
        Ok(sources
            .iter()
            .map(|file| file.strip_prefix(&self.path).unwrap_or(file).into())
            .collect())
    }

    /// The flags that the sources carry in comments.
    pub fn flags_in_comments(&self) -> Vec<String> {
        let texts = self.units.iter().filter_map(|file| fs::read(file).ok());
        let mut flags: Vec<_> = texts.map(|text| flags_in_comment(&text)).collect();
        flags.retain(|flags| !flags.is_empty());
        flags.dedup();
        flags.concat()
    }
}

/// Whether a file has the name that judges take for a program's entry point, such as `main.cpp`,
/// `Main.java` or `__main__.py`.
pub fn is_named_main(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    stem.trim_matches('_').eq_ignore_ascii_case("main")
}

/// Whether the entry point that a user or a package states is this file, with or without its ending.
pub fn is_stated(file: &Path, entry: Option<&str>) -> bool {
    entry.is_some_and(|entry| file.ends_with(entry) || file.with_extension("").ends_with(entry))
}

/// The path by which two names of one file can be compared.
pub fn real(file: &Path) -> PathBuf {
    fs::canonicalize(file).unwrap_or_else(|_| file.into())
}
