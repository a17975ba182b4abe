//! A whole suite: the sample, the chosen tests and the setter's own, all confirmed.

use std::sync::atomic::{AtomicU64, Ordering};

use maltius_sets::Test;
use maltius_solver::{Dialect, Map};
use maltius_work::{Progress, Watch};
use rayon::prelude::*;

use super::choose::chosen_tests;
use super::confirm::confirm;
use super::error::SuiteError;
use super::gap::{self, Gap};
use super::included::{self, Repeat};
use super::options::SuiteOptions;
use crate::corpus::MAPS_IN_A_SET;
use crate::coverage::counts::MAPS_FOR_A_FLAW;
use crate::flaws::Flaw;
use crate::subtasks::Subtask;

/// A judge's whole test set, chosen to fail wrong solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suite {
    /// The dialect of the inputs.
    pub dialect: Dialect,
    /// The seed that the suite was made with.
    pub seed: u64,
    /// The sample first, then the chosen tests by subtask and in random order, then the included ones.
    pub tests: Vec<Test>,
    /// What there were too few tests for, the gravest first.
    pub gaps: Vec<Gap>,
    /// The included maps that repeat others.
    pub repeats: Vec<Repeat>,
}

impl Suite {
    /// Chooses and confirms the tests, on rayon's threads, in a few seconds.
    ///
    /// Progress counts one step for choosing each test, and one for confirming it.
    pub fn build(options: &SuiteOptions, watch: &Watch) -> Result<Suite, SuiteError> {
        let sample = options.sample_files.concat();
        let (included, repeats) = included::tests(options, &sample)?;
        let as_samples =
            |maps: &Vec<Map>| as_tests("the statement's sample", maps, options.dialect);
        let mut tests: Vec<_> = options.sample_files.iter().flat_map(as_samples).collect();
        tests.iter_mut().for_each(|test| test.is_sample = true);
        let samples = tests.len();
        let room = options.room(samples, included.len())?;

        let steps = (2 * room + samples + included.len()) as u64;
        let given = [sample, included.concat()].concat();
        let on_progress = |share: f64| {
            let done = (share * room as f64) as u64;
            watch.report(Progress::new(done, Some(steps)).at("choosing the maps"));
            watch.check()
        };
        let (chosen, choices) = chosen_tests(options, &given, room, &on_progress)?;
        tests.extend(chosen);
        for maps in included {
            let noun = if maps.len() == 1 { "map" } else { "file" };
            tests.extend(as_tests(&format!("the setter's own {noun}"), &maps, options.dialect));
        }

        let done = AtomicU64::new(steps - tests.len() as u64);
        tests.par_iter_mut().with_max_len(1).try_for_each(|test| {
            watch.check()?;
            let confirmed = confirm(test);
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            watch.report(Progress::new(done, Some(steps)).at("confirming the answers"));
            confirmed
        })?;

        let bare = options.subtasks.iter().filter(|subtask| is_bare(subtask, &tests[samples..]));
        let mut gaps: Vec<_> = bare.map(|subtask| Gap::BareSubtask(subtask.name.clone())).collect();
        let flaws = Flaw::all().iter().filter(|flaw| flaw.applies_to(options.dialect));
        gaps.extend(flaws.filter_map(|flaw| shortfall(flaw, &tests)));
        gaps.extend((choices < MAPS_IN_A_SET * 2 / 3).then_some(Gap::FewHardMaps(choices)));
        gaps.sort();
        Ok(Suite { gaps, repeats, ..Suite::of(options.dialect, options.seed, tests) })
    }

    /// A suite of these tests as they are. It lists no gaps, since none were looked for.
    pub fn of(dialect: Dialect, seed: u64, tests: Vec<Test>) -> Suite {
        Suite { dialect, seed, tests, gaps: Vec::new(), repeats: Vec::new() }
    }

    /// The [`gaps`](Suite::gaps) as a message of several lines, if there are any.
    pub fn gap_warning(&self) -> Option<String> {
        gap::warning(&self.gaps)
    }

    /// Confirms these maps and appends them as one test, or in the dialect `single` as one each.
    pub fn add(&mut self, purpose: &str, maps: &[Map]) -> Result<(), SuiteError> {
        let mut tests = as_tests(purpose, maps, self.dialect);
        for test in &mut tests {
            confirm(test)?;
        }
        let is_exposed = |flaw| tests.iter().any(|test| test.exposes.contains(&flaw));
        self.gaps.retain(|gap| !matches!(*gap, Gap::Passes(flaw) if is_exposed(flaw)));
        self.tests.extend(tests);
        Ok(())
    }
}

/// Keeps the maps in one test where the dialect allows, and gives each its own if not.
fn as_tests(purpose: &str, maps: &[Map], dialect: Dialect) -> Vec<Test> {
    let test = |maps: &[Map]| Test::new("", maps, dialect).with_purpose(purpose);
    match dialect.holds_many() || maps.is_empty() {
        true => vec![test(maps)],
        false => maps.chunks(1).map(test).collect(),
    }
}

fn is_bare(subtask: &Subtask, tests: &[Test]) -> bool {
    !tests.iter().any(|test| subtask.constraints.admits_all(test.maps()))
}

/// The gap that these confirmed tests have, if the flaw fails on too few of their maps.
fn shortfall(flaw: &Flaw, tests: &[Test]) -> Option<Gap> {
    let failed: Vec<_> = tests.iter().filter(|test| test.exposes.contains(&flaw.name())).collect();
    let failures =
        |test: &&Test| flaw.failures(&Vec::from_iter(test.maps())).take(MAPS_FOR_A_FLAW).count();
    match failed.len() {
        0 => Some(Gap::Passes(flaw.name())),
        MAPS_FOR_A_FLAW.. => None,
        _ if failed.iter().map(failures).sum::<usize>() >= MAPS_FOR_A_FLAW => None,
        _ => Some(Gap::SeldomFails(flaw.name())),
    }
}

#[test]
fn a_flaw_must_fail_on_three_maps_in_any_number_of_tests() {
    let flaw = Flaw::named("escape-on-arrival").unwrap();
    let gap = |files: &[&[&str]]| {
        let mut suite = Suite::of(Dialect::Eof, 0, Vec::new());
        for file in files {
            let maps: Vec<Map> = file.iter().map(|map| map.parse().unwrap()).collect();
            suite.add("", &maps).unwrap();
        }
        shortfall(flaw, &suite.tests)
    };
    let (passed, failed) = ("3 1 AQE", "3 1 QEA");
    assert_eq!(gap(&[&[passed]]), Some(Gap::Passes(flaw.name())));
    assert_eq!(gap(&[&[failed, passed], &[failed]]), Some(Gap::SeldomFails(flaw.name())));
    assert_eq!(gap(&[&[failed, failed], &[failed]]), None);
    assert_eq!(gap(&[&[failed], &[failed], &[failed]]), None);
}
