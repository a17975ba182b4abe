//! Counting maps by group, with bins that widen as more values turn up.
//!
//! Each column has the finest [`Grain`] at which all its values so far fit in a few bins. That
//! depends only on the set of values, so the result is the same in any order, and for shards.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasherDefault, Hasher};

use crate::column::{Column, Kind};
use crate::examples::Examples;
use crate::groups::bin::{Bin, Grain};
use crate::groups::group::Group;
use crate::summary::row::SummaryRow;
use crate::tally::Tally;

/// The number of a source, and a bin for each column.
type Key = (usize, Vec<Bin>);

/// A hash that takes one multiplication for each number of a [`Key`]. Every map is looked up, and
/// the standard hash would take as long as measuring the map.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let number = bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
        self.0 = (self.0 ^ number).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grouper {
    columns: Vec<Column>,
    grains: Vec<Grain>,
    /// For each column, the ranges of numbers that have occurred.
    ranges: Vec<BTreeSet<Bin>>,
    most_ranges: usize,
    groups: HashMap<Key, Box<(Tally, Examples)>, BuildHasherDefault<KeyHasher>>,
    /// The key of the latest map, kept so that counting a map allocates nothing.
    key: Key,
}

impl Grouper {
    pub(crate) fn new(columns: &[Column]) -> Grouper {
        // Groups multiply with each column of numbers, so more columns get fewer bins each.
        let most_ranges = match columns.iter().filter(|c| c.kind() == Kind::Integer).count() {
            ..=2 => 40,
            3 => 24,
            4 => 16,
            5 | 6 => 8,
            _ => 5,
        };
        Grouper {
            columns: columns.into(),
            grains: vec![Grain::default(); columns.len()],
            ranges: vec![BTreeSet::new(); columns.len()],
            most_ranges,
            ..Grouper::default()
        }
    }

    /// Returns the most groups that a run keeps for this many sources. The limit bounds the memory,
    /// but allows a group for each family in every combination of a large sweep.
    pub(crate) fn room_for(sources: usize) -> usize {
        (8 * sources).clamp(20_000, SummaryRow::MOST)
    }

    pub(crate) fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The number of groups so far.
    pub(crate) fn len(&self) -> usize {
        self.groups.len()
    }

    /// Finds the group of this source that holds each column's bin, and lets `count` add to it.
    pub(crate) fn add(
        &mut self,
        source: usize,
        bin_of: impl Fn(Column) -> Bin,
        count: impl FnOnce(&mut Tally, &mut Examples),
    ) {
        self.key.0 = source;
        self.key.1.clear();
        for place in 0..self.columns.len() {
            let bin = bin_of(self.columns[place]);
            let widened = self.grains[place].widen(bin).or_else(|| {
                // This bin comes from a summary with wider bins, so ours must widen too.
                self.regroup(place, self.grains[place].fit_for(bin)?);
                self.grains[place].widen(bin)
            });
            self.key.1.push(widened.expect("every measure, and every bin that is read, has a bin"));
        }
        if let Some(group) = self.groups.get_mut(&self.key) {
            return count(&mut group.0, &mut group.1);
        }
        let group = self.groups.entry(self.key.clone()).or_default();
        count(&mut group.0, &mut group.1);
        for place in 0..self.columns.len() {
            self.ranges[place].extend(Some(self.key.1[place]).filter(|bin| bin.range().is_some()));
            while self.ranges[place].len() > self.most_ranges
                && let Some(coarser) = self.grains[place].coarser()
            {
                self.regroup(place, coarser);
            }
        }
    }

    /// Adds the counts of a summary's row to this source, unless nothing is grouped.
    pub(crate) fn add_row(&mut self, source: usize, row: &SummaryRow) {
        if !self.columns.is_empty() && row.samples() > 0 {
            let bin_of = |column| row.group.get(column).unwrap_or(Bin::Missing);
            self.add(source, bin_of, |tally, examples| {
                tally.merge(&row.tally);
                examples.merge(&row.examples);
            });
        }
    }

    /// Gives the column at `place` a coarser grain, and joins the groups that then coincide.
    fn regroup(&mut self, place: usize, grain: Grain) {
        let widen = |bin| grain.widen(bin).expect("a bin lies inside one of each coarser grain");
        self.grains[place] = grain;
        self.ranges[place] = self.ranges[place].iter().copied().map(widen).collect();
        for (mut key, finer) in std::mem::take(&mut self.groups) {
            key.1[place] = widen(key.1[place]);
            let group = self.groups.entry(key).or_default();
            group.0.merge(&finer.0);
            group.1.merge(&finer.1);
        }
    }

    /// Splits each source's row into a row for each group. A source without maps keeps one row with
    /// no bins, so that a shard's summary still lists that source.
    pub(crate) fn split(self, sources: Vec<SummaryRow>) -> Vec<SummaryRow> {
        if self.columns.is_empty() {
            return sources;
        }
        let mut rows = Vec::with_capacity(self.groups.len());
        let mut groups = Vec::from_iter(self.groups);
        groups.sort_unstable_by(|(one, _), (other, _)| one.cmp(other));
        let mut groups = groups.into_iter().peekable();
        for (number, source) in sources.iter().enumerate() {
            let row = |bins: Vec<Bin>, (tally, examples)| {
                let group = Group(self.columns.iter().copied().zip(bins).collect());
                SummaryRow { group, tally, examples, ..source.emptied() }
            };
            let first = rows.len();
            while let Some(((_, bins), counts)) = groups.next_if(|(key, _)| key.0 == number) {
                rows.push(row(bins, *counts));
            }
            match &mut rows[first..] {
                [] => rows.push(row(vec![Bin::Missing; self.columns.len()], Default::default())),
                [_] => {}
                several => several.iter_mut().for_each(|row| row.is_one_of_several = true),
            }
        }
        rows
    }
}
