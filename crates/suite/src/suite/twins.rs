//! Twins: two maps that differ in one respect, and in their answer.
//!
//! A solver that keeps anything from one map to the next, or caches by a part of the map, gives the
//! second twin the answer of the first.

use maltius_generator::{Random, edit};
use maltius_solver::{Cell, Cells, Layout, Map, Size, Symmetry, Tile};

use crate::stock::sketch::Sketch;
use maltius_solver::exact;

type Respect = fn(&Map, &mut Random) -> Option<Map>;

/// The respects in which twins differ.
pub(super) const RESPECTS: [Respect; 13] = [
    |map, random| put(map, &map.layout().floor(), Tile::Exit, random),
    |map, random| put(map, map.layout().exits(), Tile::Floor, random),
    |map, random| put(map, &map.layout().floor(), Tile::Wall, random),
    |map, random| put(map, &map.layout().walls(), Tile::Floor, random),
    |map, random| put(map, &map.layout().floor(), Tile::Queen, random),
    |map, random| put(map, &map.layout().floor(), Tile::Army, random),
    |map, _| Map::new(*map.layout(), map.army(), map.queen()).ok(),
    |map, random| moved(map, map.layout().exits(), Tile::Exit, random),
    |map, random| moved(map, &map.layout().walls(), Tile::Wall, random),
    |map, random| put(map, map.layout().exits(), Tile::Wall, random),
    other_shape,
    cut_short,
    other_corner,
];

/// The map and a twin that differs in this respect, in either order.
pub(super) fn twins(map: &Map, respect: Respect, random: &mut Random) -> Option<[Map; 2]> {
    let outcome = exact::outcome(map);
    let differs = |twin: &Map| twin.is_valid() && exact::outcome(twin) != outcome;
    let mut pair = [*map, (0..12).filter_map(|_| respect(map, random)).find(differs)?];
    random.shuffle(&mut pair);
    Some(pair)
}

/// The twins at one place on the biggest board, if they have one size.
pub(super) fn framed(pair: [Map; 2], corner: Cell) -> Option<[Map; 2]> {
    let [first, second] = pair.map(|map| edit::framed(&map, Size::MAX, corner, Tile::Wall));
    Some([first?, second?]).filter(|_| pair[0].size() == pair[1].size())
}

/// Twins on the biggest board that differ only in this corner, which is an exit in the first.
pub(super) fn by_an_exit_in(corner: Cell, map: &Map) -> Option<[Map; 2]> {
    Symmetry::all().find_map(|symmetry| {
        let map = symmetry.map(map);
        let (width, height) = (map.size().width(), map.size().height());
        let place =
            Cell::new(corner.x().saturating_sub(width - 1), corner.y().saturating_sub(height - 1));
        let second = edit::framed(&map, Size::MAX, place, Tile::Wall)?;
        let first = edit::with_tile(&second, corner, Tile::Exit)?;
        let differs = exact::outcome(&first) != exact::outcome(&second);
        (differs && second.tile(corner) == Tile::Floor).then_some([first, second])
    })
}

/// A map of this width, and then the same without its last column, which holds only floor and wall.
pub(super) fn by_a_last_column(width: usize, map: &Map) -> Option<[Map; 2]> {
    Symmetry::all().find_map(|symmetry| {
        let map = symmetry.map(map);
        let (height, corner) = (map.size().height(), width.checked_sub(map.size().width())?);
        let first =
            edit::framed(&map, Size::new(width, height).ok()?, Cell::new(corner, 0), Tile::Wall)?;
        let second =
            Sketch::of(&first).moved(Size::new(width - 1, height).ok()?, Some)?.finish()?;
        let keeps_exits = first.layout().exits() == second.layout().exits();
        (keeps_exits && exact::outcome(&first) != exact::outcome(&second))
            .then_some([first, second])
    })
}

fn put(map: &Map, among: &Cells, tile: Tile, random: &mut Random) -> Option<Map> {
    edit::with_tile(map, random.member(among)?, tile)
}

/// Moves one tile to a floor cell, which keeps every count.
fn moved(map: &Map, among: &Cells, tile: Tile, random: &mut Random) -> Option<Map> {
    put(&put(map, &map.layout().floor(), tile, random)?, among, Tile::Floor, random)
}

/// The same tiles in the same order, in rows of another length.
fn other_shape(map: &Map, random: &mut Random) -> Option<Map> {
    let area = map.size().area();
    let widths: Vec<_> = (1..=Size::MAX_SIDE).filter(|&width| area.is_multiple_of(width)).collect();
    let width = *random.pick(&widths);
    let mut tiles = map.size().cells().iter().map(|cell| map.tile(cell));
    Map::from_fn(Size::new(width, area / width).ok()?, |_| tiles.next().unwrap_or(Tile::Wall)).ok()
}

/// The map without its last row or column, which a solver may still see.
fn cut_short(map: &Map, random: &mut Random) -> Option<Map> {
    let columns = random.below(2);
    let size = Size::new(map.size().width() - columns, map.size().height() + columns - 1).ok()?;
    Sketch::of(map).moved(size, Some)?.finish()
}

/// The map with another tile in its first or last cell, where loops are often off by one.
fn other_corner(map: &Map, random: &mut Random) -> Option<Map> {
    let last = Cell::new(map.size().width() - 1, map.size().height() - 1);
    let tile = *random.pick(&[Tile::Exit, Tile::Wall, Tile::Floor]);
    edit::with_tile(map, *random.pick(&[Cell::new(0, 0), last]), tile)
}

/// Boards without walls that follow one full of exits, so that any exit left over frees her.
pub(super) fn after_a_full_board(random: &mut Random) -> Option<Vec<Map>> {
    let (board, last) = (Size::MAX.cells(), Cell::new(29, 29));
    let mut inner = || Cell::new(random.between(10, 19), random.between(10, 19));
    let (queen, army, exit) = (inner(), inner(), inner());
    let full = Layout::new(Size::MAX, board, board - Cells::from_iter([queen, army])).ok()?;
    // The army holds one exit from beside it, and she is nearer to nearly every other cell.
    let in_corner = |exit: Cell, army: Cell, queen: Cell| {
        Map::new(Layout::new(Size::MAX, board, exit.into()).ok()?, queen, army).ok()
    };
    Some(vec![
        Map::new(full, queen, army).ok()?,
        in_corner(Cell::new(0, 0), Cell::new(1, 0), Cell::new(random.between(1, 3), 1))?,
        in_corner(last, queen, exit)?,
        in_corner(Cell::new(28, 29), last, Cell::new(random.between(24, 27), 28))?,
    ])
}
