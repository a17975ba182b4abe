//! What the 3×3 block around a cell says about walling that cell.
//!
//! The floor comes apart exactly when walls close a ring, diagonal contact and the board's outside
//! included. So an open cell must stay open exactly when two of the runs of wall around it belong
//! to the same group of touching walls.

use std::array::from_fn;

use maltius_solver::{Cell, Cells, Size};

use super::grid::{CENTRE, STRIDE};

/// The eight neighbours, clockwise from the one above, as (column, row) in the 3×3 block.
const AROUND: [(usize, usize); 8] =
    [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)];

/// The open cells of a 3×3 block, with three bits for each row from the top.
#[derive(Clone, Copy)]
pub(super) struct Pattern(usize);

impl Pattern {
    const MIDDLE: usize = 0b000_010_000;
    const SIDES: usize = 0b010_101_010;

    /// Whether a cell above, below, left or right of the middle is open.
    #[inline]
    pub(super) fn has_open_side(self) -> bool {
        self.0 & Pattern::SIDES != 0
    }

    /// The open cells of the 2×2 square that starts at this column and row of the block. They are
    /// in bits 0, 1, 3 and 4.
    #[inline]
    pub(super) fn square(self, x: usize, y: usize) -> usize {
        self.0 >> (3 * y + x) & 0b011_011
    }

    #[inline]
    pub(super) fn block(self) -> &'static Block {
        &TABLES.0[self.0 % 512]
    }

    /// The corner of the middle cell at which each run of its [`Block`] starts, as an offset from
    /// that cell's top left corner. Unused places repeat the first run.
    #[inline]
    pub(super) fn corners(self) -> &'static [u8; 4] {
        &TABLES.1[self.0 % 512]
    }
}

/// The runs of wall around an open cell. Two runs are separate if an open side of the cell lies
/// between them in each direction. A cell that is itself a wall has no runs.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Block {
    pub(super) runs: u8,
    /// This is 1 if the cell is open and has fewer than two runs, so that walling it cannot cut the
    /// floor. It is 0 otherwise. Unlike a `bool`, a number compiles to plain arithmetic.
    pub(super) spare: u8,
    /// Whether the whole block is open, so that a wall in its middle starts a new group.
    pub(super) is_clear: bool,
    /// The first wall of each run, clockwise, as an offset from the block's top left cell. Unused
    /// places repeat the first run, or hold the middle cell if there is no run.
    pub(super) walls: [u8; 4],
}

/// The [`Block`] and the [`Pattern::corners`] for each pattern.
static TABLES: ([Block; 512], [[u8; 4]; 512]) = {
    let walls = [CENTRE as u8; 4];
    let empty = Block { runs: 0, spare: 0, is_clear: false, walls };
    let (mut blocks, mut corners, mut pattern) = ([empty; 512], [[0; 4]; 512], 0);
    while pattern < 512 {
        let (block, is_open) = (&mut blocks[pattern], pattern & Pattern::MIDDLE != 0);
        // The first lap only finds out whether a run is under way at the top.
        let (mut step, mut in_run) = (0, true);
        while is_open && step < 16 {
            let (x, y) = AROUND[step % 8];
            let is_wall = pattern >> (3 * y + x) & 1 == 0;
            if is_wall && !in_run && step >= 8 {
                let (corner_x, corner_y) = AROUND[((step - 1) | 1) % 8];
                let mut place = block.runs as usize;
                while place < 4 && (place == block.runs as usize || block.runs == 0) {
                    block.walls[place] = (STRIDE * y + x) as u8;
                    corners[pattern][place] = ((STRIDE * corner_y + corner_x) / 2) as u8;
                    place += 1;
                }
                block.runs += 1;
            }
            in_run = is_wall || (in_run && step % 2 == 1);
            step += 1;
        }
        block.spare = (is_open && block.runs < 2) as u8;
        block.is_clear = pattern == 0b111_111_111;
        pattern += 1;
    }
    (blocks, corners)
};

/// The open cells of a board, stored so that the [`Pattern`] around any cell takes three loads.
///
/// Each cell has a byte with three bits, for its left neighbour, itself and its right neighbour.
/// The byte's place is the cell's `Cell::index` plus a spare row, which keeps every access in range.
pub(super) struct Patterns([u8; STRIDE + Cell::TABLE_LEN + STRIDE]);

/// For each width, the bytes of a row without walls.
static OPEN_ROWS: [[u8; STRIDE]; Size::MAX_SIDE + 1] = {
    let (mut rows, mut entry) = ([[0; STRIDE]; Size::MAX_SIDE + 1], 0);
    while entry < rows.len() * STRIDE {
        let (width, x) = (entry / STRIDE, entry % STRIDE);
        rows[width][x] = (((1u64 << width) - 1) << 2 >> x) as u8 & 0b111;
        entry += 1;
    }
    rows
};

impl Patterns {
    /// A board that is all wall.
    pub(super) const WALLED: Patterns = Patterns([0; _]);

    /// Opens every cell of a board of this size.
    #[inline]
    pub(super) fn open_all(&mut self, size: Size) {
        self.0.as_chunks_mut().0[2..][..size.height()].fill(OPEN_ROWS[size.width()]);
    }

    #[inline]
    pub(super) fn is_open(&self, cell: usize) -> bool {
        self.0[STRIDE + cell % Cell::TABLE_LEN] & 0b010 != 0
    }

    #[inline]
    pub(super) fn around(&self, cell: usize) -> Pattern {
        let row = |y: usize| usize::from(self.0[STRIDE * y + cell % Cell::TABLE_LEN]);
        Pattern(row(0) + 8 * (row(1) + 8 * row(2)))
    }

    /// Swaps wall and floor in a cell if `times` is 1, and does nothing if it is 0.
    #[inline]
    pub(super) fn toggle(&mut self, cell: usize, times: u8) {
        let bytes = self.0[STRIDE - 1 + cell % Cell::TABLE_LEN..].first_chunk_mut();
        let bytes = bytes.expect("the table has a spare row");
        *bytes = (u32::from_le_bytes(*bytes) ^ (u32::from(times) * 0x01_02_04)).to_le_bytes();
    }

    /// The open cells.
    pub(super) fn cells(&self) -> Cells {
        // The multiplication gathers bit 1 of each of eight bytes in the top byte.
        let gather = |bytes: &[u8; 8]| {
            let bits = u64::from_le_bytes(*bytes) & 0x0202_0202_0202_0202;
            (bits.wrapping_mul(0x0102_0408_1020_4080 >> 1) >> 56) as u8
        };
        let eights = self.0[STRIDE..].as_chunks().0;
        let row = |y: usize| u32::from_le_bytes(from_fn(|part| gather(&eights[4 * y + part])));
        Cells::from_bordered_rows(&from_fn(row))
    }
}
