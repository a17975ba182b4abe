//! Describes a game round by round.

use std::collections::HashMap;

use maltius_solver::{Cell, Cells, Direction, Map, Position, Reason, Values, exact};

use super::fork;
use super::picture::{Picture, side_by_side};
use crate::grid::place;

/// A game with more rounds than this shows only its first and last rounds.
const MOST_ROUNDS_SHOWN: usize = 12;
const ROUNDS_AT_EACH_END: usize = 5;
/// A board with more cells gets one picture of the whole game, not one for each round.
const MOST_CELLS_IN_A_FRAME: usize = 100;

/// Describes a game that one side wins. The middle of a long game is left out, unless `all_rounds`
/// is set.
pub(super) fn describe(map: &Map, values: &Values, all_rounds: bool) -> String {
    let turns: Vec<_> = values.play(map.start()).collect();
    // This holds the start and the position after each round. The last round has only one turn if
    // the queen walks into the army.
    let mut rounds: Vec<_> = turns.iter().copied().step_by(2).collect();
    rounds.extend(turns.last().filter(|_| turns.len() % 2 == 0));
    let last = rounds.len() - 1;
    let is_shown = |&round: &usize| {
        all_rounds || last <= MOST_ROUNDS_SHOWN || round.min(last + 1 - round) <= ROUNDS_AT_EACH_END
    };

    let mut text =
        String::from("Optimal play, in which the winner hurries and the loser delays:\n\n");
    if map.size().area() <= MOST_CELLS_IN_A_FRAME {
        let title = |round| if round == 0 { "start".into() } else { format!("round {round}") };
        let frame = |round| Picture::new(&title(round), map, rounds[round], |_| None);
        text += &side_by_side(&(0..=last).filter(is_shown).map(frame).collect::<Vec<_>>());
    } else {
        let trail = |title, symbol, cell_of: fn(&Position) -> Cell| {
            let cells: Cells = rounds.iter().map(cell_of).collect();
            Picture::new(title, map, map.start(), |cell| cells.contains(cell).then_some(symbol))
        };
        text += &side_by_side(&[
            trail("q: the queen's path", 'q', |at| at.queen),
            trail("a: the army's path", 'a', |at| at.army),
        ]);
    }
    for round in 1..=last {
        if is_shown(&round) {
            text += &moves(round, rounds[round - 1], rounds[round]);
        } else if round == ROUNDS_AT_EACH_END + 1 {
            text += &format!(
                "  ... {} more rounds, which `explain --all-rounds` shows ...\n",
                last - 2 * ROUNDS_AT_EACH_END
            );
        }
    }
    if exact::reason(map) == Reason::Fork {
        text += &fork::describe(map, &rounds);
    }
    let end = rounds[last];
    let ending = if end.queen == end.army { "is caught" } else { "stands alone on the exit" };
    text + &format!("\nIn round {last} the queen {ending} at {}.\n", place(end.queen))
}

/// Lists the rounds of a draw until a position comes back.
pub(super) fn until_it_repeats(map: &Map, values: &Values) -> String {
    let mut text = String::from("\nOptimal play, until a position repeats:\n\n");
    let (mut seen, mut before) = (HashMap::from([(map.start(), 0)]), map.start());
    for (round, after) in values.play(map.start()).step_by(2).enumerate().skip(1) {
        text += &moves(round, before, after);
        if let Some(earlier) = seen.insert(after, round) {
            let when =
                if earlier == 0 { "at the start".into() } else { format!("after round {earlier}") };
            return text
                + &format!("\nAfter round {round} both sides stand where they stood {when}.\n");
        }
        before = after;
    }
    text
}

/// The line that says how both sides move in one round.
fn moves(round: usize, before: Position, after: Position) -> String {
    let (queen, army) = (step(before.queen, after.queen), step(before.army, after.army));
    format!("  round {round:<4} queen {queen:<19} army {army}\n")
}

/// One side's move in words, such as `left to (3, 1)`.
pub(super) fn step(from: Cell, to: Cell) -> String {
    match Direction::between(from, to).expect("a move is at most one step") {
        Direction::Stay => format!("stays at {}", place(to)),
        direction => format!("{direction} to {}", place(to)),
    }
}
