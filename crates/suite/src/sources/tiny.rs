//! Every map of the smallest sizes, and every one of the smallest forks.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use maltius_generator::enumerate::{FloorPlan, floor_plans};
use maltius_solver::small::{Board, Counter};
use maltius_solver::{Engine, Layout, Map, Reason, Size};

use maltius_solver::exact;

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

/// Every fork on 4×3, which is the smallest board that has any, and every draw that is one step of
/// either side away from one. Each comes once up to symmetry.
pub(super) static FORKS_AND_TIGHT_DRAWS: LazyLock<Vec<Map>> = LazyLock::new(|| {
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
                let forks = solved.armies(queen, Reason::Fork);
                let nearby = layout.moves(queen).map(|near| solved.armies(near, Reason::Fork));
                let near_forks = nearby.fold(forks.grow(layout.open()), |all, armies| all | armies);
                let armies = forks | near_forks & solved.armies(queen, Reason::Standoff);
                let made = armies.iter().filter_map(|army| Map::new(layout, queen, army).ok());
                maps.extend(made.map(|map| map.canonical()));
            }
        });
    }
    Vec::from_iter(maps)
});

fn board(width: usize, height: usize) -> Board {
    Size::new(width, height).ok().and_then(Board::new).expect("the size is small")
}

/// Every layout on this floor plan.
fn layouts(board: Board, plan: FloorPlan) -> impl Iterator<Item = Layout> {
    plan.exits(1..plan.subsets()).filter_map(move |exits| {
        Layout::new(board.size(), board.cells(plan.open), board.cells(exits)).ok()
    })
}
