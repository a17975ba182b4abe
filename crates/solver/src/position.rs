//! Where the sides stand during a game.

use crate::{Cell, Outcome};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    /// The queen moves first in each round.
    Queen,
    /// The army moves second in each round.
    Army,
}

/// Where both sides stand, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The queen's cell.
    pub queen: Cell,
    /// The army's cell.
    pub army: Cell,
    /// The side that moves next.
    pub turn: Side,
}

impl Side {
    pub(crate) fn other(self) -> Side {
        match self {
            Side::Queen => Side::Army,
            Side::Army => Side::Queen,
        }
    }

    /// The outcome in which this side wins.
    pub(crate) fn win(self) -> Outcome {
        match self {
            Side::Queen => Outcome::Escape,
            Side::Army => Outcome::Catch,
        }
    }
}

impl Position {
    /// The position after the side whose turn it is has gone to `cell`.
    pub fn after(self, cell: Cell) -> Position {
        Position { turn: self.turn.other(), ..self.with(self.turn, cell) }
    }

    pub(crate) fn cell(self, side: Side) -> Cell {
        match side {
            Side::Queen => self.queen,
            Side::Army => self.army,
        }
    }

    pub(crate) fn with(self, side: Side, cell: Cell) -> Position {
        match side {
            Side::Queen => Position { queen: cell, ..self },
            Side::Army => Position { army: cell, ..self },
        }
    }
}
