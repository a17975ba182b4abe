//! Forks that need a given number of exits.

use maltius_generator::{Family, Random, Search, choose_starts, edit};
use maltius_solver::{Cell, Cells, Layout, Map, Reason, Size, Tile};

use super::sources::random_layout;
use crate::exact;

const STEPS: usize = 6000;

/// A fork on a small board that needs all of its `count` or more exits, if the search finds one.
pub(super) fn needing(count: usize, random: &mut Random) -> Option<Map> {
    let size = Size::new(random.between(6, 7), random.between(6, 7)).ok()?;
    let start = (0..1000)
        .find_map(|_| forked(&random_layout(Family::Rubble, size, 15, 6, random)?, random))?;
    let needed = |map: &Map| map.layout().exits().len();
    let mut search = Search::new(start, 10 * needed(&start) as u64);
    for _ in 0..STEPS {
        if needed(&search.best().0) >= count {
            return Some(search.best().0);
        }
        search.step(random, 2, |map, random| {
            // Swap an exit for a few, change a wall or so, and see what is needed then.
            let (layout, floor) =
                (*edit::mutate(map, random).unwrap_or(*map).layout(), map.layout().floor());
            let added: Cells = (0..3).filter_map(|_| random.member(&floor)).collect();
            let exits = (*layout.exits() | added) - random.member(layout.exits())?.into();
            let next =
                forked(&Layout::new(size, *layout.open(), exits & *layout.open()).ok()?, random)?;
            Some((next, 10 * needed(&next) as u64))
        });
    }
    None
}

/// A fork on this layout, without the exits that it does not need.
pub(super) fn forked(layout: &Layout, random: &mut Random) -> Option<Map> {
    let map = exact::with_solver(|solver| choose_starts(solver, layout, &[Reason::Fork], random))?;
    let mut exits: Vec<_> = layout.exits().iter().collect();
    random.shuffle(&mut exits);
    let needed = exits.into_iter().fold(*layout.exits(), |kept, exit| {
        let fewer = kept - exit.into();
        if exact::escapes_by(&map, fewer) { fewer } else { kept }
    });
    exact::rebuilt(&map, *layout.open(), needed)
}

/// The map with every step drawn out into a corridor, as long as fits, somewhere on a 30×30 board.
pub(super) fn stretched(map: &Map, random: &mut Random) -> Option<Map> {
    let (width, height) = (map.size().width(), map.size().height());
    let scale = (Size::MAX_SIDE - 1) / (width.max(height) - 1);
    let size = Size::new((width - 1) * scale + 1, (height - 1) * scale + 1).ok()?;
    let tile = |cell: Cell| {
        let before = Cell::new(cell.x() / scale, cell.y() / scale);
        let after = Cell::new(cell.x().div_ceil(scale), cell.y().div_ceil(scale));
        let is_open = |cell| map.layout().open().contains(cell);
        match before.x() == after.x() || before.y() == after.y() {
            _ if before == after => map.tile(before),
            true if is_open(before) && is_open(after) => Tile::Floor,
            _ => Tile::Wall,
        }
    };
    super::sources::framed(&Map::from_fn(size, tile).ok()?, Size::MAX, Tile::Wall, random)
}
