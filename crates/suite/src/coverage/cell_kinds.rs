//! The kinds of cell that a solver may treat wrongly, and the roles that a cell may have in a game.
//!
//! A slip often concerns one kind of cell, such as a corner. It shows only where such a cell decides
//! the game. So a suite seeks a map for each kind of cell in each role.

use maltius_generator::geometry::straight;
use maltius_solver::{Cell, Cells, Reason, Size};

use super::analysis::Analysis;
use super::properties::{is_within, meet};
use super::study::Study;
use crate::flaws::shortcuts::squares;

pub(super) struct CellKind {
    /// The words that follow "a cell that".
    pub(super) phrase: &'static str,
    pub(super) weight: u32,
    pub(super) cells: fn(&Study) -> Cells,
}

pub(super) struct Role {
    /// The words that come before the phrase of a kind.
    pub(super) phrase: &'static str,
    pub(super) weight: u32,
    /// Whether some of these cells have the role.
    pub(super) holds: fn(&Analysis, Cells) -> bool,
}

const fn kind(phrase: &'static str, weight: u32, cells: fn(&Study) -> Cells) -> CellKind {
    CellKind { phrase, weight, cells }
}

const fn role(phrase: &'static str, weight: u32, holds: fn(&Analysis, Cells) -> bool) -> Role {
    Role { phrase, weight, holds }
}

#[rustfmt::skip]
pub(super) static CELL_KINDS: &[CellKind] = &[
    kind("is in a corner of the map", 2, Study::corners),
    kind("is the first cell of the map", 2, |_| Cell::new(0, 0).into()),
    kind("is the last cell of the map", 3, |it| it.corners().iter().last().into_iter().collect()),
    kind("is the first open cell", 1, |it| it.layout().open().iter().take(1).collect()),
    kind("is the last open cell", 5, |it| it.layout().open().iter().last().into_iter().collect()),
    kind("is on the border", 1, Study::border),
    kind("is in the second row or column", 2, |it| it.reach.iter().filter(|cell| cell.x().min(cell.y()) == 1).collect()),
    kind("is not on the border", 1, |it| it.reach - it.border()),
    kind("is in a dead end", 3, |it| it.reach - it.core),
    kind("is on or between loops", 1, |it| it.core),
    kind("has one open neighbour", 4, |it| it.with_ways(|ways| ways == 1)),
    kind("has two open neighbours", 2, |it| it.with_ways(|ways| ways == 2)),
    kind("has three open neighbours", 1, |it| it.with_ways(|ways| ways == 3)),
    kind("has four open neighbours", 2, |it| it.with_ways(|ways| ways == 4)),
    kind("is in an open 2x2 block", 2, |it| squares(&it.map)),
    kind("is in no open 2x2 block", 4, |it| it.reach - squares(&it.map)),
    kind("touches a group of walls that the floor surrounds", 10, beside_islands),
    kind("is an exit", 2, |it| *it.exits()),
    kind("is next to an exit", 1, |it| beside_exits(it, 1)),
    kind("is next to at least two exits", 4, |it| beside_exits(it, 2)),
    kind("is the army's start", 12, |it| it.map.army().into()),
    kind("is next to the army's start", 1, |it| beside(it, it.map.army())),
    kind("is next to the queen's start", 1, |it| beside(it, it.map.queen())),
];

/// Many solvers see at once that a queen on a loop is safe, so the roles of loops start her off one.
#[rustfmt::skip]
pub(super) static ROLES: &[Role] = &[
    role("the queen wins no race and needs an exit that", 4, |it, cells| it.is(Reason::Fork) && it.needs_exits_beyond(|| it.reach - cells)),
    role("the queen cannot escape, but ties the race to an exit that", 6, |it, cells| it.needed.is_none() && it.doors.iter().any(|&door| it.lag(door) == 0 && cells.contains(door))),
    role("the queen starts in a dead end and is first at only one loop cell, which", 8, |it, cells| it.must_run_for_a_loop() && it.refuge().len() == 1 && is_within(&it.refuge(), cells)),
    role("the queen starts in a dead end and each loop that saves her has a cell that", 6, |it, cells| it.must_run_for_a_loop() && it.loses_refuge_without(cells)),
    role("the army starts next to the queen and cannot catch her, although her start", 6, |it, cells| it.is(Reason::Standoff) && it.apart() == 1 && cells.contains(it.map.queen())),
    role("only a wall keeps the army from the queen, who is not caught although her start", 6, |it, cells| is_saved_by_a_wall(it) && cells.contains(it.map.queen())),
    role("the queen is caught although she ties the race to a loop cell that", 6, |it, cells| it.is(Reason::Cornered) && meet(&it.tied_loop_cells(), cells)),
    role("the queen is caught although the map has a loop and she is first at a cell that", 6, |it, cells| it.is(Reason::Cornered) && !it.core.is_empty() && meet(&it.territory, cells)),
    role("the queen is caught although she is first at a cell that", 6, |it, cells| it.is(Reason::Cornered) && meet(&it.territory, cells)),
];

fn is_saved_by_a_wall(it: &Analysis) -> bool {
    it.is(Reason::Standoff) && straight(it.map.queen(), it.map.army()) == 2 && it.apart() == 4
}

fn beside(it: &Study, cell: Cell) -> Cells {
    it.terrain.neighbours(cell).iter().copied().collect()
}

fn beside_exits(it: &Study, least: usize) -> Cells {
    it.exits().grow(&it.reach).iter().filter(|&cell| it.exits_beside(cell) >= least).collect()
}

/// The cells that share a side or a corner with a group of walls that has no link to the border.
fn beside_islands(it: &Study) -> Cells {
    let around = |cells: Cells| {
        let rows = |y: usize| cells.row(y.wrapping_sub(1)) | cells.row(y) | cells.row(y + 1);
        Cells::from_rows((0..Size::MAX_SIDE).map(rows).map(|row| row | row << 1 | row >> 1))
    };
    let mut islands = it.map.size().cells() - it.reach;
    let mut linked = islands & it.border();
    while !linked.is_empty() {
        let group = linked.flood(&islands);
        islands -= group;
        linked = around(group) & islands;
    }
    around(islands) & it.reach
}

#[cfg(test)]
mod tests {
    use super::super::structures::clauses;

    #[test]
    fn a_role_counts_only_where_a_cell_of_the_kind_decides_the_game() {
        let tied =
            "the queen cannot escape, but ties the race to an exit that is in a corner of the map";
        assert!(clauses("2 2 EQ A.").contains(&tied));
        assert!(!clauses("3 2 E.Q A..").contains(&tied));

        let only = "the queen starts in a dead end and is first at only one loop cell, which is in no open 2x2 block";
        assert!(clauses("3 6 #Q# #.# ... .#. .A. #E#").contains(&only));
        assert!(!clauses("3 5 #Q# ... .#. .A. #E#").contains(&only));

        let caught = "the queen is caught although she is first at a cell that touches a group of walls that the floor surrounds";
        assert!(clauses("5 6 ..... .###. .#Q#. .#.#. ..A.. ##E##").contains(&caught));
        assert!(!clauses("5 6 ..#.. .###. .#Q#. .#.#. ..A.. ##E##").contains(&caught));
    }
}
