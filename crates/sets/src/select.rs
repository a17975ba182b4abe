//! Which files of a folder or an archive are its inputs, and which may be their answers.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use maltius_work::words::listed;

use crate::content::Content;
use crate::error::{CLOSED_ARCHIVES, LoadError};
use crate::names;
use crate::note::Note;
use crate::source::Source;
use crate::tree::Tree;

/// A file of a tree, and what it was found to hold.
pub struct Candidate<'a> {
    pub path: &'a Path,
    pub source: Source,
    pub content: io::Result<Content>,
}

/// The files of a tree that matter, each list in natural order.
#[derive(Default)]
pub struct Selection<'a> {
    pub inputs: Vec<Candidate<'a>>,
    pub answers: Vec<Candidate<'a>>,
    /// Archives and FPS files that are to be read in their turn.
    pub containers: Vec<Candidate<'a>>,
}

/// The files that are left out although the user may have meant them, grouped by the reason.
#[derive(Default)]
struct LeftOut {
    aside: Vec<String>,
    buried: Vec<String>,
    mapless: Vec<String>,
    unreadable: Vec<LoadError>,
    package_folders: BTreeSet<String>,
}

impl Candidate<'_> {
    pub fn holds(&self, contents: &[Content]) -> bool {
        self.content.as_ref().is_ok_and(|content| contents.contains(content))
    }

    /// The file itself if it is text, or else why it cannot be an input.
    fn into_text(self, tree: &Tree) -> Result<Self, LoadError> {
        let path = tree.root.join(self.path);
        match self.content {
            Ok(Content::Foreign(kind)) => Err(LoadError::foreign(&path, kind)),
            Err(cause) => Err(LoadError::unreadable(&path, cause)),
            Ok(_) => Ok(self),
        }
    }
}

const MAPS: &[Content] = &[Content::Maps, Content::BrokenMaps];

pub fn select<'a>(tree: &'a Tree, notes: &mut Vec<Note>) -> Result<Selection<'a>, LoadError> {
    let (mut selection, mut left_out) = (Selection::default(), LeftOut::default());
    let mut doubtful = Vec::new();
    for file in candidates(tree) {
        let (path, name) = (file.path, || tree.name_of(file.path));
        let is_beside_its_input = || {
            names::ends_in(path, "out ans")
                && ["in", "IN"].iter().any(|extension| tree.has(path.with_extension(extension)))
        };
        if matches!(file.source, Source::Special(_))
            && !names::is_hidden(path)
            && let Err(cause) = file.source.open()
        {
            left_out.unreadable.push(LoadError::unreadable(&tree.root.join(path), cause));
        }
        if names::is_hidden(path) {
            let is_ours = path.iter().any(|part| part.as_encoded_bytes().starts_with(b".maltius-"));
            left_out.aside.extend((file.holds(&[Content::Maps]) && !is_ours).then(name));
        } else if let Some(folder) = names::folder_without_tests(path, |other| tree.has(other)) {
            left_out.package_folders.extend(file.holds(MAPS).then(|| tree.name_of(folder)));
        } else if file.content.as_ref().is_ok_and(|content| content.is_container()) {
            selection.containers.push(file);
        } else if names::ends_in(path, "in") {
            selection.inputs.push(file.into_text(tree)?);
        } else if names::is_document(path) || names::is_backup(path) {
            left_out.aside.extend(file.holds(&[Content::Maps]).then(name));
        } else if file.holds(&[Content::Answers]) || file.holds(MAPS) && is_beside_its_input() {
            selection.answers.push(file);
        } else if file.holds(MAPS) {
            selection.inputs.push(file);
        } else {
            doubtful.push(file);
        }
    }
    selection.settle(doubtful, tree, &mut left_out)?;
    for files in [&mut selection.inputs, &mut selection.answers, &mut selection.containers] {
        files.sort_by(|a, b| natord::compare(&a.path.to_string_lossy(), &b.path.to_string_lossy()));
    }

    if selection.inputs.is_empty() {
        if selection.containers.is_empty() && !left_out.unreadable.is_empty() {
            return Err(left_out.unreadable.swap_remove(0));
        }
    } else {
        // An archive beside loose tests is usually a copy of them, unless DMOJ's `init.yml` names
        // it.
        let is_spare = |file: &mut Candidate| !tree.has(file.path.with_file_name("init.yml"));
        let spare = selection.containers.extract_if(.., is_spare);
        left_out.aside.extend(spare.map(|file| tree.name_of(file.path)));
    }
    left_out.tell(notes);
    Ok(selection)
}

