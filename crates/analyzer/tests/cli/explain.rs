//! `explain` on layouts, and its longer forms for maps.

use crate::support::{Folder, column, data};

#[test]
fn a_layout_gets_its_best_cells_as_text_csv_and_svg() {
    let folder = Folder::new();
    let text = folder.pipe("5 1\r\ne....\r\n", "explain --svg heat.svg --out cells.csv").ok();
    for phrase in [
        "escapes from 50.00% of the 12 pairs",
        "best start of the army: (2, 1), with 0.00% escapes",
        "best start of the queen: (2, 1), with 100.00% escapes",
        "   1 |   E 100  66  33   0\n",
    ] {
        assert!(text.contains(phrase), "{phrase}: {text}");
    }
    let csv = folder.read("cells.csv");
    assert_eq!(column(&csv, "army_escapes"), ["0", "1", "2", "3"]);
    assert_eq!(column(&csv, "exit_is_best"), ["false", "false", "false", "true"]);
    assert!(folder.read("heat.svg").contains("Best: (5, 1), with 100.00% escapes"));
    assert_eq!(folder.pipe("5 1 EQ.A.", "explain --layout").ok(), text);
    assert_eq!(folder.pipe("3 1 AQE 5 1 E..A.", "explain --index 1 --out -").ok(), csv);
}

#[test]
fn a_layout_that_cannot_be_explained_gets_its_reason() {
    let folder = Folder::new();
    folder.pipe("3 1 ...", "explain").fails(2, "has no exit");
    folder.pipe("4 1 .E#.", "explain").fails(2, "no pair of starts");
    folder.pipe("3 1 E..", "explain --all-rounds").fails(2, "needs a game");
    folder.pipe("3 1 E..", "explain --svg same --out same").fails(2, "two outputs go to same");
    assert!(folder.pipe("3 1 E..", "explain").ok().contains("one more exit: none"));
}

#[test]
fn every_round_can_be_printed() {
    let folder = Folder::new();
    let explain = |index| {
        folder.pipe(data("sample.txt"), &format!("explain --all-rounds --index {index}")).ok()
    };
    let catch = explain(5);
    assert_eq!(
        catch.lines().filter(|line| line.contains(" army ") && line.starts_with("  round")).count(),
        16
    );
    assert!(!catch.contains("more rounds"));
    assert!(explain(3).contains("both sides stand where they stood"));
}

#[test]
fn every_start_of_either_side_can_be_printed() {
    let text = Folder::new().pipe("6 1 A.E.Q#", "explain --all-starts").ok();
    let rows: Vec<_> = text.lines().filter(|line| line.starts_with("   1 |")).collect();
    assert_eq!(rows, ["   1 |  A e1  E e1 c4 ##", "   1 | c4 c3  E c1  Q ##"]);
}

#[test]
fn the_walls_that_change_the_outcome_are_named_or_drawn() {
    let explain = |map| Folder::new().pipe(map, "explain").ok();
    assert!(
        explain("3 2 QAE #..").contains("Removing the wall at (1, 2) makes the game a draw.\n")
    );
    assert!(explain("3 1 AQE").contains("No single wall, added or removed, changes the outcome."));
    let text = explain("9 1 AQ......E");
    assert!(
        text.contains(
            "the 6 cells marked 1 makes the game a catch, but cuts the queen or the army off"
        ),
        "{text}"
    );
    assert!(text.ends_with("exit.\n\n  AQ111111E\n"), "{text}");
}
