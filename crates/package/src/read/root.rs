//! A package's files, by their paths from its root, and the record of what is not applied.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use maltius_run::{Expected, Submission, is_leftover};
use maltius_sets::{LoadError, TestSet, Tree, xml};
use maltius_work::words::{counted, listed_briefly};
use serde_json::Value;

use super::section::{self, Section};
use crate::{text, yaml};

/// The endings of the files that may hold some judge's settings.
const SETTINGS_ENDINGS: [&str; 8] = ["yaml", "yml", "toml", "conf", "cfg", "ini", "json", "xml"];
/// A line names at most this many of a file's settings.
const MOST_SETTINGS_NAMED: usize = 20;

/// The folder of a tree in which a package starts.
pub struct Root<'a> {
    set: &'a TestSet,
    tree: &'a Tree,
    folder: PathBuf,
    /// The files that a reader has opened.
    opened: RefCell<HashSet<String>>,
    /// The settings that are not applied, by their file.
    unapplied: RefCell<BTreeMap<String, BTreeSet<String>>>,
}

impl<'a> Root<'a> {
    pub fn new(set: &'a TestSet, tree: &'a Tree, folder: &Path) -> Root<'a> {
        let (opened, unapplied) = Default::default();
        Root { set, tree, folder: folder.into(), opened, unapplied }
    }

    fn inner(&self, path: &str) -> PathBuf {
        let parts = path.split('/').filter(|part| !matches!(*part, "" | "."));
        parts.fold(self.folder.clone(), |path, part| path.join(part))
    }

    pub fn has(&self, path: &str) -> bool {
        self.tree.has(self.inner(path))
    }

    /// The file's whole path, through any archives.
    pub fn path_of(&self, path: &str) -> PathBuf {
        self.tree.path_of(self.inner(path))
    }

    /// The file's whole path, for messages.
    pub fn name_of(&self, path: &str) -> String {
        self.tree.name_of(self.inner(path))
    }

    /// The paths of the files under a folder, from that folder on.
    pub fn under(&self, folder: &str) -> Vec<String> {
        relative(self.tree.paths(), &self.inner(folder))
    }

    /// The paths of the files that were taken for inputs by their contents, in natural order.
    pub fn found_inputs(&self) -> Vec<String> {
        let top = self.path_of("");
        relative(self.set.inputs_in(&top), &top)
    }

    pub fn bytes(&self, path: &str) -> Result<Vec<u8>, LoadError> {
        self.opened.borrow_mut().insert(path.into());
        self.tree.read(self.inner(path))
    }

    /// The file's text, which is empty if there is no such file.
    pub fn text(&self, path: &str) -> Result<String, LoadError> {
        Ok(if self.has(path) { maltius_sets::text(&self.bytes(path)?) } else { String::new() })
    }

    /// Reads a YAML file. A file that is missing or malformed has no keys.
    pub fn yaml(&self, path: &str) -> Result<Section<'_>, LoadError> {
        Ok(self.parsed(path, yaml::read(&self.text(path)?)))
    }

    /// Reads an XML file, as a section whose only key is the name of the root element.
    pub fn xml(&self, path: &str) -> Result<Section<'_>, LoadError> {
        let text = xml::printable(&self.text(path)?);
        let value = xml::parse(&text).map(|document| section::of_xml(document.root(), 0));
        Ok(self.parsed(path, value))
    }

    fn parsed(&self, path: &str, value: Result<Value, impl std::error::Error>) -> Section<'_> {
        if let Err(cause) = &value {
            self.not_applied(path, &format!("the whole file, because it cannot be read: {cause}"));
        }
        Section::new(self, path, value.unwrap_or_default())
    }

    /// Records that a setting in this file is not applied.
    pub fn not_applied(&self, file: &str, setting: &str) {
        let file = if file == super::LOADED_FPS { self.tree.name() } else { text::line(file) };
        self.unapplied.borrow_mut().entry(file).or_default().insert(text::line(setting));
    }

    /// Records each file whose path starts in one of these ways as not applied. `what` says what
    /// such a file is.
    pub fn files_not_applied(&self, starts: &[&str], what: &str) {
        let is_named = |path: &String| starts.iter().any(|start| path.starts_with(start));
        self.under("").into_iter().filter(is_named).for_each(|path| self.not_applied(&path, what));
    }

    /// Records each file of settings that no reader has opened, among those that `is_wanted` picks.
    pub fn name_unopened(&self, is_wanted: impl Fn(&str) -> bool) {
        for path in self.under("").iter().filter(|path| is_wanted(path)) {
            let ending = path.rsplit_once('.').unwrap_or_default().1;
            if SETTINGS_ENDINGS.contains(&ending) && !self.opened.borrow().contains(path) {
                self.not_applied(
                    path,
                    "the whole file, because Maltius does not know this kind of file",
                );
            }
        }
    }

    /// A line for each file with settings that are not applied. Files with the same settings share
    /// a line.
    pub fn lines_not_applied(&self) -> Vec<String> {
        let unapplied = self.unapplied.borrow();
        let mut files = BTreeMap::<&BTreeSet<String>, Vec<&String>>::new();
        unapplied.iter().for_each(|(file, it)| files.entry(it).or_default().push(file));
        let line = |(settings, files): (&BTreeSet<String>, Vec<&String>)| {
            let mut named: Vec<_> = settings.iter().take(MOST_SETTINGS_NAMED).cloned().collect();
            let more = (settings.len() - named.len()) as u64;
            named.extend((more > 0).then(|| counted(more, "other setting")));
            format!("{}: {}", listed_briefly(files, 2), named.join("; "))
        };
        let mut lines: Vec<_> = files.into_iter().map(line).collect();
        lines.sort();
        lines
    }

    /// Reads each file or folder in `folder` as a solution that declares this verdict.
    pub fn solutions(
        &self,
        folder: &str,
        expected: Expected,
    ) -> Result<Vec<Submission>, LoadError> {
        let own_folder = folder.rsplit('/').next().filter(|name| *name != expected.to_string());
        let mut solutions: Vec<Submission> = Vec::new();
        for path in self.under(folder).into_iter().filter(|path| !is_leftover(path.as_ref())) {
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

    /// The names of the folders directly in a folder.
    pub fn folders_in(&self, folder: &str) -> BTreeSet<String> {
        self.under(folder).iter().filter_map(|path| Some(path.split_once('/')?.0.into())).collect()
    }
}

/// Those of the paths that lie under a folder, from that folder on and with `/` between the parts.
fn relative<'p>(paths: impl Iterator<Item = &'p Path>, folder: &Path) -> Vec<String> {
    let slashed = |path: &Path| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    paths.filter_map(|path| path.strip_prefix(folder).ok()).map(slashed).collect()
}

/// The text between the first `before` and the next `after` or end of a line.
pub fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    text.split_once(before)?.1.lines().next()?.split(after).next()
}
