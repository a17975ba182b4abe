//! A board as plain rows of bits, on which single cells are quicker to change than in [`Cells`].

use std::ops::RangeInclusive;

use maltius_solver::{Cells, Size};

/// The cells in a row of a [`Grid`], its border included.
pub(super) const STRIDE: usize = 32;

/// The eight neighbours, clockwise from the one above, as (column, row) in the 3×3 block.
const AROUND: [(usize, usize); 8] =
    [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)];

/// How far a cell's number is from that of the top left corner of its 3×3 block.
pub(super) const CENTRE: usize = STRIDE + 1;

/// The open cells, with a border of wall. Cells are numbered as by `Cell::index`.
#[derive(Clone, Copy)]
pub(super) struct Grid([u32; STRIDE]);

/// What a cell's 3×3 block says about it.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Block {
    pub(super) is_open: bool,
    /// The number of runs of wall around an open cell that its open sides keep apart. With fewer
    /// than two, walling the cell cannot cut the floor.
    pub(super) runs: u8,
    /// One cell of each run, as an offset from the block's corner. Spare places repeat the first
    /// run, or hold the centre if there is none.
    pub(super) offsets: [u8; 4],
}

/// The [`Block`] for each pattern of open cells, three bits a row.
static BLOCKS: [Block; 512] = {
    let mut table = [Block { is_open: false, runs: 0, offsets: [CENTRE as u8; 4] }; 512];
    let mut pattern = 0;
    while pattern < 512 {
        let block = &mut table[pattern];
        block.is_open = pattern & 0b000_010_000 != 0;
        // The first lap only finds out whether a run is under way at the top.
        let (mut step, mut in_run) = (0, true);
        while block.is_open && step < 16 {
            let (x, y) = AROUND[step % 8];
            let is_wall = pattern >> (3 * y + x) & 1 == 0;
            if is_wall && !in_run && step >= 8 {
                let offset = (STRIDE * y + x) as u8;
                if block.runs == 0 {
                    block.offsets = [offset; 4];
                }
                block.offsets[block.runs as usize] = offset;
                block.runs += 1;
            }
            in_run = is_wall || (in_run && step % 2 == 1);
            step += 1;
        }
        pattern += 1;
    }
    table
};

impl Grid {
    /// A board that is all wall.
    pub(super) const WALLED: Grid = Grid([0; STRIDE]);

    /// A board without walls.
    #[inline]
    pub(super) fn open(size: Size) -> Grid {
        let mut rows = [0; STRIDE];
        rows[1..=size.height()].fill(((1 << size.width()) - 1) << 1);
        Grid(rows)
    }

    /// A board on which only these cells are open.
    pub(super) fn of(open: &Cells) -> Grid {
        Grid(std::array::from_fn(|row| row.checked_sub(1).map_or(0, |y| open.row(y) << 1)))
    }

    /// The block around a cell of the board.
    #[inline]
    pub(super) fn block(&self, cell: usize) -> &'static Block {
        let (x, y) = ((cell - CENTRE) % STRIDE, (cell - CENTRE) / STRIDE);
        let row = |dy: usize| (self.0[(y + dy) % STRIDE] >> x & 7) << (3 * dy);
        &BLOCKS[(row(0) | row(1) | row(2)) as usize]
    }

    #[inline]
    pub(super) fn open_up(&mut self, cell: usize) {
        self.0[cell / STRIDE % STRIDE] |= 1 << (cell % STRIDE);
    }

    #[inline]
    pub(super) fn wall_up(&mut self, cell: usize) {
        self.0[cell / STRIDE % STRIDE] &= !(1 << (cell % STRIDE));
    }

    /// Walls the cells of these rows whose columns have a bit in `columns`.
    #[inline]
    pub(super) fn wall_up_rows(&mut self, rows: RangeInclusive<usize>, columns: u32) {
        self.0[1..][rows].iter_mut().for_each(|row| *row &= !(columns << 1));
    }

    /// The open cells.
    #[inline]
    pub(super) fn cells(&self) -> Cells {
        from_rows(|y| self.0[y + 1] >> 1)
    }
}

/// The set whose row `y` is `row(y)`. A loop of fixed length lets the compiler unroll it.
#[inline]
pub(super) fn from_rows(row: impl Fn(usize) -> u32) -> Cells {
    Cells::from_rows((0..Size::MAX_SIDE).map(row))
}
