//! A layout, solved for every pair of starts.

use std::fmt;

use crate::{Cell, Cells, Reason};

/// The reason for every pair of starts that makes a layout a valid map.
///
/// [`Solver::all_starts`](crate::Solver::all_starts) fills it in.
#[derive(Clone)]
pub struct AllStarts {
    /// The floor from which every exit can be reached. Only these cells' entries mean anything.
    pub(crate) starts: Cells,
    /// For each start of the queen, the army's cells from which she wins no race.
    pub(crate) no_race: CellTable,
    /// For each start of the queen, the cells of `no_race` from which the army stops any escape.
    pub(crate) no_escape: CellTable,
    /// For each start of the queen, the cells of `no_escape` from which the army catches her.
    pub(crate) caught: CellTable,
    /// The number of pairs, by `Reason as usize`.
    pub(crate) counts: [u64; 4],
}

/// A set of cells for each cell.
pub(crate) type CellTable = Box<[Cells; Cell::TABLE_LEN]>;

pub(crate) fn table<const LEN: usize>() -> Box<[Cells; LEN]> {
    // Going through a `Vec` keeps it off the stack.
    let table = vec![Cells::EMPTY; LEN].into_boxed_slice();
    table.try_into().expect("the length is the table's")
}

impl fmt::Debug for AllStarts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counts = f.debug_struct("AllStarts");
        for reason in Reason::ALL {
            counts.field(reason.name(), &self.count(reason));
        }
        counts.finish_non_exhaustive()
    }
}

impl AllStarts {
    pub(crate) fn new() -> AllStarts {
        AllStarts {
            starts: Cells::EMPTY,
            no_race: table(),
            no_escape: table(),
            caught: table(),
            counts: [0; 4],
        }
    }

    /// The floor cells that can reach every exit. Any two of them are a pair of starts.
    pub fn starts(&self) -> &Cells {
        &self.starts
    }

    /// The number of pairs of starts.
    pub fn pairs(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The number of pairs with this reason.
    pub fn count(&self, reason: Reason) -> u64 {
        self.counts[reason as usize]
    }

    /// The army's starts that give this reason when the queen starts at `queen`.
    pub fn armies(&self, queen: Cell, reason: Reason) -> Cells {
        if !self.starts.contains(queen) {
            return Cells::EMPTY;
        }
        let q = queen.index();
        let mut armies = self.starts
            & match reason {
                Reason::Race => self.starts - self.no_race[q],
                Reason::Fork => self.no_race[q] - self.no_escape[q],
                Reason::Standoff => self.no_escape[q] - self.caught[q],
                Reason::Cornered => self.caught[q],
            };
        armies.remove(queen);
        armies
    }

    /// The reason for these starts, or `None` if they make no valid map.
    pub fn reason(&self, queen: Cell, army: Cell) -> Option<Reason> {
        let holds = |table: &CellTable| table[queen.index()].contains(army);
        let is_pair = queen != army && self.starts.contains(queen) && self.starts.contains(army);
        is_pair.then(|| match () {
            _ if !holds(&self.no_race) => Reason::Race,
            _ if !holds(&self.no_escape) => Reason::Fork,
            _ if holds(&self.caught) => Reason::Cornered,
            _ => Reason::Standoff,
        })
    }
}
