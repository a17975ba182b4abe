//! `census`.

use maltius_solver::{Engine, Map, Solver};

use crate::support::{Folder, column};

/// Escapes, catches, draws, the longest escape and the longest catch, by retrograde analysis.
const KNOWN: [(&str, [u64; 5]); 6] = [
    ("3x1", [2, 4, 0, 1, 2]),
    ("2x2", [24, 16, 20, 1, 2]),
    ("3x2", [890, 402, 418, 3, 4]),
    ("4x2", [17_096, 5_028, 5_032, 4, 5]),
    ("3x3", [73_212, 17_684, 21_552, 5, 6]),
    ("4x3", [3_696_658, 541_606, 680_630, 7, 8]),
];

fn census(size: &str) -> impl Fn(&str) -> String + use<> {
    let csv = Folder::new().run(&format!("census --size {size} --summary -")).ok();
    move |name| column(&csv, name).concat()
}

#[test]
fn it_reproduces_the_known_counts_either_way_round() {
    for (size, known) in KNOWN {
        for cell in [census(size), census(&size.chars().rev().collect::<String>())] {
            let names = ["escape", "catch", "draw", "escape_rounds_max", "catch_rounds_max"];
            assert_eq!(names.map(&cell), known.map(|count| count.to_string()), "{size}");
            assert_eq!(cell("fork") != "0", size == "4x3", "the smallest fork is 4x3");
            assert_eq!(
                [cell("draw_low"), cell("draw_high")],
                [cell("draw_rate"), cell("draw_rate")]
            );
        }
    }
}

#[test]
fn four_by_four_has_all_its_maps() {
    let cell = census("4");
    // The longest chordless path in the grid has 11 cells.
    assert_eq!([cell("maps"), cell("catch_rounds_max")], ["630759576", "10"]);
}

#[test]
fn the_longest_games_are_shown() {
    let (text, mut solver) =
        (Folder::new().run("census --size 4x3").ok(), Solver::new(Engine::Reference).unwrap());
    for (outcome, rounds) in [("escape", 7), ("catch", 8)] {
        let (_, rest) =
            text.split_once(&format!("The longest {outcome} takes {rounds} rounds:\n")).unwrap();
        let map: Map = rest.split("\n\n").next().unwrap().parse().unwrap();
        let solution = solver.solve(&map);
        assert_eq!((solution.outcome().name(), solution.rounds), (outcome, Some(rounds)));
    }
}

#[test]
fn a_size_out_of_reach_is_refused_with_a_remedy() {
    let folder = Folder::new();
    for size in ["6", "11x3", "30"] {
        let run = folder.run(&format!("census --size {size} --summary c.csv"));
        run.fails(2, "at most 32 cells");
        run.fails(2, "maltius analyze --size");
    }
    folder.run("census --size 2x1").fails(2, "no room");
    assert!(folder.list(".").is_empty());
}
