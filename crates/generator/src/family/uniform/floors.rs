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
        let mut board: Vec<Cell> = self.size.cells().iter().collect();
        let mut border: Vec<Cell> = ExitsOn::Border.cells(self.size).iter().collect();
        (0..tries).find_map(|_| {
            // Keeping some cells of the border open favours each floor by its places for exits.
            let kept: Cells = random.sample(&mut border).take(self.border_exits).collect();
            let others = random.sample(&mut board).filter(|&cell| !kept.contains(cell));
            let open = if self.walls < self.open_cells() {
                let mut grid = Grid::open(self.size);
                others.take(self.walls).for_each(|cell| grid.wall_up(cell.index()));
                grid.cells()
            } else {
                kept | others.take(self.open_cells() - self.border_exits).collect()
            };
            (Cells::from(open.iter().next()?).flood(&open) == open).then_some(open)
        })
    }
}
