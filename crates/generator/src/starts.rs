//! Choosing starts for their outcome.

use maltius_solver::{Layout, Map, Reason, Solver};

use crate::Random;

/// A map on this layout that ends for one of `reasons`, each such pair of starts being equally
/// likely. `None` if the layout has no such pair.
pub fn choose_starts(
    solver: &mut Solver,
    layout: &Layout,
    reasons: &[Reason],
    random: &mut Random,
) -> Option<Map> {
    let solved = solver.all_starts(layout);
    let pairs: u64 = reasons.iter().map(|&reason| solved.count(reason)).sum();
    if pairs == 0 {
        return None;
    }
    let mut rank = random.below(pairs as usize);
    for queen in solved.starts().iter() {
        for &reason in reasons {
            let armies = solved.armies(queen, reason);
            let count = if armies.is_empty() { 0 } else { armies.len() };
            if rank < count {
                return Map::new(*layout, queen, armies.nth(rank)?).ok();
            }
            rank -= count;
        }
    }
    None
}
