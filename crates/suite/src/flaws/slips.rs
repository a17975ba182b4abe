//! Solvers that have the right idea, but see another map or stop too soon.

use maltius_solver::{Cell, Cells, Map, Outcome, Size};

use super::shortcuts::{exits_by_distance, without_exits};
use maltius_solver::exact;

/// Calls a game of over `most` rounds a draw.
pub(super) fn cut_off(map: &Map, most: usize) -> Outcome {
    let solution = exact::solve(map);
    if solution.rounds > Some(most as u32) { Outcome::Draw } else { solution.outcome() }
}

/// Takes the exits after the first `most` for floor.
pub(super) fn first_exits(map: &Map, most: usize) -> Outcome {
    seen_as(map, *map.layout().open(), map.layout().exits().iter().take(most).collect())
}

/// Takes all but the `most` exits that are nearest to the queen for floor.
pub(super) fn nearest_exits(map: &Map, most: usize) -> Outcome {
    seen_as(map, *map.layout().open(), exits_by_distance(map).into_iter().take(most).collect())
}

/// Takes for wall what is over `margin` cells outside the box around the starts and the exits.
pub(super) fn cropped(map: &Map, margin: usize) -> Outcome {
    let properties = *map.layout().exits() | Cells::from_iter([map.queen(), map.army()]);
    let span = |place: fn(Cell) -> usize| {
        let places = || properties.iter().map(place);
        places().min().unwrap_or(0).saturating_sub(margin)..=places().max().unwrap_or(0) + margin
    };
    let (columns, rows) = (span(Cell::x), span(Cell::y));
    losing_cells(map, |cell| !columns.contains(&cell.x()) || !rows.contains(&cell.y()))
}

/// Starts by queueing every position with the queen on an exit, and loses each full lap of the ring.
pub(super) fn ring_queue(map: &Map, len: usize) -> Outcome {
    let (open, exits) = (map.layout().open(), map.layout().exits());
    let lost = (exits.len() * open.len()) / len * len / open.len();
    seen_as(map, *open, exits.iter().skip(lost).collect())
}

/// Never steps onto the cells that `is_lost` picks.
pub(super) fn losing_cells(map: &Map, is_lost: impl Fn(Cell) -> bool) -> Outcome {
    let is_kept = |&cell: &Cell| !is_lost(cell) || cell == map.queen() || cell == map.army();
    let open: Cells = map.layout().open().iter().filter(is_kept).collect();
    seen_as(map, open, *map.layout().exits() & open)
}

/// Reads the cells one by one into a grid that is H wide and W high.
pub(super) fn swapped_size(map: &Map) -> Outcome {
    let (width, height) = (map.size().width(), map.size().height());
    let tile = |cell: Cell| {
        let number = cell.y() * height + cell.x();
        map.tile(Cell::new(number % width, number / width))
    };
    let seen = Size::new(height, width).ok().and_then(|size| Map::from_fn(size, tile).ok());
    exact::outcome(&seen.expect("the same tiles make a map"))
}

/// The outcome with other open cells and exits. With no exit left, the queen can at best last for
/// ever.
fn seen_as(map: &Map, open: Cells, exits: Cells) -> Outcome {
    exact::rebuilt(map, open, exits)
        .map_or_else(|| without_exits(map), |seen| exact::outcome(&seen))
}
