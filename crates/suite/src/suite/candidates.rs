//! The candidates for a suite, which the sources propose.

use std::cmp::Reverse;
use std::collections::HashSet;

use maltius_generator::Random;
use maltius_solver::Map;
use maltius_work::Cancelled;
use rayon::prelude::*;

use super::error::SuiteError;
use crate::corpus::{CORPUS, MAPS_IN_A_SET, SETS, SMALL_MAPS};
use crate::coverage::{CoverageCounts, MapCoverage};
use crate::sources::files::{FILE_GOALS, FileGoal, PAIRS_IN_A_SUBTASK};
use crate::sources::{constrained, inset, new_map, twin};
use crate::subtasks::{Constraints, Subtask, Subtasks};

/// Each further file for the same goal is worth this many times less.
const DISCOUNT_FOR_A_FURTHER_FILE: u64 = 12;
/// The flaws are tried on only this many of the maps of one source, since that is slow.
const MOST_TRIED_ON_FLAWS: usize = 5 * MAPS_IN_A_SET;
/// Of the stored maps that a seed leaves out, it gets back this many that add most to the others.
const MAPS_TAKEN_BACK: usize = 8;
/// For each map that a subtask with its own constraints needs, each source proposes this many.
const PROPOSALS_FOR_A_CONSTRAINED_MAP: usize = 8;
/// With more twins to choose from, many seeds would take the same one.
const TWINS_OF_A_MAP: usize = 4;
/// Each wanted twin is chosen from this many that hold a stored small map.
const INSETS_FOR_A_TWIN: usize = 100;

/// A whole file that is to be made for a goal, within some constraints.
#[derive(Clone)]
pub(super) struct FileOrder {
    pub(super) goal: &'static FileGoal,
    pub(super) constraints: Constraints,
    worth: u64,
}

#[derive(Clone)]
pub(super) enum Candidate {
    Map(Box<MapCoverage>),
    /// A map that looks like one in the suite, but has another answer.
    Twin(Box<MapCoverage>),
    File(FileOrder),
}

impl Candidate {
    pub(super) fn coverage(&self) -> Option<&MapCoverage> {
        match self {
            Candidate::Map(coverage) | Candidate::Twin(coverage) => Some(coverage),
            Candidate::File(_) => None,
        }
    }

    /// The worth of the open goals that it meets.
    fn gain(&self, counts: &CoverageCounts) -> u64 {
        match self {
            Candidate::Map(coverage) | Candidate::Twin(coverage) => counts.gain(coverage),
            Candidate::File(order) => order.worth,
        }
    }
}

/// The candidates that have not been taken.
pub(super) struct Pool<'a> {
    /// Pairs of a bound on a candidate's gain and the candidate. A gain only falls as the suite
    /// grows, so the last one that was worked out is such a bound. A new candidate has `u64::MAX`.
    candidates: Vec<(u64, Candidate)>,
    /// The canonical forms of the given maps and of all that have been proposed.
    seen: HashSet<Map>,
    subtasks: &'a Subtasks,
    check: &'a (dyn Fn() -> Result<(), Cancelled> + Sync),
}

