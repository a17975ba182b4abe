//! The drawing of a game, and the chances on a layout.

use maltius_explain::{Chances, Choice, draw_game};
use maltius_solver::{Cell, Engine, Layout, Map, Outcome, Reason, Solver};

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
        // The queen's start is marked in both panels, and in the key.
        assert_eq!(svg.matches(">Q</text>").count(), 3, "{text}");

        let starts = map.layout().floor().iter();
        let moved = starts.filter_map(|queen| Map::new(*map.layout(), queen, map.army()).ok());
        let reasons: Vec<_> = moved.map(|map| reference.reason(&map)).collect();
        for (reason, key) in Reason::ALL.into_iter().zip(["a race", "a fork", "catch", "draw"]) {
            let count = reasons.iter().filter(|&&found| found == reason).count();
            assert!(svg.contains(&format!("{key} ({count})")), "{text}: {key}");
        }
    }
}

#[test]
fn a_layouts_chances_are_those_that_the_reference_engine_counts() {
    let mut reference = Solver::new(Engine::Reference).unwrap();
    let mut count = |layout: Layout, is_counted: &dyn Fn(Cell, Cell) -> bool| {
        let floor = layout.floor();
        let pairs = floor.iter().flat_map(|queen| floor.iter().map(move |army| (queen, army)));
        let maps = pairs.filter(|&(queen, army)| is_counted(queen, army));
        let maps: Vec<_> = maps
            .filter_map(|(queen, army)| Map::new(layout, queen, army).ok())
            .filter(Map::is_valid)
            .collect();
        let escapes = maps.iter().filter(|map| reference.outcome(map) == Outcome::Escape).count();
        (!maps.is_empty()).then_some((escapes as u64, maps.len() as u64))
    };
    for text in ["4 3 E..Q .#E. .AEE", "5 3 .#..E ##.#. QA...", "3 1 AQE"] {
        let layout = *text.parse::<Map>().unwrap().layout();
        let chances = Chances::new(&layout, &mut Solver::default()).unwrap();
        for cell in layout.floor() {
            let with_exit =
                Layout::new(layout.size(), *layout.open(), *layout.exits() | cell.into());
            let expected = [
                count(layout, &|_, army| army == cell),
                count(layout, &|queen, _| queen == cell),
                count(with_exit.unwrap(), &|_, _| true),
            ];
            let found =
                [Choice::Army, Choice::Queen, Choice::Exit].map(|choice| chances.at(choice, cell));
            assert_eq!(
                found.map(|it| it.map(|it| (it.count, it.pairs))),
                expected,
                "{text}: {cell:?}"
            );
        }
    }
}
