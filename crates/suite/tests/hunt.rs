//! The search finds known optima, and the stored records are what they claim.

use maltius_solver::{Engine, Map, Reason, Size, Solver};
use maltius_suite::{Budget, Goal, Hunt};

fn hunt(goal: Goal, size: &str, steps: u64) -> Option<(Map, u64)> {
    let mut hunt = Hunt::new(goal, size.parse().unwrap(), 0, Budget::Steps(steps)).unwrap();
    hunt.run(&Default::default())
}

#[test]
fn the_longest_games_on_small_boards_are_found() {
    for (size, rounds) in
        [("3x1", 2), ("1x30", 29), ("2", 2), ("3", 6), ("4x3", 8), ("4", 10), ("6", 23), ("7", 32)]
    {
        assert_eq!(hunt(Goal::LongestCatch, size, 8000).unwrap().1, rounds, "{size}");
    }
    for (size, rounds) in [("3x1", 1), ("3x2", 3), ("4x2", 4), ("4x3", 7)] {
        assert_eq!(hunt(Goal::LongestEscape, size, 2000).unwrap().1, rounds, "{size}");
    }
}

#[test]
fn every_goal_gives_the_same_valid_map_on_any_number_of_threads() {
    for &goal in Goal::ALL {
        let on = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| hunt(goal, "9x7", 6400))
        };
        let (map, score) = on(1).unwrap();
        assert_eq!(on(3), Some((map, score)), "{goal}");
        assert!(map.is_valid() && goal.score(&map) == score, "{goal}");
    }
}

#[test]
fn boards_without_a_map_for_the_goal_give_none() {
    let start = |goal, size: &str| Hunt::new(goal, size.parse().unwrap(), 0, Budget::Steps(1));
    assert!(start(Goal::LongestCatch, "2x1").is_err());
    assert!(start(Goal::LongestFork, "3x3").is_err());
    assert_eq!(hunt(Goal::LongestFork, "5x2", 3000), None);
}

#[test]
fn the_records_hold_against_the_reference_engine() {
    let mut reference = Solver::new(Engine::Reference).unwrap();
    for &goal in Goal::ALL {
        let record = goal.record();
        assert!(record.is_valid() && record.size() == Size::MAX, "{goal}");
        assert_eq!(reference.solve(&record), Solver::default().solve(&record), "{goal}");
        let best = Goal::ALL.iter().map(|other| goal.score(&other.record())).max();
        assert_eq!(Some(goal.score(&record)), best, "{goal}");
    }
    for (goal, reason, rounds) in [
        (Goal::LongestCatch, Reason::Cornered, 571),
        (Goal::LongestEscape, Reason::Race, 569),
        (Goal::LongestFork, Reason::Fork, 556),
    ] {
        let solution = reference.solve(&goal.record());
        assert_eq!((solution.reason, solution.rounds), (reason, Some(rounds)));
    }
}
