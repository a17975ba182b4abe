//! The replies about maps and games.

use maltius_generator::Generator;
use maltius_play::{Catalogue, Session};
use maltius_sets::TestSet;
use maltius_solver::{Cell, Engine, Map, Solver};
use serde_json::json;

use crate::client::{Client, FORK, column};

#[test]
fn a_fault_is_named_at_its_cell() {
    let client = Client::of(Session::default());
    let verdict = |rows: &[&str]| client.ask("verdict", json!({ "rows": rows }));
    assert_eq!(verdict(&["E..Q", ".#E.", ".AEE"])["faults"], json!([]));
    assert_eq!(
        verdict(&["EQ#AE#E"])["faults"],
        json!([
            { "cell": [0, 0], "text": "The army cannot reach this exit." },
            { "cell": [4, 0], "text": "The queen cannot reach this exit." },
            { "cell": [6, 0], "text": "The queen and the army cannot reach this exit." },
        ])
    );
    assert!(verdict(&["Q.A"])["solution"].is_null());
}

#[test]
fn a_malformed_question_gets_a_reason() {
    let client = Client::of(Session::default());
    let wish = json!({ "family": "maze", "size": "3x1", "outcome": "fork", "index": 0 });
    for (name, question, reason) in [
        ("verdict", json!({ "rows": ["QAE", "."] }), "differ in length"),
        ("verdict", json!({ "rows": ["QAé"] }), "only the characters"),
        ("verdict", json!({ "rows": [] }), "30"),
        ("verdict", json!({ "rows": [".".repeat(31)] }), "30"),
        ("overlay", json!({ "map": "3 1 QQE", "overlay": "walls" }), "queen"),
        (
            "game",
            json!({ "map": FORK, "moves": ["up"], "perfect": [] }),
            "Move 1, up, is not legal",
        ),
        ("random", wish, "fork"),
        ("tests", json!({ "from": 0, "count": 1 }), "No file"),
        ("answer", json!({ "map": FORK, "build": 0, "asker": "" }), "No program"),
    ] {
        let refusal = client.refusal(name, question);
        assert!(refusal.contains(reason), "{name}: {refusal}");
    }
}

#[test]
fn perfect_play_replies_and_stops_at_a_repeat() {
    let client = Client::of(Session::default());
    let game = |moves: &[&str], perfect: &[&str]| {
        client.ask("game", json!({ "map": FORK, "moves": moves, "perfect": perfect }))
    };
    let won = game(&[], &["queen", "army"]);
    assert_eq!(column(&won, "rounds"), json!([3, 3, 2, 2, 1, 1, 0]));
    assert_eq!(won[6]["moves"], json!([]));
    assert_eq!(column(&game(&["down"], &["army"]), "outcome"), json!(["escape", "draw", "draw"]));

    let repeats = column(&game(&["down"], &["queen", "army"]), "isRepeat");
    let repeats = repeats.as_array().unwrap();
    assert_eq!(repeats.iter().position(|it| it == true), Some(repeats.len() - 1));
}

#[test]
fn the_starts_of_a_random_map_agree_with_the_reference_solver() {
    let client = Client::of(Session::default());
    let wish = json!({ "family": "rubble", "size": "7x5", "outcome": "fork", "index": 3 });
    let drawn = client.ask("random", wish);
    let map = Generator::map_of_id(drawn["id"].as_str().unwrap()).unwrap();
    assert_eq!(drawn["rows"], json!(map.to_string().lines().skip(1).collect::<Vec<_>>()));

    let mut reference = Solver::new(Engine::Reference).unwrap();
    for side in ["queen", "army"] {
        let marks = client.ask("overlay", json!({ "map": map.to_string(), "overlay": side }));
        assert_eq!(marks.as_array().unwrap().len(), map.layout().floor().len() - 1);
        for mark in marks.as_array().unwrap() {
            let [x, y] = serde_json::from_value(mark["cell"].clone()).unwrap();
            let start = map.start().with(side.parse().unwrap(), Cell::new(x, y));
            let right = reference.solve(&Map::new(*map.layout(), start.queen, start.army).unwrap());
            assert_eq!(
                json!([mark["kind"], mark["rounds"]]),
                json!([right.reason.name(), right.rounds])
            );
        }
    }
}

#[test]
fn pasted_text_is_read_with_or_without_its_size() {
    let client = Client::of(Session::default());
    let read = |text: &str| client.ask("read", json!({ "text": text }));
    assert_eq!(read("3 1\r\nqae\r\n3 1\r\nAQE\r\n0 0\r\n"), json!({ "rows": ["QAE"], "count": 2 }));
    assert_eq!(read("  QA\n  .E\n")["rows"], json!(["QA", ".E"]));
    for (text, line) in [("2 2\nQA\nEQ\n", 3), ("QA\nEQ\n", 2)] {
        assert_eq!(json!([read(text)["line"], read(text)["column"]]), json!([line, 2]));
    }
}

#[test]
fn maps_are_numbered_across_files_and_a_wrong_answer_file_is_shown() {
    let answers = "Queen can escape.\r\nQueen can escape.\r\n";
    let set = TestSet::of([
        ("set/a.in".into(), "3 1 QAE".into(), None),
        ("set/b.in".into(), "3 1 AQE 3 1 QAE 3 1 EAQ".into(), Some(answers.into())),
    ]);
    let catalogue = Catalogue::new("set".into(), set, vec![None, Some("why".into())]).unwrap();
    let client = Client::of(Session { catalogue: Some(catalogue), program: None });
    let listed = |from: u64| client.ask("tests", json!({ "from": from, "count": 9 }));
    assert_eq!(column(&listed(0), "file"), json!(["a.in", "b.in", "b.in", "b.in"]));
    assert_eq!(column(&listed(0), "part"), json!([null, 0, 1, 2]));
    assert_eq!(column(&listed(0), "purpose"), json!([null, "why", "why", "why"]));
    assert_eq!(column(&listed(0), "wrongAnswer"), json!([null, null, "Queen can escape.", ""]));
    assert_eq!(listed(2)[0], listed(0)[2]);
    assert_eq!(listed(u64::MAX), json!([]));
}
