//! The long check of every shortcut against the reference engine. `make verify` runs it whole.

use maltius_solver::{AllStarts, Engine, Layout, Map, Reason, Size, Solver};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{all_layouts, all_maps, fast_solvers, maps, random_maps};

/// The maps checked so far, by `Reason as usize`.
type Counts = [u64; 4];

/// Checks all starts of each layout at once, and one by one the maps that `choose` picks on it.
fn check(
    layouts: impl Iterator<Item = Layout>,
    mut choose: impl FnMut(Layout, &AllStarts) -> Vec<Map>,
    is_enough: impl Fn(u64) -> bool,
) -> Counts {
    let (mut reference, mut solvers) = (Solver::new(Engine::Reference).unwrap(), fast_solvers());
    let mut counts = [0; 4];
    for layout in layouts {
        let (values, known) = (reference.values(&layout), reference.all_starts(&layout));
        for solver in &mut solvers {
            let found = solver.all_starts(&layout);
            for reason in Reason::ALL {
                assert_eq!(found.count(reason), known.count(reason), "{layout:?}");
                for queen in layout.floor().iter() {
                    assert_eq!(
                        found.armies(queen, reason),
                        known.armies(queen, reason),
                        "{layout:?}"
                    );
                }
            }
        }
        for map in choose(layout, known) {
            let Some(reason) = known.reason(map.queen(), map.army()) else { continue };
            let rounds = values.value(map.start()).unwrap().rounds;
            for solver in &mut solvers {
                let solution = solver.solve(&map);
                let found = (solver.reason(&map), solution.reason, solution.rounds);
                assert_eq!(found, (reason, reason, rounds), "{}{map:?}", solver.engine());
            }
            counts[reason as usize] += 1;
        }
        if is_enough(counts.iter().sum()) {
            break;
        }
    }
    println!("races, forks, catches and draws: {counts:?}");
    counts
}

/// Each reason that a layout has gets as many maps, so that forks are far commoner than by chance.
fn check_random(layouts: impl Iterator<Item = Layout>, maps: u64) -> Counts {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut below = |bound: usize| rng.next_u32() as usize % bound.max(1);
    let choose = |layout, known: &AllStarts| {
        let mut chosen = Vec::new();
        for reason in Reason::ALL {
            let has_it = |&queen: &_| !known.armies(queen, reason).is_empty();
            let queens: Vec<_> = known.starts().iter().filter(has_it).collect();
            for _ in 0..queens.len().min(12) {
                let queen = queens[below(queens.len())];
                let armies = known.armies(queen, reason);
                chosen.push(
                    Map::new(layout, queen, armies.nth(below(armies.len())).unwrap()).unwrap(),
                );
            }
        }
        chosen
    };
    check(layouts, choose, |checked| checked >= maps)
}

#[test]
fn a_sample_of_the_long_check() {
    let known = maps("tricky.txt").into_iter().step_by(40).chain(maps("slow.txt"));
    let layouts = known.chain(random_maps(9, 22)).map(|map| *map.layout());
    assert!(check_random(layouts, 6000)[Reason::Fork as usize] > 300);
}

#[test]
#[ignore = "takes minutes"]
fn every_valid_map_up_to_4x3() {
    let sizes = (1..=4).flat_map(|width| (1..=4).flat_map(move |height| Size::new(width, height)));
    let layouts = sizes.filter(|size| size.area() <= 12).flat_map(all_layouts);
    let counts = check(layouts, |layout, _| all_maps(layout).collect(), |_| false);
    // Those of 4x3 and 3x4 that are connected.
    assert!(counts.iter().sum::<u64>() > 2 * 4_918_894);
}

#[test]
#[ignore = "takes minutes"]
fn a_million_random_maps() {
    let known = ["mix.txt", "tricky.txt", "slow.txt", "worst.txt"].into_iter().flat_map(maps);
    let layouts = known.chain(random_maps(10, 30)).map(|map| *map.layout());
    assert!(check_random(layouts, 1_000_000)[Reason::Fork as usize] > 50_000);
}
