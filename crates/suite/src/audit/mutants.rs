//! Trying the flaws on someone's tests.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use maltius_solver::{Dialect, Map};
use maltius_work::{Cancelled, Watch};
use rayon::prelude::*;

use super::parsed::ParsedTest;
use crate::flaws::{Failure, Flaw, sweeps};
use crate::subtasks::{Score, Scoring};

/// Only a huge set of tests comes near these times: for the quick flaws, for the costly ones, and
/// for estimating the slow one.
const MOST_TIMES: [Duration; 3] =
    [Duration::from_secs(16), Duration::from_secs(12), Duration::from_secs(4)];
/// A long file is tried in pieces of about this many cells, and this many pieces are in memory.
const CELLS_IN_A_PIECE: usize = 8000;
const PIECES_IN_A_BATCH: usize = 32;
/// A map with fewer open cells costs a slow flaw next to nothing.
const FEWEST_CELLS_OF_A_SLOW_MAP: usize = 64;

/// The most points that a flaw with wrong answers gets in a scored package.
#[derive(Clone, Debug, PartialEq)]
pub struct BestScore {
    /// The score, in all and for each subtask.
    pub score: Score,
    /// The points of a right solution.
    pub full: f64,
    /// The flaws that get this many.
    pub flaws: Vec<&'static Flaw>,
}

/// How slow a flaw that gives right answers is on the tests.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlowFlaw {
    /// The flaw.
    pub flaw: &'static Flaw,
    /// The name of the test on which it is slowest.
    pub test: String,
    /// About how long a tight C++ program with this flaw takes there. It passes a longer limit.
    pub time: Duration,
}

/// How one flaw has fared.
pub(super) struct Record {
    pub(super) flaw: &'static Flaw,
    /// Enough of the tests that it fails to tell which subtasks it fails.
    pub(super) failed_tests: HashSet<usize>,
    failed_groups: HashSet<usize>,
    /// Whether time ran out before it had been tried on all that it had to be.
    pub(super) is_cut_short: bool,
}

/// Some maps in a row from one test, after the last map of the piece before.
struct Piece {
    test: usize,
    maps: Vec<Map>,
    /// Those of the maps that the set has nowhere earlier.
    new_maps: Vec<Map>,
}

/// Tries every flaw that applies to the dialect, until it has failed the set and each subtask.
pub(super) fn records(
    tests: &[ParsedTest],
    dialect: Dialect,
    scoring: Option<&Scoring>,
    watch: &Watch,
) -> Result<Vec<Record>, Cancelled> {
    let mut groups_of = vec![Vec::new(); tests.len()];
    for (number, group) in scoring.iter().flat_map(|scoring| &scoring.groups).enumerate() {
        group.tests.iter().for_each(|&test| groups_of[test].push(number));
    }
    let flaws = Flaw::all().iter().filter(|flaw| flaw.applies_to(dialect));
    let mut records: Vec<_> = flaws.map(Record::new).collect();
    for (is_costly, most_time) in [false, true].into_iter().zip(MOST_TIMES) {
        let deadline = Instant::now() + most_time;
        let mut running: Vec<_> =
            records.iter_mut().filter(|record| record.flaw.is_costly() == is_costly).collect();
        let mut pieces = pieces(tests);
        while running.iter().any(|record| record.is_open(scoring)) {
            watch.check()?;
            let batch: Vec<_> = pieces.by_ref().take(PIECES_IN_A_BATCH).collect();
            if batch.is_empty() {
                break;
            }
            running.par_iter_mut().with_max_len(1).for_each(|record| {
                for piece in batch.iter().take_while(|_| !watch.is_cancelled()) {
                    record.face(piece, &groups_of[piece.test], deadline);
                }
            });
        }
    }
    watch.check().map(|()| records)
}

impl Record {
    fn new(flaw: &'static Flaw) -> Record {
        let (failed_tests, failed_groups) = Default::default();
        Record { flaw, failed_tests, failed_groups, is_cut_short: false }
    }