fn candidates(tree: &Tree) -> impl Iterator<Item = Candidate<'_>> {
    tree.files.iter().map(|(path, source)| match source.look() {
        Ok((source, content)) => Candidate { path, source, content: Ok(content) },
        Err(cause) => Candidate { path, source: source.clone(), content: Err(cause) },
    })
}

impl<'a> Selection<'a> {
    /// Classifies the files whose content is not recognised, by comparing their names with those of
    /// the other files. An empty or garbled test thus stays a test, and is reported as faulty.
    fn settle(
        &mut self,
        doubtful: Vec<Candidate<'a>>,
        tree: &Tree,
        left_out: &mut LeftOut,
    ) -> Result<(), LoadError> {
        let series_of = |files: &[Candidate]| -> HashSet<String> {
            files.iter().filter_map(|file| names::series(file.path)).collect()
        };
        let (input_series, answer_series) = (series_of(&self.inputs), series_of(&self.answers));
        let kind = |path: &Path| -> PathBuf {
            path.with_file_name("*").with_extension(path.extension().unwrap_or_default())
        };
        let input_kinds: HashSet<_> = self.inputs.iter().map(|file| kind(file.path)).collect();
        let has_nothing_better = self.inputs.is_empty() && self.containers.is_empty();

        for file in doubtful {
            let (path, name) = (file.path, tree.name_of(file.path));
            let is_in =
                |series: &HashSet<_>| names::series(path).is_some_and(|it| series.contains(&it));
            let may_be_an_answer = is_in(&answer_series) || names::suggests_an_answer(path);
            match file.content {
                _ if is_in(&input_series) => self.inputs.push(file.into_text(tree)?),
                Ok(Content::Foreign(kind)) if !CLOSED_ARCHIVES.contains(&kind) => {}
                Ok(Content::Other) | Err(_) if may_be_an_answer => self.answers.push(file),
                _ if has_nothing_better && names::ends_in(path, "txt") => {
                    self.inputs.push(file.into_text(tree)?);
                }
                Ok(Content::BuriedMaps) => left_out.buried.push(name),
                _ if matches!(file.source, Source::Dangling)
                    && !input_kinds.contains(&kind(path)) => {}
                // A note about this file has been made already.
                _ if matches!(file.source, Source::Special(_)) => {}
                Ok(Content::Foreign(_)) | Err(_) => {
                    left_out.unreadable.extend(file.into_text(tree).err());
                }
                _ => left_out.mapless.extend(input_kinds.contains(&kind(path)).then_some(name)),
            }
        }
        Ok(())
    }
}

impl LeftOut {
    fn tell(self, notes: &mut Vec<Note>) {
        let aside = "these hidden files, backups, documents or extra archives are left out unless \
                     you name them";
        notes.extend(Note::of_files(aside, &self.aside));
        let buried = "these files are left out, because the maps come after too much other text";
        notes.extend(Note::of_files(buried, &self.buried));
        notes.extend(Note::of_files(
            "these files are left out, because they hold no maps",
            &self.mapless,
        ));
        let unreadable = self.unreadable.iter().map(|error| format!("a file is left out: {error}"));
        notes.extend(unreadable.map(Note::warning));
        if !self.package_folders.is_empty() {
            let folders = listed(&self.package_folders, "and");
            notes.push(Note::information(format!(
                "left out {folders}, because a judge runs no solution on those files"
            )));
        }
    }
}
