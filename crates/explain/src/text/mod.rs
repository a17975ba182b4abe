//! Explains in plain text why a game ends as it does.

pub(crate) mod attempt;
mod fork;
mod game;
pub(crate) mod moves;
mod picture;
mod standoff;
mod starts;
mod walls;

use maltius_solver::{Cell, Map, Outcome, Reason, Side, Values, exact};
use maltius_work::words::counted;

use crate::grid::place;
use picture::{Picture, side_by_side};

/// What [`explain`] shows beyond its usual text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExplainOptions {
    /// Whether to show every round of a long game, and of a draw until a position repeats.
    pub all_rounds: bool,
    /// Whether to add tables of the outcome from every start of either side.
    pub all_starts: bool,
}

/// Describes the outcome and its reason, the territories of both sides, optimal play, and the single
/// walls that change the outcome.
pub fn explain(map: &Map, options: ExplainOptions) -> String {
    let [of_queen, of_army] = [Side::Queen, Side::Army].map(|side| map.territory(side));
    let owner = |cell| {
        [(of_queen, 'q'), (of_army, 'a')]
            .into_iter()
            .find(|(cells, _)| cells.contains(cell))
            .map(|(_, mark)| mark)
    };
    let pictures = side_by_side(&[
        Picture::new(&format!("the map, {}", map.size()), map, map.start(), |_| None),
        Picture::new("who gets there first", map, map.start(), owner),
    ]);
    let [queen_cells, army_cells] =
        [of_queen, of_army].map(|cells| counted(cells.len() as u64, "cell"));
    let starts =
        if options.all_starts { format!("\n{}", starts::describe(map)) } else { "".into() };
    let solution = exact::solve(map);
    let headline = match solution.outcome() {
        Outcome::Draw => "With perfect play, the game is a draw".into(),
        _ => crate::verdict(solution),
    };
    format!(
        "{}\n{headline}.\n{}\n\n{pictures}\
         Q is the queen, A the army, E an exit and # a wall. Cells are written as (column, row), from 1.\n\
         The queen reaches {queen_cells} first (q), and the army reaches {army_cells} first (a).\n\n{}\n{}{starts}",
        solution.outcome().sentence(),
        why(map),
        play(map, options.all_rounds),
        walls::describe(map),
    )
}

/// Describes optimal play round by round, and leaves out the middle of a long game. For a draw, it
/// describes how the army guards the exits and where the queen avoids capture.
pub fn describe_play(map: &Map) -> String {
    play(map, false)
}

fn play(map: &Map, all_rounds: bool) -> String {
    let values = Values::new(map.layout());
    match exact::outcome(map) {
        Outcome::Draw if all_rounds => {
            standoff::describe(map, &values) + &game::until_it_repeats(map, &values)
        }
        Outcome::Draw => standoff::describe(map, &values),
        _ => game::describe(map, &values, all_rounds),
    }
}

/// The reason for the outcome, as one sentence.
pub fn why(map: &Map) -> String {
    match exact::reason(map) {
        Reason::Race => race(map),
        Reason::Fork => {
            "The queen is not nearer than the army to any exit, but the army cannot guard all exits at once.".into()
        }
        Reason::Cornered => {
            "The queen cannot reach an exit, or a loop to run around, before the army does.".into()
        }
        Reason::Standoff => {
            "The army can stop the queen at every exit, but she can avoid the army for ever.".into()
        }
    }
}

fn race(map: &Map) -> String {
    let [queen, army] =
        [map.queen(), map.army()].map(|start| map.layout().distances(&start.into()));
    let won = map.territory(Side::Queen) & *map.layout().exits();
    let exit: Cell =
        won.iter().min_by_key(|exit| queen[exit.index()]).expect("a race is won at an exit");
    let of_queen = counted(queen[exit.index()].unwrap_or(0).into(), "step");
    let of_army =
        army[exit.index()].map_or("cannot get there".into(), |steps| format!("needs {steps}"));
    format!(
        "The queen needs {of_queen} to reach the exit at {}, and the army {of_army}.",
        place(exit)
    )
}
