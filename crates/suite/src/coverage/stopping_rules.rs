//! The maps on which value iteration stops too soon, because it watches for the wrong change.

use maltius_solver::{Cell, Cells, Reason};

use super::study::Study;
use super::terrain::PairTable;

/// Larger maps are not tried, since each sweep goes through all positions.
const MOST_CELLS: usize = 24;

/// Whether this is a catch that value iteration in place finds only after a sweep that settles no
/// turn of the queen. A solver that notes a change only on her turns stops at that sweep.
pub(super) fn has_a_sweep_for_the_army_alone(it: &Study) -> bool {
    if !it.is(Reason::Cornered) || it.reach.len() > MOST_CELLS {
        return false;
    }
    let cells: Vec<Cell> = it.reach.iter().collect();
    // These are the known catches with the queen to move, and those with the army to move.
    let (mut queens, mut armys) = (PairTable::new(), PairTable::new());
    for &cell in &cells {
        queens.set(cell, cell, true);
        armys.set(cell, cell, true);
    }
    while !queens.get(it.map.queen(), it.map.army()) {
        let mut is_changed = false;
        for &queen in &cells {
            for &army in &cells {
                if it.terrain.moves(army).iter().any(|&to| queens.get(queen, to)) {
                    armys.set(queen, army, true);
                }
                let is_open = !queens.get(queen, army) && !it.exits().contains(queen);
                if is_open && it.terrain.moves(queen).iter().all(|&to| armys.get(to, army)) {
                    queens.set(queen, army, true);
                    is_changed = true;
                }
            }
        }
        if !is_changed {
            return true;
        }
    }
    false
}

/// Whether this is a catch in which the army's winning cells against the queen's start grow, and
/// then stay the same for a round. A solver that watches only the queen's start stops there.
pub(super) fn has_an_idle_round_at_the_start(it: &Study) -> bool {
    if !it.is(Reason::Cornered) || it.reach.len() > 2 * MOST_CELLS {
        return false;
    }
    let (start, floor) = (it.map.queen(), it.reach - *it.exits());
    let mut catchers = vec![Cells::EMPTY; Cell::TABLE_LEN];
    it.reach.iter().for_each(|queen| catchers[queen.index()] = queen.into());
    while !catchers[start.index()].contains(it.map.army()) {
        let after_a_round = |queen: Cell| {
            let moves = it.terrain.moves(queen).iter();
            moves.fold(it.reach, |armies, to| armies & catchers[to.index()].grow(&it.reach))
        };
        let next: Vec<_> = floor.iter().map(|queen| (queen, after_a_round(queen))).collect();
        for (queen, armies) in next {
            if queen == start && armies.len() > 1 && armies == catchers[start.index()] {
                return true;
            }
            catchers[queen.index()] = armies;
        }
    }
    false
}

#[test]
fn a_round_is_idle_only_if_the_armys_winning_cells_have_grown_before() {
    let has = |map: &str| has_an_idle_round_at_the_start(&Study::new(&map.parse().unwrap()));
    assert!(has("7 7 E..#Q#. .##.... ..A#.#. ##.#.#. .#.###. .#.E... .E.#.#."));
    assert!(!has("7 1 EA..Q.."));
}

#[test]
fn the_order_of_the_cells_decides_whether_a_sweep_settles_only_the_armys_turns() {
    let has = |map: &str| has_a_sweep_for_the_army_alone(&Study::new(&map.parse().unwrap()));
    assert!(has("3 4 A.# #.. Q#E ..."));
    assert!(!has("3 4 ... E#Q ..# #.A"));
}
