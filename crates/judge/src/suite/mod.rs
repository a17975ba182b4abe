//! A judge's whole test set.

mod choose;
mod decoys;
mod files;
mod forks;
mod needs;
mod sources;

use std::collections::{BTreeSet, HashSet};

use maltius_solver::{Dialect, Engine, Map, Solution, Solver};
use rayon::prelude::*;

use crate::package::subtask_of;
use crate::{Flaw, exact, sample};
use choose::{Candidate, FAILURES_WANTED};

const MOST_TESTS: usize = 500;
const DEFAULT_TESTS: usize = 60;
/// With several maps in a file, fewer files cover more.
const DEFAULT_TESTS_OF_MANY_MAPS: usize = 30;

/// What a [`Suite`] is to be like.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SuiteOptions {
    /// How a file holds its maps. The default is `Single`.
    pub dialect: Dialect,
    /// Within a release, the same seed gives the same tests.
    pub seed: u64,
    /// The number of files, the sample and included maps among them. By default at most 60 are
    /// chosen, and included maps come on top.
    pub tests: Option<usize>,
    /// The setter's own maps, each of which gets a file unless the suite has it already.
    pub include: Vec<Map>,
}

impl Default for SuiteOptions {
    fn default() -> SuiteOptions {
        SuiteOptions { dialect: Dialect::Single, seed: 0, tests: None, include: Vec::new() }
    }
}

/// Tests that every known wrong solution fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suite {
    /// The dialect of its inputs.
    pub dialect: Dialect,
    /// The seed that it was made with.
    pub seed: u64,
    /// The sample first, then from small to general.
    pub tests: Vec<Test>,
    /// What there were too few tests for, in phrases.
    pub uncovered: Vec<String>,
}

/// One input file, and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// A line on what it is for.
    pub purpose: String,
    /// Whether it is from the problem statement.
    pub is_sample: bool,
    /// Its maps, all valid.
    pub maps: Vec<Map>,
    /// Theirs, confirmed by the reference engine.
    pub solutions: Vec<Solution>,
    /// The names of the flaws that fail it.
    pub exposes: Vec<&'static str>,
}

/// Why no [`Suite`] could be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SuiteError {
    /// The number of tests is out of range.
    #[error(
        "a suite has from {fewest} to {MOST_TESTS} tests here, not {asked}: the sample and the included maps take {fewest}"
    )]
    #[non_exhaustive]
    TestCount {
        /// The number asked for.
        asked: usize,
        /// The files that the suite has in any case.
        fewest: usize,
    },
    /// The included map with this number, from 0, is not valid.
    #[error("in included map {0}, a side cannot reach every exit, so it is no valid input")]
    InvalidMap(usize),
    /// Two engines disagree on this map, which is a fault of ours.
    #[error("the engines disagree on this map; please report it:\n{0}")]
    Unconfirmed(Box<Map>),
}

impl Test {
    /// The input file.
    pub fn input(&self, dialect: Dialect) -> String {
        dialect.write(&self.maps)
    }

    /// The expected output.
    pub fn answer(&self) -> String {
        self.solutions.iter().flat_map(|solution| [solution.outcome().sentence(), "\n"]).collect()
    }
}

/// The files of a suite, before they are confirmed and tried on the flaws.
struct Draft {
    files: Vec<(Origin, Vec<Candidate>)>,
    unmet_needs: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Sample,
    Chosen,
    Included,
}

impl Suite {
    /// Chooses and confirms the tests, on rayon's threads, in a few seconds.
    pub fn build(options: &SuiteOptions) -> Result<Suite, SuiteError> {
        let Draft { files, unmet_needs } = Draft::new(options)?;
        let flaws: Vec<_> =
            Flaw::all().iter().filter(|flaw| flaw.applies_to(options.dialect)).collect();
        let finished =
            files.par_iter().with_max_len(1).map(|(origin, file)| finish(*origin, file, &flaws));
        let (tests, failures): (Vec<_>, Vec<_>) =
            finished.collect::<Result<Vec<_>, _>>()?.into_iter().unzip();

        let shortfall = |(number, flaw): (usize, &&Flaw)| match failures
            .iter()
            .map(|counts| counts[number])
            .sum()
        {
            0 => Some(format!("the flaw {} passes", flaw.name())),
            FAILURES_WANTED.. => None,
            count => Some(format!("the flaw {} fails on only {count} of the maps", flaw.name())),
        };
        let mut uncovered: Vec<_> = flaws.iter().enumerate().filter_map(shortfall).collect();
        uncovered.sort_by_key(|phrase| !phrase.ends_with("passes"));
        uncovered.extend(unmet_needs.into_iter().map(|need| format!("no map of the kind: {need}")));
        Ok(Suite { dialect: options.dialect, seed: options.seed, tests, uncovered })
    }
}

