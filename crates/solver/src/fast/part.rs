//! The connected part of a set of cells that holds a given cell.

use super::flood::reach;
use crate::halves::{Half, Spot, Whole};
use crate::vector::{Cpu, Task, Vector};
use crate::{Cell, Cells};

impl Cells {
    /// The cells of this set that can be reached from `cell`, which is one of them.
    ///
    /// The result is that of a [`Cells::flood`] from the cell. This method uses the widest vectors
    /// that the CPU has, and so is quicker for a large part.
    pub fn part_with(&self, cell: Cell) -> Cells {
        Cpu::best().run(FindPart(self, cell))
    }
}

struct FindPart<'a>(&'a Cells, Cell);

impl Task for FindPart<'_> {
    type Output = Cells;

    #[inline(always)]
    fn run<V: Vector>(self) -> Cells {
        let (open, spot) = (Whole::<V>::split(self.0), Spot::of(self.1));
        (reach(Half::single(spot), &open) | Whole::single(spot)).join()
    }
}

#[test]
fn every_kind_of_vector_finds_the_part_that_a_flood_finds() {
    let rows = (1..=30u32).map(|y| (y * y).wrapping_mul(0x9E37_79B9) | y.wrapping_mul(0x0421_8811));
    let open = Cells::from_rows(rows);
    for cell in open.iter() {
        for cpu in Cpu::all() {
            assert_eq!(cpu.run(FindPart(&open, cell)), Cells::from(cell).flood(&open), "{cell}");
        }
    }
}
