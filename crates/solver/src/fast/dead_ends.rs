//! The dead ends of a layout, cell by cell.

use crate::{Cell, Cells, Layout};

/// What is found by peeling off floor cells with under two neighbours, until none is left.
pub(super) struct DeadEnds {
    /// The cells that were peeled off, in that order. Each comes with its way out, which is the one
    /// neighbour that was still there. The centre of a tree without an exit has no way out.
    pub(super) peeled: Vec<(Cell, Option<Cell>)>,
    /// The open cells that were not peeled off.
    pub(super) remaining: Cells,
    /// The steps from a cell to the far ends of its two longest dead ends, by [`Cell::index`].
    pub(super) lengths: [[u16; 2]; Cell::TABLE_LEN],
}

impl DeadEnds {
    pub(super) fn new(layout: &Layout) -> DeadEnds {
        let mut is_left = [false; Cell::TABLE_LEN];
        layout.open.iter().for_each(|cell| is_left[cell.index()] = true);
        let ways = |cell: Cell, is_left: &[bool; Cell::TABLE_LEN]| -> u8 {
            cell.around().into_iter().map(|next| u8::from(is_left[next.index()])).sum()
        };
        let mut peeled = Vec::with_capacity(layout.open.len());
        let ends = layout.floor().iter().filter(|&cell| ways(cell, &is_left) < 2);
        peeled.extend(ends.map(|cell| (cell, None)));

        // The list is also the queue. So shorter dead ends go first, and a tree's centre goes last.
        let (mut remaining, mut lengths) = (layout.open, [[0; 2]; Cell::TABLE_LEN]);
        let mut done = 0;
        while let Some(&(cell, _)) = peeled.get(done) {
            remaining.remove(cell);
            is_left[cell.index()] = false;
            if let Some(way_out) = cell.around().into_iter().find(|next| is_left[next.index()]) {
                peeled[done].1 = Some(way_out);
                lengths[way_out.index()] =
                    [lengths[cell.index()][0] + 1, lengths[way_out.index()][0]];
                if ways(way_out, &is_left) == 1 && !layout.exits.contains(way_out) {
                    peeled.push((way_out, None));
                }
            }
            done += 1;
        }
        DeadEnds { peeled, remaining, lengths }
    }
}
