//! A whole suite: the sample, the chosen tests and the setter's own, all confirmed.

use std::sync::atomic::{AtomicU64, Ordering};

use maltius_solver::{Dialect, Map};
use maltius_work::{Progress, Watch};
use rayon::prelude::*;

use super::draft::{Draft, DraftTest};
use super::error::SuiteError;
use super::gap::Gap;
use super::included::{self, Repeat};
use super::options::SuiteOptions;
use super::test::{FAILURES_WANTED, Test};
use crate::embedded::sample;
use crate::flaws::Flaw;
use crate::stock::shelf::CORE;
use crate::subtasks::Subtask;

/// A judge's whole test set, chosen to fail wrong solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suite {
    /// The dialect of the inputs.
    pub dialect: Dialect,
    /// The seed that the suite was made with.
    pub seed: u64,
    /// The sample first, then the chosen tests by subtask and size, then the included ones.
    pub tests: Vec<Test>,
    /// Each of the [`gaps`](Suite::gaps), as a phrase.
    pub uncovered: Vec<String>,
    /// What there were too few tests for, the gravest first.
    pub gaps: Vec<Gap>,
    /// The included maps that repeat others.
    pub repeats: Vec<Repeat>,
}

impl Suite {
    /// Chooses and confirms the tests, on rayon's threads, in a few seconds.
    pub fn build(options: &SuiteOptions) -> Result<Suite, SuiteError> {
        Suite::build_watched(options, &Watch::default())
    }

    /// Like [`Suite::build`], but can be cancelled, and reports progress in steps: one for choosing
    /// each test, and one for confirming it.
    pub fn build_watched(options: &SuiteOptions, watch: &Watch) -> Result<Suite, SuiteError> {
        let sample = sample();
        let (included, repeats) = included::tests(options, &sample)?;
        let mut drafts = as_tests("the statement's sample", &sample, options.dialect);
        let samples = drafts.len();
        let room = options.room(samples, included.len())?;

        let steps = (2 * room + samples + included.len()) as u64;
        let given = [sample, included.concat()].concat();
        let on_progress = |share: f64| {
            let done = (share * room as f64) as u64;
            watch.report(Progress::new(done, Some(steps)).at("choosing the maps"));
            watch.check()
        };
        let Draft { tests: chosen, choices } = Draft::new(options, &given, room, &on_progress)?;
        drafts.extend(chosen);
        drafts.extend(included.into_iter().map(|maps| {
            let noun = if maps.len() == 1 { "map" } else { "file" };
            DraftTest { purpose: format!("the setter's own {noun}"), maps }
        }));

        let done = AtomicU64::new(steps - drafts.len() as u64);
        let confirm = |draft: &DraftTest| {
            watch.check()?;
            let confirmed = Test::counting_failures(&draft.purpose, &draft.maps);
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            watch.report(Progress::new(done, Some(steps)).at("confirming the answers"));
            confirmed
        };
        let confirmed: Result<Vec<_>, _> = drafts.par_iter().with_max_len(1).map(confirm).collect();
        let (mut tests, failures): (Vec<_>, Vec<_>) = confirmed?.into_iter().unzip();
        tests[..samples].iter_mut().for_each(|test| test.is_sample = true);

        let bare = options.subtasks.iter().filter(|subtask| is_bare(subtask, &tests[samples..]));
        let mut gaps: Vec<_> = bare.map(|subtask| Gap::BareSubtask(subtask.name.clone())).collect();
        gaps.extend(shortfalls(&failures, options.dialect));
        gaps.extend((choices < CORE / 2).then_some(Gap::FewHardMaps(choices)));
        gaps.sort();
        let uncovered = gaps.iter().map(Gap::to_string).collect();
        Ok(Suite { uncovered, gaps, repeats, ..Suite::of(options.dialect, options.seed, tests) })
    }

    /// A suite of these tests as they are. It lists no gaps, since none were looked for.
    pub fn of(dialect: Dialect, seed: u64, tests: Vec<Test>) -> Suite {
        Suite { dialect, seed, tests, uncovered: Vec::new(), gaps: Vec::new(), repeats: Vec::new() }
    }

    /// The [`gaps`](Suite::gaps) as a message of several lines, if there are any.
    pub fn gap_warning(&self) -> Option<String> {
        let gaps = self.uncovered.join("\n  ");
        let remedy = "Each flaw should fail on three maps. A higher --tests covers more.";
        (!gaps.is_empty()).then(|| format!("these tests leave uncovered:\n  {gaps}\n{remedy}"))
    }

    /// Confirms these maps and appends them as one test, or in the dialect `single` as one each.
    pub fn add(&mut self, purpose: &str, maps: &[Map]) -> Result<(), SuiteError> {
        let drafts = as_tests(purpose, maps, self.dialect);
        let confirm = |draft: &DraftTest| Test::new(&draft.purpose, &draft.maps);
        let tests: Vec<_> = drafts.iter().map(confirm).collect::<Result<_, _>>()?;
        let is_exposed = |flaw| tests.iter().any(|test| test.exposes.contains(&flaw));
        self.gaps.retain(|gap| !matches!(*gap, Gap::Passes(flaw) if is_exposed(flaw)));
        self.uncovered = self.gaps.iter().map(Gap::to_string).collect();
        self.tests.extend(tests);
        Ok(())
    }
}

/// Keeps the maps in one test where the dialect allows, and gives each its own if not.
fn as_tests(purpose: &str, maps: &[Map], dialect: Dialect) -> Vec<DraftTest> {
    let test = |maps: &[Map]| DraftTest { purpose: purpose.to_owned(), maps: maps.to_vec() };
    match dialect.holds_many() || maps.is_empty() {
        true => vec![test(maps)],
        false => maps.chunks(1).map(test).collect(),
    }
}

fn is_bare(subtask: &Subtask, tests: &[Test]) -> bool {
    !tests.iter().any(|test| subtask.promise.admits_all(&test.maps))
}

/// The flaws that fail too seldom, given each test's count of failures for each flaw.
fn shortfalls(failures: &[Vec<usize>], dialect: Dialect) -> impl Iterator<Item = Gap> {
    let flaws = Flaw::all().iter().enumerate().filter(move |(_, flaw)| flaw.applies_to(dialect));
    flaws.filter_map(|(number, flaw)| match failures.iter().map(|counts| counts[number]).sum() {
        0 => Some(Gap::Passes(flaw.name())),
        FAILURES_WANTED.. => None,
        count => Some(Gap::SeldomFails(flaw.name(), count)),
    })
}

/// The maps of this seed's default suite after the sample, without the wait for their confirmation.
pub fn hard_maps(seed: u64) -> Vec<Map> {
    let (options, sample) = (SuiteOptions { seed, ..SuiteOptions::default() }, sample());
    let draft = options
        .room(sample.len(), 0)
        .and_then(|room| Draft::new(&options, &sample, room, &|_| Ok(())))
        .expect("the default options are sound");
    draft.tests.into_iter().flat_map(|test| test.maps).collect()
}
