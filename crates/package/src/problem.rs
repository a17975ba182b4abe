//! The problem that a format writes: its tests, subtasks, statement and limits.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use maltius_solver::Dialect;

use super::files::{Contents, Files};
use super::groups::TestGroup;
use super::profile::{Profile, Sharing, Slot};
use super::statement::{Edition, LanguageCode, Statements};
use maltius_run::{Limits, Submission};
use maltius_sets::Test;

/// One format: the facts about it, and how to write it.
pub struct Packager {
    pub profile: Profile,
    /// Adds what the judge imports.
    pub write: fn(&Problem, &mut Contents),
}

pub struct Problem<'a> {
    pub profile: &'static Profile,
    pub dialect: Dialect,
    pub seed: u64,
    pub author: Option<String>,
    /// The statement in each language, with the main one first.
    pub editions: Vec<Edition>,
    pub statements: &'a Statements,
    /// The program that typesets a PDF, if it is installed.
    pub typst: Option<&'a Path>,
    /// Whether the statement or the solutions are the setter's.
    pub has_setters_work: bool,
    pub limits: Limits,
    pub tests: &'a [Test],
    /// The result of [`name_files`].
    pub files: Vec<TestFiles>,
    /// This is empty if the package has no subtasks.
    pub groups: Vec<TestGroup>,
    /// The setter's solutions, if they take the place of ours.
    pub solutions: Option<&'a [Submission]>,
    /// The judge's name for the compiler of each of them, by its place in the package.
    pub compilers: &'a BTreeMap<PathBuf, &'static str>,
}

/// The names of one input file and its answer file.
pub struct TestFiles {
    /// The index of the test that the files hold.
    pub test: usize,
    /// The number in the files' names.
    pub number: usize,
    /// The index of the group that the files are for.
    pub group: Option<usize>,
    pub input: String,
    pub answer: String,
}

/// Names the files of each test, in the order of the tests. After them come the copies that some
/// formats need when a test counts for several subtasks.
pub fn name_files(tests: &[Test], groups: &[TestGroup], profile: &Profile) -> Vec<TestFiles> {
    let digits = tests.len().to_string().len().max(2);
    let has_folders = profile.sharing == Some(Sharing::Folders);
    let needs_copies = !matches!(profile.sharing, Some(Sharing::Dependencies | Sharing::Lists));
    let name = |test: usize, number: usize, is_sample: bool, group: Option<usize>| {
        let folder = group.filter(|_| has_folders).map(|index| folder_of(index, groups));
        let padded = format!("{number:0digits$}");
        let [input, answer] =
            (profile.paths)(&Slot { number, padded, is_sample, folder: folder.as_deref() });
        TestFiles { test, number, group, input, answer }
    };
    let (mut originals, mut copies) = (Vec::new(), Vec::new());
    for (index, test) in tests.iter().enumerate() {
        let mut listers = (0..groups.len()).filter(|&i| groups[i].listed.contains(&index));
        // The folder of the samples belongs to no subtask.
        let first = if has_folders && test.is_sample { None } else { listers.next() };
        originals.push(name(index, index + 1, test.is_sample, first));
        for group in listers.filter(|_| needs_copies) {
            let number = 1 + if has_folders { index } else { tests.len() + copies.len() };
            copies.push(name(index, number, false, Some(group)));
        }
    }
    originals.extend(copies);
    originals
}

/// The folder of a group, named so that the folders sort in the groups' order.
pub fn folder_of(index: usize, groups: &[TestGroup]) -> String {
    format!("group{:01$}", index + 1, groups.len().to_string().len())
}

/// Returns the limit on the number of maps in a file, which the statement gives and the validator
/// checks. The limit is a round number, so that it reveals nothing about the tests.
pub fn most_maps(tests: &[Test], dialect: Dialect) -> usize {
    let most = tests.iter().map(|test| test.outcomes().len()).max().unwrap_or(1);
    if dialect.holds_many() { most.next_multiple_of(10) } else { 1 }
}

impl Problem<'_> {
    /// The statement in the main language.
    pub fn main(&self) -> &Edition {
        &self.editions[0]
    }

    /// The English name under which Polygon and CMS file a language. If it has none to itself, its
    /// code is used, with a warning.
    pub fn language_name(&self, language: &LanguageCode, contents: &mut Contents) -> String {
        let mut all =
            self.editions.iter().map(|it| &it.language).chain(self.statements.pdfs.keys());
        let is_first = all.find(|other| other.base() == language.base()) == Some(language);
        language.english_name().filter(|_| is_first).map(String::from).unwrap_or_else(|| {
            contents.warn(format!(
                "the judge may not know the language {language}; check its statement there"
            ));
            language.to_string()
        })
    }

    /// Returns the input and answer files of all tests and their copies.
    pub fn test_files(&self) -> Files {
        let mut files = Files::new();
        for TestFiles { test, input, answer, .. } in &self.files {
            files.insert(input.clone(), self.tests[*test].input().into());
            files.insert(answer.clone(), self.tests[*test].answer().into());
        }
        files
    }

    /// Returns each test with the names of its original files.
    pub fn originals(&self) -> impl Iterator<Item = (&Test, &TestFiles)> {
        self.tests.iter().zip(&self.files)
    }

    /// Returns the files that repeat a test for a further subtask.
    pub fn copies(&self) -> &[TestFiles] {
        &self.files[self.tests.len()..]
    }

    /// Returns each sample with its number.
    pub fn samples(&self) -> impl Iterator<Item = (usize, &Test)> {
        (1..).zip(self.tests).filter(|(_, test)| test.is_sample)
    }

    /// Returns the groups, or one group of all tests if the package has no subtasks.
    pub fn groups_or_all(&self) -> Vec<TestGroup> {
        if self.groups.is_empty() {
            vec![TestGroup::all(self.tests.len())]
        } else {
            self.groups.clone()
        }
    }

    /// Formats the time limit in seconds, without trailing zeros.
    pub fn seconds(&self) -> String {
        (self.limits.time.as_millis() as f64 / 1000.0).to_string()
    }
}
