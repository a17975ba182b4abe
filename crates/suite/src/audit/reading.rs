//! Reading the tests of an audit. No more than a few of their maps are in memory at a time.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use maltius_solver::{Dialect, Map, MapReader, Reason, StrictReader};
use maltius_work::{Cancelled, Watch};
use rayon::prelude::*;

use super::finding::{AuditFinding, FindingKind};
use crate::subtasks::{Group, Scoring};
use maltius_solver::exact;

/// The maps of one file are solved in parallel, so many at a time.
const MAPS_IN_A_BATCH: usize = 4096;

/// One test to audit.
#[derive(Clone, Copy, Debug)]
pub struct Submitted<'a> {
    /// What findings call the test.
    pub name: &'a str,
    /// The input file.
    pub input: &'a [u8],
    /// The expected output, if there is one.
    pub answer: Option<&'a [u8]>,
}

impl<'a> Submitted<'a> {
    /// A test with this name, input and expected output.
    pub fn new(name: &'a str, input: &'a [u8], answer: Option<&'a [u8]>) -> Submitted<'a> {
        Submitted { name, input, answer }
    }

    /// The maps, read with tolerance: a stray space should not hide what a test is good for.
    pub(super) fn maps(&self) -> impl Iterator<Item = Map> + use<'a> {
        MapReader::new(self.input).flatten()
    }
}

/// What is kept of a map.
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
pub(super) struct Reading<'a> {
    pub(super) test: Submitted<'a>,
    pub(super) digests: Vec<Digest>,
    is_whole: bool,
}

impl<'a> Reading<'a> {
    pub(super) fn new(test: Submitted<'a>, watch: &Watch) -> Result<Reading<'a>, Cancelled> {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let digest = |map: &Map| Digest {
            reason: exact::reason(map),
            hash: hasher.hash_one(map),
            shared_hash: hasher.hash_one(map.canonical()),
            is_repeat: false,
        };
        let (mut digests, mut is_whole) = (Vec::new(), true);
        let mut maps = MapReader::new(test.input).inspect(|map| is_whole &= map.is_ok()).flatten();
        loop {
            watch.check()?;
            let batch: Vec<_> = maps.by_ref().take(MAPS_IN_A_BATCH).collect();
            digests.par_extend(batch.par_iter().with_min_len(64).map(digest));
            if batch.len() < MAPS_IN_A_BATCH {
                break;
            }
        }
        drop(maps);
        Ok(Reading { test, digests, is_whole })
    }

    /// The first fault of the input, and the first of the answer.
    pub(super) fn faults(&self, dialect: Dialect) -> Vec<AuditFinding> {
        let error = StrictReader::new(self.test.input, dialect).find_map(Result::err);
        let of_input = error.map(|error| FindingKind::InvalidInput { message: error.to_string() });
        let answer = self.test.answer.filter(|_| self.is_whole);
        let of_answer = answer.and_then(|answer| self.fault_of_answer(answer));
        of_input.into_iter().chain(of_answer).map(|kind| self.finding(kind)).collect()
    }

    pub(super) fn finding(&self, kind: FindingKind) -> AuditFinding {
        AuditFinding { test: self.test.name.to_owned(), kind }
    }

    /// White space is left to the judge, most of which ignore it.
    fn fault_of_answer(&self, answer: &[u8]) -> Option<FindingKind> {
        let answer = maltius_sets::text(answer);
        let is_blank = |symbol: char| symbol.is_whitespace() || maltius_solver::is_stray(symbol);
        let lines = answer.split(['\n', '\r']).map(|line| line.trim_matches(is_blank));
        let mut lines = lines.filter(|line| !line.is_empty());
        let shown = |line: &str| line.chars().take(60).flat_map(char::escape_debug).collect();
        for (map, digest) in self.digests.iter().enumerate() {
            let (right, line) = (digest.reason.outcome(), lines.next());
            if !line.is_some_and(|line| line.split_whitespace().eq(right.sentence().split(' '))) {
                return Some(FindingKind::WrongAnswer { map, said: line.map(shown), right });
            }
        }
        lines.next().map(|line| FindingKind::SurplusAnswer { said: shown(line) })
    }
}

/// Marks the repeats, and gives the number of duplicates up to symmetry, with the first `most`.
/// A test that is copied whole so that it counts in another subtask is no duplicate.
pub(super) fn duplicates(
    readings: &mut [Reading],
    scoring: Option<&Scoring>,
    most: usize,
) -> (usize, Vec<AuditFinding>) {
    let mut seen = HashSet::new();
    for digest in readings.iter_mut().flat_map(|reading| &mut reading.digests) {
        digest.is_repeat = !seen.insert(digest.hash);
    }
    let (mut firsts, mut count, mut findings) = (HashMap::new(), 0, Vec::new());
    let mut originals = HashMap::new();
    for (test, reading) in readings.iter().enumerate() {
        let original = *originals.entry(reading.test.input).or_insert(test);
        let has_both =
            |group: &Group| group.tests.contains(&test) && group.tests.contains(&original);
        if original != test && scoring.is_some_and(|it| !it.groups.iter().any(has_both)) {
            continue;
        }
        for (map, digest) in reading.digests.iter().enumerate() {
            let (first_test, first_map) = *firsts.entry(digest.shared_hash).or_insert((test, map));
            if (first_test, first_map) == (test, map) {
                continue;
            }
            count += 1;
            let first = &readings[first_test];
            findings.extend((count <= most).then(|| {
                reading.finding(FindingKind::Duplicate {
                    map: (reading.digests.len() > 1).then_some(map),
                    first_test: first.test.name.to_owned(),
                    first_map: (first.digests.len() > 1).then_some(first_map),
                    is_turned: first.digests[first_map].hash != digest.hash,
                })
            }));
        }
    }
    (count, findings)
}
