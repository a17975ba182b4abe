//! The series of a study, which its effects and crossings are found in.

use std::collections::HashSet;

use maltius_generator::Target;

use super::certainty::Certainty;
use super::design::{Axis, Design, Slice};
use super::factor::Factor;
use super::views::Views;
use crate::column::Column;
use crate::interval::Rate;

/// Rows that differ in one factor alone, in its order.
pub(super) struct Series<'a> {
    pub(super) design: &'a Design,
    pub(super) axis: &'a Axis,
    pub(super) rows: Vec<usize>,
}

/// The series along each swept option, and then along each column of `--by`. A biased sample
/// supports no finding, so it has none.
pub(super) fn all(views: &Views) -> Vec<Series<'_>> {
    if views.whole.rows.iter().any(|row| row.is_biased) {
        return Vec::new();
    }
    // Each family of a study that is grouped by family has series of its own along the sweep.
    let families = views.columns.iter().filter(|view| view.column == Column::Family);
    let designs = [&views.whole].into_iter().chain(families.map(|view| &view.apart));
    let swept =
        designs.flat_map(|design| design.axes().into_iter().map(move |axis| (design, axis)));
    let swept = swept.filter(|(_, axis)| !matches!(axis.factor, Factor::Group(_)));
    let grouped =
        views.columns.iter().filter_map(|view| Some((&view.apart, view.axis(&view.apart)?)));
    let mut series = Vec::new();
    for (design, axis) in swept.chain(grouped).filter(|(_, axis)| !axis.is_confounded) {
        let slices = design.slices(&[axis]).into_iter().filter(|slice| slice.rows.len() > 1);
        series.extend(slices.map(|Slice { rows, .. }| Series { design, axis, rows }));
    }
    series
}

/// The certainty for this many figures of each row that lies on any of the series.
pub(super) fn certainty<'a>(
    series: impl IntoIterator<Item = &'a Series<'a>>,
    figures: usize,
) -> Certainty {
    let rows = series
        .into_iter()
        .flat_map(|own| own.rows.iter().map(|&row| (std::ptr::from_ref(own.design), row)));
    Certainty::among(figures * rows.collect::<HashSet<_>>().len())
}

impl Series<'_> {
    pub(super) fn is_of_groups(&self) -> bool {
        matches!(self.axis.factor, Factor::Group(_))
    }

    /// The outcome's rate among all the maps of the row's options. With `--outcome`, only the maps
    /// that were tried tell that, and only for the outcome that was asked for.
    pub(super) fn rate(&self, row: usize, target: Target, certainty: Certainty) -> Option<Rate> {
        let row = &self.design.rows[row];
        let rate = match row.source.options().and_then(|options| options.outcome) {
            Some(only) => row.tried().filter(|_| only == target)?.1,
            None => row.rate(target)?,
        };
        Some(certainty.widen(rate))
    }

    /// ` (for rubble, 1 exit)`, or nothing if the study has only this series.
    pub(super) fn condition(&self) -> String {
        let distinction = self.design.distinction(self.rows[0], &[self.axis]);
        if distinction.is_empty() { distinction } else { format!(" (for {distinction})") }
    }
}
