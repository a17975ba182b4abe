//! The games that the text and the drawings both show.

use std::collections::HashSet;

use maltius_solver::{Cell, Map, Position, Side, Solution, Values, exact};

/// The start, and then the position after each turn of optimal play. A draw ends just before the
/// first position that comes again, which is returned second.
pub fn optimal_play(map: &Map) -> (Vec<Position>, Option<Position>) {
    let (mut positions, mut seen) = (Vec::new(), HashSet::new());
    for position in Values::new(map.layout()).play(map.start()) {
        if !seen.insert(position) {
            return (positions, Some(position));
        }
        positions.push(position);
    }
    (positions, None)
}

/// Solves the game in which `side` starts at `cell`. It is `None` if `side` cannot start there.
pub(crate) fn solve_from(map: &Map, side: Side, cell: Cell) -> Option<Solution> {
    let (queen, army) = if side == Side::Queen { (cell, map.army()) } else { (map.queen(), cell) };
    Some(exact::solve(&Map::new(*map.layout(), queen, army).ok()?))
}
