//! The outcome and the rounds of every position of a layout.
//!
//! The table has a row for each cell of the queen. The row holds the value for each cell of the
//! army when the queen is to move. With the army to move, the value is the best of at most five
//! entries of one row. Here both sides may stay, and the sets are whole boards.
//!
//! First the dead ends that hold no exit are peeled off, shortest first. **On the cells that remain,
//! the queen is never caught, and guard sets give her escapes.** She gains nothing by entering a dead
//! end, because she could as well wait at its mouth. An army that never drops out of a guard set
//! holds a draw.
//!
//! **The row of a peeled cell q follows from the row of its way out p.** Let h be the steps from q
//! to the far end of its dead end.
//!
//! - If the army is on p, or beside p on the far side from q, the queen's territory is the dead end
//!   from q on. She is caught in h + 1 or h + 2 rounds.
//! - Otherwise stepping to p is a best move, so her value is that of p with the army to move. Every
//!   way to an exit or a loop leads through p. If she is cornered all the same, the step keeps her
//!   territory as it is, and so also its farthest cell.
//!
//! A tree without an exit is peeled down to its centre. From there the queen runs to the cell that
//! is farthest from the army, which lies in another branch. Every other cell of the tree has its
//! longest way through p, so the rule above holds for it too.

use super::dead_ends::DeadEnds;
use crate::halves::{Spot, Whole};
use crate::values::{Row, Rows, Score};
use crate::vector::{Task, Vector};
use crate::{Cell, Cells, Layout};

/// Makes the rows of a layout's [`Values`](crate::Values).
pub(crate) struct SolveAllPositions<'a>(pub(crate) &'a Layout);

impl Task for SolveAllPositions<'_> {
    type Output = Rows;

    #[inline(always)]
    fn run<V: Vector>(self) -> Rows {
        let layout = self.0;
        let (dead_ends, draws) = (DeadEnds::new(layout), Row::of_draws(&layout.open));
        let mut rows = Rows::with_room_for(&layout.open);
        for queen in &dead_ends.remaining {
            rows.add(queen, &draws).set(queen, Score::catch(0));
        }
        find_escapes::<V>(layout, &dead_ends.remaining, &mut rows);
        for &(queen, way_out) in dead_ends.peeled.iter().rev() {
            rows.add(queen, &draws);
            match way_out {
                Some(way_out) => leave_dead_end(layout, &dead_ends, [queen, way_out], &mut rows),
                None => wait_at_centre(layout, &dead_ends, queen, rows.get_mut(queen)),
            }
            rows.get_mut(queen).set(queen, Score::catch(0));
        }
        rows
    }
}

/// Writes the escapes into the rows of `queens`, which are the only rows so far. An army that drops
/// out of a cell's guard set at level k lets the queen escape from that cell in k rounds.
#[inline(always)]
fn find_escapes<V: Vector>(layout: &Layout, queens: &Cells, rows: &mut Rows) {
    let (open, count) = (Whole::<V>::split(&layout.open), queens.len());
    let mut guards = vec![open; count];
    // An entry holds the army's cells that can step into a guard set. The last entry never shrinks,
    // and stands for every cell to which the queen does not go.
    let mut answers = vec![open; count + 1];
    let (mut shrunk, mut due) = (Vec::with_capacity(count), Vec::with_capacity(count));
    for exit in &layout.exits {
        guards[rows.number(exit)] = Whole::single(Spot::of(exit));
        rows.get_mut(exit).set_all::<V>(&(layout.open - exit.into()), Score::escape(0));
        shrunk.push(exit);
    }
    // These are the cells whose guard sets can shrink, and which are not yet in `due`.
    let mut may_be_due = [false; Cell::TABLE_LEN];
    for queen in *queens - layout.exits {
        may_be_due[queen.index()] = true;
    }

    let mut rounds = 0;
    while !shrunk.is_empty() {
        rounds += 1;
        for &queen in &shrunk {
            let number = rows.number(queen);
            answers[number] = guards[number] | guards[number].neighbours();
            for next in queen.around() {
                if std::mem::take(&mut may_be_due[next.index()]) {
                    due.push(next);
                }
            }
        }
        shrunk.clear();
        for &queen in &due {
            may_be_due[queen.index()] = true;
            let guard = &mut guards[rows.number(queen)];
            let before = *guard;
            for next in queen.around() {
                *guard = *guard & answers[rows.number(next).min(count)];
            }
            let too_late = before - *guard;
            if !too_late.is_empty() {
                rows.get_mut(queen).set_all::<V>(&too_late.join(), Score::escape(rounds));
                shrunk.push(queen);
            }
        }
        due.clear();
    }
}

/// Fills in the row of a queen in a dead end. The queen steps to the way out, unless the army is on
/// that cell or beside it. Then the queen runs to the far end, and the army follows.
#[inline(always)]
fn leave_dead_end(layout: &Layout, dead_ends: &DeadEnds, cells: [Cell; 2], rows: &mut Rows) {
    let [queen, way_out] = cells;
    let [row, next] = rows.get_both(cells);
    row.step_to(next);
    let [length, _] = dead_ends.lengths[queen.index()];
    row.set(way_out, Score::catch(length + 1));
    for army in way_out.around() {
        if layout.open.contains(army) {
            row.set(army, Score::catch(length + 2));
        }
    }
}

/// Fills in the row of the centre of a tree that has no exit. The queen runs to the cell of the tree
/// that is farthest from the army, which lies in another branch than the army does.
fn wait_at_centre(layout: &Layout, dead_ends: &DeadEnds, centre: Cell, row: &mut Row) {
    let [longest, second_longest] = dead_ends.lengths[centre.index()];
    for branch in layout.moves(centre).skip(1) {
        let is_longest = dead_ends.lengths[branch.index()][0] + 1 == longest;
        let other_branch = if is_longest { second_longest } else { longest };
        let mut armies = vec![(branch, centre, other_branch + 1)];
        while let Some((army, from, rounds)) = armies.pop() {
            row.set(army, Score::catch(rounds));
            let onwards = layout.moves(army).skip(1).filter(|&next| next != from);
            armies.extend(onwards.map(|next| (next, army, rounds + 1)));
        }
    }
}
