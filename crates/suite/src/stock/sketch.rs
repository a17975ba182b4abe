//! A map that is being reshaped, and need not be valid meanwhile.

use maltius_generator::Random;
use maltius_solver::{Cell, Cells, Layout, Map, Size};

use crate::coverage::terrain::Frame;

#[derive(Clone, Copy)]
pub(crate) struct Sketch {
    pub(crate) size: Size,
    pub(crate) open: Cells,
    pub(crate) exits: Cells,
    pub(crate) queen: Cell,
    pub(crate) army: Cell,
}

impl Sketch {
    pub(crate) fn of(map: &Map) -> Sketch {
        let (open, exits) = (*map.layout().open(), *map.layout().exits());
        Sketch { size: map.size(), open, exits, queen: map.queen(), army: map.army() }
    }

    pub(crate) fn starts(&self) -> Cells {
        Cells::from_iter([self.queen, self.army])
    }

    pub(crate) fn reach(&self) -> Cells {
        Cells::from(self.queen).flood(&self.open)
    }

    /// The floor that she can walk without crossing an exit, and the exits that bound it.
    pub(crate) fn arena(&self) -> Cells {
        Cells::from(self.queen).flood(&(self.open - self.exits)).grow(&self.open)
    }

    /// The valid map, in which exits that are out of reach or under a side have become floor.
    pub(crate) fn finish(&self) -> Option<Map> {
        let layout = Layout::new(self.size, self.open, (self.exits & self.reach()) - self.starts());
        Map::new(layout.ok()?, self.queen, self.army).ok().filter(Map::is_valid)
    }

    /// Moves every cell to where `place` says on a board of this size, or drops it.
    pub(crate) fn moved(&self, size: Size, place: impl Fn(Cell) -> Option<Cell>) -> Option<Sketch> {
        let place = |cell: Cell| place(cell).filter(|&cell| size.contains(cell));
        let [open, exits] =
            [self.open, self.exits].map(|cells| cells.iter().filter_map(place).collect());
        Some(Sketch { size, open, exits, queen: place(self.queen)?, army: place(self.army)? })
    }

    /// Cuts the board down to the box around the cells in reach.
    pub(crate) fn cropped(&self) -> Option<Sketch> {
        let Frame { first, last } = Frame::around(&(self.reach() | self.starts()));
        let size = Size::new(last.x() + 1 - first.x(), last.y() + 1 - first.y()).ok()?;
        self.moved(size, |cell| cell.offset(-(first.x() as isize), -(first.y() as isize)))
    }

    /// Puts the sketch on a bigger board of walls, along each axis at one end or anywhere.
    pub(crate) fn framed(&self, size: Size, random: &mut Random) -> Option<Sketch> {
        let mut offset = |side: fn(Size) -> usize| {
            let spare = side(size).checked_sub(side(self.size))?;
            let choices = [0, spare, random.between(0, spare)];
            Some(*random.pick(&choices) as isize)
        };
        let (dx, dy) = (offset(Size::width)?, offset(Size::height)?);
        self.moved(size, |cell| cell.offset(dx, dy))
    }

    /// Walls up the sealed-off floor, and every dead end that holds no start and no exit.
    pub(crate) fn drop_dead_ends(&mut self) {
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
    pub(crate) fn ways(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        cell.neighbours().filter(|&next| self.open.contains(next))
    }

    /// Digs a winding dead end of up to `length` cells from an open cell, and gives its cells.
    pub(crate) fn dig(&mut self, from: Cell, length: usize, random: &mut Random) -> Vec<Cell> {
        let (mut maze, mut path, mut longest) = (*self, vec![from], Vec::new());
        while let Some(&head) = path.last().filter(|_| path.len() <= length) {
            let is_free = |&cell: &Cell| {
                self.size.contains(cell)
                    && !maze.open.contains(cell)
                    && maze.ways(cell).count() == 1
            };
            let free: Vec<_> = head.neighbours().filter(is_free).collect();
            // Hugging what is dug already wastes the least room.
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
