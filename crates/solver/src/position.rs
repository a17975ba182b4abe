//! Where the sides stand during a game.

use crate::{Cell, Outcome, UnknownName};

/// One of the two players.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", parse_err_ty = UnknownName, parse_err_fn = unknown_side)]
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
    /// Both sides, in the order in which they move.
    pub const ALL: [Side; 2] = [Side::Queen, Side::Army];

    /// The side's name: `queen` or `army`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The side's opponent.
    pub fn other(self) -> Side {
        match self {
            Side::Queen => Side::Army,
            Side::Army => Side::Queen,
        }
    }

    /// The outcome in which this side wins.
    pub fn win(self) -> Outcome {
        match self {
            Side::Queen => Outcome::Escape,
            Side::Army => Outcome::Catch,
        }
    }
}

fn unknown_side(text: &str) -> UnknownName {
    UnknownName::new("side", text, Side::ALL)
}

impl Position {
    /// The position after the side whose turn it is has gone to `cell`.
    pub fn after(self, cell: Cell) -> Position {
        Position { turn: self.turn.other(), ..self.with(self.turn, cell) }
    }

    /// Where a side stands.
    pub fn cell(self, side: Side) -> Cell {
        match side {
            Side::Queen => self.queen,
            Side::Army => self.army,
        }
    }

    /// The same position, but with one side on another cell.
    pub fn with(self, side: Side, cell: Cell) -> Position {
        match side {
            Side::Queen => Position { queen: cell, ..self },
            Side::Army => Position { army: cell, ..self },
        }
    }
}
