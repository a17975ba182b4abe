//! What each family has to supply.

use maltius_solver::{Cells, Size};

use crate::Random;

/// How a family makes its walls.
#[derive(Debug)]
pub(crate) struct Shape {
    /// On a board with a shorter side, the family is rubble.
    pub(super) shortest_side: usize,
    pub(crate) budget: fn(Size) -> Budget,
    /// Makes connected open cells with exactly this many walls, a number within the budget.
    pub(crate) carve: fn(Size, usize, &mut Random) -> Cells,
}

/// The numbers of walls with which a family is still itself.
pub(crate) struct Budget {
    pub(crate) fewest: usize,
    pub(crate) natural: usize,
    pub(crate) most: usize,
    /// From this many walls on, there is certainly no loop.
    pub(crate) is_tree_from: Option<usize>,
}

impl Budget {
    /// Any number of walls, and naturally this many in a hundred cells.
    pub(super) fn any(size: Size, percent: usize) -> Budget {
        let natural = (size.area() * percent + 50) / 100;
        Budget { fewest: 0, natural, most: size.area(), is_tree_from: None }
    }
}
