//! The outcome from every start of one side, as tables to compare with a solution's own.

use maltius_solver::{Cell, Map, Outcome, Side, Tile};

use crate::grid::table;
use crate::play::solve_from;

pub(super) fn describe(map: &Map) -> String {
    let key = "In the tables, e3 is an escape in 3 rounds, c3 is a catch in 3 rounds, and d is a draw. The queen\n\
               moves first. Columns and rows are numbered from 1.";
    let [queen, army] =
        [Side::Queen, Side::Army].map(|side| table(map.size(), |cell| entry(map, side, cell)));
    format!(
        "{key}\n\nThe outcome from each start of the queen, with the army at A:\n\n{queen}\n\
         The outcome from each start of the army, with the queen at Q:\n\n{army}"
    )
}

/// The table's entry for the game in which `side` starts at `cell`.
fn entry(map: &Map, side: Side, cell: Cell) -> String {
    let Some(solution) = solve_from(map, side, cell) else {
        return if map.tile(cell) == Tile::Wall { "##".into() } else { map.tile(cell).to_string() };
    };
    let letter = match solution.outcome() {
        Outcome::Escape => 'e',
        Outcome::Catch => 'c',
        Outcome::Draw => 'd',
    };
    solution.rounds.map_or(letter.into(), |rounds| format!("{letter}{rounds}"))
}
