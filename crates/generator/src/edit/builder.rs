//! The editable map.

use maltius_solver::{Cell, Cells, Layout, Map, Size, Tile};

use crate::Random;
use crate::geometry::{Frame, parts};

/// A map that is being edited. It need not be valid until it is built.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the fields are those of a `Map` and its `Layout`")]
pub struct MapBuilder {
    pub size: Size,
    pub open: Cells,
    pub exits: Cells,
    pub queen: Cell,
    pub army: Cell,
}

impl MapBuilder {
    /// Starts from a copy of the map.
    pub fn of(map: &Map) -> MapBuilder {
        let (open, exits) = (*map.layout().open(), *map.layout().exits());
        MapBuilder { size: map.size(), open, exits, queen: map.queen(), army: map.army() }
    }

    /// The map as it stands, or `None` if it is not valid.
    pub fn build(&self) -> Option<Map> {
        let layout = Layout::new(self.size, self.open, self.exits).ok()?;
        Map::new(layout, self.queen, self.army).ok().filter(Map::is_valid)
    }

    /// Like [`MapBuilder::build`], but first turns exits that are out of reach or under a side into floor.
    pub fn finish(&self) -> Option<Map> {
        MapBuilder { exits: (self.exits & self.reach()) - self.starts(), ..*self }.build()
    }

    /// The cells of the queen and the army.
    pub fn starts(&self) -> Cells {
        Cells::from_iter([self.queen, self.army])
    }

    /// The open cells that the queen can reach.
    pub(super) fn reach(&self) -> Cells {
        Cells::from(self.queen).flood(&self.open)
    }

    /// The floor that the queen can reach without crossing an exit, and the exits that bound it.
    pub(super) fn arena(&self) -> Cells {
        Cells::from(self.queen).flood(&(self.open - self.exits)).grow(&self.open)
    }

    /// The cells that hold this tile. The cells of the two sides count as floor too.
    pub(super) fn cells_of(&self, tile: Tile) -> Cells {
        match tile {
            Tile::Floor => self.open - self.exits,
            Tile::Wall => self.size.cells() - self.open,
            Tile::Exit => self.exits,
            Tile::Queen => self.queen.into(),
            Tile::Army => self.army.into(),
        }
    }

    /// Puts a tile in a cell. A side that is put there leaves floor behind. Returns `None` if the
    /// tile would replace a side.
    pub fn set(&mut self, cell: Cell, tile: Tile) -> Option<()> {
        self.open.insert(cell);
        self.exits.remove(cell);
        match tile {
            Tile::Queen => self.queen = cell,
            Tile::Army => self.army = cell,
            _ if cell == self.queen || cell == self.army => return None,
            Tile::Floor => {}
            Tile::Wall => self.open.remove(cell),
            Tile::Exit => self.exits.insert(cell),
        }
        Some(())
    }

    /// Removes the dead ends and the rooms that lie behind a single exit, and crops the board.
    pub fn trimmed(mut self) -> Option<MapBuilder> {
        let (arena, army) = (self.arena(), self.army);
        let is_room = |part: &Cells| !part.contains(army) && part.grow(&arena).len() <= 1;
        parts(self.open - arena).filter(is_room).for_each(|room| self.open -= room);
        self.drop_dead_ends();
        self.cropped()
    }

    /// Moves each cell to where `place` says on a board of this size, or drops it. Returns `None`
    /// if a side is dropped.
    pub fn moved(&self, size: Size, place: impl Fn(Cell) -> Option<Cell>) -> Option<MapBuilder> {
        let place = |cell: Cell| place(cell).filter(|&cell| size.contains(cell));
        let [open, exits] =
            [self.open, self.exits].map(|cells| cells.iter().filter_map(place).collect());
        Some(MapBuilder { size, open, exits, queen: place(self.queen)?, army: place(self.army)? })
    }

    /// Cuts the board down to the box around the cells in reach.
    pub(super) fn cropped(&self) -> Option<MapBuilder> {
        let Frame { first, last } = Frame::around(&(self.reach() | self.starts()));
        let size = Size::new(last.x() + 1 - first.x(), last.y() + 1 - first.y()).ok()?;
        self.moved(size, |cell| cell.offset(-(first.x() as isize), -(first.y() as isize)))
    }

    /// Puts the map at a random place on a bigger board of walls, often against an edge.
    pub(super) fn framed(&self, size: Size, random: &mut Random) -> Option<MapBuilder> {
        let mut offset = |side: fn(Size) -> usize| {
            let spare = side(size).checked_sub(side(self.size))?;
            let choices = [0, spare, random.between(0, spare)];
            Some(*random.pick(&choices) as isize)
        };
        let (dx, dy) = (offset(Size::width)?, offset(Size::height)?);
        self.moved(size, |cell| cell.offset(dx, dy))
    }

    /// Walls up the sealed-off floor, and every dead end that holds no start and no exit.
    pub(super) fn drop_dead_ends(&mut self) {
        self.open = self.reach();
        let kept = self.exits | self.starts();
        let mut pending: Vec<_> = self.open.iter().collect();
        while let Some(cell) = pending.pop() {
            if self.open.contains(cell) && !kept.contains(cell) && self.ways(cell).count() < 2 {
                self.open.remove(cell);
                pending.extend(self.ways(cell));
            }
        }
    }

    /// The open neighbours of a cell.
    fn ways(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        cell.neighbours().filter(|&next| self.open.contains(next))
    }

    /// Digs a winding dead end of up to `length` cells from an open cell, and gives its cells.
    pub(super) fn dig(&mut self, from: Cell, length: usize, random: &mut Random) -> Vec<Cell> {
        let (mut maze, mut path, mut longest) = (*self, vec![from], Vec::new());
        while let Some(&head) = path.last().filter(|_| path.len() <= length) {
            let is_free = |&cell: &Cell| {
                self.size.contains(cell)
                    && !maze.open.contains(cell)
                    && maze.ways(cell).count() == 1
            };
            let free: Vec<_> = head.neighbours().filter(is_free).collect();
            // A path that stays close to the open cells wastes the least room.
            let room = |cell: &Cell| {
                let around = (-2..=2).flat_map(|dx| (-2..=2).map(move |dy| (dx, dy)));
                let around = around.filter_map(|(dx, dy)| cell.offset(dx, dy));
                around.filter(|&near| self.size.contains(near) && !maze.open.contains(near)).count()
            };
            let Some(next) = free.into_iter().min_by_key(|cell| room(cell) + random.below(3))
            else {
                path.pop();
                continue;
            };
            maze.open.insert(next);
            path.push(next);
            if path.len() > longest.len() + 1 {
                longest = path[1..].to_vec();
            }
        }
        longest.iter().for_each(|&cell| self.open.insert(cell));
        longest
    }
}
