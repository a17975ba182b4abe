//! Tiny maps: every map of the smallest sizes, every one of the smallest forks, and random ones.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use maltius_generator::Random;
use maltius_generator::edit::{self, MapBuilder};
use maltius_generator::enumerate::{FloorPlan, floor_plans};
use maltius_solver::small::{Board, Counter};
use maltius_solver::{Cell, Cells, Engine, Layout, Map, Reason, Side, Size, Tile, exact};

use super::mutation::turned;

/// A random tiny map has at most this size.
pub(super) const WIDTH: usize = 4;
pub(super) const HEIGHT: usize = 3;

/// Every connected map of up to six cells, once up to symmetry.
pub(super) static SMALLEST: LazyLock<Vec<Map>> = LazyLock::new(|| {
    let mut maps = BTreeSet::new();
    for (width, height) in [(3, 1), (4, 1), (5, 1), (6, 1), (2, 2), (3, 2)] {
        let board = board(width, height);
        for layout in floor_plans(board).flat_map(|plan| layouts(board, plan)) {
            let floor = layout.floor();
            let pairs = floor.iter().flat_map(|queen| floor.iter().map(move |army| (queen, army)));
            let made = pairs.filter_map(|(queen, army)| Map::new(layout, queen, army).ok());
            maps.extend(made.map(|map| map.canonical()));
        }
    }
    Vec::from_iter(maps)
});

/// Every fork on 4×3, which is the smallest board that has any. Each comes once up to symmetry.
pub(super) static SMALLEST_FORKS: LazyLock<Vec<Map>> = LazyLock::new(|| {
    let board = board(4, 3);
    let mut counter = Counter::new(board, Engine::Auto, []).expect("every CPU has an engine");
    let has_fork = |plan: &FloorPlan| {
        let groups = counter.count(plan.open, Some(0..plan.subsets()));
        groups.iter().any(|group| group.counts.count(Reason::Fork) > 0)
    };
    let mut maps = BTreeSet::new();
    for layout in floor_plans(board).filter(has_fork).flat_map(|plan| layouts(board, plan)) {
        exact::with_solver(|solver| {
            let solved = solver.all_starts(&layout);
            for queen in solved.starts().iter() {
                let armies = solved.armies(queen, Reason::Fork);
                let made = armies.iter().filter_map(|army| Map::new(layout, queen, army).ok());
                maps.extend(made.map(|map| map.canonical()));
            }
        });
    }
    Vec::from_iter(maps)
});

/// A random tiny map, if this try gives a valid one.
pub(super) fn tiny_map(random: &mut Random) -> Option<Map> {
    let size = Size::new(random.between(3, WIDTH), random.between(2, HEIGHT)).ok()?;
    let [walls, exits] = [random.between(0, 4), random.between(1, 3)]
        .map(|count| (0..count).map(|_| random.cell(size)).collect::<Cells>());
    let (open, queen, army) = (size.cells() - walls, random.cell(size), random.cell(size));
    MapBuilder { size, open, exits, queen, army }.finish()
}

/// A random tiny fork, if this try leaves it as wide as it must be.
pub(super) fn tiny_fork(random: &mut Random) -> Option<Map> {
    Some(turned(random.pick(&SMALLEST_FORKS), random)).filter(|map| map.size().width() == WIDTH)
}

/// A tiny draw in which the army ties a race, so that it has only one or two moves that hold.
/// It gets up to two further rows and columns of walls, since the smallest such draws are few.
pub(super) fn tied_draw(random: &mut Random) -> Option<Map> {
    let is_tied = |map: &Map| !(*map.layout().exits() - map.territory(Side::Army)).is_empty();
    let map =
        tiny_map(random).filter(|map| exact::reason(map) == Reason::Standoff && is_tied(map))?;
    let [width, height] = [map.size().width(), map.size().height()].map(|it| it + random.below(3));
    edit::framed(&map, Size::new(width, height).ok()?, Cell::new(0, 0), Tile::Wall)
}

fn board(width: usize, height: usize) -> Board {
    Size::new(width, height).ok().and_then(Board::new).expect("the size is small")
}

/// Every layout on this floor plan.
fn layouts(board: Board, plan: FloorPlan) -> impl Iterator<Item = Layout> {
    plan.exits(1..plan.subsets()).filter_map(move |exits| {
        Layout::new(board.size(), board.cells(plan.open), board.cells(exits)).ok()
    })
}
