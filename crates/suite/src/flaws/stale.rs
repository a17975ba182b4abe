//! Solvers that do not clear something between the maps of a file.

use maltius_solver::{Cells, Layout, Map, Outcome, Size};

use maltius_solver::exact;

/// A cell that was an exit in the map before still is one.
pub(super) fn exits(earlier: &[Map], map: &Map) -> Outcome {
    let left_over =
        earlier.last().map_or(Cells::EMPTY, |last| *last.layout().exits() & *map.layout().open());
    let exits = *map.layout().exits() | (left_over - Cells::from_iter([map.queen(), map.army()]));
    exact::outcome(&exact::rebuilt(map, *map.layout().open(), exits).unwrap_or(*map))
}

/// There is no check of bounds, and beyond this map's edge lies the floor of the one before.
pub(super) fn border(earlier: &[Map], map: &Map) -> Outcome {
    let beyond =
        earlier.last().map_or(Cells::EMPTY, |last| *last.layout().open() - map.size().cells());
    let layout = Layout::new(Size::MAX, *map.layout().open() | beyond, *map.layout().exits());
    exact::outcome(
        &layout.and_then(|layout| Map::new(layout, map.queen(), map.army())).unwrap_or(*map),
    )
}

/// The table of results is not reset, so a draw, which is never written, keeps what the map before
/// had for the same two cells.
pub(super) fn table(earlier: &[Map], map: &Map) -> Outcome {
    let left_over = || Map::new(*earlier.last()?.layout(), map.queen(), map.army()).ok();
    match exact::outcome(map) {
        Outcome::Draw => left_over().map_or(Outcome::Draw, |position| exact::outcome(&position)),
        outcome => outcome,
    }
}
