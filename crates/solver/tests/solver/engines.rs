//! Every engine gives the known answers, and those of the reference engine.

use maltius_solver::{
    Engine, FeatureSet, Map, MapFeature, Outcome, Reason, Size, Solver, Symmetry, Tile,
};

use crate::common::{all_layouts, all_maps, data, fast_solvers, maps, random_maps};

fn assert_agree(maps: impl Iterator<Item = Map>) {
    let (mut reference, mut solvers) = (Solver::new(Engine::Reference).unwrap(), fast_solvers());
    for map in maps {
        let (solution, is_valid) = (reference.solve(&map), reference.is_valid(&map));
        assert_eq!(map.is_valid(), is_valid, "{map:?}");
        for solver in &mut solvers {
            let found = (solver.solve(&map), solver.reason(&map), solver.is_valid(&map));
            assert_eq!(solver.solve_and_validity(&map), (solution, is_valid), "{map:?}");
            assert_eq!(found, (solution, solution.reason, is_valid), "{}{map:?}", solver.engine());
        }
    }
}

#[test]
fn every_engine_gives_the_known_answers() {
    std::thread::scope(|scope| {
        for engine in Engine::available() {
            for name in ["sample", "mix", "tricky", "slow", "worst"] {
                scope.spawn(move || {
                    let (mut solver, maps, known) = (
                        Solver::new(engine).unwrap(),
                        maps(&format!("{name}.txt")),
                        data(&format!("{name}.csv")),
                    );
                    assert_eq!(maps.len(), known.lines().count() - 1);
                    // The reference engine would take most of a minute for the whole mix.
                    let step = if (engine, name) == (Engine::Reference, "mix") { 7 } else { 1 };
                    for (map, known) in maps.iter().zip(known.lines().skip(1)).step_by(step) {
                        let solution = solver.solve(map);
                        let rounds =
                            solution.rounds.map(|rounds| rounds.to_string()).unwrap_or_default();
                        assert_eq!(
                            format!("{},{rounds}", solution.outcome()),
                            known,
                            "{engine}{map:?}"
                        );
                    }
                });
            }
        }
    });
}

#[test]
fn engines_agree_on_every_map_up_to_3x3() {
    let sizes =
        (1..=3).flat_map(|width| (1..=3).map(move |height| Size::new(width, height).unwrap()));
    assert_agree(sizes.flat_map(all_layouts).flat_map(all_maps));
}

#[test]
fn engines_agree_on_random_maps() {
    assert_agree(random_maps(1, 30).take(400).chain(random_maps(2, 10).take(8000)));
}

#[test]
fn a_batch_gives_the_outcome_and_the_validity_of_each_map() {
    let all: Vec<_> = random_maps(12, 30).take(1500).chain(maps("tricky.txt")).collect();
    let mut single = Solver::default();
    let expected: Vec<_> = all.iter().map(|map| (single.outcome(map), map.is_valid())).collect();
    assert!(expected.iter().filter(|(_, is_valid)| !is_valid).count() > 100);
    for mut solver in Engine::available().map(|engine| Solver::new(engine).unwrap()) {
        let longest = if solver.engine() == Engine::Reference { 20 } else { all.len() };
        for len in [0, 1, 2, longest] {
            assert_eq!(solver.outcomes_and_validity(&all[..len]), expected[..len], "{solver:?}");
        }
    }
}

#[test]
fn engines_agree_on_all_starts() {
    let (mut reference, mut solvers) = (Solver::new(Engine::Reference).unwrap(), fast_solvers());
    let tricky = maps("tricky.txt").into_iter().step_by(12);
    for map in random_maps(3, 30).take(60).chain(random_maps(4, 9).take(1500)).chain(tricky) {
        let expected = reference.all_starts(map.layout());
        for solver in &mut solvers {
            let found = solver.all_starts(map.layout());
            assert_eq!(found.starts(), expected.starts(), "{map:?}");
            for reason in Reason::ALL {
                assert_eq!(found.count(reason), expected.count(reason), "{reason}{map:?}");
                for queen in map.layout().open().iter() {
                    assert_eq!(
                        found.armies(queen, reason),
                        expected.armies(queen, reason),
                        "{reason} {queen:?}{map:?}"
                    );
                }
            }
        }
    }
}

/// The shortcuts matter only where the queen wins no race, so those starts get a test of their own.
#[test]
fn single_maps_agree_with_all_starts() {
    let (mut whole, mut solvers) = (Solver::default(), fast_solvers());
    let mut forks = 0;
    for map in random_maps(5, 12).take(500) {
        let solved = whole.all_starts(map.layout());
        for (number, map) in all_maps(*map.layout()).enumerate() {
            let expected = solved.reason(map.queen(), map.army());
            assert_eq!(expected.is_some(), map.is_valid(), "{map:?}");
            let Some(expected) = expected else { continue };
            forks += usize::from(expected == Reason::Fork);
            let solver = number % solvers.len();
            assert_eq!(solvers[solver].reason(&map), expected, "{map:?}");
        }
    }
    assert!(forks > 1000, "{forks}");
}

