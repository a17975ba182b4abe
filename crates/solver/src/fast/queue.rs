//! A queue of cells without repeats or branches.

use crate::Cell;

#[derive(Clone)]
pub(super) struct Queue {
    /// A ring. It cannot fill up, since no cell is in it twice.
    cells: [Cell; Cell::TABLE_LEN],
    is_queued: [bool; Cell::TABLE_LEN],
}

/// A queue in use. Its two counters are local, so that they stay in registers.
pub(super) struct OpenQueue<'a> {
    queue: &'a mut Queue,
    head: usize,
    tail: usize,
}

impl Queue {
    pub(super) fn new() -> Queue {
        Queue { cells: [Cell::new(0, 0); Cell::TABLE_LEN], is_queued: [false; Cell::TABLE_LEN] }
    }

    #[inline(always)]
    pub(super) fn start_empty(&mut self) -> OpenQueue<'_> {
        self.is_queued.fill(false);
        OpenQueue { queue: self, head: 0, tail: 0 }
    }

    /// Starts with these cells, and never lets another in.
    #[inline(always)]
    pub(super) fn start_with_only(&mut self, cells: impl Iterator<Item = Cell>) -> OpenQueue<'_> {
        self.is_queued.fill(true);
        let tail = self.cells.iter_mut().zip(cells).map(|(slot, cell)| *slot = cell).count();
        OpenQueue { queue: self, head: 0, tail }
    }
}

impl OpenQueue<'_> {
    /// Whether a set shrank is too random to predict, so this takes the condition as data.
    #[inline(always)]
    pub(super) fn push_if(&mut self, cell: Cell, condition: bool) {
        let is_queued = &mut self.queue.is_queued[cell.index()];
        self.queue.cells[self.tail % Cell::TABLE_LEN] = cell;
        self.tail += usize::from(condition & !*is_queued);
        *is_queued |= condition;
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Cell> {
        if self.head == self.tail {
            return None;
        }
        let cell = self.queue.cells[self.head % Cell::TABLE_LEN];
        self.head += 1;
        self.queue.is_queued[cell.index()] = false;
        Some(cell)
    }

    /// The number of cells taken out so far.
    #[inline(always)]
    pub(super) fn popped(&self) -> u64 {
        self.head as u64
    }
}
