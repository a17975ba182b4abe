//! The columns that a study is grouped by, and one group's values in them.

use std::{fmt, str::FromStr};

use maltius_solver::UnknownName;

use super::bin::Bin;
use crate::column::Column;

/// The columns to group by, written as in `--by family,lead`. The default is not to group.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grouping {
    columns: Vec<Column>,
    /// Whether `source` was named. That keeps the files apart, but adds no column to a [`Group`].
    keeps_files_apart: bool,
}

impl Grouping {
    /// The columns in which the groups of one file or combination differ.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The same columns, with `family` before them unless it is among them.
    pub(crate) fn with_family(mut self) -> Grouping {
        if !self.columns.contains(&Column::Family) {
            self.columns.insert(0, Column::Family);
        }
        self
    }

    /// Whether the maps of all files are grouped together.
    pub(crate) fn pools_files(&self) -> bool {
        !self.columns.is_empty() && !self.keeps_files_apart
    }
}

impl FromStr for Grouping {
    type Err = UnknownName;

    /// Reads names with commas or spaces between them. A repeated name counts once.
    fn from_str(text: &str) -> Result<Grouping, UnknownName> {
        let mut grouping = Grouping::default();
        for name in text.split([',', ' ']).filter(|name| !name.is_empty()) {
            let known: Vec<_> = Column::for_grouping().collect();
            let spelled = name.replace('-', "_");
            match known.iter().find(|column| column.name().eq_ignore_ascii_case(&spelled)) {
                None => return Err(UnknownName::new("column", name, &known)),
                Some(Column::Source) => grouping.keeps_files_apart = true,
                Some(column) if grouping.columns.contains(column) => {}
                Some(&column) => grouping.columns.push(column),
            }
        }
        Ok(grouping)
    }
}

impl fmt::Display for Grouping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = self.keeps_files_apart.then_some(&Column::Source);
        let names: Vec<_> = source.into_iter().chain(&self.columns).map(|c| c.name()).collect();
        f.pad(&names.join(","))
    }
}

/// What the maps of a summary's row have in common: a [`Bin`] for each column of the [`Grouping`].
/// It is empty if the study is not grouped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Group(pub(crate) Vec<(Column, Bin)>);

impl Group {
    /// Whether the row stands for all the maps of its source.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each column with its bin, in the order in which the columns were named.
    pub fn iter(&self) -> impl Iterator<Item = (Column, Bin)> {
        self.0.iter().copied()
    }

    /// The bin in this column, if the study is grouped by it.
    pub(crate) fn get(&self, column: Column) -> Option<Bin> {
        self.iter().find_map(|(own, bin)| (own == column).then_some(bin))
    }

    pub(crate) fn columns(&self) -> Vec<Column> {
        self.iter().map(|(column, _)| column).collect()
    }

    /// The names of the columns, with this text between them.
    pub(crate) fn names(&self, separator: &str) -> String {
        self.iter().map(|(column, _)| column.name()).collect::<Vec<_>>().join(separator)
    }
}
