//! The counter against the reference engine, which solves and measures one layout at a time.

use std::collections::BTreeMap;
use std::ops::Range;

use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::{Engine, Layout, Map, Outcome, Reason, Solver};

/// For the values of each group, the maps with each reason, and with each outcome and rounds.
type Table = BTreeMap<Vec<i32>, ([u64; 4], BTreeMap<(Outcome, u32), u64>)>;

const SPLITS: [Split; 7] = {
    use Split::*;
    [Exits, Starts, QueenDistance, ArmyDistance, Lead, WonExits, TiedExits]
};

/// The map's value for each of [`SPLITS`].
fn values(map: &Map) -> [i32; 7] {
    let layout = map.layout();
    let [queen, army] = [map.queen(), map.army()].map(|start| {
        let steps = layout.distances(&start.into());
        Vec::from_iter(layout.exits().iter().map(|exit| i32::from(steps[exit.index()].unwrap())))
    });
    let leads = || queen.iter().zip(&army).map(|(queen, army)| army - queen);
    [
        queen.len() as i32,
        (map.queen().index() * Cell::TABLE_LEN + map.army().index()) as i32,
        *queen.iter().min().unwrap(),
        *army.iter().min().unwrap(),
        leads().max().unwrap(),
        leads().filter(|&lead| lead > 0).count() as i32,
        leads().filter(|&lead| lead == 0).count() as i32,
    ]
}

/// Checks these sets of exits on every engine, with no split, each split alone and all splits.
/// Returns the number of forks.
fn check(board: Board, open: u32, numbers: Range<u64>) -> u64 {
    let reference = Solver::new(Engine::Reference).unwrap();
    let mut games = Vec::new();
    for number in numbers.clone() {
        let exits = bits(open).enumerate().filter(|(digit, _)| number >> digit & 1 == 1);
        let exits = board.cells(exits.map(|(_, cell)| 1 << cell).sum());
        let Ok(layout) = Layout::new(board.size, board.cells(open), exits) else { continue };
        let (table, floor) = (reference.values(&layout), layout.floor());
        let pairs = floor.iter().flat_map(|queen| floor.iter().map(move |army| (queen, army)));
        for map in pairs.filter_map(|(queen, army)| Map::new(layout, queen, army).ok()) {
            games.push((values(&map), table.value(map.start()).unwrap()));
        }
    }

    let choices = SPLITS.chunks(1).chain([&[][..], &SPLITS]);
    for splits in choices {
        let key = |values: [i32; 7]| Vec::from_iter(splits.iter().map(|&own| values[own as usize]));
        let mut expected = Table::new();
        for &(values, game) in &games {
            let (reasons, lengths) = expected.entry(key(values)).or_default();
            reasons[reason(values, game.outcome) as usize] += 1;
            if let Some(rounds) = game.rounds {
                *lengths.entry((game.outcome, rounds)).or_default() += 1;
            }
        }
        for engine in Engine::available().filter(|&engine| engine != Engine::Reference) {
            let mut counter = Counter::new(board, engine, splits.iter().copied()).unwrap();
            let groups = counter.count(open, [numbers.clone()]);
            let counted = groups.iter().map(|Group { example, counts }| {
                let lengths = Outcome::ALL.into_iter().flat_map(|outcome| {
                    counts.rounds(outcome).map(move |(rounds, maps)| ((outcome, rounds), maps))
                });
                (
                    key(values(example)),
                    (Reason::ALL.map(|own| counts.count(own)), lengths.collect()),
                )
            });
            let case = format!("{board:?} {open:#x} {numbers:?} {splits:?} {engine}");
            assert_eq!(counted.collect::<Table>(), expected, "{case}");
        }
    }
    games.iter().filter(|(values, game)| reason(*values, game.outcome) == Reason::Fork).count()
        as u64
}

fn reason(values: [i32; 7], outcome: Outcome) -> Reason {
    match outcome {
        Outcome::Escape if values[Split::WonExits as usize] > 0 => Reason::Race,
        Outcome::Escape => Reason::Fork,
        Outcome::Catch => Reason::Cornered,
        Outcome::Draw => Reason::Standoff,
    }
}

fn board(size: &str) -> Board {
    Board::new(size.parse().unwrap()).unwrap()
}

#[test]
fn whole_plans_agree_with_the_reference() {
    assert_eq!(check(board("2x2"), 0b1111, 0..16), 0);
    assert_eq!(check(board("3x3"), 0b010_111_011, 0..64), 0);
    // This plan has the smallest forks, and four blocks.
    assert!(check(board("4x3"), 0b1111_1101_1111, 0..2048) > 0);
}

#[test]
fn every_shape_of_board_agrees_with_the_reference() {
    let (mut random, mut forks) = (ChaCha8Rng::seed_from_u64(1), 0);
    for size in ["4x4", "5x4", "5x5", "5x6", "8x4", "4x8", "16x2", "2x16", "30x1", "1x30"] {
        let board = board(size);
        let mut plans = vec![board.all()];
        while plans.len() < 4 {
            let allowed = (random.next_u32() | random.next_u32() | 1) & board.all();
            let open = (0..Board::MOST_CELLS).fold(1, |set, _| board.grow(set, allowed));
            plans.extend(Some(open).filter(|open| open.count_ones() > 2));
        }
        for open in plans {
            // Sets with few exits have the long games. The range may cross the end of a block.
            let sets = 1u64 << open.count_ones();
            let middle = (random.next_u64() & random.next_u64()) % sets;
            let middle = if random.random_bool(0.5) { middle } else { middle / 512 * 512 };
            forks += check(board, open, middle.saturating_sub(2)..sets.min(middle + 3));
        }
    }
    assert!(forks > 0, "the sample must hold forks");
}

#[test]
#[should_panic(expected = "connected")]
fn sealed_off_floor_is_refused() {
    Counter::new(board("6x1"), Engine::Auto, []).unwrap().count(0b110111, Some(0..32));
}

#[test]
fn a_board_has_at_most_32_cells() {
    assert_eq!(board("8x4").all(), u32::MAX);
    assert_eq!(Board::new("11x3".parse().unwrap()), None);
    assert_eq!(Board::new(Size::MAX), None);
}
