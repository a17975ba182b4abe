//! Maps in which something is counted to a power of two, or to one more or less.
//!
//! A solver may number cells or regions in a word or a byte, and take one too many to fit.

use maltius_generator::Random;
use maltius_generator::edit::{self, MapBuilder};
use maltius_solver::{Cell, Cells, Map, Size, Tile, exact};

use super::files::small_mutant;
use super::first_found;
use super::tiny::tiny_fork;

/// The maps for each number of cells have about this many cells together.
const CELLS_FOR_A_NUMBER: usize = 1024;
/// The maps for a number are of these kinds in turn. A cell that does not fit is either lost, or takes
/// the number of the first cell.
const KINDS: [fn(&Map) -> bool; 3] = [needs_its_last_cell, needs_its_ends_apart, |_| true];

/// Maps for each such number of open cells from 31 to 513, and of sealed-off regions around 256.
pub(super) fn maps(random: &mut Random) -> Vec<Map> {
    let around = |power: usize| power - 1..=power + 1;
    let mut maps = Vec::new();
    for cells in [32, 64, 128, 256, 512].into_iter().flat_map(around) {
        for turn in 0..(CELLS_FOR_A_NUMBER / cells).max(2) {
            let is_fit = KINDS[turn % KINDS.len()];
            maps.push(first_found(|| grown(&small_mutant(random), cells, is_fit, random)));
        }
    }
    maps.extend(around(256).map(|n| first_found(|| after_regions(&tiny_fork(random)?, n - 1))));
    random.shuffle(&mut maps);
    maps
}

fn needs_its_last_cell(map: &Map) -> bool {
    let last = map.layout().open().iter().last();
    let without = last.and_then(|cell| edit::with_tile(map, cell, Tile::Wall));
    without.is_some_and(|other| exact::outcome(&other) != exact::outcome(map))
}

/// Whether the last open cell is an exit, and an exit in the first would change the answer.
fn needs_its_ends_apart(map: &Map) -> bool {
    let (open, exits) = (*map.layout().open(), *map.layout().exits());
    let with_first = |first| edit::with_tile(map, first, Tile::Exit);
    open.iter().last().is_some_and(|last| exits.contains(last))
        && (open.iter().next().and_then(with_first))
            .is_some_and(|other| exact::outcome(&other) != exact::outcome(map))
}

/// Opens walls above and to the left of the map's last cell until it has this many open cells, all
/// in reach. The map keeps its reason, and stays fit.
fn grown(
    small: &Map,
    cells: usize,
    is_fit: impl Fn(&Map) -> bool,
    random: &mut Random,
) -> Option<Map> {
    let open = *small.layout().open();
    if open.len() > cells || Cells::from(small.queen()).flood(&open) != open || !is_fit(small) {
        return None;
    }
    let side = |least: usize| least.max((2 * cells).isqrt()).min(Size::MAX_SIDE);
    let size = Size::new(side(small.size().width()), side(small.size().height())).ok()?;
    let mut map = in_the_last_corner(small, size)?;
    let (reason, last) = (exact::reason(&map), map.layout().open().iter().last()?);
    let mut allowed: Cells = size.cells().iter().take_while(|&cell| cell < last).collect();
    while map.layout().open().len() < cells {
        let open = *map.layout().open();
        let wall = random.member(&(open.grow(&allowed) - open))?;
        allowed -= wall.into();
        let opened = edit::with_tile(&map, wall, Tile::Floor);
        map = opened.filter(|it| exact::reason(it) == reason && is_fit(it)).unwrap_or(map);
    }
    Some(map)
}

/// The tiny map on a 30×30 board, below this many sealed-off cells of which no two touch.
fn after_regions(tiny: &Map, regions: usize) -> Option<Map> {
    let mut builder = MapBuilder::of(&in_the_last_corner(tiny, Size::MAX)?);
    let apart = Size::MAX.cells().iter().filter(|cell| (cell.x() + cell.y()) % 2 == 0);
    builder.open.extend(apart.take(regions));
    builder.build()
}

fn in_the_last_corner(map: &Map, size: Size) -> Option<Map> {
    let corner = Cell::new(size.width() - map.size().width(), size.height() - map.size().height());
    edit::framed(map, size, corner, Tile::Wall)
}

#[test]
fn each_number_has_a_map_whose_answer_needs_the_last_cell() {
    use maltius_generator::geometry::parts;
    let are_apart = |map: &str| needs_its_ends_apart(&map.parse().unwrap());
    assert!(are_apart("4 1 .QAE") && !are_apart("4 1 .AQE") && !are_apart("5 1 .QAE."));
    let maps = maps(&mut Random::new(1, 0));
    let regions = |map: &Map| parts(*map.layout().open()).count();
    for cells in [31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256, 257, 511, 512, 513] {
        let has_them = |map: &&Map| map.layout().open().len() == cells && regions(map) == 1;
        assert!(maps.iter().filter(has_them).any(needs_its_last_cell), "{cells}");
        assert!(maps.iter().filter(has_them).any(needs_its_ends_apart), "{cells}");
    }
    assert!((255..=257).all(|number| maps.iter().any(|map| regions(map) == number)));
    assert!(maps.iter().map(super::files::work).sum::<usize>() <= super::files::MOST_WORK);
}
