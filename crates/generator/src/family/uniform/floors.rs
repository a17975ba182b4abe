//! The floors to draw among, and the exact way to draw one.

use maltius_solver::{Cell, Cells, Size};

use crate::family::grid::Grid;
use crate::{ExitsOn, Random};

/// Where scattering walls in this many single cells on average, under one try in 5,000 is connected.
const HOPELESS_LONE_CELLS: u64 = 6;

/// The connected floors to draw among.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Floors {
    pub(crate) size: Size,
    pub(crate) walls: usize,
    /// The exits that will be put on the border.
    pub(crate) border_exits: usize,
}

impl Floors {
    pub(super) fn open_cells(self) -> usize {
        self.size.area() - self.walls
    }

    /// How many rounds the chain runs. Its memory grows as the floor thins out, until the floor is
    /// too small to feel the board's edges, and then shrinks with the floor.
    pub(super) fn rounds(self) -> usize {
        let open = self.open_cells();
        12 + (16 * self.walls.pow(2) / open.pow(2)).min(3 * open)
    }

    /// Whether scattering the walls has a chance worth its time. A cell is lone if it is open and
    /// its four neighbours are walls.
    pub(super) fn may_scatter(self) -> bool {
        let [open, walls, area] =
            [self.open_cells(), self.walls, self.size.area()].map(|n| n as u64);
        open * walls.pow(4) <= HOPELESS_LONE_CELLS * area.pow(4)
    }

    /// The first connected floor among so many scatterings of the walls.
    pub(super) fn scatter(self, tries: usize, random: &mut Random) -> Option<Cells> {
        if tries == 0 {
            return None;
        }
        let (size, mut board) = (self.size, Vec::with_capacity(self.size.area()));
        (0..size.height()).for_each(|y| board.extend((0..size.width()).map(|x| Cell::new(x, y))));
        let mut border: Vec<Cell> = ExitsOn::Border.cells(size).iter().collect();
        // The draws are for the walls or for the open cells, whichever are fewer.
        let are_walls_drawn = self.walls < self.open_cells();
        let to_draw =
            if are_walls_drawn { self.walls } else { self.open_cells() - self.border_exits };
        (0..tries).find_map(|_| {
            // Keeping some cells of the border open favours each floor by its places for exits.
            let kept: Cells = random.sample(&mut border).take(self.border_exits).collect();
            let (mut drawn, mut left) = (Grid::WALLED, to_draw);
            let mut others = random.sample(&mut board);
            while left > 0 {
                let cell = others.next().expect("the board has enough cells");
                drawn.open_up(cell.index());
                left -= usize::from(self.border_exits == 0 || !kept.contains(cell));
            }
            let open =
                kept | if are_walls_drawn { size.cells() - drawn.cells() } else { drawn.cells() };
            (open.part_with(open.iter().next()?) == open).then_some(open)
        })
    }
}
