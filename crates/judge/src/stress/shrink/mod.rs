//! Shrinking an input that a program fails on.

mod candidates;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::{Duration, Instant};

use maltius_generator::geometry::straight;
use maltius_generator::{Random, choose_starts, edit};
use maltius_solver::{Dialect, Map, Size};
use rayon::prelude::*;

use self::candidates::Candidate;
pub(super) use self::candidates::nearest;
use super::fresh::{SMALL_AREA, fresh_layout};
use maltius_solver::exact;
use maltius_suite::Flaw;

/// The search among fresh small maps ends after this many layouts, or this long.
const SMALL_LAYOUTS: usize = 30_000;
const SMALL_TIME: Duration = Duration::from_secs(10);
/// That search is far shorter for a flaw's counterexample, for which a long one has found nothing smaller.
const SMALL_TIME_FOR_COUNTEREXAMPLE: Duration = Duration::from_millis(300);
const MAPS_IN_A_FILE: usize = 200;
/// How many random variants are tried when no single change helps.
const VARIANTS: usize = 300;
/// A map that is stuck a little above the small size gets up to this many restarts.
const RESTARTS: usize = 6;

/// The simplest input that can be found from `maps` for which `fails` still holds.
///
/// `fails` is called from several threads, until `is_over` or nothing more can be gained. It sees
/// only valid maps within `max_size`, if `maps` are so, and only files that the dialect can hold.
/// `now` is the clock that bounds the parts of the work.
pub fn shrink(
    maps: Vec<Map>,
    dialect: Dialect,
    max_size: Size,
    fails: &(dyn Fn(&[Map]) -> bool + Sync),
    is_over: &dyn Fn() -> bool,
    now: &dyn Fn() -> Instant,
) -> Vec<Map> {
    let mut shrinker =
        Shrinker { best: maps, max_size, fails, is_over, now, passed: HashSet::new() };
    let mut random = Random::new(0, 0);
    shrinker.descend();
    if shrinker.is_one_big_map() {
        shrinker.try_small_maps(if dialect.holds_many() { MAPS_IN_A_FILE } else { 1 }, &mut random);
    }
    shrinker.descend_by_variants(&mut random);
    for _ in 0..RESTARTS {
        if shrinker.is_one_big_map() && shrinker.best[0].size().area() <= 2 * SMALL_AREA {
            shrinker.restart(&mut random);
        }
    }
    shrinker.best
}

struct Shrinker<'a> {
    best: Vec<Map>,
    max_size: Size,
    fails: &'a (dyn Fn(&[Map]) -> bool + Sync),
    is_over: &'a dyn Fn() -> bool,
    now: &'a dyn Fn() -> Instant,
    /// The fingerprints of the inputs that have passed. Whole files would take too much memory.
    passed: HashSet<u64>,
}

