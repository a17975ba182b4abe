//! A package's files, by their paths from its root.

use std::path::{Path, PathBuf};

use maltius_sets::Tree;
use serde::de::DeserializeOwned;

use crate::info::InfoError;
use crate::yaml;
use maltius_run::{Expected, Submission};

/// The folder of a tree in which a package starts.
pub struct Root<'a> {
    pub tree: &'a Tree,
    pub folder: PathBuf,
}

impl Root<'_> {
    pub fn has(&self, path: &str) -> bool {
        self.tree.has(self.folder.join(path))
    }

    /// The file's whole path, which is also the name of a test.
    pub fn name_of(&self, path: &str) -> String {
        let parts = path.split('/').filter(|part| !matches!(*part, "" | "."));
        self.tree.name_of(parts.fold(self.folder.clone(), |path, part| path.join(part)))
    }

    /// The paths of the files under a folder, from that folder on.
    pub fn under(&self, folder: &str) -> Vec<String> {
        let folder = self.folder.join(folder);
        let paths = self.tree.paths().filter_map(|path| path.strip_prefix(&folder).ok());
        let slashed = |path: &Path| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        paths.map(slashed).collect()
    }

    pub fn bytes(&self, path: &str) -> Result<Vec<u8>, InfoError> {
        Ok(self.tree.read(self.folder.join(path))?)
    }

    /// The file's text, which is empty if there is no such file.
    pub fn text(&self, path: &str) -> Result<String, InfoError> {
        Ok(if self.has(path) { maltius_sets::text(&self.bytes(path)?) } else { String::new() })
    }

    /// Reads a YAML file. A missing file gives the default settings.
    pub fn yaml<T: DeserializeOwned + Default>(&self, path: &str) -> Result<T, InfoError> {
        yaml::read(&self.text(path)?).map_err(|cause| self.malformed(path, &cause))
    }

    pub fn malformed(&self, path: &str, cause: &dyn std::error::Error) -> InfoError {
        InfoError::Malformed { file: self.name_of(path), cause: cause.to_string() }
    }

    /// Reads each file or folder in `folder` as a solution that declares this verdict.
    pub fn solutions(
        &self,
        folder: &str,
        expected: Expected,
    ) -> Result<Vec<Submission>, InfoError> {
        let is_synonym =
            |name: &&str| name.parse() == Ok(expected) && *name != expected.to_string();
        let own_folder = folder.rsplit('/').next().filter(is_synonym);
        let mut solutions: Vec<Submission> = Vec::new();
        for path in self.under(folder) {
            let name = path.split('/').next().unwrap_or_default().to_owned();
            if solutions.last().is_none_or(|last| last.name != name) {
                solutions.push(Submission {
                    name,
                    expected,
                    folder: own_folder.map(String::from),
                    ..Submission::default()
                });
            }
            let bytes = self.bytes(&format!("{folder}/{path}"))?;
            solutions.last_mut().map(|solution| solution.files.insert(path, bytes));
        }
        Ok(solutions)
    }
}

/// The text between the first `before` and the next `after` or end of a line.
pub fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    text.split_once(before)?.1.lines().next()?.split(after).next()
}
