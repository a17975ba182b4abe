//! The drawing of a game.

use maltius_solver::{Engine, Map, Reason, Solver};
use maltius_stats::draw_game;

#[test]
fn the_drawing_states_the_outcome_and_counts_the_queens_starts() {
    let cases = [
        ("4 3 E..Q .#E. .AEE", "The queen escapes by a fork in 3 rounds"),
        ("3 1 AQE", "The queen escapes by a race in 1 round<"),
        ("5 1 A.E.Q", "The army catches the queen in 4 rounds"),
        ("2 2 QA .E", "A draw"),
        ("6 1 Q#.A.E", "A draw"),
    ];
    let mut reference = Solver::new(Engine::Reference).unwrap();
    for (text, verdict) in cases {
        let map: Map = text.parse().unwrap();
        let svg = draw_game(&map);
        assert!(svg.contains(verdict), "{text}: {svg}");

        let starts = map.layout().floor().iter();
        let moved = starts.filter_map(|queen| Map::new(*map.layout(), queen, map.army()).ok());
        let reasons: Vec<_> = moved.map(|map| reference.reason(&map)).collect();
        for (reason, key) in Reason::ALL.into_iter().zip(["a race", "a fork", "catch", "draw"]) {
            let count = reasons.iter().filter(|&&found| found == reason).count();
            assert!(svg.contains(&format!("{key} ({count})")), "{text}: {key}");
        }
    }
}