impl Shrinker<'_> {
    /// Makes changes until none helps.
    fn descend(&mut self) {
        loop {
            self.drop_maps();
            let before = self.best.clone();
            (0..before.len()).for_each(|number| self.simplify(number));
            let ranks = |maps: &[Map]| maps.iter().map(rank).collect::<Vec<_>>();
            if ranks(&self.best) == ranks(&before) {
                return;
            }
        }
    }

    fn drop_maps(&mut self) {
        let mut len = self.best.len();
        while len > 1 {
            len = len.div_ceil(2);
            let starts: Vec<_> = (0..self.best.len()).step_by(len).rev().collect();
            self.try_each(&starts, |maps, &start| {
                let rest = [maps.get(..start)?, maps.get(start + len..).unwrap_or(&[])].concat();
                (!rest.is_empty() && rest.len() < maps.len()).then_some(rest)
            });
        }
    }

    fn simplify(&mut self, number: usize) {
        let is_simpler = |old: &Map, new: &Map| rank(new) < rank(old);
        while self.try_candidates(number, candidates::cuts, is_simpler) {}
        self.try_candidates(number, candidates::exit_drops, is_simpler);
        while self.try_candidates(number, candidates::steps, is_simpler) {}

        // Walling off all that does not matter leaves rows and columns that can be cut.
        let is_changed = |old: &Map, new: &Map| old != new;
        if self.best[number].size().area() > SMALL_AREA {
            self.try_candidates(number, candidates::fills, is_changed);
            if self.try_candidates(number, candidates::cuts, is_simpler) {
                return;
            }
        }
        let walled = self.best[number];
        self.try_candidates(number, candidates::clearings, is_changed);
        if !self.try_candidates(number, candidates::cuts, is_simpler)
            && walled.size().area() > SMALL_AREA
            && roughness(&walled) < roughness(&self.best[number])
        {
            self.best[number] = walled;
        }
    }

    fn try_candidates(
        &mut self,
        number: usize,
        changes: fn(&Map) -> Vec<Candidate>,
        is_progress: fn(&Map, &Map) -> bool,
    ) -> bool {
        self.try_each(&changes(&self.best[number]), |maps, change| {
            let old = &maps[number];
            let new = change(old).filter(|new| new.is_valid() && is_progress(old, new))?;
            Some([&maps[..number], &[new], &maps[number + 1..]].concat())
        })
    }

    /// Tries each change in turn on the best so far, and says whether any was kept. Several are
    /// tried at once, yet the result is that of one thread.
    fn try_each<T>(
        &mut self,
        changes: &[T],
        apply: impl Fn(&[Map], &T) -> Option<Vec<Map>>,
    ) -> bool {
        let (mut next, mut has_gained) = (0, false);
        while next < changes.len() && !(self.is_over)() {
            let mut candidates: Vec<(usize, Vec<Map>)> = Vec::new();
            while next < changes.len() && candidates.len() < rayon::current_num_threads() {
                let is_new = |maps: &Vec<Map>| {
                    !self.passed.contains(&fingerprint(maps))
                        && candidates.iter().all(|(_, other)| other != maps)
                };
                let candidate = apply(&self.best, &changes[next]).filter(is_new);
                next += 1;
                candidates.extend(candidate.map(|maps| (next, maps)));
            }
            let fails = self.fails;
            let found = candidates.par_iter().position_first(|(_, maps)| fails(maps));
            let mut candidates = candidates.into_iter();
            let passed = candidates.by_ref().take(found.unwrap_or(usize::MAX));
            self.passed.extend(passed.map(|(_, maps)| fingerprint(&maps)));
            if let Some(failing) = candidates.next() {
                ((next, self.best), has_gained) = (failing, true);
            }
        }
        has_gained
    }

    /// Tries fresh small maps, since a mistake may show on one that no changes lead to.
    fn try_small_maps(&mut self, file_len: usize, random: &mut Random) {
        let (big, started) = (self.best[0], (self.now)());
        let is_counterexample = Flaw::all().iter().any(|flaw| flaw.counterexample() == [big]);
        let time = if is_counterexample { SMALL_TIME_FOR_COUNTEREXAMPLE } else { SMALL_TIME };
        let reason = [exact::reason(&big)];
        let max_size = self.max_size;
        let mut maps = (0..SMALL_LAYOUTS).filter_map(|_| {
            let layout = fresh_layout(SMALL_AREA, random);
            exact::with_solver(|solver| choose_starts(solver, &layout, &reason, random))
                .filter(|map| map.size().fits_in(max_size))
        });
        while (self.now)() - started < time && !(self.is_over)() {
            let round: Vec<_> =
                maps.by_ref().take(file_len * rayon::current_num_threads()).collect();
            let fails = self.fails;
            if let Some(file) = round.par_chunks(file_len).find_first(|file| fails(file)) {
                self.best = file.to_vec();
                self.descend();
                // A file that fails only as a whole shows some other fault.
                if self.best.len() > 1 {
                    self.best = vec![big];
                }
                return;
            } else if round.is_empty() {
                return;
            }
        }
    }

    fn descend_by_variants(&mut self, random: &mut Random) {
        while self.is_one_big_map() && self.try_variants(random) {
            self.descend();
        }
    }

    /// Walks by random edits to another failing map of the same size, and shrinks that one. The
    /// result is kept only if it is simpler.
    fn restart(&mut self, random: &mut Random) {
        let before = self.best[0];
        let seeds: Vec<u64> = (0..VARIANTS).map(|_| random.word().into()).collect();
        self.try_each(&seeds, |best, &seed| {
            Some(vec![edit::mutate(&best[0], edit::LOCAL, &mut Random::new(seed, 0))?])
        });
        self.descend();
        self.descend_by_variants(random);
        if rank(&self.best[0]) >= rank(&before) {
            self.best = vec![before];
        }
    }

    /// Tries cuts that keep the failure only together with a few other edits.
    fn try_variants(&mut self, random: &mut Random) -> bool {
        let map = self.best[0];
        let (cuts, reason) = (candidates::cuts(&map), exact::reason(&map));
        // The narrowest cuts come last.
        let narrow = &cuts[cuts.len() - 2 * (map.size().width() + map.size().height())..];
        let variant = |_| {
            let cut = random.pick(narrow)(&map)?;
            let map = edit::mutate_locally(&cut, random.between(1, 4), random);
            candidates::with_reason(map.layout(), map.queen(), map.army(), reason)
        };
        let variants: Vec<_> = (0..VARIANTS).filter_map(variant).collect();
        self.try_each(&variants, |best, &variant| {
            (rank(&variant) < rank(&best[0])).then(|| vec![variant])
        })
    }

    fn is_one_big_map(&self) -> bool {
        matches!(self.best[..], [map] if map.size().area() > SMALL_AREA)
    }
}

fn fingerprint(maps: &[Map]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(maps)
}

/// Orders maps from the simplest: by their cells, then their exits, then how far the exits and the
/// army are from the queen.
pub(super) fn rank(map: &Map) -> (usize, usize, usize) {
    let exits = map.layout().exits();
    let spread = exits.iter().chain([map.army()]).map(|cell| straight(cell, map.queen()) as usize);
    (map.size().area(), exits.len(), spread.sum())
}

/// The length of the border between walls and open cells.
fn roughness(map: &Map) -> usize {
    let neighbours = map.layout().walls().iter().flat_map(|wall| wall.neighbours());
    neighbours.filter(|&cell| map.layout().open().contains(cell)).count()
}
