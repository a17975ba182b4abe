//! The table of every engine against plain retrograde analysis, for both sides to move.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Value, Values};
use crate::reference::Retrograde;
use crate::{Cells, Engine, Layout, MapReader, Outcome, Position, Side, Size, Solver};

/// The value of a position, worked out from the number of turns that the game lasts.
fn expected(table: &Retrograde, position: Position) -> Value {
    let ending = table.value(position);
    let turns_taken = u32::from(position.turn == Side::Army && ending.turns > 0);
    let rounds = (turns_taken + ending.turns).div_ceil(2);
    Value { outcome: ending.outcome, rounds: (ending.outcome != Outcome::Draw).then_some(rounds) }
}

fn check(layouts: impl Iterator<Item = Layout>) {
    let mut solvers: Vec<_> = Engine::available().flat_map(Solver::new).collect();
    for layout in layouts {
        let table = Retrograde::new(&layout);
        let tables: Vec<Values> = solvers.iter_mut().map(|solver| solver.values(&layout)).collect();
        let cells = layout.size().cells();
        for (queen, army) in cells.iter().flat_map(|queen| cells.iter().map(move |a| (queen, a))) {
            for turn in Side::ALL {
                let position = Position { queen, army, turn };
                let is_possible = layout.open().contains(queen) && layout.open().contains(army);
                let expected = is_possible.then(|| expected(&table, position));
                for (values, solver) in tables.iter().zip(&solvers) {
                    let found = values.value(position);
                    assert_eq!(found, expected, "{}, {position:?}, {layout:?}", solver.engine());
                }
            }
        }
    }
}

/// The walls are independent, so many layouts have sealed-off trees and loops.
fn random_layouts(seed: u64, longest_side: usize) -> impl Iterator<Item = Layout> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut below = move |bound: usize| rng.next_u32() as usize % bound.max(1);
    let try_one = move || {
        let size = Size::new(1 + below(longest_side), 1 + below(longest_side)).unwrap();
        let percent = below(55);
        let open: Cells = size.cells().iter().filter(|_| below(100) >= percent).collect();
        let exits = (0..[1, 2, 3, 5, 8, 40][below(6)]).filter_map(|_| open.nth(below(open.len())));
        Layout::new(size, open, exits.collect()).ok()
    };
    std::iter::repeat_with(try_one).flatten()
}

fn stored_layouts(name: &str) -> impl Iterator<Item = Layout> {
    let path = format!("{}/../../data/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    MapReader::new(std::fs::File::open(path).unwrap()).map(|map| *map.unwrap().layout())
}

#[test]
fn every_position_has_its_value_on_random_layouts() {
    check(random_layouts(1, 9).take(3000).chain(random_layouts(2, 30).take(25)));
}

#[test]
fn every_position_has_its_value_on_hard_layouts() {
    check(stored_layouts("tricky").step_by(40).chain(stored_layouts("worst").take(2)));
}

#[test]
#[ignore = "takes minutes"]
fn every_position_has_its_value_on_many_layouts() {
    let stored = ["mix", "tricky", "slow", "worst"].into_iter().flat_map(stored_layouts);
    check(stored.chain(random_layouts(3, 30).take(3000)).chain(random_layouts(4, 9).take(200_000)));
}

#[test]
fn every_legal_move_has_its_value_and_the_best_come_first() {
    for layout in random_layouts(5, 6).take(400) {
        let (table, values) = (Retrograde::new(&layout), Values::new(&layout));
        let open = layout.open();
        for (queen, army) in open.iter().flat_map(|queen| open.iter().map(move |a| (queen, a))) {
            for turn in Side::ALL {
                let position = Position { queen, army, turn };
                let (now, moves) = (expected(&table, position), values.moves(position));
                let legal = layout.moves(position.cell(turn)).filter(|_| !now.is_over());
                let reached: Vec<_> = moves.iter().map(|choice| choice.to).collect();
                assert_eq!(reached.len(), legal.clone().count());
                assert_eq!(Cells::from_iter(reached), legal.collect());
                for choice in &moves {
                    let after = table.value(position.after(choice.to));
                    let rounds = (after.turns + 1 + u32::from(turn == Side::Army)).div_ceil(2);
                    let rounds = (after.outcome != Outcome::Draw).then_some(rounds);
                    assert_eq!(choice.value, Value { outcome: after.outcome, rounds });
                    assert_eq!(choice.is_best, choice.value == now);
                    assert_eq!(choice.direction.step(position.cell(turn)), Some(choice.to));
                }
                let regret = |value: Value| match value.rounds.map(i64::from) {
                    Some(rounds) if value.outcome == turn.win() => (0, rounds),
                    None => (1, 0),
                    Some(rounds) => (2, -rounds),
                };
                assert!(moves.is_sorted_by_key(|choice| regret(choice.value)));
                assert!(moves.first().is_none_or(|choice| choice.is_best));
            }
        }
    }
}
