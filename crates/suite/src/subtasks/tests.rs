//! Tests of constraints, of the subtasks file, and of scores.

use maltius_solver::Map;
use maltius_solver::MapFeature::Loops;

use super::*;

fn map(text: &str) -> Map {
    text.parse().unwrap()
}

fn constraints(text: &str) -> Constraints {
    text.parse().unwrap()
}

#[test]
fn loops_are_counted_over_all_floor() {
    for (text, expected) in [
        ("3 1 QAE", 0),
        ("2 2 QE EA", 1),
        ("3 3 Q.A .#. .E.", 1),
        ("3 3 Q.A ... .E.", 4),
        ("6 2 QAE#.. ####..", 1),
    ] {
        assert_eq!(Loops.of(&map(text)), Some(expected), "{text}");
    }
    let open = format!("30 30 QAE{} {}", ".".repeat(27), (".".repeat(30) + " ").repeat(29));
    assert_eq!(Loops.of(&map(&open)), Some(*Constraints::default().loops().end() as i32));
}

#[test]
fn constraints_are_read_as_typed_and_written_back() {
    for (typed, tidy) in [
        ("", ""),
        ("Size ≤ 10", "size<=10"),
        ("size<=99, exits=1", "exits=1"),
        ("height=1 width>4", "width>=5 height=1"),
        ("loops<1 walls>=9", "walls>=9 loops=0"),
        ("exits>=2 exits<=4", "exits>=2 exits<=4"),
    ] {
        assert_eq!(constraints(typed).to_string(), tidy);
        assert_eq!(constraints(tidy), constraints(typed));
    }
}

#[test]
fn constraints_admit_what_keeps_all_their_bounds() {
    let ring = map("3 3 Q.A .#. .EE");
    for kept in ["size=3", "exits=2 walls=1 loops=1", "width<4 height>2"] {
        assert!(constraints(kept).admits(&ring), "{kept}");
    }
    for broken in ["size<=2", "exits=1", "walls=0", "loops=0", "size=3 exits>2"] {
        assert!(!constraints(broken).admits(&ring), "{broken}");
    }
    assert!(constraints("size<=10").contains(&constraints("size<=5 exits=1")));
    assert!(!constraints("size<=10").contains(&constraints("exits=1")));
}

#[test]
fn a_file_may_have_comments_a_header_and_commas() {
    let text = "name,points,promise\r\n# Easy first.\r\nsmall,30,\"size<=10\"\r\n\r\n\
                one-exit;20;exits = 1 # A race.\r\ngeneral,50,\r\n";
    assert!(text.parse::<Subtasks>().unwrap().is_standard());
    assert_eq!(Subtasks::standard().to_string().parse(), Ok(Subtasks::standard()));
}

#[test]
fn a_bad_file_gets_its_line_and_cause() {
    for (text, expected) in [
        ("", "line 1: expected a subtask's name"),
        ("a 50\nb", "line 2: expected a subtask's name"),
        ("a 50\n\n<b> 50", "line 3: a subtask's name is one word"),
        ("a 50\nA 50", "line 2: there is already a subtask named A"),
        ("a -5", "line 1: expected the subtask's points"),
        ("a 12.5", "line 1: expected the subtask's points"),
        ("a 100 doors=1", "line 1: a constraint can limit"),
        ("a 100 size<=10x5", "line 1: expected a constraint such as"),
        ("a 100 size 10", "line 1: expected a constraint such as"),
        ("a 100 size<=1", "line 1: no map can meet"),
        ("a 100 exits=0", "line 1: no map can meet"),
        ("a 100 height=1 loops>0", "line 1: no map can meet"),
        ("a 100 size>=2 walls=0 loops=0", "line 1: no map can meet"),
        ("a 50\nb 40\n# c 10", "line 2: the points sum to 90"),
    ] {
        let message = text.parse::<Subtasks>().unwrap_err().to_string();
        assert!(message.starts_with(expected), "{text:?}: {message}");
    }
}

#[test]
fn a_failed_test_costs_every_subtask_that_it_fits() {
    let tests = ["3 1 QAE", "4 1 EQAE", "11 1 Q....A....E", "11 1 EQ...A....E"].map(map);
    let scoring = Scoring::by_constraints(&Subtasks::standard(), tests.chunks(1));
    let totals = [0, 1, 2, 3, 4].map(|failed| scoring.score(|test| test != failed).to_string());
    assert_eq!(totals, ["0", "20", "30", "50", "100"]);
}
