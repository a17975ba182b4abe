//! Finding the input and answer files under the paths that a user gives.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use crate::content::Content;
use crate::error::{LoadError, name, past_limit};
use crate::input::Input;
use crate::names;
use crate::note::Note;
use crate::select::{Candidate, select};
use crate::source::Source;
use crate::tree::Tree;

/// How deeply archives may be nested. A zipped DMOJ package needs two levels.
const MOST_NESTED: usize = 3;
/// At most this many nested archives are unpacked, since each may fill a temporary file.
const MOST_INNER_ARCHIVES: usize = 16;

/// A file that may be some input's answer.
pub struct Answer {
    pub file: Input,
    /// Whether the file holds the judge's sentences, and is not merely named like an answer.
    pub holds_answers: bool,
}

/// The inputs and the answers that lie together in one tree, or one file that was named.
pub struct Group {
    pub tree: Option<usize>,
    pub inputs: Vec<Input>,
    pub answers: Vec<Answer>,
}

/// All the files that were found under some paths.
#[derive(Default)]
pub struct Scan {
    pub groups: Vec<Group>,
    pub trees: Vec<Tree>,
    pub notes: Vec<Note>,
    inner_archives: usize,
}

/// When to open a pipe and examine its first bytes. An archive in a pipe is only found that way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pipes {
    AtOnce,
    /// The pipe is opened when it is read. One writer may fill several pipes in turn, so opening
    /// them all at the start could deadlock.
    InTurn,
}

impl Scan {
    pub fn new(paths: &[PathBuf], pipes: Pipes) -> Result<Scan, LoadError> {
        let mut scan = Scan::default();
        let paths = or_standard_input(paths)?;
        for path in &paths {
            let first = scan.groups.len();
            if path.is_dir() && path != Path::new("-") {
                scan.add_tree(Tree::of_folder(path)?, None, 0)?;
            } else {
                scan.add_file(named(path)?, pipes)?;
            }
            // A path that holds only answers may serve the inputs of another path.
            let is_useful = |group: &Group| {
                let has_answers = group.answers.iter().any(|answer| answer.holds_answers);
                !group.inputs.is_empty() || has_answers && paths.len() > 1
            };
            if !scan.groups[first..].iter().any(is_useful) && scan.groups[first].tree.is_some() {
                return Err(LoadError::NoInputs(name(path)));
            }
        }
        if scan.groups.iter().all(|group| group.inputs.is_empty()) {
            // If no input was found, the named files are read anyway, so that the error shows the
            // place.
            for group in &mut scan.groups {
                if let Some(tree) = group.tree {
                    return Err(LoadError::NoInputs(scan.trees[tree].name()));
                }
                group.inputs.extend(group.answers.drain(..).map(|answer| answer.file));
            }
        }
        Ok(scan)
    }

    fn add_file(&mut self, mut file: Input, pipes: Pipes) -> Result<(), LoadError> {
        let is_keyboard = file.is_terminal();
        let mut content = Content::Other;
        if !matches!(file.source, Source::Stream(_)) || pipes == Pipes::AtOnce && !is_keyboard {
            (file.source, content) =
                file.source.look().map_err(|cause| LoadError::unreadable(&file.path, cause))?;
        }
        let mut group = Group { tree: None, inputs: Vec::new(), answers: Vec::new() };
        match content {
            Content::Foreign(kind) => return Err(LoadError::foreign(&file.path, kind)),
            _ if content.is_container() => {
                let tree = Tree::of_container(&file.path, &file.source, content, &mut self.notes)?;
                return self.add_tree(tree, Some(&file.origin), 1);
            }
            Content::Answers if !names::ends_in(&file.path, "in") => {
                group.answers.push(Answer { file, holds_answers: true });
            }
            _ => group.inputs.push(file),
        }
        self.groups.push(group);
        Ok(())
    }

    /// `origin` is the outermost archive, and `depth` is the number of archives around the tree.
    fn add_tree(
        &mut self,
        tree: Tree,
        origin: Option<&Path>,
        depth: usize,
    ) -> Result<(), LoadError> {
        let selection = select(&tree, &mut self.notes)?;
        let input = |file: &Candidate| {
            let path = tree.root.join(file.path);
            Input { origin: origin.unwrap_or(&path).into(), path, source: file.source.clone() }
        };
        let answer =
            |file| Answer { file: input(file), holds_answers: file.holds(&[Content::Answers]) };
        self.groups.push(Group {
            tree: Some(self.trees.len()),
            inputs: selection.inputs.iter().map(input).collect(),
            answers: selection.answers.iter().map(answer).collect(),
        });
        let containers = selection.containers.iter();
        let containers: Vec<(Input, Content)> = containers
            .filter_map(|file| Some((input(file), *file.content.as_ref().ok()?)))
            .collect();
        self.trees.push(tree);

        for (file, content) in containers {
            self.inner_archives += usize::from(depth > 0);
            if depth == MOST_NESTED || self.inner_archives > MOST_INNER_ARCHIVES {
                let what = format!(
                    "it nests archives more than {MOST_NESTED} deep, or holds more than \
                 {MOST_INNER_ARCHIVES} of them"
                );
                return Err(LoadError::unreadable(&file.path, past_limit(what)));
            }
            let inner = Tree::of_container(&file.path, &file.source, content, &mut self.notes)?;
            self.add_tree(inner, Some(&file.origin), depth + 1)?;
        }
        Ok(())
    }
}

