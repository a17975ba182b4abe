//! An endless stream of maps on which a slightly wrong solution is likely to be wrong.

use maltius_generator::{Family, Fraction, Generator, Options, Random, edit};
use maltius_solver::{Layout, Map, Size};

use maltius_solver::exact;
use maltius_suite::sources::near_boundary;

/// Most mistakes show on a board of this many cells, and a person can follow the game on it.
pub const SMALL_AREA: usize = 30;

/// The ranges of a side. Small boards come up more often, since they cost a program far less.
const SIDES: [(usize, usize); 8] =
    [(1, 6), (3, 7), (3, 7), (5, 10), (8, 14), (8, 14), (1, 30), (24, 30)];

/// A valid map of any family and of at most `most_cells`, with its starts next to where the
/// outcome changes. A limit below 3 counts as 3.
pub fn fresh_map(most_cells: usize, random: &mut Random) -> Map {
    loop {
        let layout = fresh_layout(most_cells, random);
        if let Some(map) = exact::with_solver(|solver| near_boundary(solver, &layout, random)) {
            return map;
        }
    }
}

pub(super) fn fresh_layout(most_cells: usize, random: &mut Random) -> Layout {
    loop {
        let &(low, high) = random.pick(&SIDES);
        let size = Size::new(random.between(low, high), random.between(low, high));
        let size = size.expect("the ranges lie within 1 to 30");
        let mut options = Options { size, ..Options::default() };
        if options.size.area() > most_cells.max(3) {
            continue;
        }
        let index: u64 = random.word().into();
        // The families seldom leave a board almost without walls, so some boards start empty.
        if index.is_multiple_of(7) {
            (options.family, options.walls) = (Family::Rubble, Some(Fraction::shortest(0, 1)));
        }
        let Ok(made) = Generator::new(&options).and_then(|maps| maps.generate(index)) else {
            continue;
        };
        // A few edits add what no family has, such as sealed-off floor.
        return *edit::mutate_locally(&made.map, index as usize % 6, random).layout();
    }
}
