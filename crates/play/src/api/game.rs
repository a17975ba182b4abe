//! A game: the user's moves, and the replies of perfect play.

use std::collections::HashSet;

use maltius_solver::{Direction, Map, Move, Position, Side, Values};
use serde::{Deserialize, Serialize};

use super::{Parsed, Point, Reply, point};

#[derive(Deserialize)]
pub struct Question {
    map: Parsed<Map>,
    /// The moves so far, of both sides in turn.
    moves: Vec<Parsed<Direction>>,
    /// The sides for which perfect play goes on after those moves.
    perfect: Vec<Parsed<Side>>,
}

/// One position of the game.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    queen: Point,
    army: Point,
    turn: &'static str,
    outcome: &'static str,
    rounds: Option<u32>,
    /// Whether a map could start with this position, so that a program can be asked about it.
    is_start: bool,
    /// Whether the game has been in this position before.
    is_repeat: bool,
    /// The legal moves, best first. There are none once the game is over.
    moves: Vec<Choice>,
    /// The move that was made from here.
    played: Option<&'static str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Choice {
    direction: &'static str,
    to: Point,
    outcome: &'static str,
    rounds: Option<u32>,
    is_best: bool,
}

/// Every position of the game. Perfect play for both sides stops when a position comes again.
pub fn game(Question { map: Parsed(map), moves, perfect }: Question) -> Reply<Vec<Step>> {
    let values = Values::new(map.layout());
    let is_perfect = |side| perfect.iter().any(|it| it.0 == side);
    let (mut position, mut steps, mut seen) = (map.start(), Vec::new(), HashSet::new());
    // A repeat counts only within perfect play, which may come back to a position of the user's.
    let mut seen_in_perfect_play = HashSet::new();
    loop {
        let legal = values.moves(position);
        let played = match moves.get(steps.len()) {
            Some(&Parsed(direction)) => {
                let found = legal.iter().find(|choice| choice.direction == direction);
                let number = steps.len() + 1;
                Some(*found.ok_or_else(|| format!("Move {number}, {direction}, is not legal."))?)
            }
            None if is_perfect(position.turn) && seen_in_perfect_play.insert(position) => {
                values.best_move(position)
            }
            None => None,
        };
        steps.push(step(&values, position, &legal, played, !seen.insert(position)));
        match played {
            Some(choice) => position = position.after(choice.to),
            None => return Ok(steps),
        }
    }
}

fn step(
    values: &Values,
    at: Position,
    legal: &[Move],
    played: Option<Move>,
    is_repeat: bool,
) -> Step {
    let value = values.value(at).expect("no move leads into a wall");
    let choice = |choice: &Move| Choice {
        direction: choice.direction.name(),
        to: point(choice.to),
        outcome: choice.value.outcome.name(),
        rounds: choice.value.rounds,
        is_best: choice.is_best,
    };
    Step {
        queen: point(at.queen),
        army: point(at.army),
        turn: at.turn.name(),
        outcome: value.outcome.name(),
        rounds: value.rounds,
        is_start: at.turn == Side::Queen && Map::new(*values.layout(), at.queen, at.army).is_ok(),
        is_repeat,
        moves: legal.iter().map(choice).collect(),
        played: played.map(|choice| choice.direction.name()),
    }
}
