//! The ways in which a side can move.

use crate::{Cell, UnknownName};

/// What a side does on its turn. Up is towards the first row of a map's text.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", parse_err_ty = UnknownName, parse_err_fn = unknown_direction)]
pub enum Direction {
    /// The side stays on its cell.
    Stay,
    /// The side steps to the row above.
    Up,
    /// The side steps to the row below.
    Down,
    /// The side steps to the column before.
    Left,
    /// The side steps to the column after.
    Right,
}

impl Direction {
    /// Every direction.
    pub const ALL: [Direction; 5] =
        [Direction::Stay, Direction::Up, Direction::Down, Direction::Left, Direction::Right];

    /// The direction's name: `stay`, `up`, `down`, `left` or `right`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The cell to which this direction leads from `from`, if that is within 30×30.
    pub fn step(self, from: Cell) -> Option<Cell> {
        match self {
            Direction::Stay => Some(from),
            Direction::Up => from.offset(0, -1),
            Direction::Down => from.offset(0, 1),
            Direction::Left => from.offset(-1, 0),
            Direction::Right => from.offset(1, 0),
        }
    }

    /// The direction that leads from one cell to the other, if they are at most one step apart.
    pub fn between(from: Cell, to: Cell) -> Option<Direction> {
        Direction::ALL.into_iter().find(|direction| direction.step(from) == Some(to))
    }
}

fn unknown_direction(text: &str) -> UnknownName {
    UnknownName::new("move", text, Direction::ALL)
}
