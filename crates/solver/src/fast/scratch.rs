//! The memory that the fast method works in.

use super::guard::Answers;
use crate::halves::{Table, new_table};
use crate::vector::Bits;

/// The tables of the fast method, kept from map to map so that solving allocates nothing.
#[derive(Clone)]
pub(crate) struct Scratch {
    /// The balls of the queen's flood and of the army's.
    pub(super) race: [Box<Table>; 2],
    /// The balls around the two ends of a path, and the path's layers.
    pub(super) path: [Box<Table>; 3],
    pub(super) answers: Answers,
    /// See [`Solver::work`](crate::Solver::work).
    pub(crate) work: u64,
}

impl Scratch {
    pub(crate) fn new() -> Scratch {
        let race = std::array::from_fn(|_| new_table(Bits::NONE));
        let path = std::array::from_fn(|_| new_table(Bits::NONE));
        Scratch { race, path, answers: Answers::new(), work: 0 }
    }
}
