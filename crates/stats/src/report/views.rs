//! A summary's rows, added up in each of the ways that the report shows.

use super::design::{Axis, Design};
use super::factor::Factor;
use crate::column::Column;
use crate::summary::combine::{pooled, ungrouped};
use crate::summary::row::SummaryRow;

#[derive(Debug)]
pub(super) struct Views {
    /// The rows as they were given.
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
        let detail = Design::new(rows.into());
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
}

impl ColumnView {
    /// Returns the column as an axis of a design, unless no panel would show two groups.
    pub(super) fn axis<'a>(&self, design: &'a Design) -> Option<&'a Axis> {
        design.axes().into_iter().find(|axis| axis.factor == Factor::Group(self.column))
    }
}
