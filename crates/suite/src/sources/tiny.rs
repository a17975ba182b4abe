//! Every map of the smallest sizes, and every one of the smallest forks.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use maltius_generator::enumerate::floor_plans;
use maltius_solver::small::{Board, Counts, SmallLayout};
use maltius_solver::{Layout, Map, Reason, Size};

use maltius_solver::exact;

/// Every connected map of up to six cells, once up to symmetry.
pub(super) static SMALLEST: LazyLock<Vec<Map>> = LazyLock::new(|| {
    let mut maps = BTreeSet::new();
    for size in [(3, 1), (4, 1), (5, 1), (6, 1), (2, 2), (3, 2)] {
        for layout in layouts(size, |_, _| true) {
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
    let has_fork = |layout: &SmallLayout, exits: u32| {
        let mut counts = Counts::default();
        layout.count(exits, &mut counts);
        counts.count(Reason::Fork) > 0
    };
    let mut maps = BTreeSet::new();
    for layout in layouts((4, 3), has_fork) {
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

/// The connected layouts of a small size for which `is_wanted` holds.
fn layouts(
    (width, height): (usize, usize),
    is_wanted: fn(&SmallLayout, u32) -> bool,
) -> impl Iterator<Item = Layout> {
    let board = Size::new(width, height).ok().and_then(Board::new).expect("the size is small");
    floor_plans(board).flat_map(move |plan| {
        let layout = SmallLayout::new(board, plan.open);
        let wanted = plan.exits(1..plan.subsets()).filter(move |&exits| is_wanted(&layout, exits));
        wanted.filter_map(move |exits| {
            Layout::new(board.size(), board.cells(plan.open), board.cells(exits)).ok()
        })
    })
}
