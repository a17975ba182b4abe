//! Rotations and reflections.

use crate::{Cell, Cells, Layout, Map, Size};

/// One of the eight ways to rotate and reflect a board. None of them changes the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    mirror_x: bool,
    mirror_y: bool,
    transpose: bool,
}

impl Symmetry {
    /// The symmetry that changes nothing.
    pub const IDENTITY: Symmetry = Symmetry::numbered(0);
    /// The symmetry that swaps left and right.
    pub const LEFT_RIGHT: Symmetry = Symmetry::numbered(1);
    /// The symmetry that swaps top and bottom.
    pub const TOP_BOTTOM: Symmetry = Symmetry::numbered(2);
    /// The rotation by 180 degrees.
    pub const HALF_TURN: Symmetry = Symmetry::numbered(3);
    /// The symmetry that swaps rows and columns.
    pub const TRANSPOSE: Symmetry = Symmetry::numbered(4);
    /// The reflection in the diagonal from the top right to the bottom left.
    pub const OTHER_DIAGONAL: Symmetry = Symmetry::numbered(7);

    const fn numbered(bits: u8) -> Symmetry {
        Symmetry { mirror_x: bits & 1 > 0, mirror_y: bits & 2 > 0, transpose: bits & 4 > 0 }
    }

    /// All eight symmetries, the identity first.
    pub fn all() -> impl Iterator<Item = Symmetry> {
        (0..8).map(Symmetry::numbered)
    }

    /// The size that a board turns into.
    pub fn size(self, size: Size) -> Size {
        if self.transpose { size.transposed() } else { size }
    }

    /// Where a cell of a board of this size goes.
    ///
    /// # Panics
    /// If the cell is not on the board.
    pub fn cell(self, size: Size, cell: Cell) -> Cell {
        assert!(size.contains(cell), "{cell:?} is not on a {size} board");
        let x = if self.mirror_x { size.width() - 1 - cell.x() } else { cell.x() };
        let y = if self.mirror_y { size.height() - 1 - cell.y() } else { cell.y() };
        if self.transpose { Cell::new(y, x) } else { Cell::new(x, y) }
    }

    /// The map that this symmetry turns `map` into.
    pub fn map(self, map: &Map) -> Map {
        let size = map.size();
        let turn = |cells: &Cells| cells.iter().map(|cell| self.cell(size, cell)).collect();
        let Layout { open, exits, .. } = &map.layout;
        Map {
            layout: Layout { size: self.size(size), open: turn(open), exits: turn(exits) },
            queen: self.cell(size, map.queen),
            army: self.cell(size, map.army),
        }
    }
}

impl Map {
    /// The one form that this map shares with all its rotations and reflections, and no other.
    pub fn canonical(&self) -> Map {
        // The starts nearly always decide, which saves turning the whole board eight times.
        let size = self.size();
        let key = |s: &Symmetry| (s.size(size), s.cell(size, self.queen), s.cell(size, self.army));
        let least = Symmetry::all().map(|symmetry| key(&symmetry)).min();
        let tied = Symmetry::all().filter(|symmetry| Some(key(symmetry)) == least);
        tied.map(|symmetry| symmetry.map(self)).min().unwrap_or(*self)
    }
}