    fn is_open(&self, scoring: Option<&Scoring>) -> bool {
        let groups = scoring.map_or(0, |scoring| scoring.groups.len());
        !self.is_cut_short && (self.failed_tests.is_empty() || self.failed_groups.len() < groups)
    }

    fn face(&mut self, piece: &Piece, groups: &[usize], deadline: Instant) {
        let has_failed_all = groups.iter().all(|group| self.failed_groups.contains(group));
        if !self.failed_tests.is_empty() && has_failed_all {
            return;
        }
        self.is_cut_short |= Instant::now() > deadline;
        // A repeat can still matter to a subtask, to stale state, or to the time that a file takes.
        let skips_repeats = groups.is_empty()
            && self.flaw.applies_to(Dialect::Single)
            && self.flaw.failure() == Failure::WrongAnswer;
        let maps = if skips_repeats { &piece.new_maps } else { &piece.maps };
        if !self.is_cut_short && self.flaw.is_exposed_by(maps) {
            self.failed_tests.insert(piece.test);
            self.failed_groups.extend(groups);
        }
    }
}

/// The valid maps of all tests. Tests of small maps come first, since most flaws fail on those.
fn pieces<'a>(tests: &'a [ParsedTest]) -> impl Iterator<Item = Piece> + 'a {
    let mut order: Vec<_> = tests.iter().enumerate().collect();
    order.sort_by_key(|(_, parsed)| parsed.test.input.len() / parsed.digests.len().max(1));
    order.into_iter().flat_map(|(test, parsed)| {
        let mut maps = parsed.maps().zip(&parsed.digests).filter(|(map, _)| map.is_valid());
        let mut last = None;
        std::iter::from_fn(move || {
            let mut piece = Piece { test, maps: Vec::from_iter(last), new_maps: Vec::new() };
            let mut cells = 0;
            while let Some((map, digest)) =
                (cells < CELLS_IN_A_PIECE).then(|| maps.next()).flatten()
            {
                cells += map.size().area();
                piece.maps.push(map);
                piece.new_maps.extend((!digest.is_repeat).then_some(map));
            }
            last = piece.maps.last().copied();
            (cells > 0).then_some(piece)
        })
    })
}

pub(super) fn best_score(records: &[Record], scoring: &Scoring) -> Option<BestScore> {
    let score = |record: &Record| scoring.score(|test| !record.failed_tests.contains(&test));
    // The score of a slow flaw depends on the time limit.
    let records = records.iter().filter(|record| record.flaw.failure() == Failure::WrongAnswer);
    let best = records.clone().map(score).max_by(|one, other| one.total.total_cmp(&other.total))?;
    let tied = records.filter(|record| score(record).total == best.total);
    let flaws = tied.map(|record| record.flaw).collect();
    Some(BestScore { score: best, full: scoring.full(), flaws })
}

/// The slowest test for the flaw that sweeps, unless it takes next to no time on any. If there is no
/// time to look at every map, the flaw's record says so.
pub(super) fn slow_flaw(
    tests: &[ParsedTest],
    records: &mut [Record],
    watch: &Watch,
) -> Option<SlowFlaw> {
    let record = records.iter_mut().find(|record| record.flaw.failure() == Failure::TooSlow)?;
    let deadline = Instant::now() + MOST_TIMES[2];
    let is_in_time = || Instant::now() < deadline && !watch.is_cancelled();
    let visits = |parsed: &ParsedTest| {
        let maps = parsed.maps().take_while(|_| is_in_time());
        let big = maps.filter(|map| map.layout().open().len() >= FEWEST_CELLS_OF_A_SLOW_MAP);
        big.filter(Map::is_valid).map(|map| sweeps::open_visits(&map)).sum::<u64>()
    };
    let (visits, test) = tests.iter().map(|parsed| (visits(parsed), &parsed.test.name)).max()?;
    record.is_cut_short |= !is_in_time();
    let (flaw, time) = (record.flaw, sweeps::time(visits));
    (time >= Duration::from_millis(1)).then(|| SlowFlaw { flaw, test: test.to_owned(), time })
}