#[test]
fn rotating_or_reflecting_changes_nothing() {
    let mut solver = Solver::default();
    for map in random_maps(6, 30).take(500).chain(maps("tricky.txt")) {
        let expected = (solver.solve(&map), map.canonical());
        for turned in Symmetry::all().map(|symmetry| symmetry.map(&map)) {
            assert_eq!((solver.solve(&turned), turned.canonical()), expected, "{map:?}");
        }
    }
}

#[test]
fn an_added_exit_never_hurts_the_queen() {
    let mut solver = Solver::default();
    let mut worth = |map: &Map| match solver.solve(map) {
        solution if solution.outcome() == Outcome::Draw => 0,
        solution if solution.outcome() == Outcome::Escape => 1000 - solution.rounds.unwrap() as i32,
        solution => solution.rounds.unwrap() as i32 - 1000,
    };
    for map in random_maps(7, 14).take(500) {
        let (layout, before) = (map.layout(), worth(&map));
        for exit in layout.floor().iter().filter(|&cell| cell != map.queen() && cell != map.army())
        {
            let layout = maltius_solver::Layout::new(
                map.size(),
                *layout.open(),
                *layout.exits() | exit.into(),
            )
            .unwrap();
            assert!(
                worth(&Map::new(layout, map.queen(), map.army()).unwrap()) >= before,
                "{exit:?}{map:?}"
            );
        }
    }
}

#[test]
fn a_replayed_game_ends_as_and_when_the_solver_said() {
    let mut solver = Solver::default();
    for map in random_maps(8, 12).take(1000).chain(maps("tricky.txt").into_iter().step_by(10)) {
        let (values, layout) = (solver.values(map.layout()), map.layout());
        let turns: Vec<_> = values.play(map.start()).take(2001).collect();
        let mut ending = (Outcome::Draw, None);
        for (turn, pair) in (1u32..).zip(turns.windows(2)) {
            let [before, after] = [pair[0], pair[1]];
            assert_eq!(ending.1, None, "play goes on after the end{map:?}");
            let from = if turn % 2 == 1 { before.queen } else { before.army };
            assert!(layout.moves(from).any(|cell| before.after(cell) == after), "{map:?}");
            if after.queen == after.army {
                ending = (Outcome::Catch, Some(turn.div_ceil(2)));
            } else if turn % 2 == 0 && layout.exits().contains(after.queen) {
                ending = (Outcome::Escape, Some(turn / 2));
            }
        }
        let solution = solver.solve(&map);
        assert_eq!(ending, (solution.outcome(), solution.rounds), "{map:?}");
        assert!(ending.1.is_some() || turns.len() == 2001);
    }
}

#[test]
fn the_walls_that_change_the_outcome_are_all_listed() {
    let (mut reference, mut solver) = (Solver::new(Engine::Reference).unwrap(), Solver::default());
    let mut kinds = std::collections::HashSet::new();
    for map in random_maps(11, 6).take(300) {
        let (outcome, mut expected) = (reference.outcome(&map), Vec::new());
        for cell in map.size().cells() {
            let tile = match map.tile(cell) {
                Tile::Floor => Tile::Wall,
                Tile::Wall => Tile::Floor,
                _ => continue,
            };
            let changed =
                Map::from_fn(map.size(), |at| if at == cell { tile } else { map.tile(at) });
            let (solution, is_valid) = reference.solve_and_validity(&changed.unwrap());
            if solution.outcome() != outcome {
                let is_added = tile == Tile::Wall;
                expected.push(maltius_solver::WallChange { cell, is_added, solution, is_valid });
                kinds.insert((is_added, is_valid));
            }
        }
        assert_eq!(solver.wall_changes(&map), expected, "{map:?}");
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn fast_engines_allocate_nothing_and_count_the_same_work() {
    let maps = maps("tricky.txt");
    let work = |mut solver: Solver| {
        solver.all_starts(maps[0].layout());
        let allocations = allocation_counter::measure(|| {
            for map in &maps {
                std::hint::black_box((solver.solve(map), solver.reason(map)));
                std::hint::black_box(solver.features(map, FeatureSet::of(MapFeature::ALL)));
                solver.all_starts(map.layout());
            }
        });
        assert_eq!(allocations.count_total, 0);
        solver.work()
    };
    let works: Vec<_> = fast_solvers().into_iter().map(work).collect();
    assert!(works.iter().all(|&work| work == works[0] && work > 0), "{works:?}");
}

#[test]
fn an_engine_runs_or_is_refused_by_name() {
    for &engine in Engine::ALL {
        match Solver::new(engine) {
            Ok(solver) if engine == Engine::Auto => {
                assert_eq!(Some(solver.engine()), Engine::available().last())
            }
            Ok(solver) => assert_eq!(solver.engine(), engine),
            Err(error) => {
                assert!(error.to_string().contains(&format!("cannot run the {engine} engine")))
            }
        }
    }
}