impl Draft {
    fn new(options: &SuiteOptions) -> Result<Draft, SuiteError> {
        if let Some(number) = options.include.iter().position(|map| !map.is_valid()) {
            return Err(SuiteError::InvalidMap(number));
        }
        let (sample, holds_many) = (sample(), options.dialect.holds_many());
        let mut seen: HashSet<_> = sample.iter().map(Map::canonical).collect();
        let included: Vec<_> =
            options.include.iter().copied().filter(|map| seen.insert(map.canonical())).collect();
        let sample_files = sample.chunks(if holds_many { sample.len() } else { 1 });
        let fewest = sample_files.len() + included.len();
        let default = if holds_many { DEFAULT_TESTS_OF_MANY_MAPS } else { DEFAULT_TESTS };
        let asked = options.tests.unwrap_or(default + included.len());
        if !(fewest..=MOST_TESTS).contains(&asked) {
            return Err(SuiteError::TestCount { asked, fewest });
        }

        let given_maps = [&sample[..], &included].concat();
        let given: Vec<_> = given_maps.par_iter().map(|&map| Candidate::new(map)).collect();
        let pool = match files::most_maps(asked - fewest, options.dialect) {
            0 => Vec::new(),
            room => choose::pool(options.seed, room, &given_maps),
        };
        let mut unmet_needs: BTreeSet<_> =
            pool.iter().flat_map(|candidate| candidate.needs.clone()).collect();
        let ranked = choose::ranked(pool, &given);
        let mut chosen: Vec<_> = match holds_many {
            true => files::pack(ranked, asked - fewest),
            false => ranked.take(asked - fewest).map(|candidate| vec![candidate]).collect(),
        };
        chosen.sort_by_key(|file| (subtask_of(&file[0].map), file[0].map.size().area()));

        let (sample, included) = given.split_at(sample.len());
        let sample = sample
            .chunks(if holds_many { sample.len() } else { 1 })
            .map(|file| (Origin::Sample, file.to_vec()));
        let chosen = chosen.into_iter().map(|file| (Origin::Chosen, file));
        let included = included.iter().map(|candidate| (Origin::Included, vec![candidate.clone()]));
        let files: Vec<_> = sample.chain(chosen).chain(included).collect();
        files
            .iter()
            .flat_map(|(_, file)| file)
            .flat_map(|candidate| &candidate.needs)
            .for_each(|need| _ = unmet_needs.remove(need));
        Ok(Draft { files, unmet_needs })
    }
}

/// The test, and for each flaw the number of its maps that the flaw fails on.
fn finish(
    origin: Origin,
    file: &[Candidate],
    flaws: &[&Flaw],
) -> Result<(Test, Vec<usize>), SuiteError> {
    let maps: Vec<_> = file.iter().map(|candidate| candidate.map).collect();
    let mut reference = Solver::new(Engine::Reference).expect("every CPU has the reference engine");
    let confirm = |map: &Map| {
        Some(reference.solve(map))
            .filter(|&solution| solution == exact::solve(map))
            .ok_or(SuiteError::Unconfirmed(Box::new(*map)))
    };
    let solutions = maps.iter().map(confirm).collect::<Result<Vec<_>, _>>()?;
    let failures: Vec<_> =
        flaws.iter().map(|flaw| flaw.failures(&maps).take(FAILURES_WANTED).count()).collect();
    let exposes = flaws
        .iter()
        .zip(&failures)
        .filter(|(_, count)| **count > 0)
        .map(|(flaw, _)| flaw.name())
        .collect();

    let about = |candidate: &Candidate, most: usize| match &candidate.needs
        [..candidate.needs.len().min(most)]
    {
        [] => format!(
            "{} on {}, to expose flaws",
            needs::phrase(exact::reason(&candidate.map)),
            candidate.map.size()
        ),
        needs => needs.join("; "),
    };
    let purpose = match (origin, file) {
        (Origin::Sample, _) => "the statement's sample".into(),
        (Origin::Included, _) => "the setter's own map".into(),
        (Origin::Chosen, [only]) => about(only, 4),
        (Origin::Chosen, _) => {
            let phrases: Vec<_> = file.iter().map(|candidate| about(candidate, 1)).collect();
            format!(
                "{} maps, in an order that shows stale state: {}",
                file.len(),
                phrases.join("; ")
            )
        }
    };
    Ok((Test { purpose, is_sample: origin == Origin::Sample, maps, solutions, exposes }, failures))
}

/// The maps of this seed's default suite after the sample, without the wait for their confirmation.
pub fn hard_maps(seed: u64) -> Vec<Map> {
    let draft = Draft::new(&SuiteOptions { seed, ..SuiteOptions::default() });
    let files = draft.expect("the default options are sound").files.into_iter();
    let chosen = files.filter(|(origin, _)| *origin == Origin::Chosen).flat_map(|(_, file)| file);
    chosen.map(|candidate| candidate.map).collect()
}
