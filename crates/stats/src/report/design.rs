//! What varies among the rows of a summary, and how the rows fall into panels.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use maltius_generator::{Generator, Target};

use super::factor::{Factor, Level};
use crate::column::Column;
use crate::groups::bin::Bin;
use crate::groups::group::Group;
use crate::mix::goes_with_family;
use crate::summary::combine::source_numbers;
use crate::summary::row::SummaryRow;

/// A factor with at least two values.
#[derive(Debug)]
pub(super) struct Axis {
    pub(super) factor: Factor,
    /// The values: rising if they are numbers or groups, and else as they were given.
    pub(super) levels: Vec<Level>,
    /// Each row's place in `levels`.
    pub(super) of_row: Vec<usize>,
    /// Whether the families of `mixed` change with the factor, so that its rows are no series.
    pub(super) is_confounded: bool,
}

impl Axis {
    fn new(factor: Factor, rows: &[SummaryRow]) -> Option<Axis> {
        let level = |row| factor.level(row).unwrap_or_else(|| factor.unset());
        let by_row: Vec<Level> = rows.iter().map(level).collect();
        let mut places = HashMap::new();
        let is_new = |level: &&Level| places.insert(level.phrase.clone(), 0).is_none();
        let mut levels: Vec<Level> = by_row.iter().filter(is_new).cloned().collect();
        levels.sort_by_key(|level| level.bin);
        if levels.iter().all(|level| level.number.is_some()) {
            levels.sort_by(|a, b| a.number.unwrap_or(0.0).total_cmp(&b.number.unwrap_or(0.0)));
        }
        places.extend(levels.iter().map(|level| level.phrase.clone()).zip(0..));
        let of_row = by_row.iter().map(|level| places[&level.phrase]).collect();
        let is_confounded = matches!(factor, Factor::Group(column) if rows.iter().any(|row| goes_with_family(row, column)));
        (levels.len() > 1).then_some(Axis { factor, levels, of_row, is_confounded })
    }

    /// The values, if each of them is one number.
    pub(super) fn numbers(&self) -> Option<Vec<f64>> {
        self.levels.iter().map(|level| level.number).collect()
    }

    /// Whether some bin holds several numbers.
    pub(super) fn has_wide_bins(&self) -> bool {
        self.levels.iter().any(|level| level.bin.is_some_and(Bin::is_wide))
    }

    /// Where each value's cell starts and ends along the axis, from 0 to 1. Bins of numbers are
    /// drawn to scale, and anything else gets cells of equal width.
    pub(super) fn cells(&self) -> Vec<(f64, f64)> {
        let ranges = self.levels.iter().filter_map(|level| level.bin?.range());
        let mut cells: Vec<(f64, f64)> =
            ranges.map(|(low, high)| (low.into(), f64::from(high) + 1.0)).collect();
        let (start, end) = match cells[..] {
            [] => (0.0, 0.0),
            _ => (cells[0].0, cells[cells.len() - 1].1),
        };
        // The maps without a value come last, in a cell that is wide enough for its name.
        let width = ((end - start) / 8.0).max(1.0);
        let others = (0..self.levels.len() - cells.len()).map(|i| end + width * i as f64);
        cells.extend(others.map(|left| (left, left + width)));
        let length = cells[cells.len() - 1].1 - start;
        cells
            .iter()
            .map(|(left, right)| ((left - start) / length, (right - start) / length))
            .collect()
    }

    pub(super) fn level(&self, row: usize) -> &Level {
        &self.levels[self.of_row[row]]
    }

    /// Whether the row has its place in a rising order, so that a line may join it to others.
    pub(super) fn is_ordered_at(&self, row: usize) -> bool {
        let is_range = matches!(self.level(row).bin, Some(Bin::Range(..)));
        !self.is_confounded && (is_range || self.levels.iter().all(Level::is_quantity))
    }
}

/// The rows that one panel shows: they agree on every factor but those that it plots.
pub(super) struct Slice {
    pub(super) title: String,
    /// The rows, in the order of the first factor that is plotted.
    pub(super) rows: Vec<usize>,
}

/// The rows of a study, and the factors in which they differ.
#[derive(Debug)]
pub(super) struct Design {
    pub(super) rows: Vec<SummaryRow>,
    /// Every factor that the rows have, in the order in which a title names them.
    factors: Vec<Factor>,
    /// The factors that vary, in the same order.
    varying: Vec<Axis>,
}

impl Design {
    pub(super) fn new(rows: Vec<SummaryRow>) -> Design {
        let columns = rows.first().map(|row| row.group.columns()).unwrap_or_default();
        let factors: Vec<_> =
            Factor::OF_SUBJECT.into_iter().chain(columns.into_iter().map(Factor::Group)).collect();
        let varying = factors.iter().filter_map(|&factor| Axis::new(factor, &rows)).collect();
        Design { rows, factors, varying }
    }

    /// The same maps grouped by one column alone: for each source apart, or for all together.
    pub(super) fn by(&self, column: Column, is_by_source: bool) -> Design {
        let mut sums: BTreeMap<(usize, Bin), SummaryRow> = BTreeMap::new();
        for (row, source) in self.rows.iter().zip(source_numbers(&self.rows)) {
            let bin = row.group.get(column).unwrap_or(Bin::Missing);
            let empty = || SummaryRow {
                group: Group(vec![(column, bin)]),
                is_one_of_several: row.is_one_of_several || !is_by_source && source > 0,
                ..if is_by_source { row } else { &self.rows[0] }.emptied()
            };
            let sum =
                sums.entry((if is_by_source { source } else { 0 }, bin)).or_insert_with(empty);
            if sum.tally.has_room_for(&row.tally) {
                sum.absorb(row);
            }
        }
        Design::new(sums.into_values().collect())
    }

