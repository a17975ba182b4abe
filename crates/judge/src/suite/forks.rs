//! Forks that need a given number of exits.

use maltius_generator::{Family, Random, choose_starts, edit};
use maltius_solver::{Cell, Layout, Map, Reason, Size, Symmetry, Tile};

use super::sources::random_layout;
use crate::embedded::embedded_maps;
use crate::exact;

/// Random layouts almost never have a fork that needs over three exits. These need four to six,
/// and were found by annealing on that number.
const RARE_FORKS: &str = include_str!("../../assets/forks.txt");
const STEPS_FROM_A_RARE_FORK: usize = 200;

/// A fork on a small board that needs exactly `count` exits, or for 5, at least so many.
pub(super) fn needing(count: usize, random: &mut Random) -> Option<Map> {
    let has_count = |map: &Map| map.layout().exits().len().min(5) == count;
    if count <= 3 {
        let size = Size::new(random.between(6, 10), random.between(6, 10)).ok()?;
        return forked(&random_layout(Family::Rubble, size, 15, 6, random)?, random)
            .filter(has_count);
    }
    let rare: Vec<_> = embedded_maps(RARE_FORKS).into_iter().filter(has_count).collect();
    let start = Symmetry::all().nth(random.below(8))?.map(random.pick(&rare));
    let is_alike = |map: &Map| has_count(map) && needs_every_exit(map);
    Some(
        (0..STEPS_FROM_A_RARE_FORK)
            .fold(start, |map, _| edit::mutate(&map, random).filter(is_alike).unwrap_or(map)),
    )
}

/// Whether it is a fork in which the army holds the rest when any one exit is taken away.
pub(super) fn needs_every_exit(map: &Map) -> bool {
    let exits = *map.layout().exits();
    exact::reason(map) == Reason::Fork
        && exits.iter().all(|exit| !exact::escapes_by(map, exits - exit.into()))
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
