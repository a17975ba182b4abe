//! Every connected map with the asked size, walls and exits, equally likely.
//!
//! All connected floors of one size have equally many ways to take exits and starts, so it is
//! enough to draw the floor uniformly. Where the exits must lie on the border, a floor's chance is
//! in proportion to the number of ways to put them there.
//!
//! Walls are scattered afresh until the floor is connected, which is exact. Where that takes too
//! long, a Markov chain takes over. `docs/families.md` has the evidence that it runs long enough.

mod chain;
#[cfg(test)]
mod mixing;

use maltius_solver::{Cell, Cells, Size};

use super::grid::Grid;
use super::{Budget, Shape, rubble};
use crate::{ExitsOn, Random};

pub(super) static SHAPE: Shape = Shape {
    shortest_side: 1,
    budget: |size| Budget::any(size, 20),
    carve: |size, walls, random| Floors { size, walls, border_exits: 0 }.draw(random),
};

/// How often the walls are scattered before the chain takes over.
const MOST_SCATTERINGS: usize = 2000;
/// On a board of up to this many cells, scattering all but never fails.
const SMALL_AREA: usize = 25;

/// The connected floors to draw among.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Floors {
    pub(crate) size: Size,
    pub(crate) walls: usize,
    /// The exits that will be put on the border.
    pub(crate) border_exits: usize,
}

/// Whether a floor may take milliseconds to draw, rather than microseconds.
pub(crate) fn is_slow(size: Size, walls: usize) -> bool {
    size.area() > SMALL_AREA && walls > size.area() / 4
}

/// The most walls for exits on the border. With more, the floor clings to one part of the border,
/// and the chain has not been shown to lead it to the others.
pub(crate) fn most_walls_for_border_exits(size: Size) -> usize {
    let is_all_border = ExitsOn::Border.cells(size) == size.cells();
    if is_all_border || size.area() <= SMALL_AREA { size.area() } else { size.area() * 2 / 5 }
}

impl Floors {
    pub(crate) fn draw(mut self, random: &mut Random) -> Cells {
        // Where all cells are on the border, every floor has equally many places for exits.
        if self.size.width().min(self.size.height()) <= 2 {
            self.border_exits = 0;
        }
        self.scatter(MOST_SCATTERINGS, random).unwrap_or_else(|| {
            let start = rubble::carve(self.size, self.walls, random);
            chain::run(self, start, self.rounds(), random)
        })
    }

    fn open_cells(self) -> usize {
        self.size.area() - self.walls
    }

    /// How many rounds the chain runs. Its memory grows as the floor thins out, until the floor is
    /// too small to feel the board's edges, and then shrinks with the floor.
    fn rounds(self) -> usize {
        let open = self.open_cells();
        12 + (16 * self.walls.pow(2) / open.pow(2)).min(3 * open)
    }

    /// The first connected floor among so many scatterings of the walls.
    fn scatter(self, tries: usize, random: &mut Random) -> Option<Cells> {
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
