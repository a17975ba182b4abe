//! Scattered walls: each falls on a random open cell whose loss leaves the rest connected.
//!
//! The module [`blocks`](super::blocks) says how the groups of touching walls decide that.
//!
//! On a crowded board most draws are in vain, and the CPU cannot predict which. The draws that fall
//! on walls are therefore dropped a batch at a time. The other draws cost a mispredicted branch only
//! if the cell lies between two different groups, which happens about 90 times on a 30×30 board.

use std::hint::select_unpredictable;

use maltius_solver::{Cell, Cells, Size};

use super::blocks::Patterns;
use super::grid::CENTRE;
use super::shape::{Budget, Shape};
use crate::Random;
use crate::random::{BATCH_LEN, Draw};

pub(super) static SHAPE: Shape =
    Shape { shortest_side: 1, budget: |size| Budget::any(size, 20), carve };

pub(super) fn carve(size: Size, walls: usize, random: &mut Random) -> Cells {
    let (mut board, mut groups) = (Patterns::WALLED, Groups::SEPARATE);
    board.open_all(size);
    // The label of each wall is at its index plus `CENTRE`. The board's outside has label 0.
    let mut labels = [0u8; Cell::TABLE_LEN + 256];
    // All walls are one group when `joined` has caught up with the number of labels.
    let (mut label_count, mut joined) = (1, 1);
    let (mut room, mut left) = ([Draw::default(); BATCH_LEN], walls);
    while left > 0 {
        let is_crowded = walls - left > size.area() / 3;
        let draws = random.cells(size, &mut room);
        for &draw in if is_crowded { on_open_cells(draws, &board) } else { draws } {
            let (cell, block) = (draw.cell(), board.around(draw.cell()).block());
            let label = |run: usize| labels[cell + usize::from(block.walls[run])];
            let (first, mut new_walls) = (label(0), block.spare);
            // Either test is right on any board. Each is used where its result is easy to predict.
            let may_join = if is_crowded { joined < label_count } else { block.runs > 1 };
            if may_join
                && groups.of(first) != groups.of(label(1))
                && groups.join([first, label(1), label(2), label(3)], block.runs, label_count)
            {
                (new_walls, joined) = (1, joined + block.runs - 1);
            }
            // A cell that stays open gets a label too, which does no harm. A cell that is a wall
            // already is its own first run, and so keeps its label.
            labels[cell + CENTRE] = select_unpredictable(block.is_clear, label_count, first);
            label_count += u8::from(block.is_clear);
            board.toggle(cell, new_walls);
            left -= usize::from(new_walls);
            if left == 0 {
                random.rewind_to(draw);
                break;
            }
        }
    }
    board.cells()
}

/// The draws that do not fall on a wall, in their order.
#[inline]
fn on_open_cells<'a>(draws: &'a mut [Draw], board: &Patterns) -> &'a [Draw] {
    let mut count = 0;
    for place in 0..draws.len() {
        let draw = draws[place];
        draws[count] = draw;
        count += usize::from(board.is_open(draw.cell()));
    }
    &draws[..count]
}

/// The group of each label. Only a wall that touches no other gets a new label, and at most 14×14
/// such walls fit on a board.
#[repr(align(16))]
struct Groups([u8; 3 * CHUNK_LEN]);

/// A join rewrites the groups in chunks of this many. One chunk is enough for most boards.
const CHUNK_LEN: usize = 96;

impl Groups {
    /// Each label is a group of its own.
    const SEPARATE: Groups = {
        let (mut groups, mut label) = ([0; _], 0);
        while label < 256 {
            groups[label] = label as u8;
            label += 1;
        }
        Groups(groups)
    };

    #[inline]
    fn of(&self, label: u8) -> u8 {
        self.0[usize::from(label)]
    }

    /// Joins the groups of the first `count` labels, and returns true, unless two of those groups are
    /// the same. The first two must differ. The labels in use are those below `label_count`.
    #[inline(always)]
    fn join(&mut self, labels: [u8; 4], count: u8, label_count: u8) -> bool {
        let (first, second) = (self.of(labels[0]), self.of(labels[1]));
        let (third, fourth) = (self.of(labels[2]), self.of(labels[3]));
        let is_third_repeated = (third == first) | (third == second);
        let is_fourth_repeated = (fourth == first) | (fourth == second) | (fourth == third);
        if (count > 2) & is_third_repeated | (count > 3) & is_fourth_repeated {
            return false;
        }
        self.rename(second, first, label_count);
        if count > 2 {
            self.rename(third, first, label_count);
            self.rename(fourth, first, label_count);
        }
        true
    }

    #[inline(never)]
    fn rename(&mut self, old: u8, new: u8, label_count: u8) {
        for chunk in
            &mut self.0.as_chunks_mut::<CHUNK_LEN>().0[..=usize::from(label_count) / CHUNK_LEN]
        {
            chunk.iter_mut().for_each(|group| *group = if *group == old { new } else { *group });
        }
    }
}
