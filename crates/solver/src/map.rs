//! A map: a layout with the starts of the queen and the army.

use std::fmt;

use crate::{Cell, Cells, Layout, MapError, Position, Side, Size};

/// A [`Layout`] with the queen and the army on two different floor cells.
///
/// It may still be no [valid](Map::is_valid) input for a judge: an exit can be out of reach.
/// `Display` and `FromStr` use the judges' text form.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Map {
    pub(crate) layout: Layout,
    pub(crate) queen: Cell,
    pub(crate) army: Cell,
}

/// What stands in one cell of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Plain floor, written `.`.
    Floor,
    /// A wall, written `#`.
    Wall,
    /// An exit, written `E`.
    Exit,
    /// The floor cell where the queen starts, written `Q`.
    Queen,
    /// The floor cell where the army starts, written `A`.
    Army,
}

impl Tile {
    /// The tile's character in a map's text.
    pub fn symbol(self) -> char {
        match self {
            Tile::Floor => '.',
            Tile::Wall => '#',
            Tile::Exit => 'E',
            Tile::Queen => 'Q',
            Tile::Army => 'A',
        }
    }

    /// The tile that a character stands for, in either case.
    pub fn from_symbol(symbol: char) -> Option<Tile> {
        [Tile::Floor, Tile::Wall, Tile::Exit, Tile::Queen, Tile::Army]
            .into_iter()
            .find(|tile| tile.symbol() == symbol.to_ascii_uppercase())
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

impl Map {
    /// Puts the two sides on a layout.
    #[inline]
    pub fn new(layout: Layout, queen: Cell, army: Cell) -> Result<Map, MapError> {
        let is_floor = |cell| layout.open.contains(cell) && !layout.exits.contains(cell);
        if queen != army && is_floor(queen) && is_floor(army) {
            Ok(Map { layout, queen, army })
        } else {
            Err(MapError::BadStart)
        }
    }

    /// Does as [`Layout::new`] and [`Map::new`] do, for parts that are known to fit. This is quicker,
    /// since the sets are not copied from one result to the next.
    ///
    /// # Panics
    /// If either of those functions would give an error.
    #[inline(always)]
    pub fn from_parts(size: Size, open: Cells, exits: Cells, queen: Cell, army: Cell) -> Map {
        let layout = Layout { size, open, exits };
        assert!(Layout::new(size, open, exits).is_ok() && Map::new(layout, queen, army).is_ok());
        Map { layout, queen, army }
    }

    /// The map with `tile(cell)` in each cell, asked in reading order.
    pub fn from_fn(size: Size, mut tile: impl FnMut(Cell) -> Tile) -> Result<Map, MapError> {
        let mut draft = Draft::new(size);
        size.cells().iter().try_for_each(|cell| draft.put(cell, tile(cell)))?;
        draft.finish()
    }

    /// The map without its starts.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.layout.size
    }

    /// Where the queen starts.
    #[inline]
    pub fn queen(&self) -> Cell {
        self.queen
    }

    /// Where the army starts.
    #[inline]
    pub fn army(&self) -> Cell {
        self.army
    }

    /// The position before the first turn.
    pub fn start(&self) -> Position {
        Position { queen: self.queen, army: self.army, turn: Side::Queen }
    }

    /// What stands in a cell. Beyond the board all is wall.
    pub fn tile(&self, cell: Cell) -> Tile {
        match cell {
            _ if cell == self.queen => Tile::Queen,
            _ if cell == self.army => Tile::Army,
            _ if self.layout.exits.contains(cell) => Tile::Exit,
            _ if self.layout.open.contains(cell) => Tile::Floor,
            _ => Tile::Wall,
        }
    }

    /// Whether both sides can reach every exit, as the problem promises.
    pub fn is_valid(&self) -> bool {
        let reach = Cells::from(self.queen).flood(&self.layout.open);
        reach.contains(self.army) && (self.layout.exits - reach).is_empty()
    }

    /// The cells that are strictly nearer to this side than to the other.
    pub fn territory(&self, side: Side) -> Cells {
        let (own, other) = match side {
            Side::Queen => (self.queen, self.army),
            Side::Army => (self.army, self.queen),
        };
        let [own, other] = [own, other].map(|start| self.layout.distances(&start.into()));
        let steps = |distance: Option<u16>| distance.unwrap_or(u16::MAX);
        let is_nearer = |cell: &Cell| steps(own[cell.index()]) < steps(other[cell.index()]);
        self.layout.open.iter().filter(is_nearer).collect()
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

/// A map that is being filled in. Every cell starts as a wall.
pub(crate) struct Draft {
    pub(crate) layout: Layout,
    queen: Option<Cell>,
    army: Option<Cell>,
}

impl Draft {
    #[inline]
    pub(crate) fn new(size: Size) -> Draft {
        let layout = Layout { size, open: Cells::EMPTY, exits: Cells::EMPTY };
        Draft { layout, queen: None, army: None }
    }

    #[inline]
    pub(crate) fn put(&mut self, cell: Cell, tile: Tile) -> Result<(), MapError> {
        match tile {
            Tile::Wall => return Ok(()),
            Tile::Floor => {}
            Tile::Exit => self.layout.exits.insert(cell),
            Tile::Queen if self.queen.is_some() => return Err(MapError::TwoQueens),
            Tile::Army if self.army.is_some() => return Err(MapError::TwoArmies),
            Tile::Queen => self.queen = Some(cell),
            Tile::Army => self.army = Some(cell),
        }
        self.layout.open.insert(cell);
        Ok(())
    }

    #[inline]
    pub(crate) fn finish(self) -> Result<Map, MapError> {
        let queen = self.queen.ok_or(MapError::NoQueen)?;
        let army = self.army.ok_or(MapError::NoArmy)?;
        if self.layout.exits.is_empty() {
            return Err(MapError::NoExit);
        }
        Ok(Map { layout: self.layout, queen, army })
    }
}
