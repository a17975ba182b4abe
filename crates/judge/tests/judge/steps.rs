//! Wrong answers are followed to the round in which they begin.

use maltius_judge::stress::{StepEnd, WrongStep};
use maltius_solver::{Map, Outcome, exact};
use maltius_suite::Goal;

use crate::hints::diagnosis;
use crate::mock::Mock;

fn step(play: fn(&Map, Outcome) -> Outcome, map: Map) -> WrongStep {
    // The runs are costly on the mock's clock, which keeps the rest of the diagnosis short.
    let step =
        diagnosis(&Mock { play, cost: |_| 0.01, ..Mock::default() }, vec![map]).step.unwrap();
    assert_eq!(step.map.layout(), map.layout());
    assert_eq!(step.given, play(&step.map, exact::outcome(&step.map)));
    assert_ne!(step.given, exact::outcome(&step.map));
    step
}

#[test]
fn a_search_that_stops_early_goes_wrong_just_past_its_depth() {
    let play = |map: &Map, right| match exact::solve(map).rounds {
        Some(8..) => Outcome::Draw,
        _ => right,
    };
    for map in [Goal::LongestEscape.record(), "5 5 EA... ####. ..... .#### ....Q".parse().unwrap()]
    {
        let step = step(play, map);
        assert_eq!((exact::solve(&step.map).rounds, step.end), (Some(8), StepEnd::RightAfterwards));
        assert_eq!(step.rounds_later as u32 + 8, exact::solve(&map).rounds.unwrap());
    }
}

#[test]
fn a_missed_fork_is_shown_with_the_value_of_each_move() {
    let play = |map: &Map, right| match exact::reason(map) {
        maltius_solver::Reason::Fork => Outcome::Draw,
        _ => right,
    };
    let text = step(play, "4 3 E..Q .#E. .AEE".parse().unwrap()).to_string();
    for phrase in [
        "It answers draw with the queen at (4, 1) and the army at (2, 3)",
        "It is right on every position that was tested after the queen's move `left`",
        "    .#E.   left          escape in 3",
        "           down          draw",
    ] {
        assert!(text.contains(phrase), "{phrase}: {text}");
    }
}

#[test]
fn wrong_answers_that_rest_on_each_other_end_at_a_position_seen_before() {
    let play = |_: &Map, right| if right == Outcome::Draw { Outcome::Catch } else { right };
    let step = step(play, "9 3 Q..A....E .#.###### ...######".parse().unwrap());
    assert_eq!(step.end, StepEnd::Repeats);
}
