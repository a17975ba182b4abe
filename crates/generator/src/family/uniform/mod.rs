//! Every connected map with the asked size, walls and exits, equally likely.
//!
//! All connected floors of one size have equally many ways to take exits and starts, so it is
//! enough to draw the floor uniformly. Where the exits must lie on the border, a floor's chance is
//! in proportion to the number of ways to put them there.
//!
//! Walls are scattered afresh until the floor is connected, which is exact. Where that takes too
//! long, a Markov chain takes over. `docs/families.md` has the evidence that it runs long enough.

mod chain;
mod floors;
#[cfg(test)]
mod mixing;
mod walls;

use maltius_solver::{Cells, Size};

use super::rubble;
use super::shape::{Budget, Shape};
use crate::{ExitsOn, Random};
pub(crate) use floors::Floors;

pub(super) static SHAPE: Shape = Shape {
    shortest_side: 1,
    budget: |size| Budget::any(size, 20),
    carve: |size, walls, random| draw(Floors { size, walls, border_exits: 0 }, random),
};

/// How often the walls are scattered before the chain takes over.
const MOST_SCATTERINGS: usize = 2000;
/// On a board of up to this many cells, scattering all but never fails.
const SMALL_AREA: usize = 25;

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

/// One of the floors, each with its share of the maps.
pub(crate) fn draw(mut floors: Floors, random: &mut Random) -> Cells {
    // Where all cells are on the border, every floor has equally many places for exits.
    if floors.size.width().min(floors.size.height()) <= 2 {
        floors.border_exits = 0;
    }
    let tries = if floors.may_scatter() { MOST_SCATTERINGS } else { 0 };
    floors.scatter(tries, random).unwrap_or_else(|| {
        let start = rubble::carve(floors.size, floors.walls, random);
        chain::run(floors, start, floors.rounds(), random)
    })
}
