//! A summary's rows, added up in each of the ways that the report shows.

use maltius_generator::Fraction;
use maltius_solver::Size;

use super::design::{Axis, Design};
use super::factor::Factor;
use crate::column::Column;
use crate::source::Source;
use crate::summary::combine::{distinct, pooled, ungrouped};
use crate::summary::row::SummaryRow;

#[derive(Debug)]
pub(super) struct Views {
    /// The rows as they were given, but with no maps counted twice.
    pub(super) detail: Design,
    /// A row for each file or combination of options, with its groups added up.
    pub(super) whole: Design,
    /// All maps in one row. It has no row if they were not all counted by one method.
    pub(super) total: Design,
    /// A view for each column that the rows are grouped by.
    pub(super) columns: Vec<ColumnView>,
}

/// The maps grouped by one column, whatever other columns they were grouped by.
#[derive(Debug)]
pub(super) struct ColumnView {
    pub(super) column: Column,
    /// The groups of each file or combination of options.
    pub(super) apart: Design,
    /// The groups of all the maps.
    pub(super) together: Design,
}

impl Views {
    pub(super) fn new(rows: &[SummaryRow]) -> Views {
        let rows = &with_real_shares(distinct(rows));
        let detail = Design::new(rows.clone());
        let is_one_method = rows.iter().all(|row| row.method() == rows[0].method());
        let total = pooled(rows).filter(|_| is_one_method);
        let view = |column| ColumnView {
            column,
            apart: detail.by(column, true),
            together: detail.by(column, false),
        };
        let columns = rows.first().map(|row| row.group.columns()).unwrap_or_default();
        Views {
            whole: Design::new(ungrouped(rows)),
            total: Design::new(total.into_iter().collect()),
            columns: columns.into_iter().map(view).collect(),
            detail,
        }
    }

    /// Whether the sum of the sources means something. With all starts, a combination would weigh
    /// as much as it has pairs, so the largest board would drown the others.
    pub(super) fn bears_pooling(&self) -> bool {
        let is_weighted = |row: &SummaryRow| !row.source.is_read() && row.counts_layouts();
        self.whole.rows.len() == 1 || !self.whole.rows.iter().any(is_weighted)
    }
}

/// Puts the share of walls that the maps really have in the place of the one that was asked for.
/// If the sizes differ, the shares that were asked for stay, since only they match across sizes.
fn with_real_shares(mut rows: Vec<SummaryRow>) -> Vec<SummaryRow> {
    let area = |row: &SummaryRow| row.source.size().map(Size::area);
    if rows.iter().all(|row| area(row) == area(&rows[0])) {
        for row in &mut rows {
            let share = real_share(&row.source);
            if let Source::Generated(options) = &mut row.source {
                options.walls = share;
            }
        }
    }
    rows
}

/// The walls over the cells, to four places. That is enough to give the same number of walls back.
pub(super) fn real_share(source: &Source) -> Option<Fraction> {
    format!("{:.4}", source.wall_count()? as f64 / source.size()?.area() as f64).parse().ok()
}

impl ColumnView {
    /// Returns the column as an axis of a design, unless no panel would show two groups.
    pub(super) fn axis<'a>(&self, design: &'a Design) -> Option<&'a Axis> {
        design.axes().into_iter().find(|axis| axis.factor == Factor::Group(self.column))
    }
}
