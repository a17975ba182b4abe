//! Reading the tests of an audit. No more than a few of their maps are in memory at a time.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use maltius_sets::{Checker, Mismatch, TestFile};
use maltius_solver::{Dialect, Map, Reason, StrictReader};
use maltius_work::{Cancelled, Watch};
use rayon::prelude::*;

use crate::subtasks::{Group, Scoring};
use maltius_solver::exact;

/// The maps of one file are solved in parallel, this many at a time.
const MAPS_IN_A_BATCH: usize = 4096;
/// An audit lists this many duplicates, and only counts the rest.
const MOST_DUPLICATES_LISTED: usize = 1000;

/// Something that an audit has found in one test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AuditFinding {
    /// The heading under which it is reported.
    pub kind: FindingKind,
    /// A line that names the test and says what was found. Maps are numbered from 0 in their file.
    pub line: String,
}

/// The kinds of [`AuditFinding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindingKind {
    /// The input breaks the judges' exact format.
    InvalidInput,
    /// The answer file has a wrong line, too few lines or too many.
    WrongAnswer,
    /// The input has no answer, although others beside it have one.
    MissingAnswer,
    /// A map repeats an earlier one, up to symmetry. This is no fault.
    Duplicate,
}

/// What an audit keeps of each map, in place of the map itself.
#[derive(Clone, Copy)]
pub(super) struct Digest {
    pub(super) reason: Reason,
    hash: u64,
    /// The hash that the map shares with its rotations and reflections.
    shared_hash: u64,
    /// Whether an earlier map of the set is exactly the same.
    pub(super) is_repeat: bool,
}

/// A test that has been read.
pub(super) struct ParsedTest<'a> {
    pub(super) test: &'a TestFile,
    pub(super) digests: Vec<Digest>,
    is_whole: bool,
}

impl<'a> ParsedTest<'a> {
    pub(super) fn new(test: &'a TestFile, watch: &Watch) -> Result<ParsedTest<'a>, Cancelled> {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let digest = |map: &Map| Digest {
            reason: exact::reason(map),
            hash: hasher.hash_one(map),
            shared_hash: hasher.hash_one(map.canonical()),
            is_repeat: false,
        };
        let (mut digests, mut is_whole) = (Vec::new(), true);
        let mut maps = test.maps().inspect(|map| is_whole &= map.is_ok()).flatten();
        loop {
            watch.check()?;
            let batch: Vec<_> = maps.by_ref().take(MAPS_IN_A_BATCH).collect();
            digests.par_extend(batch.par_iter().with_min_len(64).map(digest));
            if batch.len() < MAPS_IN_A_BATCH {
                break;
            }
        }
        drop(maps);
        Ok(ParsedTest { test, digests, is_whole })
    }

    /// The maps of the test. An error in the file's format does not hide the maps before it.
    pub(super) fn maps(&self) -> impl Iterator<Item = Map> + use<'a> {
        self.test.maps().flatten()
    }

    /// The first fault of the input, and the first of the answer.
    pub(super) fn faults(&self, dialect: Dialect) -> Vec<AuditFinding> {
        let TestFile { name, input, answer, lacks_answer, .. } = self.test;
        let mut findings = Vec::new();
        let mut add = |kind, line| findings.push(AuditFinding { kind, line });
        if let Some(error) = StrictReader::new(&input[..], dialect).find_map(Result::err) {
            add(FindingKind::InvalidInput, format!("{name}:{error}"));
        }
        let answer = answer.as_ref().filter(|_| self.is_whole);
        if let Some(fault) = answer.and_then(|answer| self.fault_of_answer(answer)) {
            add(FindingKind::WrongAnswer, format!("{name}: {fault}"));
        }
        if *lacks_answer {
            let line = format!("{name}: this input has no answer file, although others do");
            add(FindingKind::MissingAnswer, line);
        }
        findings
    }

    /// What a finding calls one map of the test.
    fn name_of(&self, map: usize) -> String {
        let name = &self.test.name;
        if self.digests.len() > 1 { format!("{name} map {map}") } else { name.clone() }
    }

    /// The first wrong line of the answer file, by the checker that also judges solutions.
    fn fault_of_answer(&self, answer: &[u8]) -> Option<String> {
        let outcomes: Vec<_> = self.digests.iter().map(|digest| digest.reason.outcome()).collect();
        let Mismatch { line: map, given, .. } = Checker::default().check(&outcomes, answer)?;
        let shown = |line: String| line.chars().take(60).flat_map(char::escape_debug).collect();
        let said: Option<String> = given.map(shown);
        let Some(right) = outcomes.get(map).map(|outcome| outcome.sentence()) else {
            return Some(format!(
                "the answer file has an extra line after the last map: `{}`",
                said?
            ));
        };
        let fault = said.map_or("is missing, and".into(), |it| format!("says `{it}`, but"));
        Some(format!("map {map}: the answer {fault} should say `{right}`"))
    }
}

/// Marks the repeats, and gives the number of duplicates up to symmetry, with the first of them.
/// A test that is copied whole so that it counts in another subtask is no duplicate.
pub(super) fn duplicates(
    tests: &mut [ParsedTest],
    scoring: Option<&Scoring>,
) -> (usize, Vec<AuditFinding>) {
    let mut seen = HashSet::new();
    for digest in tests.iter_mut().flat_map(|parsed| &mut parsed.digests) {
        digest.is_repeat = !seen.insert(digest.hash);
    }
    let (mut firsts, mut count, mut findings) = (HashMap::new(), 0, Vec::new());
    for (test, parsed) in tests.iter().enumerate() {
        let original = parsed.test.repeats.unwrap_or(test);
        let has_both =
            |group: &Group| group.tests.contains(&test) && group.tests.contains(&original);
        if original != test && scoring.is_some_and(|it| !it.groups.iter().any(has_both)) {
            continue;
        }
        for (map, digest) in parsed.digests.iter().enumerate() {
            let (first_test, first_map) = *firsts.entry(digest.shared_hash).or_insert((test, map));
            if (first_test, first_map) == (test, map) {
                continue;
            }
            count += 1;
            let first = &tests[first_test];
            if count <= MOST_DUPLICATES_LISTED {
                let is_same = first.digests[first_map].hash == digest.hash;
                let relation = if is_same { "the same as" } else { "a rotation or reflection of" };
                let line =
                    format!("{}: {relation} {}", parsed.name_of(map), first.name_of(first_map));
                findings.push(AuditFinding { kind: FindingKind::Duplicate, line });
            }
        }
    }
    (count, findings)
}
