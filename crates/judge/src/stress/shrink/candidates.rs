//! The changes that the shrinker tries, in order.

use maltius_generator::edit::MapBuilder;
use maltius_generator::geometry::straight;
use maltius_solver::{Cell, Cells, Layout, Map, Reason, Size, Symmetry, exact};

/// The widths of the bands and the sides of the squares that are changed at once.
const SCALES: [usize; 5] = [16, 8, 4, 2, 1];

/// A change at a fixed place on the board, so that it can still be tried after other changes.
pub type Candidate = Box<dyn Fn(&Map) -> Option<Map>>;

fn candidate(edit: impl Fn(&mut MapBuilder) + 'static) -> Candidate {
    Box::new(move |map| {
        let mut builder = MapBuilder::of(map);
        edit(&mut builder);
        builder.build()
    })
}

/// Takes out `len` rows from `first` on. A side that stood in them goes to the nearest floor.
///
/// With `keeps_game`, the exits in those rows move to the seam, and the starts move as far as they
/// must for the game to end for the same reason.
fn without_rows(map: &Map, first: usize, len: usize, keeps_game: bool) -> Option<Map> {
    let height = map.size().height().checked_sub(len).filter(|&left| first <= left)?;
    let size = Size::new(map.size().width(), height).ok()?;
    let band: Cells =
        map.size().cells().iter().filter(|cell| (first..first + len).contains(&cell.y())).collect();
    let mut builder = MapBuilder::of(map);
    if !keeps_game {
        builder.exits -= band;
    }
    builder.open = (builder.open - band) | builder.exits;
    let MapBuilder { open, exits, queen, army, .. } = builder.moved(size, |cell| {
        let y = cell.y().min(first).max(cell.y().saturating_sub(len));
        Some(Cell::new(cell.x(), y.min(height - 1)))
    })?;

    let reach = Cells::from(nearest(&open, queen)?).flood(&open);
    let layout = Layout::new(size, open, exits & reach).ok()?;
    if keeps_game {
        return with_reason(&layout, queen, army, exact::reason(map));
    }
    let floor = layout.floor() & reach;
    let queen = nearest(&floor, queen)?;
    Map::new(layout, queen, nearest(&(floor - Cells::from(queen)), army)?).ok()
}

/// The map on this layout that ends for this reason, with its starts as near to these as can be.
pub fn with_reason(layout: &Layout, queen: Cell, army: Cell, reason: Reason) -> Option<Map> {
    exact::with_solver(|solver| {
        let solved = solver.all_starts(layout);
        let queens = solved.starts().iter().filter(|&cell| !solved.armies(cell, reason).is_empty());
        let queen = nearest(&queens.collect(), queen)?;
        Map::new(*layout, queen, nearest(&solved.armies(queen, reason), army)?).ok()
    })
}

/// The one of these cells that is nearest to `to`, if walls are ignored.
pub fn nearest(cells: &Cells, to: Cell) -> Option<Cell> {
    cells.iter().min_by_key(|&cell| straight(cell, to))
}

/// Cuts of rows and columns. Wide bands come first, and each width starts from the far end, so that
/// one cut does not shift the next.
pub fn cuts(map: &Map) -> Vec<Candidate> {
    let mut cuts = Vec::new();
    for len in SCALES {
        for (is_columns, side) in [(false, map.size().height()), (true, map.size().width())] {
            let turned =
                move |map: Map| if is_columns { Symmetry::TRANSPOSE.map(&map) } else { map };
            let inner = (1..(side + 1).saturating_sub(len)).rev().step_by(len);
            for first in inner.chain([0]) {
                cuts.extend([true, false].map(|keeps_game| -> Candidate {
                    Box::new(move |map| {
                        without_rows(&turned(*map), first, len, keeps_game).map(turned)
                    })
                }));
            }
        }
    }
    cuts
}

/// Each candidate turns the exits in one square into floor.
pub fn exit_drops(map: &Map) -> Vec<Candidate> {
    blocks(map).map(|block| candidate(move |it| it.exits -= block)).collect()
}

/// Each candidate turns the floor in one square into wall.
pub fn fills(map: &Map) -> Vec<Candidate> {
    blocks(map)
        .map(|block| candidate(move |it| it.open -= block - it.exits - it.starts()))
        .collect()
}

/// Each candidate turns the walls in one square into floor.
pub fn clearings(map: &Map) -> Vec<Candidate> {
    blocks(map).map(|block| candidate(move |it| it.open |= block & it.size.cells())).collect()
}

/// Each candidate moves a side or an exit by one step.
pub fn steps(map: &Map) -> Vec<Candidate> {
    let mut steps = Vec::new();
    for (dx, dy) in [(0, -1), (-1, 0), (1, 0), (0, 1)] {
        steps.push(candidate(move |it| it.queen = it.queen.offset(dx, dy).unwrap_or(it.queen)));
        steps.push(candidate(move |it| it.army = it.army.offset(dx, dy).unwrap_or(it.army)));
    }
    for from in map.layout().exits().iter() {
        steps.extend(from.neighbours().map(|to| {
            candidate(move |it| {
                if it.exits.contains(from) {
                    it.exits = (it.exits - from.into()) | to.into();
                }
            })
        }));
    }
    steps
}

/// The board in squares, from large ones to single cells.
fn blocks(map: &Map) -> impl Iterator<Item = Cells> {
    let board = map.size().cells();
    SCALES.into_iter().flat_map(move |side| {
        let corners = board.iter().filter(move |cell| cell.x() % side == 0 && cell.y() % side == 0);
        corners.map(move |corner| {
            let row = (((1u64 << side) - 1) << corner.x()) as u32 & board.row(0);
            let rows = corner.y()..corner.y() + side;
            board
                & Cells::from_rows((0..Size::MAX_SIDE).map(|y| row * u32::from(rows.contains(&y))))
        })
    })
}
