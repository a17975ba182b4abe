//! A board as plain rows of bits, on which single cells are quicker to change than in [`Cells`].

use std::ops::RangeInclusive;

use maltius_solver::{Cells, Size};

/// The cells in a row of a [`Grid`], its border included.
pub(super) const STRIDE: usize = 32;

/// How far a cell's number is from that of the top left corner of its 3×3 block.
pub(super) const CENTRE: usize = STRIDE + 1;

/// The open cells, with a border of wall. Cells are numbered as by `Cell::index`.
#[derive(Clone, Copy)]
pub(super) struct Grid([u32; STRIDE]);

impl Grid {
    /// A board that is all wall.
    pub(super) const WALLED: Grid = Grid([0; STRIDE]);

    /// A board without walls.
    #[inline]
    pub(super) fn open(size: Size) -> Grid {
        Grid(size.cells().bordered_rows())
    }

    #[inline]
    pub(super) fn open_up(&mut self, cell: usize) {
        self.0[cell / STRIDE % STRIDE] |= 1 << (cell % STRIDE);
    }

    #[inline]
    pub(super) fn wall_up(&mut self, cell: usize) {
        self.0[cell / STRIDE % STRIDE] &= !(1 << (cell % STRIDE));
    }

    /// Makes the cells of row `y` open exactly where their columns have a bit in `columns`.
    #[inline]
    pub(super) fn set_row(&mut self, y: usize, columns: u32) {
        self.0[(y + 1) % STRIDE] = columns << 1;
    }

    /// Swaps wall and floor in the cells of row `y` whose columns have a bit in `columns`.
    #[inline]
    pub(super) fn toggle_row(&mut self, y: usize, columns: u32) {
        self.0[(y + 1) % STRIDE] ^= columns << 1;
    }

    /// Walls the cells of these rows whose columns have a bit in `columns`.
    #[inline]
    pub(super) fn wall_up_rows(&mut self, rows: RangeInclusive<usize>, columns: u32) {
        // Going through all rows saves a branch that the CPU could not predict.
        for (row, y) in self.0.iter_mut().zip(-1i32..) {
            let is_inside = (y >= *rows.start() as i32) & (y <= *rows.end() as i32);
            *row &= !(if is_inside { columns << 1 } else { 0 });
        }
    }

    /// The open cells.
    #[inline]
    pub(super) fn cells(&self) -> Cells {
        Cells::from_bordered_rows(&self.0)
    }
}
