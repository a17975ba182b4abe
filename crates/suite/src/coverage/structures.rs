//! Structures, which are the facts that a suite seeks a map with, but none without.

use std::sync::LazyLock;

use maltius_solver::Side;

use super::analysis::Analysis;
use super::cell_kinds::{CELL_KINDS, ROLES};
use super::critical_cells::CRITICAL_CELLS;
use super::false_signs::FALSE_SIGNS;
use super::first_rounds::FIRST_ROUNDS;
use super::moves;
use super::needless_exits::NEEDLESS_EXITS;
use super::properties::Property;
use super::regularities::REGULARITIES;
use super::required_moves::KINDS;
use super::simplifications::SIMPLIFICATIONS;
use super::wrong_distances::WRONG_DISTANCES;

pub(crate) struct Structure {
    /// A clause that says that a map has the structure.
    pub(crate) clause: String,
    pub(crate) weight: u32,
    /// Whether only a fork or a draw counts fully. Many solvers look for a race before they cut
    /// anything from the map.
    pub(crate) needs_a_contest: bool,
    pub(crate) holds: Box<dyn Fn(&Analysis) -> bool + Send + Sync>,
}

/// The weight of each kind of first move.
const OPENING_WEIGHT: u32 = 12;

/// The rows of seven tables, each kind of cell in each role, and each kind of first move.
pub(crate) static STRUCTURES: LazyLock<Vec<Structure>> = LazyLock::new(|| {
    let of_table = |table: &'static [Property], needs_a_contest| {
        table.iter().map(move |row| Structure {
            clause: row.clause(true),
            weight: row.weight,
            needs_a_contest,
            holds: Box::new(row.holds),
        })
    };
    let in_roles = ROLES.iter().flat_map(|role| {
        CELL_KINDS.iter().enumerate().map(move |(place, kind)| Structure {
            clause: format!("{} {}", role.phrase, kind.phrase),
            weight: role.weight * kind.weight,
            needs_a_contest: false,
            holds: Box::new(move |it| (role.holds)(it, it.cells_by_kind[place])),
        })
    });
    let openings = Side::ALL.into_iter().flat_map(|side| {
        (0..KINDS).map(move |kind| Structure {
            clause: format!("the {side} needs a first move that {}", moves::phrase(side, kind)),
            weight: OPENING_WEIGHT,
            needs_a_contest: false,
            holds: Box::new(move |it| it.judged_side() == side && it.opening.has(kind, kind)),
        })
    });
    let tables = [CRITICAL_CELLS, FALSE_SIGNS, FIRST_ROUNDS, WRONG_DISTANCES];
    let irregular = tables.into_iter().flat_map(|table| of_table(table, false));
    let irregular = irregular.chain(in_roles).chain(openings);
    let cuts = [NEEDLESS_EXITS, SIMPLIFICATIONS, REGULARITIES];
    irregular.chain(cuts.into_iter().flat_map(|table| of_table(table, true))).collect()
});

/// The clauses of the structures that a map has.
#[cfg(test)]
pub(super) fn clauses(map: &str) -> Vec<&'static str> {
    let it = Analysis::new(&map.parse().unwrap());
    STRUCTURES.iter().filter(|row| (row.holds)(&it)).map(|row| &row.clause[..]).collect()
}

/// Whether a map has a structure whose clause contains this text.
#[cfg(test)]
pub(super) fn has(map: &str, part: &str) -> bool {
    clauses(map).iter().any(|clause| clause.contains(part))
}
