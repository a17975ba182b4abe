//! All that a format needs to know.

use maltius_solver::Dialect;

use super::batches::Batch;
use super::files::{Contents, Files};
use super::profile::{Profile, Sharing, Slot};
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
    pub title: String,
    pub author: Option<String>,
    pub wording: Wording,
    /// Whether the statement or the solutions are the setter's.
    pub has_setters_work: bool,
    pub limits: Limits,
    pub cases: Vec<Case<'a>>,
    /// There are none if the package is not scored.
    pub batches: Vec<Batch>,
    /// The setter's solutions, if they take the place of ours.
    pub solutions: Option<&'a [Submission]>,
}

/// The prose of a statement, in Markdown that holds no HTML.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wording {
    pub story: String,
    pub input: Option<Section>,
    pub output: Option<Section>,
    /// What follows the sample.
    pub notes: Option<Section>,
}

/// A part of a statement that some judges want by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    pub heading: String,
    pub body: String,
}

/// A test, with its places in the package.
pub struct Case<'a> {
    /// From 1, and the same in every format.
    pub number: usize,
    pub test: &'a Test,
    /// The test's own files, and then any copies that further subtasks need.
    pub places: Vec<Place>,
}

/// One pair of files of a test.
pub struct Place {
    /// The number in the files' names.
    pub number: usize,
    /// The index of the batch that the files are for.
    pub batch: Option<usize>,
    pub input: String,
    pub answer: String,
}

impl<'a> Case<'a> {
    /// Gives each test its files.
    pub fn all(tests: &'a [Test], batches: &[Batch], profile: &Profile) -> Vec<Case<'a>> {
        let digits = tests.len().to_string().len().max(2);
        let has_folders = profile.sharing == Some(Sharing::Folders);
        let place = |number: usize, is_sample: bool, batch: Option<usize>| {
            let folder = batch.filter(|_| has_folders).map(|index| folder_of(index, batches));
            let padded = format!("{number:0digits$}");
            let [input, answer] =
                (profile.paths)(&Slot { number, padded, is_sample, folder: folder.as_deref() });
            Place { number, batch, input, answer }
        };
        let mut spare_numbers = tests.len() + 1..;
        let case = |(index, test): (usize, &'a Test)| {
            let number = index + 1;
            let mut listers = (0..batches.len()).filter(|&i| batches[i].listed.contains(&index));
            // The folder of the samples is no subtask's.
            let first = if has_folders && test.is_sample { None } else { listers.next() };
            let mut places = vec![place(number, test.is_sample, first)];
            for batch in listers.filter(|_| profile.sharing != Some(Sharing::Dependencies)) {
                let spare = if has_folders { None } else { spare_numbers.next() };
                places.push(place(spare.unwrap_or(number), false, Some(batch)));
            }
            Case { number, test, places }
        };
        tests.iter().enumerate().map(case).collect()
    }

    /// The files that the batch with this index lists.
    pub fn place_in(&self, batch: usize) -> &Place {
        self.places.iter().find(|place| place.batch == Some(batch)).unwrap_or(&self.places[0])
    }
}

/// The folder of a batch, named so that the folders sort in the batches' order.
pub fn folder_of(index: usize, batches: &[Batch]) -> String {
    format!("group{:01$}", index + 1, batches.len().to_string().len())
}

/// The bound on the maps in a file, which the statement promises and the validator checks.
/// It is a round number, so that it tells nothing about the tests.
pub fn most_maps(cases: &[Case], dialect: Dialect) -> usize {
    let most = cases.iter().map(|case| case.test.outcomes().len()).max().unwrap_or(1);
    if dialect.holds_many() { most.next_multiple_of(10) } else { 1 }
}

impl Problem<'_> {
    /// Each input and answer, copies included.
    pub fn test_files(&self) -> Files {
        let mut files = Files::new();
        for Case { test, places, .. } in &self.cases {
            for Place { input, answer, .. } in places {
                files.insert(input.clone(), test.input().into());
                files.insert(answer.clone(), test.answer().into());
            }
        }
        files
    }

    /// The tests that the batch with this index lists.
    pub fn listed(&self, batch: usize) -> impl Iterator<Item = &Case<'_>> {
        self.batches[batch].listed.iter().map(|&test| &self.cases[test])
    }

    pub fn samples(&self) -> impl Iterator<Item = &Case<'_>> {
        self.cases.iter().filter(|case| case.test.is_sample)
    }

    /// The time limit, with no needless decimals.
    pub fn seconds(&self) -> String {
        (self.limits.time.as_millis() as f64 / 1000.0).to_string()
    }
}
