//! The moves of one position, with their values.

use maltius_solver::{Direction, Layout, Move, Outcome, Position, Side, Values};
use maltius_work::words::{counted, listed};

use super::picture::{Picture, side_by_side};
use crate::grid::place;

/// The first line of the CSV whose rows [`moves_csv`] writes.
pub const MOVES_CSV_HEADER: &str = "index,turn,move,outcome,rounds,best\n";

/// A CSV row for each of the moves that the side `turn` has on the map with this index.
pub fn moves_csv(index: u64, turn: Side, moves: &[Move]) -> String {
    let row = |&Move { direction, value, is_best, .. }: &Move| {
        let rounds = value.rounds.map(|rounds| rounds.to_string()).unwrap_or_default();
        format!("{index},{turn},{direction},{},{rounds},{is_best}\n", value.outcome)
    };
    moves.iter().map(row).collect()
}

/// Shows a position, and each legal move with its outcome and rounds, best first.
pub fn describe_moves(values: &Values, position: Position) -> String {
    let mut text = format!("{}\n\n", state(values, position));
    text += &picture(values.layout(), position);
    let moves = values.moves(position);
    if !moves.is_empty() {
        text += "  move   to        outcome  rounds\n";
    }
    for Move { direction, to, value, is_best } in moves {
        let rounds = value.rounds.map(|rounds| rounds.to_string()).unwrap_or_default();
        let mark = if is_best { "best" } else { "" };
        let line = format!("  {direction:7}{:10}{:9}{rounds:>6}  {mark}", place(to), value.outcome);
        text += line.trim_end();
        text += "\n";
    }
    text.trim_end().to_string() + "\n"
}

/// The board with the sides at this position, under a title that names their places.
pub(super) fn picture(layout: &Layout, position: Position) -> String {
    let title = format!("queen at {}, army at {}", place(position.queen), place(position.army));
    side_by_side(&[Picture::of_layout(&title, layout, position, |_| None)])
}

/// Says whose move it is and how the game will end, or else how it has ended.
pub(super) fn state(values: &Values, position: Position) -> String {
    let Some(value) = values.value(position) else {
        return "The queen or the army stands on a wall.".into();
    };
    let rounds = counted(value.rounds.unwrap_or(0).into(), "round");
    let ending = match (value.outcome, value.is_over()) {
        (Outcome::Escape, true) => {
            return "The game is over: a round has ended with the queen alone on an exit.".into();
        }
        (Outcome::Catch, true) => return "The game is over: the queen is caught.".into(),
        (Outcome::Escape, _) => format!("the queen escapes in {rounds}"),
        (Outcome::Catch, _) => format!("the army catches the queen in {rounds}"),
        (Outcome::Draw, _) => "the game is a draw".into(),
    };
    format!("It is the {}'s turn. With perfect play, {ending}.", position.turn)
}

/// The directions of the best of these moves, such as `up or left`.
pub fn best_directions(moves: &[Move]) -> String {
    let best = moves.iter().filter(|choice| choice.is_best).map(|choice| choice.direction);
    listed(best.map(Direction::name), "or")
}
