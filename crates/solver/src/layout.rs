//! A map without its starts: only the walls and the exits.

use std::collections::VecDeque;

use crate::word_rows::WordRows;
use crate::{Cell, Cells, MapError, Size};

/// Walls, floor and at least one exit: a [`Map`](crate::Map) without its starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layout {
    pub(crate) size: Size,
    pub(crate) open: Cells,
    pub(crate) exits: Cells,
}

impl Layout {
    /// A layout in which every cell outside `open` is a wall. The exits are among the open cells.
    #[inline]
    pub fn new(size: Size, open: Cells, exits: Cells) -> Result<Layout, MapError> {
        if !(open - size.cells()).is_empty() {
            Err(MapError::OffBoard)
        } else if !(exits - open).is_empty() {
            Err(MapError::ExitInWall)
        } else if exits.is_empty() {
            Err(MapError::NoExit)
        } else {
            Ok(Layout { size, open, exits })
        }
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells that are no wall: floor and exits.
    #[inline]
    pub fn open(&self) -> &Cells {
        &self.open
    }

    /// The exits.
    #[inline]
    pub fn exits(&self) -> &Cells {
        &self.exits
    }

    /// The open cells that are no exit, where a side may start.
    #[inline]
    pub fn floor(&self) -> Cells {
        self.open - self.exits
    }

    /// The walls.
    pub fn walls(&self) -> Cells {
        self.size.cells() - self.open
    }

    /// The open cells on a loop or between loops: what is left when all dead ends are peeled away.
    /// From there the queen can dodge the army for ever.
    pub fn core(&self) -> Cells {
        Cells { words: WordRows::load(&self.open.words).without_dead_ends().words() }
    }

    /// Whether no floor is sealed off.
    pub fn is_connected(&self) -> bool {
        self.exits.iter().take(1).collect::<Cells>().flood(&self.open) == self.open
    }

    /// Where a side at `cell` may be after its turn: there, or on an open neighbour.
    pub fn moves(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        std::iter::once(cell).chain(cell.neighbours().filter(|&next| self.open.contains(next)))
    }

    /// The steps from the nearest of `sources` to each cell in their reach, by [`Cell::index`].
    pub fn distances(&self, sources: &Cells) -> [Option<u16>; Cell::TABLE_LEN] {
        let mut steps = [None; Cell::TABLE_LEN];
        let mut queue: VecDeque<_> = sources.iter().map(|cell| (cell, 0)).collect();
        queue.iter().for_each(|(cell, _)| steps[cell.index()] = Some(0));
        while let Some((cell, distance)) = queue.pop_front() {
            for next in cell.around() {
                if self.open.contains(next) && steps[next.index()].is_none() {
                    steps[next.index()] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        steps
    }
}
