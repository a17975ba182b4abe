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
        Picture::new("territories", map, map.start(), owner),
    ]);
    let [queen_cells, army_cells] =
        [of_queen, of_army].map(|cells| counted(cells.len() as u64, "cell"));
    let starts =
        if options.all_starts { format!("\n{}", starts::describe(map)) } else { "".into() };
    format!(
        "{}\n{}\n\n{pictures}She gets first to {queen_cells} (q), and the army to {army_cells} (a).\n\n{}\n{}{starts}",
        exact::outcome(map).sentence(),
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

/// The reason for the outcome, as one sentence that may run over two lines.
pub fn why(map: &Map) -> String {
    let solution = exact::solve(map);
    let rounds = counted(solution.rounds.unwrap_or(0).into(), "round");
    match solution.reason {
        Reason::Race => format!("It is a race, won in {rounds}: {}.", race(map)),
        Reason::Fork => format!(
            "It is a fork, won in {rounds}: the army is at least as near to every exit,\nbut cannot guard them all."
        ),
        Reason::Cornered => format!(
            "She is cornered, and lasts {rounds}: she gets to no exit and no loop\nbefore the army does."
        ),
        Reason::Standoff => {
            "It is a standoff: she gets to no exit unharmed, but keeps out of the army's reach."
                .into()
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
    format!("she needs {of_queen} to the exit at {},\nand the army {of_army}", place(exit))
}