fn or_standard_input(paths: &[PathBuf]) -> Result<Vec<PathBuf>, LoadError> {
    match paths.iter().filter(|path| *path == Path::new("-")).count() {
        2.. => Err(LoadError::RepeatedStandardInput),
        _ if paths.is_empty() => Ok(vec!["-".into()]),
        _ => Ok(paths.into()),
    }
}

/// The file at this path, which is known to exist.
fn named(path: &Path) -> Result<Input, LoadError> {
    let is_regular = path != Path::new("-")
        && path.metadata().map_err(|cause| LoadError::unreadable(path, cause))?.is_file();
    let source = if is_regular { Source::Disk(path.into()) } else { Source::Stream(path.into()) };
    Ok(Input { path: path.into(), origin: path.into(), source })
}

/// The input files under some paths, in order. There is at least one.
#[derive(Clone, Debug)]
pub struct Inputs {
    files: Vec<Input>,
    /// The files on disk that hold the answers which came with them.
    answers: Vec<PathBuf>,
    notes: Vec<Note>,
}

impl Inputs {
    /// Finds the inputs in files, folders, archives and packages, and leaves their answers out.
    /// `-`, or no path at all, is standard input. A pipe that is the only path is read from at once.
    pub fn new(paths: &[PathBuf]) -> Result<Inputs, LoadError> {
        let pipes = if paths.len() > 1 { Pipes::InTurn } else { Pipes::AtOnce };
        let Scan { groups, mut notes, .. } = Scan::new(paths, pipes)?;
        let named = groups.iter().filter(|group| group.tree.is_none());
        let answers: Vec<_> =
            named.flat_map(|group| &group.answers).map(|answer| answer.file.to_string()).collect();
        notes.extend(Note::of_files(
            "these files are left out, because they hold answers and not maps",
            &answers,
        ));
        let answers = groups.iter().flat_map(|group| &group.answers);
        let answers =
            answers.filter(|it| it.holds_answers).map(|it| it.file.origin.clone()).collect();
        let files = groups.into_iter().flat_map(|group| group.inputs).collect();
        Ok(Inputs { files, answers, notes })
    }

    /// Treats each path as one input file, whatever it holds. Only gzip is unpacked.
    pub fn plain(paths: &[PathBuf]) -> Result<Inputs, LoadError> {
        let mut files = Vec::new();
        for path in or_standard_input(paths)? {
            let mut file = named(&path)?;
            if let Source::Disk(_) = file.source {
                let looked = file.source.look();
                file.source = looked.map_err(|cause| LoadError::unreadable(&path, cause))?.0;
            }
            files.push(file);
        }
        Ok(Inputs { files, answers: Vec::new(), notes: Vec::new() })
    }

    /// Keeps only the first of the inputs that have one path, so that no map is counted twice.
    pub fn without_repeats(mut self) -> Inputs {
        let mut seen = HashSet::new();
        let is_repeat = |file: &mut Input| {
            let parts = file.path.components().filter(|part| *part != Component::CurDir);
            !seen.insert(parts.collect::<PathBuf>())
        };
        let repeats: Vec<_> =
            self.files.extract_if(.., is_repeat).map(|it| it.to_string()).collect();
        self.notes.extend(Note::of_files(
            "these files were named more than once, but are counted once",
            &repeats,
        ));
        self
    }

    /// The files that no output may replace: those that hold the inputs, and their answers.
    pub fn origins(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(Input::origin).chain(self.answers.iter().map(PathBuf::as_path))
    }

    /// Returns the notes about the files that were left out.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The length of all the files, if it is known.
    pub fn bytes(&self) -> Option<u64> {
        let add = |sum: u64, input: &Input| sum.checked_add(input.source.len()?);
        self.files.iter().try_fold(0, add)
    }
}

impl std::ops::Deref for Inputs {
    type Target = [Input];

    fn deref(&self) -> &[Input] {
        &self.files
    }
}

impl<'a> IntoIterator for &'a Inputs {
    type Item = &'a Input;
    type IntoIter = std::slice::Iter<'a, Input>;

    fn into_iter(self) -> Self::IntoIter {
        self.files.iter()
    }
}
