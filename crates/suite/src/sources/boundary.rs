//! Starts next to where the outcome changes, where a slightly wrong solution is most often wrong.

use maltius_generator::Random;
use maltius_solver::{Cells, Layout, Map, Reason, Solver};

/// A map on this layout in which one step of the army's start changes the outcome. Each reason that
/// the layout has is equally likely, so rare ones come up often. `None` if it has no pair of starts.
pub fn near_boundary(solver: &mut Solver, layout: &Layout, random: &mut Random) -> Option<Map> {
    let solved = solver.all_starts(layout);
    let reasons: Vec<_> =
        Reason::ALL.into_iter().filter(|&reason| solved.count(reason) > 0).collect();
    let reason = *reasons.get(random.below(reasons.len().max(1)))?;
    let others: Vec<_> =
        Reason::ALL.into_iter().filter(|other| other.outcome() != reason.outcome()).collect();

    let mut queens: Vec<_> = solved.starts().iter().collect();
    random.shuffle(&mut queens);
    let mut fallback = None;
    for queen in queens {
        let armies = solved.armies(queen, reason);
        let across =
            others.iter().fold(Cells::EMPTY, |cells, &other| cells | solved.armies(queen, other));
        if let Some(army) = random.member(&across.grow(&armies)) {
            return Map::new(*layout, queen, army).ok();
        }
        fallback = fallback.or_else(|| Map::new(*layout, queen, random.member(&armies)?).ok());
    }
    fallback
}

/// Like [`near_boundary`], for this reason, and one step from the reason `across`.
pub(crate) fn between(
    solver: &mut Solver,
    layout: &Layout,
    reason: Reason,
    across: Reason,
    random: &mut Random,
) -> Option<Map> {
    let solved = solver.all_starts(layout);
    if solved.count(reason) == 0 || solved.count(across) == 0 {
        return None;
    }
    let mut queens: Vec<_> = solved.starts().iter().collect();
    random.shuffle(&mut queens);
    queens.into_iter().find_map(|queen| {
        let armies = solved.armies(queen, across).grow(&solved.armies(queen, reason));
        Map::new(*layout, queen, armies.nth(0).and_then(|_| random.member(&armies))?).ok()
    })
}
