//! Whole test sets in memory: inputs with their expected answers.

use std::path::{Path, PathBuf};

use maltius_solver::{Dialect, Map, MapReader};
use maltius_work::pipeline::lock;
use maltius_work::words::{counted, listed};

use crate::content::answer_text;
use crate::error::{LoadError, past_limit};
use crate::input::Input;
use crate::names;
use crate::note::Note;
use crate::pairing::pair;
use crate::scan::{Answer, Group, Pipes, Scan};
use crate::source::{Allowance, Source};
use crate::tree::Tree;

/// Where the answer is looked for when an input is named by itself.
const ANSWER_EXTENSIONS: [&str; 5] = ["out", "ans", "OUT", "ANS", "a"];
/// So many ambiguous pairings get a note each, and the rest are only counted.
const MOST_NOTES_OF_AMBIGUITY: usize = 10;

/// One input file as it was saved, and its answer.
#[derive(Clone, Debug)]
pub struct TestFile {
    /// The file's path through any archives, without characters that a terminal would act on.
    pub name: String,
    /// The file's path inside its folder or archive, or the path by which the caller named it.
    pub path: PathBuf,
    /// The index of the file's folder or archive in [`TestSet::trees`], if it came from one.
    pub tree: Option<usize>,
    /// The bytes of the input, unpacked but otherwise as they were saved.
    pub input: Vec<u8>,
    /// The expected output, in UTF-8.
    pub answer: Option<Vec<u8>>,
    /// Whether the input has no answer although the inputs beside it have. That is a fault.
    pub lacks_answer: bool,
    /// The irregularities that were accepted in its text, such as a title.
    pub notes: Vec<Note>,
    /// If a package repeats an earlier test's input here, the index of that test.
    pub repeats: Option<usize>,
    map_count: usize,
}

/// The tests in some files, folders, archives and packages.
#[derive(Clone, Debug)]
pub struct TestSet {
    /// The tests, in natural order within each path. Loading never leaves this empty.
    pub tests: Vec<TestFile>,
    /// What was left out or in doubt.
    pub notes: Vec<Note>,
    /// All the files of each folder and archive, for whoever wants a package's settings.
    pub trees: Vec<Tree>,
    /// Where each test was read from. It is empty for tests that were given in memory.
    pub(crate) slots: Vec<Slot>,
    /// The files on disk that hold the inputs and the answers.
    pub(crate) origins: Vec<PathBuf>,
}

/// An input whose answer may not have been found yet.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub file: Input,
    pub tree: Option<usize>,
    pub answer: Option<Input>,
    pub has_answers_beside: bool,
}

impl Slot {
    /// The files on disk that hold the input and the answer.
    pub fn origins(&self) -> impl Iterator<Item = PathBuf> {
        self.answer.iter().chain([&self.file]).map(|file| file.origin.clone())
    }

    /// Whether the input was found by searching this folder or archive, or one around it.
    pub fn lies_in(&self, folder: &Path) -> bool {
        self.tree.is_some() && self.file.path.starts_with(folder)
    }
}

impl TestSet {
    /// The most maps in a set. The files may also come to at most 256 MiB, unpacked.
    pub const MOST_MAPS: usize = 1_000_000;

    /// Loads the tests. `-`, or no path at all, is standard input.
    pub fn load(paths: &[PathBuf]) -> Result<TestSet, LoadError> {
        let Scan { groups, trees, mut notes, .. } = Scan::new(paths, Pipes::AtOnce)?;
        let slots = with_answers(groups, &trees, &mut notes)?;
        let origins = slots.iter().flat_map(Slot::origins).collect();
        let tests = read_tests(&slots, &trees)?;
        Ok(TestSet { tests, notes, trees, slots, origins })
    }

    /// The files that have been read so far, which no output may replace: those of the tests, and
    /// whatever was read from the [trees](TestSet::trees). `-` is standard input.
    pub fn files_read(&self) -> Vec<PathBuf> {
        let settings = self.trees.iter().flat_map(|tree| lock(&tree.read).clone());
        self.origins.iter().cloned().chain(settings).collect()
    }

