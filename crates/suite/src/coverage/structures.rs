//! Structures, which are the facts that a suite seeks a map with, but none without.

use std::sync::LazyLock;

use super::analysis::Analysis;
use super::cell_kinds::{CELL_KINDS, ROLES};
use super::critical_cells::CRITICAL_CELLS;
use super::properties::Property;
use super::regularities::REGULARITIES;

pub(crate) struct Structure {
    /// A clause that says that a map has the structure.
    pub(crate) clause: String,
    pub(crate) weight: u32,
    pub(crate) is_regularity: bool,
    pub(crate) holds: Box<dyn Fn(&Analysis) -> bool + Send + Sync>,
}

/// The critical cells, each kind of cell in each role, and the regularities.
pub(crate) static STRUCTURES: LazyLock<Vec<Structure>> = LazyLock::new(|| {
    let of_table = |table: &'static [Property], is_regularity| {
        table.iter().map(move |row| Structure {
            clause: row.clause(true),
            weight: row.weight,
            is_regularity,
            holds: Box::new(row.holds),
        })
    };
    let in_roles = ROLES.iter().flat_map(|role| {
        CELL_KINDS.iter().enumerate().map(move |(place, kind)| Structure {
            clause: format!("{} {}", role.phrase, kind.phrase),
            weight: role.weight * kind.weight,
            is_regularity: false,
            holds: Box::new(move |it| (role.holds)(it, it.cells_by_kind[place])),
        })
    });
    of_table(CRITICAL_CELLS, false).chain(in_roles).chain(of_table(REGULARITIES, true)).collect()
});

/// The clauses of the structures that a map has.
#[cfg(test)]
pub(super) fn clauses(map: &str) -> Vec<&'static str> {
    let it = Analysis::new(&map.parse().unwrap());
    STRUCTURES.iter().filter(|row| (row.holds)(&it)).map(|row| &row.clause[..]).collect()
}
