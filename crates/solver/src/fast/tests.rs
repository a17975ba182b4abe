//! Each step of the method on its own, against the reference engine.
//!
//! In a whole run an early step can hide a later one's slip. Here every step sees every map that
//! it may be given. A false draw is the likely slip, so most maps are forks or a step from one.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::fold::fold;
use super::game::Game;
use super::guard::{self, Deadline};
use super::race::{Finish, Race};
use super::scratch::Scratch;
use super::{guarded_path, separating_path};
use crate::reference::{self, Retrograde};
use crate::vector::{Cpu, Task, Vector};
use crate::{AllStarts, Cell, Cells, Layout, Map, MapReader, Reason, Size};

/// How many maps were checked, and how many of them each quick proof settled.
#[derive(Debug, Default)]
struct Tried {
    forks: u64,
    draws: u64,
    guarded_paths: u64,
    separating_paths: [u64; separating_path::LEADS.len()],
    folded: u64,
}

/// Holds each step to the rounds of a map with a lost race and no catch. A draw has none.
struct CheckSteps<'a>(&'a Map, Option<usize>, &'a mut Scratch, &'a mut Tried);

impl Task for CheckSteps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let CheckSteps(map, rounds, Scratch { race: [queen, army], path, answers, .. }, tried) =
            self;
        let (game, work) = (Game::<V>::new(map), &mut 0);
        let mut race = Race::new(&game, [queen, army]);
        let Finish::Lost { territory } = race.run(&game) else { panic!("a won race{map:?}") };
        assert_eq!(territory.join(), map.territory(crate::Side::Queen), "{map:?}");
        assert_eq!(race.catch(&game, &territory), None, "{map:?}");

        if game.exits.len() == 2 && guarded_path::army_holds(&game, &mut race.army, path, work) {
            assert_eq!(rounds, None, "the guarded path{map:?}");
            tried.guarded_paths += 1;
        }
        for (lead, separating_paths) in
            separating_path::LEADS.into_iter().zip(&mut tried.separating_paths)
        {
            let region = separating_path::region(&game, &mut race, lead, work);
            if separating_path::army_holds(&game, &mut race, &region, path, work) {
                assert_eq!(rounds, None, "the separating path with a lead of {lead}{map:?}");
                *separating_paths += 1;
            }
        }

        let folded = fold(&game, work);
        tried.folded += u64::from(folded.len() < game.open.len());
        for open in [game.open, folded] {
            let game = Game { open, ..game };
            let found = guard::escape(&game, None, answers, work);
            assert!(found == rounds || found == rounds.map(|rounds| rounds + 1), "{map:?}");
            let Some(rounds) = rounds else { continue };
            race.queen.grow_to(rounds, &game.open);
            for (limit, expected) in [(rounds - 1, None), (rounds, Some(rounds))] {
                let deadline = Deadline { rounds: limit, queen: &race.queen };
                assert_eq!(
                    guard::escape(&game, Some(deadline), answers, work),
                    expected,
                    "{map:?}"
                );
            }
        }
    }
}

/// The pairs of starts with this reason.
fn pairs(known: &AllStarts, reason: Reason) -> Vec<(Cell, Cell)> {
    let with_queen = |queen| known.armies(queen, reason).iter().map(move |army| (queen, army));
    known.starts().iter().flat_map(with_queen).collect()
}

/// Checks some forks of each layout, the draws a step from them, and some other draws.
fn check(layouts: impl Iterator<Item = Layout>, enough_forks: u64) {
    let (mut scratch, mut known) = (Scratch::new(), AllStarts::new(Cpu::PORTABLE));
    let (mut rng, mut tried) = (ChaCha8Rng::seed_from_u64(0), Tried::default());
    let mut some = |pairs: Vec<(Cell, Cell)>, most: usize| -> Vec<_> {
        (0..pairs.len().min(most)).map(|_| pairs[rng.next_u32() as usize % pairs.len()]).collect()
    };
    for layout in layouts {
        reference::all_starts(&layout, &mut known);
        let forks = some(pairs(&known, Reason::Fork), 60);
        let a_step_away = forks.iter().flat_map(|&(queen, army)| {
            let queens = queen.neighbours().map(move |queen| (queen, army));
            queens.chain(army.neighbours().map(move |army| (queen, army)))
        });
        let is_draw = |&(queen, army): &_| known.reason(queen, army) == Some(Reason::Standoff);
        let mut draws = some(a_step_away.filter(is_draw).collect(), 60);
        draws.extend(some(pairs(&known, Reason::Standoff), 10));
        tried.forks += forks.len() as u64;
        tried.draws += draws.len() as u64;

        let table = Retrograde::new(&layout);
        for (number, &(queen, army)) in forks.iter().chain(&draws).enumerate() {
            let map = Map::new(layout, queen, army).unwrap();
            let turns = table.value(map.start()).turns as usize;
            let rounds = (number < forks.len()).then_some(turns.div_ceil(2));
            Cpu::all().for_each(|cpu| cpu.run(CheckSteps(&map, rounds, &mut scratch, &mut tried)));
        }
        if tried.forks >= enough_forks {
            break;
        }
    }
    println!("with each proof counted once on each kind of vector: {tried:?}");
    assert!(
        tried.draws > enough_forks / 2 && tried.guarded_paths > 0 && tried.folded > 0,
        "{tried:?}"
    );
    assert!(
        tried.separating_paths.iter().all(|&separating_paths| separating_paths > enough_forks / 20),
        "{tried:?}"
    );
}

/// Layouts with independent walls and a few exits, which have many forks.
fn random_layouts(longest_side: usize) -> impl Iterator<Item = Layout> {
    let mut rng = ChaCha8Rng::seed_from_u64(longest_side as u64);
    let mut below = move |bound: usize| rng.next_u32() as usize % bound.max(1);
    let try_one = move || {
        let size = Size::new(3 + below(longest_side - 2), 3 + below(longest_side - 2)).ok()?;
        let percent = 3 + below(35);
        let open: Cells = size.cells().iter().filter(|_| below(100) >= percent).collect();
        let reach = Cells::from(open.nth(below(open.len()))?).flood(&open);
        let exits = 0..[2, 2, 3, 3, 4, 5, 8, 16][below(8)];
        Layout::new(size, open, exits.filter_map(|_| reach.nth(below(reach.len()))).collect()).ok()
    };
    std::iter::repeat_with(try_one).flatten()
}

#[test]
fn each_step_is_right_on_a_sample() {
    check(random_layouts(12), 5000);
}

#[test]
#[ignore = "takes minutes"]
fn each_step_is_right_on_many_forks_and_the_draws_beside_them() {
    let known = ["tricky", "slow", "worst"].into_iter().flat_map(|name| {
        let path = format!("{}/../../data/{name}.txt", env!("CARGO_MANIFEST_DIR"));
        MapReader::new(std::fs::File::open(path).unwrap()).map(|map| *map.unwrap().layout())
    });
    check(known.chain(random_layouts(30)), 60_000);
    check(random_layouts(10), 500_000);
}
