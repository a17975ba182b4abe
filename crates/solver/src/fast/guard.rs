//! Guard sets: for each cell of the queen, the army's cells that stop her when she has the move.

use super::Scratch;
use super::queue::OpenQueue;
use crate::vector::Bitboard;
use crate::{Cell, Cells, Map};

pub(super) type Guards = [Cells; Cell::TABLE_LEN];

/// Whether the army's start is in the fixed point of the queen's guard set.
#[inline(always)]
pub(super) fn army_holds<B: Bitboard>(map: &Map, scratch: &mut Scratch) -> bool {
    let (open, exits) = (B::load(&map.layout.open), B::load(&map.layout.exits));
    let guards = &mut *scratch.guards;
    let mut queue = scratch.queue.start_empty();
    fill(guards, open, open);
    for exit in exits.members() {
        guards[exit.index()] = B::single(exit).store();
        queue.push_if(exit, true);
    }
    while let Some(cell) = queue.pop() {
        tighten_around(cell, guards, open, &mut queue);
        if cell == map.queen && !guards[cell.index()].contains(map.army) {
            break;
        }
    }
    scratch.work += queue.popped();
    guards[map.queen.index()].contains(map.army)
}

/// Gives each of `cells` the set `armies`. The cells next to them get the empty set, which cannot
/// shrink, so that they are never queued.
#[inline(always)]
pub(super) fn fill<B: Bitboard>(guards: &mut Guards, cells: B, armies: B) {
    for cell in cells.border().members() {
        guards[cell.index()] = Cells::EMPTY;
    }
    for cell in cells.members() {
        guards[cell.index()] = armies.store();
    }
}

/// She can step to `cell` from its neighbours, so there the army must be within a step of the
/// cell's guard set.
#[inline(always)]
pub(super) fn tighten_around<B: Bitboard>(
    cell: Cell,
    guards: &mut Guards,
    open: B,
    queue: &mut OpenQueue,
) {
    let in_time = B::load(&guards[cell.index()]).grow(open);
    for neighbour in cell.around() {
        let before = B::load(&guards[neighbour.index()]);
        guards[neighbour.index()] = before.and(in_time).store();
        queue.push_if(neighbour, !in_time.covers(before));
    }
}