    pub(super) fn axis(&self, factor: Factor) -> Option<&Axis> {
        self.varying.iter().find(|axis| axis.factor == factor)
    }

    /// Returns the factors that can be plotted, best first. Numeric factors come before named ones,
    /// and then factors with more values come first.
    pub(super) fn axes(&self) -> Vec<&Axis> {
        let is_plotted = |axis: &&Axis| {
            axis.factor != Factor::Source && self.slices(&[axis]).len() < self.rows.len()
        };
        let mut axes: Vec<_> = self.varying.iter().filter(is_plotted).collect();
        axes.sort_by_key(|axis| (!axis.levels[0].is_quantity(), Reverse(axis.levels.len())));
        axes
    }

    fn others(&self, plotted: &[&Axis]) -> impl Iterator<Item = &Axis> {
        self.varying.iter().filter(|other| plotted.iter().all(|axis| axis.factor != other.factor))
    }

    /// A slice for each combination of the factors that are not plotted.
    pub(super) fn slices(&self, plotted: &[&Axis]) -> Vec<Slice> {
        let key = |&row: &usize| -> Vec<_> {
            let alone = plotted.is_empty().then_some(row);
            self.others(plotted).map(|axis| axis.of_row[row]).chain(alone).collect()
        };
        let mut rows: Vec<usize> = (0..self.rows.len()).collect();
        rows.sort_by_cached_key(|row| (key(row), plotted.first().map(|axis| axis.of_row[*row])));
        let slice =
            |rows: &[usize]| Slice { title: self.title(rows[0], plotted), rows: rows.into() };
        rows.chunk_by(|a, b| key(a) == key(b)).map(slice).collect()
    }

    /// Returns how many panels to put on one line of a figure.
    pub(super) fn columns(&self, plotted: &[&Axis]) -> usize {
        match self.others(plotted).last().map_or(1, |axis| axis.levels.len()) {
            count @ ..=4 => count,
            5 | 6 | 9 => 3,
            _ => 4,
        }
    }

    /// Describes how a row differs from the others, apart from the plotted factors. This may be
    /// empty.
    pub(super) fn distinction(&self, row: usize, plotted: &[&Axis]) -> String {
        let mut phrases: Vec<&str> = Vec::new();
        for axis in self.others(plotted) {
            let phrase = axis.level(row).phrase.as_str();
            phrases.extend((!phrases.contains(&phrase)).then_some(phrase));
        }
        phrases.join(", ")
    }

    /// A row's [distinction](Design::distinction), or else what all rows share.
    pub(super) fn title(&self, row: usize, plotted: &[&Axis]) -> String {
        Some(self.distinction(row, plotted))
            .filter(|text| !text.is_empty())
            .unwrap_or_else(|| self.shared())
    }

    /// What all rows have in common, such as `rubble, 30×30`.
    pub(super) fn shared(&self) -> String {
        let fixed = self.factors.iter().filter(|&&factor| self.axis(factor).is_none());
        let levels = fixed.filter_map(|factor| factor.level(self.rows.first()?));
        levels.map(|level| level.phrase).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn is_exact(&self) -> bool {
        self.rows.iter().all(SummaryRow::is_exact)
    }

    /// Whether the games' lengths are known, which they are not when all starts were counted.
    pub(super) fn has_rounds(&self) -> bool {
        !self.rows.iter().any(SummaryRow::counts_layouts)
    }

    /// Whether none of these rows could have had the outcome, however many maps were drawn.
    pub(super) fn rules_out(&self, rows: &[usize], target: Target) -> bool {
        rows.iter().all(|&row| is_ruled_out(&self.rows[row], target))
    }

    /// Whether `--outcome` leaves the rate of this outcome nothing to show in any row.
    pub(super) fn fixes(&self, target: Target) -> bool {
        let is_fixed = |row: &SummaryRow| row.rate(target).is_none_or(|rate| rate.low == rate.high);
        self.rows.iter().all(|row| row.filter().is_some() && is_fixed(row))
    }

    /// Whether the outcome is [ruled out](Design::rules_out) in every row.
    pub(super) fn lacks(&self, target: Target) -> bool {
        self.rows.iter().all(|row| is_ruled_out(row, target))
    }
}

fn is_ruled_out(row: &SummaryRow, target: Target) -> bool {
    if row.tally.count(target) > 0 || row.is_exact() {
        return row.tally.count(target) == 0;
    }
    // The generator knows which options allow an outcome, and a group narrows the options.
    let mut options = row.source.options().copied().unwrap_or_default();
    let is_asked_for = |only: Target| only.reasons().iter().any(|it| target.reasons().contains(it));
    if !options.outcome.is_none_or(is_asked_for) {
        return true;
    }
    options.outcome = Some(target);
    for group in row.group.iter() {
        match group {
            (_, Bin::Family(family)) => options.family = family,
            (_, Bin::Size(size)) => options.size = size,
            (Column::Exits, Bin::Range(1, 1)) => options.exits = Some(1),
            _ => {}
        }
    }
    Generator::new(&options).is_err()
}
