//! Files in memory, and their names.

use std::collections::{BTreeMap, HashSet};

/// The bytes of files by their paths, whose parts `/` separates.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The manifest's file name.
pub const MANIFEST: &str = "manifest.csv";

/// The name of the Markdown statement in a format that has no place for one.
pub const STATEMENT: &str = "statement.md";

/// The files and warnings that a format has produced so far. The fields are those of
/// [`Package`](super::Package).
#[derive(Default)]
pub struct Contents {
    pub files: Files,
    pub companions: Files,
    pub links: BTreeMap<String, String>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    pub import_command: Option<&'static str>,
}

impl Contents {
    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), bytes.into());
    }

    /// Adds the files, with `prefix` before each path.
    pub fn add_all(&mut self, prefix: &str, files: &Files) {
        files.iter().for_each(|(path, bytes)| self.add(format!("{prefix}{path}"), bytes.clone()));
    }

    /// Adds a file for the setter under `folder`, or beside the package if there is no such folder.
    pub fn add_private(&mut self, folder: Option<&str>, name: &str, bytes: impl Into<Vec<u8>>) {
        match folder {
            Some(folder) => self.add(format!("{folder}{name}"), bytes),
            None => _ = self.companions.insert(name.into(), bytes.into()),
        }
    }

    pub fn warn(&mut self, sentence: impl Into<String>) {
        self.warnings.push(sentence.into());
    }

    pub fn note(&mut self, sentence: impl Into<String>) {
        self.notes.push(sentence.into());
    }
}

/// Reduces a name to small letters and digits, as the folder of a problem package requires.
pub fn short_name(name: &str) -> String {
    let name = name.replace(|symbol: char| !symbol.is_ascii_alphanumeric(), "");
    if name.is_empty() { "queenscase".into() } else { name.to_ascii_lowercase() }
}

/// Makes a name differ from the `taken` names by adding a number to it, and records it as taken.
pub fn distinct(name: &str, taken: &mut HashSet<String>) -> String {
    let (stem, mut number) = (stem(name), 1);
    let mut candidate = name.to_owned();
    while !taken.insert(candidate.to_lowercase()) {
        number += 1;
        candidate = format!("{stem}_{number}{}", &name[stem.len()..]);
    }
    candidate
}

/// Removes the extension from a path. The files of one test have the same stem.
pub fn stem(path: &str) -> &str {
    match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => stem,
        _ => path,
    }
}
