//! Sets of cells in vector registers, and the choice of registers at run time.
//!
//! The fast method is written once, over [`Bitboard`]. Everything that touches a `Bitboard` is
//! `#[inline(always)]` and uses no closure, so that it is compiled inside the function that
//! switches the CPU's features on.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

pub(crate) use portable::Portable;

use crate::cells::row_at;
use crate::{Cell, Cells, Engine};

/// A [`Cells`] in registers.
pub(crate) trait Bitboard: Copy {
    fn load(cells: &Cells) -> Self;
    fn store(self) -> Cells;
    /// The same word in all 32 rows.
    fn splat(word: u32) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// Every cell moved one column left.
    fn left(self) -> Self;
    /// Every cell moved one column right.
    fn right(self) -> Self;
    /// Every cell moved one row up.
    fn up(self) -> Self;
    /// Every cell moved one row down.
    fn down(self) -> Self;
    /// The rows added as numbers, wrapping.
    fn add(self, other: Self) -> Self;
    fn is_empty(self) -> bool;
    /// A bit for each slot of [`Cells::words`] that holds a cell.
    fn occupied_slots(self) -> u32;

    /// The set of one cell. Building it in memory would stall the load that follows.
    #[inline(always)]
    fn single(cell: Cell) -> Self {
        Self::load(&WHOLE_ROWS[cell.index() / 32]).and(Self::splat(1 << (cell.index() % 32)))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !self.and(other).is_empty()
    }

    #[inline(always)]
    fn covers(self, other: Self) -> bool {
        other.without(self).is_empty()
    }

    #[inline(always)]
    fn len(self) -> u32 {
        self.store().len() as u32
    }

    /// The cells of `open` that are in the set or one step from it.
    #[inline(always)]
    fn grow(self, open: Self) -> Self {
        self.or(self.left()).or(self.right()).or(self.up()).or(self.down()).and(open)
    }

    /// The cells next to the set, walls and those off the board included.
    #[inline(always)]
    fn border(self) -> Self {
        self.grow(Self::splat(u32::MAX)).without(self)
    }

    /// At least one step of a flood. The carry of an addition runs along a row of open cells, so
    /// the flood goes right as far as it can.
    #[inline(always)]
    fn surge(self, open: Self) -> Self {
        let grown = self.grow(open);
        grown.or(open.without(open.add(grown)))
    }

    /// The cells of `open` that can be reached from the set.
    #[inline(always)]
    fn flood(mut self, open: Self) -> Self {
        loop {
            let before = self.surge(open);
            self = before.surge(open);
            if before.covers(self) {
                return self;
            }
        }
    }

    /// The cells, in no useful order.
    #[inline(always)]
    fn members(self) -> Members {
        Members { cells: self.store(), slots: self.occupied_slots(), row: 0, rest: 0 }
    }
}

static WHOLE_ROWS: [Cells; 32] = {
    let mut rows = [Cells::EMPTY; 32];
    let mut slot = 0;
    while slot < 32 {
        rows[row_at(slot)].words[slot] = u32::MAX;
        slot += 1;
    }
    rows
};

/// See [`Bitboard::members`].
pub(crate) struct Members {
    cells: Cells,
    slots: u32,
    row: usize,
    rest: u32,
}

impl Iterator for Members {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.rest == 0 {
            let slot = self.slots.trailing_zeros() as usize;
            (self.rest, self.row) = (*self.cells.words.get(slot)?, row_at(slot));
            self.slots &= self.slots - 1;
        }
        let column = self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(Cell::from_index(self.row * 32 + column))
    }
}

/// A computation that can run on any kind of [`Bitboard`].
pub(crate) trait Task {
    type Output;

    fn run<B: Bitboard>(self) -> Self::Output;
}

/// Proof that this CPU has a kind of vector.
#[derive(Clone, Copy)]
pub(crate) struct Cpu(Engine);

impl Cpu {
    /// `None` if the engine is no vector engine, or this CPU lacks it.
    pub(crate) fn of(engine: Engine) -> Option<Cpu> {
        let is_supported = match engine {
            Engine::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Engine::Avx2 => avx2::is_supported(),
            #[cfg(target_arch = "x86_64")]
            Engine::Avx512 => avx512::is_supported(),
            _ => false,
        };
        is_supported.then_some(Cpu(engine))
    }

    pub(crate) fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `Cpu::of` makes a `Cpu`, and it has seen `avx2::is_supported`.
            Engine::Avx2 => unsafe { avx2::run(task) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `Cpu::of` makes a `Cpu`, and it has seen `avx512::is_supported`.
            Engine::Avx512 => unsafe { avx512::run(task) },
            _ => task.run::<Portable>(),
        }
    }
}
