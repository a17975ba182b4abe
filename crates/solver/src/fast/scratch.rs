//! The memory that the fast method works in.

use super::guard::Answers;
use crate::halves::{Colour, Spot, Table, new_table};
use crate::vector::Bits;

/// Cells to visit, each with the cell from which it was reached.
pub(super) type Queue = [[Spot; 2]; Spot::COUNT];

/// The tables of the fast method, kept from map to map so that solving allocates nothing.
#[derive(Clone)]
pub(crate) struct Scratch {
    /// The balls of the queen's flood and of the army's.
    pub(super) race: [Box<Table>; 2],
    /// The balls around the two ends of a path, and the path's layers.
    pub(super) path: [Box<Table>; 3],
    pub(super) answers: Answers,
    /// The cells of the dead ends, for [`SolveAllStarts`](super::SolveAllStarts).
    pub(super) queue: Box<Queue>,
    /// See [`Solver::work`](crate::Solver::work).
    pub(crate) work: u64,
}

impl Scratch {
    pub(crate) fn new() -> Scratch {
        let race = std::array::from_fn(|_| new_table(Bits::NONE));
        let path = std::array::from_fn(|_| new_table(Bits::NONE));
        let queue = Box::new([[Spot::new(Colour::EVEN, 0); 2]; Spot::COUNT]);
        Scratch { race, path, answers: Answers::new(), queue, work: 0 }
    }
}
