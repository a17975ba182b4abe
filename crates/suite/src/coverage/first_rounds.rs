//! The table of first rounds. Each row describes a start that seems to decide the game at once.
//!
//! A solver may answer such a map with a special case before it searches.

use maltius_solver::{Cell, Reason};

use super::analysis::Analysis;
use super::properties::{Property, is_within, property};
use super::study::starts;

/// The first map of the sample has this many cells, and it refutes some special cases already.
const CELLS_OF_THE_SAMPLE: usize = 4;

#[rustfmt::skip]
pub(crate) static FIRST_ROUNDS: &[Property] = &[
    property("the queen is not caught although each of her steps ends next to the army", 130, |it| !it.is(Reason::Cornered) && it.reach.len() > CELLS_OF_THE_SAMPLE && steps(it).all(|step| it.army_steps().to(step) <= 1)),
    property("the queen cannot escape although she starts next to two exits", 100, |it| it.needed.is_none() && it.reach.len() > CELLS_OF_THE_SAMPLE && it.exits_beside(it.map.queen()) > 1),
    property("the queen is not caught although she starts in a corner of the map, next to the army and to no exit", 80, |it| !it.is(Reason::Cornered) && it.apart() == 1 && it.corners().contains(it.map.queen()) && it.exits_beside(it.map.queen()) == 0),
    property("the queen is not caught although she starts in a corner of the map, diagonally next to the army and next to no exit", 80, |it| !it.is(Reason::Cornered) && it.corners().contains(it.map.queen()) && steps(it).filter(|&step| it.army_steps().to(step) == 1).count() == 2 && it.exits_beside(it.map.queen()) == 0),
    // A search in the order of the input must come back to this start after the army's step.
    property("the queen survives the first round only by staying in place, and the army then corners her by a step right or down", 130, |it| it.is(Reason::Cornered) && it.apart() == 2 && steps(it).all(|step| it.army_steps().to(step) == 1 && step > it.map.army())),
    property("the queen is caught after the first round although every open cell is an exit or a start", 130, |it| it.is(Reason::Cornered) && it.apart() > 1 && is_within(it.layout().open(), *it.exits() | starts(&it.map))),
];

/// The cells to which the queen can step from her start.
fn steps(it: &Analysis) -> impl Iterator<Item = Cell> {
    it.terrain.neighbours(it.map.queen()).iter().copied()
}

#[test]
fn a_start_counts_only_if_it_misleads() {
    use super::structures::has;
    for part in ["each of her steps ends", "she starts next to two exits"] {
        assert!(has("3 2 QE. EA.", part) && !has("2 2 QE EA", part) && !has("3 2 QE. E.A", part));
    }
    assert!(has("4 2 ...E QA..", "a corner of the map, next"));
    assert!(!has("4 2 #..E QA..", "a corner of the map, next"));
    assert!(has("3 1 AEQ", "an exit or a start") && !has("4 1 .AEQ", "an exit or a start"));
    assert!(has("3 1 AEQ", "only by staying") && !has("4 1 AEQ.", "only by staying"));
    assert!(!has("3 1 QEA", "only by staying"));
}
