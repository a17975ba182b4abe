//! Choosing the starts that make a layout hardest.

use maltius_generator::Random;
use maltius_solver::{Cell, Layout, Map, Reason};

use super::boundary::between;
use crate::coverage::positions::Positions;
use crate::coverage::terrain::Terrain;
use maltius_solver::exact;

/// Hard starts with this reason: one of the deepest forks, a draw that one wrong move turns into
/// such a fork, or else starts one step from another outcome.
pub(crate) fn hard_starts(layout: &Layout, reason: Reason, random: &mut Random) -> Option<Map> {
    let (floor, forks) = exact::with_solver(|solver| {
        let solved = solver.all_starts(layout);
        (*solved.starts(), solved.count(Reason::Fork))
    });
    let across: &[Reason] = match reason {
        Reason::Fork if forks == 0 => return None,
        Reason::Standoff if forks == 0 => &[Reason::Race, Reason::Cornered],
        Reason::Race => &[Reason::Standoff, Reason::Cornered],
        Reason::Cornered => &[Reason::Standoff, Reason::Race],
        Reason::Fork | Reason::Standoff => {
            let positions = Positions::new(layout, &Terrain::new(layout), &floor);
            return (0..20).find_map(|_| near_a_deep_fork(layout, &positions, reason, random));
        }
    };
    let first = random.below(2);
    [across[first], across[1 - first]].into_iter().find_map(|across| {
        exact::with_solver(|solver| between(solver, layout, reason, across, random))
    })
}

fn near_a_deep_fork(
    layout: &Layout,
    positions: &Positions,
    reason: Reason,
    random: &mut Random,
) -> Option<Map> {
    let from_deepest = (0..3).fold(positions.forks.len(), |bound, _| random.between(1, bound));
    let (mut queen, mut army) = positions.forks[positions.forks.len() - from_deepest];
    if reason == Reason::Standoff {
        let mut step = |cell: Cell| *random.pick(&layout.moves(cell).collect::<Vec<_>>());
        (queen, army) = (step(queen), step(army));
    }
    Map::new(*layout, queen, army).ok().filter(|map| exact::reason(map) == reason)
}

/// The same layout with this reason, and each side at most a step from where it was.
pub(crate) fn nudged(map: &Map, reason: Reason, random: &mut Random) -> Option<Map> {
    let layout = map.layout();
    let with_queen = |queen| layout.moves(map.army()).map(move |army| (queen, army));
    let mut pairs: Vec<_> = layout.moves(map.queen()).flat_map(with_queen).collect();
    random.shuffle(&mut pairs);
    let maps = pairs.into_iter().filter_map(|(queen, army)| Map::new(*layout, queen, army).ok());
    maps.into_iter().find(|map| exact::reason(map) == reason)
}