    /// The tests that are already in memory, each as its name, its input and its answer.
    pub fn of(tests: impl IntoIterator<Item = (String, String, Option<String>)>) -> TestSet {
        let tests = tests.into_iter().map(|(name, input, answer)| TestFile {
            path: PathBuf::from(&name),
            name,
            tree: None,
            map_count: MapReader::new(input.as_bytes()).flatten().count(),
            input: input.into_bytes(),
            answer: answer.map(String::into_bytes),
            lacks_answer: false,
            notes: Vec::new(),
            repeats: None,
        });
        TestSet {
            tests: tests.collect(),
            notes: Vec::new(),
            trees: Vec::new(),
            slots: Vec::new(),
            origins: Vec::new(),
        }
    }

    /// The dialect that the tests seem to be in: `zero` if at least half end in `0 0`, or else
    /// `eof` if any holds several maps, or else `single`.
    pub fn dialect(&self) -> Dialect {
        let count =
            |dialect| self.tests.iter().filter(|test| test.dialect() == Some(dialect)).count();
        if 2 * count(Dialect::Zero) >= self.tests.len() {
            Dialect::Zero
        } else if self.tests.iter().any(|test| test.map_count > 1) {
            Dialect::Eof
        } else {
            Dialect::Single
        }
    }
}

impl TestFile {
    /// The maps of the input, read with tolerance for how it was saved. An error ends them.
    pub fn maps(&self) -> impl Iterator<Item = Result<Map, LoadError>> + '_ {
        let blame = |error| LoadError::reading(self.name.clone(), error);
        MapReader::new(&self.input[..]).map(move |map| map.map_err(blame))
    }

    /// The narrowest dialect that this file is in, or `None` if no map can be read from it.
    pub fn dialect(&self) -> Option<Dialect> {
        // No row has a digit, so only `0 0` can end a file with two zeros.
        let last_symbols = self.input.iter().rev().filter(|byte| byte.is_ascii_graphic());
        match self.map_count {
            0 => None,
            _ if last_symbols.take(2).eq(b"00") => Some(Dialect::Zero),
            1 => Some(Dialect::Single),
            _ => Some(Dialect::Eof),
        }
    }
}

pub(crate) fn read_tests(slots: &[Slot], trees: &[Tree]) -> Result<Vec<TestFile>, LoadError> {
    let mut allowance = Allowance::new();
    let mut read = |file: &Input| {
        allowance.read(&file.source).map_err(|cause| LoadError::unreadable(&file.path, cause))
    };
    let (mut tests, mut maps_left) = (Vec::new(), TestSet::MOST_MAPS);
    for Slot { file, tree, answer, has_answers_beside } in slots {
        let input = read(file)?;
        let mut reader = MapReader::new(&input[..]);
        let map_count = reader.by_ref().flatten().take(maps_left + 1).count();
        maps_left = maps_left.checked_sub(map_count).ok_or_else(|| {
            let most = counted(TestSet::MOST_MAPS as u64, "map");
            let cause = past_limit(format!("the tests hold more than {most}"));
            LoadError::unreadable(&file.path, cause)
        })?;
        let notes = file.take_notes(&mut reader);
        drop(reader);
        let answer = answer.as_ref().map(&mut read).transpose()?;
        tests.push(TestFile {
            name: file.to_string(),
            path: inner_path(file, *tree, trees).into(),
            tree: *tree,
            input,
            lacks_answer: answer.is_none() && *has_answers_beside,
            answer: answer.map(|bytes| answer_text(&bytes).into_bytes()),
            notes,
            repeats: None,
            map_count,
        });
    }
    Ok(tests)
}

fn inner_path<'a>(file: &'a Input, tree: Option<usize>, trees: &[Tree]) -> &'a Path {
    tree.and_then(|tree| file.path.strip_prefix(&trees[tree].root).ok()).unwrap_or(&file.path)
}

