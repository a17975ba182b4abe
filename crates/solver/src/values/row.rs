//! How the table of values is stored: a row for each cell of the queen, and in it a score for each
//! cell of the army. The stored scores are those with the queen to move.

use super::Value;
use crate::cells::row_at;
use crate::small::bits;
use crate::vector::{Bits, Vector};
use crate::{Cell, Cells, Outcome};

/// A [`Value`] as a number, which is greater the better the value is for the queen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(i16);

impl Score {
    const DRAW: Score = Score(0);
    /// The score of an army in a wall. It is the greatest, so the army never chooses it.
    pub(super) const WALL: Score = Score(i16::MAX);
    /// The score of a queen who has escaped. Each round that is left takes one off.
    const ESCAPED: i16 = i16::MAX - 1;

    #[inline(always)]
    pub(crate) fn escape(rounds: u16) -> Score {
        assert!(rounds < Score::ESCAPED as u16, "no game on a 30x30 board is this long");
        Score(Score::ESCAPED - rounds as i16)
    }

    #[inline(always)]
    pub(crate) fn catch(rounds: u16) -> Score {
        Score(-Score::escape(rounds).0)
    }

    /// The score of the same ending, when one more round is left.
    #[inline(always)]
    pub(super) fn one_round_earlier(self) -> Score {
        // A loop over this form becomes vector code, which one with `signum` or an overflow check does not.
        Score(self.0.wrapping_sub(self.0.clamp(-1, 1)))
    }

    #[inline]
    pub(super) fn value(self) -> Value {
        let rounds = Some((Score::ESCAPED - self.0.abs()) as u32);
        match self.0 {
            0 => Value { outcome: Outcome::Draw, rounds: None },
            1.. => Value { outcome: Outcome::Escape, rounds },
            _ => Value { outcome: Outcome::Catch, rounds },
        }
    }
}

/// The scores for one cell of the queen, by the [`Cell::index`] of the army.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Row([i16; Cell::TABLE_LEN]);

impl Row {
    /// The row that has a draw for each of the `open` cells.
    pub(crate) fn of_draws(open: &Cells) -> Row {
        let mut row = Row([Score::WALL.0; Cell::TABLE_LEN]);
        open.iter().for_each(|army| row.set(army, Score::DRAW));
        row
    }

    #[inline(always)]
    pub(super) fn get(&self, army: Cell) -> Score {
        Score(self.0[army.index()])
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, army: Cell, score: Score) {
        self.0[army.index()] = score.0;
    }

    /// Gives one score to many cells of the army, which must all be draws so far.
    #[inline(always)]
    pub(crate) fn set_all<V: Vector>(&mut self, armies: &Cells, score: Score) {
        let (lines, _) = self.0.as_chunks_mut::<32>();
        let [first, second]: [[u32; 16]; 2] = bytemuck::cast(armies.words);
        let occupied =
            V::load(&Bits(first)).occupied_pairs() | V::load(&Bits(second)).occupied_pairs() << 8;
        for pair in bits(occupied) {
            for slot in [pair % 16 * 2, pair % 16 * 2 + 1] {
                let line = &mut lines[row_at(slot)];
                let before = V::load(&Bits(bytemuck::cast(*line)));
                let after = before.or(V::splat_where(armies.words[slot], score.0));
                *line = bytemuck::cast(after.store().0);
            }
        }
    }

    /// The score when the army has the move, and stands on the cell with this [`Cell::index`].
    #[inline(always)]
    pub(super) fn with_army_to_move(&self, army: usize) -> Score {
        let scores = &self.0;
        let (across, along) =
            (scores[army - 1].min(scores[army + 1]), scores[army - 32].min(scores[army + 32]));
        let best = Score(scores[army].min(across).min(along)).one_round_earlier();
        if Score(scores[army]) == Score::WALL { Score::WALL } else { best }
    }

    /// Makes this the row of a queen who steps to the cell whose row is `next`.
    #[inline(always)]
    pub(crate) fn step_to(&mut self, next: &Row) {
        for army in 32..Cell::TABLE_LEN - 32 {
            self.0[army] = next.with_army_to_move(army).0;
        }
    }
}

/// A row for each open cell.
#[derive(Clone)]
pub(crate) struct Rows {
    rows: Vec<Row>,
    /// Where each cell's row is, by [`Cell::index`]. A cell without a row has `u16::MAX`.
    numbers: [u16; Cell::TABLE_LEN],
}

impl Rows {
    /// No rows yet, but room for those of the `open` cells.
    pub(crate) fn with_room_for(open: &Cells) -> Rows {
        Rows { rows: Vec::with_capacity(open.len()), numbers: [u16::MAX; Cell::TABLE_LEN] }
    }

    /// Adds a copy of `row` as the row of this cell, and returns the copy.
    #[inline(always)]
    pub(crate) fn add(&mut self, queen: Cell, row: &Row) -> &mut Row {
        self.numbers[queen.index()] = self.rows.len() as u16;
        self.rows.extend_from_slice(std::slice::from_ref(row));
        self.get_mut(queen)
    }

    /// How many rows were added before this cell's. It is `u16::MAX` for a cell without a row.
    #[inline(always)]
    pub(crate) fn number(&self, queen: Cell) -> usize {
        self.numbers[queen.index()].into()
    }

    #[inline(always)]
    pub(super) fn get(&self, queen: Cell) -> Option<&Row> {
        self.rows.get(self.number(queen))
    }

    /// The row of a cell that has one.
    #[inline(always)]
    pub(crate) fn get_mut(&mut self, queen: Cell) -> &mut Row {
        let number = self.number(queen);
        &mut self.rows[number]
    }

    /// The rows of two different cells that have one.
    #[inline(always)]
    pub(crate) fn get_both(&mut self, [one, other]: [Cell; 2]) -> [&mut Row; 2] {
        let numbers = [self.number(one), self.number(other)];
        self.rows.get_disjoint_mut(numbers).expect("both cells have a row")
    }
}
