//! Optimal play, from any position.

use std::fmt;

use crate::reference::{Retrograde, Value};
use crate::{Cell, Layout, Outcome, Position};

/// An optimal move for every position of a layout.
///
/// Making one is a full retrograde analysis: tens of milliseconds at 30×30.
#[derive(Clone)]
pub struct Strategy {
    layout: Layout,
    table: Retrograde,
    to_exit: [Option<u16>; Cell::TABLE_LEN],
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategy").field("layout", &self.layout).finish_non_exhaustive()
    }
}

impl Strategy {
    /// Solves every position of the layout.
    pub fn new(layout: &Layout) -> Strategy {
        let to_exit = layout.distances(layout.exits());
        Strategy { layout: *layout, table: Retrograde::new(layout), to_exit }
    }

    /// How the game ends from this position, or `None` if a side stands in a wall.
    pub fn outcome(&self, position: Position) -> Option<Outcome> {
        self.value(position).map(|value| value.outcome)
    }

    /// Where the side whose turn it is should go: to the quickest win, else to a draw, else to the
    /// slowest loss. Among equal moves it heads for an exit, and else it stays.
    ///
    /// `None` if the game is over, or a side stands in a wall.
    pub fn best_move(&self, position: Position) -> Option<Cell> {
        let now = self.value(position)?;
        if now.outcome != Outcome::Draw && now.turns == 0 {
            return None;
        }
        let mover = position.turn;
        self.layout.moves(position.cell(mover)).min_by_key(|&cell| {
            let Value { outcome, turns } = self.table.value(position.after(cell));
            let preference = match outcome {
                _ if outcome == mover.win() => (0, i64::from(turns)),
                Outcome::Draw => (1, 0),
                _ => (2, -i64::from(turns)),
            };
            (preference, self.to_exit[cell.index()])
        })
    }

    /// `start`, then the position after each turn of optimal play. A draw goes on for ever.
    pub fn play(&self, start: Position) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(start), |&now| Some(now.after(self.best_move(now)?)))
    }

    fn value(&self, position: Position) -> Option<Value> {
        let open = self.layout.open();
        let is_legal = open.contains(position.queen) && open.contains(position.army);
        is_legal.then(|| self.table.value(position))
    }
}
