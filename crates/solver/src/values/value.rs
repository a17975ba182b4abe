//! The value of one position, and of one move.

use std::fmt;

use crate::{Cell, Direction, Outcome};

/// How the game ends under perfect play, from a position or after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    /// How the game ends.
    pub outcome: Outcome,
    /// The rounds that are left, the current one included, when the winner hurries and the loser
    /// delays. A draw has none, and a game that is over has 0.
    pub rounds: Option<u32>,
}

impl Value {
    /// Whether the game has ended: the sides share a cell, or the queen has the move on an exit.
    #[inline]
    pub fn is_over(self) -> bool {
        self.rounds == Some(0)
    }
}

impl fmt::Display for Value {
    /// For example `escape in 3`, or `draw`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rounds {
            Some(rounds) => f.pad(&format!("{} in {rounds}", self.outcome)),
            None => f.pad(self.outcome.name()),
        }
    }
}

/// A legal move of the side whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Which way the side goes.
    pub direction: Direction,
    /// The cell on which the side ends its turn.
    pub to: Cell,
    /// How the game ends if both sides play perfectly after this move. The rounds include the one
    /// in which the move is made.
    pub value: Value,
    /// Whether no other move is better. A best move has the value of the position before it.
    pub is_best: bool,
}
