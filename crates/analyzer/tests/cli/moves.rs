//! `moves`, and `explain --play`.

use crate::support::{Folder, column, data};

const FORK: &str = "4 3 E..Q .#E. .AEE";

#[test]
fn the_moves_of_either_side_come_best_first() {
    let folder = Folder::new();
    let text = folder.pipe(FORK, "moves").ok();
    assert!(text.contains("rounds\n  left   (3, 1)    escape        3  best\n  stay "), "{text}");
    let csv = folder.pipe("3 1 QEA", "moves --turn army --queen '(2, 1)' --out -").ok();
    let rows = "0,army,left,catch,1,true\n0,army,stay,escape,1,false\n";
    assert_eq!(csv, format!("index,turn,move,outcome,rounds,best\n{rows}"));
    assert_eq!(folder.pipe("4 3 E... .#E. ..EE", "moves --queen 4,1 --army 2,3").ok(), text);
}

#[test]
fn the_best_move_of_every_map_has_the_known_value() {
    let folder = Folder::new();
    folder.pipe(data("tricky.txt"), "moves --out moves.csv").ok();
    let csv = folder.read("moves.csv");
    let mut rows: Vec<Vec<_>> = csv.lines().skip(1).map(|row| row.split(',').collect()).collect();
    rows.dedup_by_key(|row| row[0]);
    let values: Vec<_> = rows.iter().map(|row| row[3..5].join(",")).collect();
    assert_eq!(values, data("tricky.csv").lines().skip(1).collect::<Vec<_>>());

    let one = folder.pipe(data("sample.txt"), "moves --index 4 --out -").ok();
    assert_eq!(column(&one, "index"), ["4", "4"]);
    let all = |engine| folder.pipe(data("sample.txt"), &format!("moves --out - {engine}")).ok();
    assert_eq!(all(""), all("--engine reference"));
}

#[test]
fn a_finished_game_has_no_moves_and_says_so() {
    let folder = Folder::new();
    assert!(folder.pipe(FORK, "moves --queen 1,1").ok().starts_with("The game is over"));
    let run = folder.pipe("3 1 AQE 3 1 EQA", "moves --queen 3,1 --out -");
    run.fails(0, "in map 0 and 1 more, the game is already over");
    assert_eq!(run.out.lines().count(), 1);
}

#[test]
fn a_place_that_no_side_can_stand_on_is_refused() {
    let folder = Folder::new();
    folder.pipe(FORK, "moves --queen 2,2").fails(2, "--queen: (2, 2) is a wall");
    folder.pipe(FORK, "moves --army 0,1").fails(2, "each from 1 to 30");
    folder.pipe("3 1 E..", "moves --army 2,1").fails(2, "give both");
    let run = folder.pipe(format!("{FORK} 3 1 AQE"), "moves --army 1,2 --out moves.csv");
    run.fails(2, "map 1: --army: (1, 2) lies outside the 3x1 map");
    assert_eq!(folder.list(""), [""; 0]);
}

#[test]
fn the_move_that_changes_the_result_is_marked() {
    let folder = Folder::new();
    let text = folder.pipe(FORK, "explain --play left,right,stay").ok();
    let marked: Vec<_> = text.lines().filter(|line| line.contains("<- the result")).collect();
    assert!(matches!(marked[..], [line] if line.starts_with("  round 2    queen right")), "{text}");
    assert!(text.ends_with("The result changed from escape to draw at move 2 (right).\n"));

    let text = folder.pipe(FORK, "explain --play 'left, Left left up'").ok();
    assert!(text.contains("The game is over") && text.contains("with 1 move of yours unplayed"));
    assert!(text.ends_with("None of your moves changed the result.\n"));

    let text = folder.pipe("5 1 A.E.Q", "explain --side army --play stay").ok();
    assert!(
        text.ends_with("The result changed from catch to escape at move 1 (stay).\n"),
        "{text}"
    );
}

#[test]
fn a_move_that_cannot_be_played_is_refused() {
    let folder = Folder::new();
    let message = "move 2 is `up`, but the queen at (3, 1) can only stay, go down, go left or go";
    folder.pipe(FORK, "explain --play left,up").fails(2, message);
    folder.pipe(FORK, "explain --play north").fails(2, "unknown move `north`");
    folder.pipe("3 1 E..", "explain --play up").fails(2, "--play needs a game");
}
