//! An army that does not think, and always steps towards the queen.

use maltius_solver::{Cell, Map, Outcome};

use maltius_solver::exact;

/// The queen's best result against it.
pub(super) fn play(map: &Map) -> Outcome {
    // Chasing is good enough for a catch, and what beats the best army beats this one.
    let outcome = exact::outcome(map);
    if outcome != Outcome::Draw {
        return outcome;
    }
    let layout = map.layout();
    let mut distances = vec![None; Cell::TABLE_LEN];
    let mut is_seen = vec![false; Cell::TABLE_LEN * Cell::TABLE_LEN];
    let mut positions = vec![(map.queen(), map.army())];
    while let Some((from, army)) = positions.pop() {
        for queen in layout.moves(from) {
            let steps = distances[queen.index()]
                .get_or_insert_with(|| Box::new(layout.distances(&queen.into())));
            let army = layout.moves(army).min_by_key(|cell| steps[cell.index()]).unwrap_or(army);
            if army == queen {
                continue;
            }
            if layout.exits().contains(queen) {
                return Outcome::Escape;
            }
            if !std::mem::replace(
                &mut is_seen[queen.index() * Cell::TABLE_LEN + army.index()],
                true,
            ) {
                positions.push((queen, army));
            }
        }
    }
    Outcome::Draw
}
