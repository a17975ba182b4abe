//! The value of every position of a layout, and of every move.

mod row;
#[cfg(test)]
mod tests;
mod value;

use std::cmp::Reverse;
use std::fmt;

pub(crate) use row::{Row, Rows, Score};
pub use value::{Move, Value};

use crate::{Cell, Direction, Layout, Position, Side, exact};

/// The outcome and the rounds of every position of a layout, for either side to move.
///
/// ```
/// use maltius_solver::{Direction, Map, Values};
///
/// let map: Map = "4 3
///                 E..Q
///                 .#E.
///                 .AEE".parse()?;
/// let values = Values::new(map.layout());
/// let moves = values.moves(map.start());
/// assert_eq!(moves[0].direction, Direction::Left);
/// assert_eq!(moves[0].value.to_string(), "escape in 3");
/// assert_eq!(moves[1].value.to_string(), "escape in 4");
///
/// // Optimal play gives the start, and then a position after each of the six turns.
/// assert_eq!(values.play(map.start()).count(), 7);
/// # Ok::<(), maltius_solver::ReadError>(())
/// ```
#[derive(Clone)]
pub struct Values {
    layout: Layout,
    rows: Rows,
    /// The steps from each cell to the nearest exit, which decide between equally good moves.
    to_exit: [Option<u16>; Cell::TABLE_LEN],
}

impl fmt::Debug for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Values").field("layout", &self.layout).finish_non_exhaustive()
    }
}

impl Values {
    /// Solves every position of the layout on this thread's solver.
    /// [`Solver::values`](crate::Solver::values) does the same on an engine of your choice.
    pub fn new(layout: &Layout) -> Values {
        exact::with_solver(|solver| solver.values(layout))
    }

    pub(crate) fn from_rows(layout: &Layout, rows: Rows) -> Values {
        Values { layout: *layout, rows, to_exit: layout.distances(layout.exits()) }
    }

    /// The layout whose positions these are.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// How the game ends from this position, or `None` if a side stands in a wall.
    #[inline]
    pub fn value(&self, position: Position) -> Option<Value> {
        self.score(position).map(Score::value)
    }

    /// Every legal move, best first: the quickest win, then a draw, then the slowest loss. Equal
    /// moves have the order of [`Direction::ALL`].
    ///
    /// There are no moves if the game is over, or if a side stands in a wall.
    pub fn moves(&self, position: Position) -> Vec<Move> {
        let Some(best) = self.score(position).filter(|score| !score.value().is_over()) else {
            return Vec::new();
        };
        let scored = |direction: Direction| {
            let to = direction.step(position.cell(position.turn))?;
            let after = self.score(position.after(to))?;
            // The army's move ends the current round. So does a queen who walks into the army.
            let ends_round = position.turn == Side::Army || to == position.army;
            Some((direction, to, if ends_round { after.one_round_earlier() } else { after }))
        };
        let mut moves: Vec<_> = Direction::ALL.into_iter().filter_map(scored).collect();
        match position.turn {
            Side::Queen => moves.sort_by_key(|&(.., score)| Reverse(score)),
            Side::Army => moves.sort_by_key(|&(.., score)| score),
        }
        let finish = |(direction, to, score): (_, _, Score)| Move {
            direction,
            to,
            value: score.value(),
            is_best: score == best,
        };
        moves.into_iter().map(finish).collect()
    }

    /// The move of optimal play, or `None` if there are no [`moves`](Values::moves).
    ///
    /// Among equally good moves, a side heads for the nearest exit. A queen who is lost waits for
    /// the army, and does not walk into it.
    pub fn best_move(&self, position: Position) -> Option<Move> {
        self.moves(position).into_iter().filter(|choice| choice.is_best).min_by_key(|choice| {
            let is_stay = choice.direction == Direction::Stay;
            let gives_up = position.turn == Side::Queen && choice.to == position.army;
            (gives_up, self.to_exit[choice.to.index()], !is_stay, choice.to)
        })
    }

    /// `start`, then the position after each turn of optimal play. A draw goes on for ever.
    pub fn play(&self, start: Position) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(start), |&now| Some(now.after(self.best_move(now)?.to)))
    }

    #[inline]
    fn score(&self, Position { queen, army, turn }: Position) -> Option<Score> {
        let row = self.rows.get(queen)?;
        let is_armys_turn = turn == Side::Army && queen != army;
        let score = if is_armys_turn { row.with_army_to_move(army.index()) } else { row.get(army) };
        (score != Score::WALL).then_some(score)
    }
}