/// Pairs each tree's files among themselves, and then the answers that came alone with any input
/// that is still without one.
fn with_answers(
    groups: Vec<Group>,
    trees: &[Tree],
    notes: &mut Vec<Note>,
) -> Result<Vec<Slot>, LoadError> {
    let (mut slots, mut lone_answers) = (Vec::new(), Vec::new());
    for Group { tree, inputs, answers } in groups {
        let first = slots.len();
        let slot = |file| Slot { file, tree, answer: None, has_answers_beside: false };
        slots.extend(inputs.into_iter().map(slot));
        if slots.len() == first {
            lone_answers.extend(answers);
        } else {
            let name = |file: &Input| names::plain(inner_path(file, tree, trees));
            give_answers(&mut slots[first..], &answers, name, notes);
        }
    }
    give_answers(&mut slots, &lone_answers, |file| names::plain(&file.path), notes);

    let mut loose: Vec<_> = slots.iter_mut().filter(|slot| slot.tree.is_none()).collect();
    for slot in loose.iter_mut().filter(|slot| slot.answer.is_none()) {
        slot.answer = answer_beside(&slot.file)?;
    }
    let has_answers = loose.iter().any(|slot| slot.answer.is_some());
    loose.iter_mut().for_each(|slot| slot.has_answers_beside |= has_answers);
    Ok(slots)
}

fn answer_beside(input: &Input) -> Result<Option<Input>, LoadError> {
    let plain = PathBuf::from(names::plain(&input.path));
    let mut paths = ANSWER_EXTENSIONS.iter().flat_map(|extension| {
        [input.path.with_extension(extension), plain.with_extension(format!("{extension}.gz"))]
    });
    let path = paths.find(|path| *path != input.path && path.exists() && !path.is_dir());
    let Some(path) = path.filter(|_| input.file().is_some()) else { return Ok(None) };
    let source = if path.is_file() { Source::Disk(path.clone()) } else { Source::special(&path) };
    let mut answer = Input { path: path.clone(), origin: path.clone(), source };
    answer.source = answer.source.look().map_err(|cause| LoadError::unreadable(&path, cause))?.0;
    Ok(Some(answer))
}

fn give_answers(
    slots: &mut [Slot],
    answers: &[Answer],
    name: impl Fn(&Input) -> String,
    notes: &mut Vec<Note>,
) {
    let input_names: Vec<String> = slots.iter().map(|slot| name(&slot.file)).collect();
    let answer_names: Vec<String> = answers.iter().map(|answer| name(&answer.file)).collect();
    let waiting = input_names.iter().map(String::as_str).enumerate();
    let waiting = waiting.filter(|&(input, _)| slots[input].answer.is_none()).collect();
    let pairing = pair(waiting, answer_names.iter().map(String::as_str).enumerate().collect());

    let mut is_stray: Vec<bool> = answers.iter().map(|answer| answer.holds_answers).collect();
    let has_answers = is_stray.contains(&true) || !pairing.pairs.is_empty();
    slots.iter_mut().for_each(|slot| slot.has_answers_beside |= has_answers);
    for &(input, answer) in &pairing.pairs {
        slots[input].answer = Some(answers[answer].file.clone());
        is_stray[answer] = false;
    }
    for (count, [inputs, rivals]) in pairing.doubts.iter().enumerate() {
        rivals.iter().for_each(|&answer| is_stray[answer] = false);
        if count < MOST_NOTES_OF_AMBIGUITY {
            let inputs: Vec<&Slot> = inputs.iter().map(|&input| &slots[input]).collect();
            notes.push(doubt(&inputs, rivals.iter().map(|&answer| &answers[answer].file)));
        }
    }
    if let Some(more @ 1..) = pairing.doubts.len().checked_sub(MOST_NOTES_OF_AMBIGUITY) {
        notes.push(Note::warning(format!("the answer file is ambiguous for {more} more inputs")));
    }
    let strays = answers.iter().zip(is_stray).filter(|(_, is_stray)| *is_stray);
    let strays: Vec<_> = strays.map(|(answer, _)| answer.file.to_string()).collect();
    notes.extend(Note::of_files("no input was found for these answers", &strays));
}

fn doubt<'a>(inputs: &[&Slot], answers: impl Iterator<Item = &'a Input>) -> Note {
    let choice = match &inputs[0].answer {
        Some(answer) => format!("{answer} is used as the answer to {}", inputs[0].file),
        None => "no answer is used".into(),
    };
    Note::warning(format!(
        "the answer file is ambiguous: {} could belong to {}, so {choice}; rename or remove the \
         extra files",
        listed(answers, "or"),
        listed(inputs.iter().map(|slot| &slot.file), "or"),
    ))
}
