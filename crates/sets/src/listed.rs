//! Replacing the tests that were found in a package with those that its configuration lists.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use crate::error::{LoadError, name};
use crate::input::Input;
use crate::source::Source;
use crate::test_set::{Slot, TestSet, read_tests};

/// The files of a test that a package lists. Their paths are whole, and may lead through archives.
#[derive(Clone, Debug)]
pub struct ListedFiles {
    /// The input.
    pub input: PathBuf,
    /// The answer. If the package names none, the input keeps the answer that was found for it.
    pub answer: Option<PathBuf>,
}

/// What [`TestSet::keep_listed`] has found.
#[derive(Clone, Debug)]
pub struct Listed {
    /// For each listed test, its index in the set, or `None` if its input is not there.
    pub indices: Vec<Option<usize>>,
    /// The names of the inputs that were left out, because they are not listed.
    pub unlisted: Vec<String>,
}

impl TestSet {
    /// The whole paths of the inputs that lie in a folder or an archive, in order.
    pub fn inputs_in<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        self.slots.iter().filter(|slot| slot.lies_in(folder)).map(|slot| slot.file.path())
    }

    /// Replaces the tests in `folder` with the listed ones, in the order of the list. Tests from
    /// elsewhere follow them. It is an error if no test is left.
    pub fn keep_listed(
        &mut self,
        folder: &Path,
        listed: &[ListedFiles],
    ) -> Result<Listed, LoadError> {
        let (inside, outside): (Vec<&Slot>, Vec<&Slot>) =
            self.slots.iter().partition(|slot| slot.lies_in(folder));
        let found: HashMap<_, _> = inside.iter().map(|&it| (name(&it.file.path), it)).collect();
        let (mut slots, mut indices) = (Vec::new(), Vec::new());
        for ListedFiles { input, answer } in listed {
            let slot = found.get(&name(input)).map(|&slot| slot.clone()).or_else(|| {
                let (tree, file) = self.file_at(input)?;
                Some(Slot { file, tree: Some(tree), answer: None, has_answers_beside: false })
            });
            indices.push(slot.is_some().then_some(slots.len()));
            let Some(mut slot) = slot else { continue };
            if let Some(answer) = answer {
                slot.answer = self.file_at(answer).map(|(_, file)| file);
            }
            slots.push(slot);
        }
        let has_answers = slots.iter().any(|slot| slot.answer.is_some());
        slots.iter_mut().for_each(|slot| slot.has_answers_beside |= has_answers);

        let kept: HashSet<_> = slots.iter().map(|slot| &slot.file.path).collect();
        let unlisted = inside.iter().filter(|slot| !kept.contains(&slot.file.path));
        let unlisted = unlisted.map(|slot| slot.file.to_string()).collect();
        slots.extend(outside.into_iter().cloned());
        if slots.is_empty() {
            let cause = io::Error::other("it holds none of the tests that its settings list");
            return Err(LoadError::unreadable(folder, cause));
        }
        self.origins.extend(slots.iter().flat_map(Slot::origins));
        self.tests.clear();
        self.tests = read_tests(&slots, &self.trees)?;
        self.slots = slots;
        Ok(Listed { indices, unlisted })
    }

    /// The file at a whole path, with the index of its tree.
    fn file_at(&self, path: &Path) -> Option<(usize, Input)> {
        self.trees.iter().enumerate().find_map(|(index, tree)| {
            let source = tree.files.get(path.strip_prefix(&tree.root).ok()?)?;
            let origin = if let Source::Disk(file) = source { file } else { &tree.root };
            Some((
                index,
                Input { path: path.into(), origin: origin.clone(), source: source.clone() },
            ))
        })
    }
}
