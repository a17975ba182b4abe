//! Small changes to a map. Each gives `None` unless the result is a valid map.

use maltius_solver::{Cell, Map, Size, Tile};

use crate::Random;

fn valid(size: Size, tile: impl FnMut(Cell) -> Tile) -> Option<Map> {
    Map::from_fn(size, tile).ok().filter(Map::is_valid)
}

/// The map with another tile in one cell. Putting a side there moves it, and leaves floor behind.
pub fn with_tile(map: &Map, cell: Cell, tile: Tile) -> Option<Map> {
    let (mut open, mut exits) = (*map.layout().open(), *map.layout().exits());
    open.insert(cell);
    exits.remove(cell);
    let (mut queen, mut army) = (map.queen(), map.army());
    match tile {
        Tile::Floor if cell == queen || cell == army => return None,
        Tile::Floor => {}
        Tile::Wall => open.remove(cell),
        Tile::Exit => exits.insert(cell),
        Tile::Queen => queen = cell,
        Tile::Army => army = cell,
    }
    let layout = maltius_solver::Layout::new(map.size(), open, exits).ok()?;
    Map::new(layout, queen, army).ok().filter(Map::is_valid)
}

/// The map inside a bigger board, with its top left cell at `corner` and `filler` all around it.
pub fn framed(map: &Map, size: Size, corner: Cell, filler: Tile) -> Option<Map> {
    let far_corner =
        corner.offset(map.size().width() as isize - 1, map.size().height() as isize - 1)?;
    let inner = |cell: Cell| cell.offset(-(corner.x() as isize), -(corner.y() as isize));
    let tile = |cell| {
        inner(cell).filter(|&cell| map.size().contains(cell)).map_or(filler, |cell| map.tile(cell))
    };
    size.contains(far_corner).then(|| valid(size, tile))?
}

/// The map with one random change: a wall comes, goes or shifts, or a side or an exit moves, or an
/// exit comes or goes.
pub fn mutate(map: &Map, random: &mut Random) -> Option<Map> {
    let flip = |map: &Map, cell: Cell| match map.tile(cell) {
        Tile::Floor => with_tile(map, cell, Tile::Wall),
        Tile::Wall => with_tile(map, cell, Tile::Floor),
        _ => None,
    };
    let near = |cell: Cell, random: &mut Random| {
        cell.offset(random.below(3) as isize - 1, random.below(3) as isize - 1)
            .filter(|&next| next != cell)
    };
    let cell = random.cell(map.size());
    match random.below(16) {
        0 => with_tile(map, near(map.queen(), random)?, Tile::Queen),
        1 => with_tile(map, near(map.army(), random)?, Tile::Army),
        2 => with_tile(map, cell, *random.pick(&[Tile::Queen, Tile::Army, Tile::Exit])),
        3 => with_tile(map, random.member(map.layout().exits())?, Tile::Floor),
        4 => {
            let exit = random.member(map.layout().exits())?;
            with_tile(&with_tile(map, near(exit, random)?, Tile::Exit)?, exit, Tile::Floor)
        }
        5..10 => {
            let wall = random.member(&map.layout().walls())?;
            flip(&flip(map, wall)?, near(wall, random)?)
        }
        _ => flip(map, cell),
    }
}