impl<'a> Pool<'a> {
    pub(super) fn new(
        given: &[Map],
        subtasks: &'a Subtasks,
        check: &'a (dyn Fn() -> Result<(), Cancelled> + Sync),
    ) -> Pool<'a> {
        let seen = given.iter().map(Map::canonical).collect();
        Pool { candidates: Vec::new(), seen, subtasks, check }
    }

    /// Removes the candidate that gains most, of those that are allowed. It works out a gain anew only
    /// while that candidate has the highest bound.
    pub(super) fn take_best(
        &mut self,
        counts: &CoverageCounts,
        is_allowed: impl Fn(&Candidate) -> bool,
    ) -> Option<Candidate> {
        let mut places: Vec<_> = (0..self.candidates.len()).collect();
        places.retain(|&place| is_allowed(&self.candidates[place].1));
        loop {
            let place = *places.iter().max_by_key(|&&place| self.candidates[place].0)?;
            let (known, candidate) = &mut self.candidates[place];
            let gain = candidate.gain(counts);
            if std::mem::replace(known, gain) > gain {
                continue;
            }
            let (_, best) = self.candidates.swap_remove(place);
            if let Candidate::File(order) = &best
                && order.goal.is_repeatable
            {
                let worth = order.worth / DISCOUNT_FOR_A_FURTHER_FILE;
                self.add(Candidate::File(FileOrder { worth, ..order.clone() }));
            }
            return Some(best);
        }
    }

    /// Swaps a map of the suite for the allowed candidate that gains most, if that gains more. The
    /// map must have been taken out of the counts.
    pub(super) fn swap(
        &mut self,
        member: &mut MapCoverage,
        counts: &CoverageCounts,
        is_allowed: impl Fn(&Map) -> bool,
    ) {
        let least = counts.gain(member);
        let rivals = self.candidates.iter_mut().filter_map(|(bound, candidate)| {
            // Taking the map out has opened goals again.
            *bound = u64::MAX;
            let Candidate::Map(rival) = candidate else { return None };
            Some((counts.gain(rival), rival))
        });
        let better = rivals.filter(|(gain, rival)| *gain > least && is_allowed(&rival.map));
        if let Some((_, best)) = better.max_by_key(|&(gain, _)| gain) {
            std::mem::swap(member, best);
        }
    }

    /// Adds the maps of all sets of the corpus but one that the seed chooses, and as many spare maps
    /// as are wanted. If few maps are wanted, it adds only the first of each set.
    /// Then it adds the few other stored maps that meet the most goals which those maps miss.
    pub(super) fn add_stored(
        &mut self,
        wanted: usize,
        random: &mut Random,
    ) -> Result<(), Cancelled> {
        let (sets, spare) = CORPUS.split_at(SETS * MAPS_IN_A_SET);
        let mut groups: Vec<_> = sets.chunks(MAPS_IN_A_SET).collect();
        random.shuffle(&mut groups);
        groups.insert(SETS - 1, spare);
        let maps = groups.iter().flat_map(|group| group.iter().take(wanted)).copied();
        let of_sets = (SETS - 1) * wanted.min(MAPS_IN_A_SET);
        self.add_maps(maps, of_sets + wanted, Candidate::Map)?;

        // A map that is left out may be the only one for an important goal.
        let mut counts = CoverageCounts::new([]);
        self.candidates.iter().filter_map(|(_, it)| it.coverage()).for_each(|it| counts.add(it));
        let further = groups.iter().flat_map(|group| group.iter().take(2 * wanted));
        let is_left_out =
            |map: &Map| self.subtasks.counts(map) && !self.seen.contains(&map.canonical());
        let mut left_out =
            self.analysed(&Vec::from_iter(further.copied().filter(is_left_out)), 0)?;
        left_out.sort_by_cached_key(|coverage| Reverse(counts.gain(coverage)));
        for coverage in left_out.into_iter().take(MAPS_TAKEN_BACK) {
            self.seen.insert(coverage.map.canonical());
            self.add(Candidate::Map(coverage.with_flaws().into()));
        }
        Ok(())
    }

    /// Adds as many new maps as the pool lacks of `wanted`, and a quarter of `wanted` to choose from.
    pub(super) fn add_new(&mut self, wanted: usize, random: &mut Random) -> Result<(), Cancelled> {
        let (subtasks, count) =
            (self.subtasks, wanted.saturating_sub(self.candidates.len()) + wanted / 4);
        let propose = |_| match new_map(random) {
            map if subtasks.counts(&map) => Some(map),
            _ => constrained::within(&random.pick(subtasks).constraints, random),
        };
        // Constraints may admit only a few maps, so the search for new ones has an end.
        self.add_maps((0..20 * count).filter_map(propose), count, Candidate::Map)
    }

    /// Adds maps for a subtask that the corpus was not evolved for.
    pub(super) fn add_constrained(
        &mut self,
        subtask: &Subtask,
        wanted: usize,
        random: &mut Random,
    ) -> Result<(), SuiteError> {
        let count = wanted * PROPOSALS_FOR_A_CONSTRAINED_MAP;
        let maps = constrained::proposals(&subtask.constraints, count, random);
        if maps.is_empty() {
            return Err(SuiteError::EmptySubtask(subtask.name.clone()));
        }
        Ok(self.add_maps(maps.into_iter(), usize::MAX, Candidate::Map)?)
    }

    /// Adds a few twins of each of these maps of the suite.
    pub(super) fn add_twins(&mut self, maps: &[Map], random: &mut Random) -> Result<(), Cancelled> {
        self.seen.extend(maps.iter().map(Map::canonical));
        let parents = maps.iter().flat_map(|map| [map; TWINS_OF_A_MAP]);
        self.add_maps(parents.filter_map(|map| twin(map, random)), usize::MAX, Candidate::Twin)
    }

    /// Adds twins of these maps of the suite, each of which holds one of the stored small maps.
    pub(super) fn add_insets(
        &mut self,
        maps: &[Map],
        wanted: usize,
        random: &mut Random,
    ) -> Result<(), Cancelled> {
        let mut small_maps = SMALL_MAPS.clone();
        random.shuffle(&mut small_maps);
        let propose = |small| (0..maps.len()).find_map(|_| inset(small, random.pick(maps), random));
        let insets = small_maps.iter().filter_map(propose);
        self.add_maps(insets, wanted * INSETS_FOR_A_TWIN, Candidate::Twin)
    }

    /// Adds an order for each goal that describes a whole file.
    pub(super) fn add_files(&mut self) {
        let any = Constraints::default();
        let all = self.subtasks.iter().map(|subtask| &subtask.constraints);
        let takes_any = self.subtasks.is_empty() || all.clone().any(|it| *it == any);
        let general = FILE_GOALS.iter().filter(|_| takes_any).map(|goal| (goal, &any));
        let narrow = all.filter(|it| **it != any).map(|it| (&PAIRS_IN_A_SUBTASK, it));
        for (goal, constraints) in general.chain(narrow) {
            let constraints = constraints.clone();
            self.add(Candidate::File(FileOrder { goal, constraints, worth: goal.worth }));
        }
    }

    fn add(&mut self, candidate: Candidate) {
        self.candidates.push((u64::MAX, candidate));
    }

    /// Adds the first `most` of the maps that are new and count for some subtask.
    pub(super) fn add_maps(
        &mut self,
        maps: impl Iterator<Item = Map>,
        most: usize,
        kind: fn(Box<MapCoverage>) -> Candidate,
    ) -> Result<(), Cancelled> {
        let is_new = |map: &Map| self.subtasks.counts(map) && self.seen.insert(map.canonical());
        let maps: Vec<_> = maps.filter(is_new).take(most).collect();
        for coverage in self.analysed(&maps, MOST_TRIED_ON_FLAWS)? {
            self.add(kind(coverage.into()));
        }
        Ok(())
    }

    /// Analyses the maps, and tries the flaws on the first `tried` of them.
    fn analysed(&self, maps: &[Map], tried: usize) -> Result<Vec<MapCoverage>, Cancelled> {
        let analyse = |(place, map): (usize, &Map)| {
            (self.check)()?;
            Ok(MapCoverage::new(map).with_flaws_if(|_| place < tried))
        };
        maps.par_iter().enumerate().map(analyse).collect()
    }
}
