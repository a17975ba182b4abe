//! A game in which one side makes given moves, and the other answers each with its best move.

use maltius_solver::{Cell, Direction, Map, Move, Position, Side, Values};
use maltius_work::words::{counted, listed};

use super::game::step;
use super::moves::{best_directions, picture, state};
use crate::grid::place;

/// One of the given moves leads into a wall or off the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "move {number} is `{direction}`, but the {side} at {} can only {}",
    place(*from),
    listed(legal.iter().map(|&it| verb(it)), "or")
)]
pub struct IllegalMove {
    /// The move's place in the list, from 1.
    number: usize,
    direction: Direction,
    side: Side,
    from: Cell,
    legal: Vec<Direction>,
}

fn verb(direction: Direction) -> String {
    if direction == Direction::Stay { direction.to_string() } else { format!("go {direction}") }
}

/// Plays the moves for `side` from the map's start, against the best replies. The text gives the
/// value after each move, and marks a move that changes the result.
pub fn describe_attempt(
    map: &Map,
    side: Side,
    directions: &[Direction],
) -> Result<String, IllegalMove> {
    let values = Values::new(map.layout());
    let mut text = format!(
        "You play the {side}, and the {} makes its best moves. Cells are written as (column, row), from 1.\n{}\n\n{}",
        side.other(),
        state(&values, map.start()),
        picture(map.layout(), map.start()),
    );
    let (mut position, mut played, mut changes) = (map.start(), 0, Vec::new());
    for round in (2..).map(|turn| turn / 2) {
        let Some(best) = values.best_move(position) else { break };
        let moves = values.moves(position);
        let choice = match directions.get(played) {
            _ if position.turn != side => best,
            None => break,
            Some(&direction) => {
                played += 1;
                let choice = moves.iter().find(|choice| choice.direction == direction);
                let is_legal = |&it: &Direction| moves.iter().any(|choice| choice.direction == it);
                let legal = Direction::ALL.into_iter().filter(is_legal).collect();
                let from = position.cell(side);
                *choice.ok_or(IllegalMove { number: played, direction, side, from, legal })?
            }
        };
        let (before, after) = (best.value.outcome, choice.value.outcome);
        let remark = if before != after {
            changes
                .push(format!("from {before} to {after} at move {played} ({})", choice.direction));
            format!("<- the result changed; the best move was {}", best_directions(&moves))
        } else if !choice.is_best {
            format!("({} was better: {})", best_directions(&moves), best.value)
        } else {
            String::new()
        };
        text += &line(round, position, choice, &remark);
        position = position.after(choice.to);
    }

    text += &format!("\n{}{}\n", picture(map.layout(), position), state(&values, position));
    if played < directions.len() {
        let rest = counted((directions.len() - played) as u64, "move");
        text += &format!("The game ended with {rest} of yours unplayed.\n");
    }
    Ok(match changes.is_empty() {
        true => text + "None of your moves changed the result.\n",
        false => format!("{text}The result changed {}.\n", listed(changes, "and")),
    })
}

fn line(round: usize, before: Position, choice: Move, remark: &str) -> String {
    let side = before.turn;
    let round = if side == Side::Queen { format!("round {round}") } else { String::new() };
    let step = step(before.cell(side), choice.to);
    let line = format!("  {round:11}{side:6}{step:19}{:15}{remark}", choice.value);
    line.trim_end().to_string() + "\n"
}
