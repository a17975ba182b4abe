//! Every connected layout of a small size, for an exhaustive count.
//!
//! ```
//! use maltius_generator::enumerate;
//! use maltius_solver::small::Board;
//!
//! let board = Board::new("2x2".parse()?).unwrap();
//! // The full square, and an L that can lie in four ways.
//! let mut weights: Vec<_> = enumerate::floor_plans(board).map(|plan| plan.weight).collect();
//! weights.sort();
//! assert_eq!(weights, [1, 4]);
//! assert_eq!(enumerate::totals(board).maps, 60);
//! # Ok::<(), maltius_solver::SizeError>(())
//! ```

use std::ops::Range;

use maltius_solver::small::{Board, bits};
use maltius_solver::{Cell, Symmetry};

/// Connected open cells with room for a map, standing for their rotations and reflections too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloorPlan {
    /// The open cells.
    pub open: u32,
    /// How many different sets of open cells it stands for, from 1 to 8.
    pub weight: u64,
}

impl FloorPlan {
    /// The number of sets of open cells, the empty one included.
    pub fn subsets(self) -> u64 {
        1 << self.open.count_ones()
    }

    /// The subsets with these numbers, each a way to place exits.
    pub fn exits(self, numbers: Range<u64>) -> impl Iterator<Item = u32> {
        let open = self.open;
        let digits = bits(open).enumerate().filter(|(digit, _)| numbers.start >> digit & 1 == 1);
        let first = digits.map(|(_, cell)| 1 << cell).sum::<u32>();
        // Subtracting the mask adds one, with the carry running through the walls.
        let all =
            std::iter::successors(Some(first), move |set| Some(set.wrapping_sub(open) & open));
        all.zip(numbers).map(|(set, _)| set)
    }
}

/// Each floor plan once, in an order that is always the same.
pub fn floor_plans(board: Board) -> impl Iterator<Item = FloorPlan> + Send {
    let turns = turns(board);
    connected_sets(board).filter_map(move |open| {
        let mut unchanged = 0;
        for turn in &turns {
            let image: u32 = bits(open).map(|cell| turn[cell]).sum();
            if image < open {
                return None;
            }
            unchanged += usize::from(image == open);
        }
        Some(FloorPlan { open, weight: (turns.len() / unchanged) as u64 })
    })
}

/// How large a census is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totals {
    /// The connected valid maps.
    pub maps: u64,
    /// About how many layouts there are to solve, with rotations and reflections left out.
    pub layouts: u64,
}

/// Sizes up a census without solving anything. It takes a second or two on the largest boards.
pub fn totals(board: Board) -> Totals {
    let (mut maps, mut layouts) = (0, 0);
    for cells in connected_sets(board).map(|open| u64::from(open.count_ones())) {
        maps += cells * (cells - 1) * ((1 << (cells - 2)) - 1);
        layouts += 1 << cells;
    }
    Totals { maps, layouts: layouts / turns(board).len() as u64 }
}

/// For each symmetry that keeps the board's size, where each cell's bit goes.
fn turns(board: Board) -> Vec<Vec<u32>> {
    let size = board.size();
    let bit = |cell: Cell| 1 << (cell.y() * size.width() + cell.x());
    let turn = |symmetry: Symmetry| {
        size.cells().iter().map(|cell| bit(symmetry.cell(size, cell))).collect()
    };
    Symmetry::all().filter(|symmetry| symmetry.size(size) == size).map(turn).collect()
}

/// Each connected set of at least three cells. A set grows from its first cell, and each neighbour
/// in turn is taken or ruled out for good, so none comes twice and no time goes to other sets.
fn connected_sets(board: Board) -> impl Iterator<Item = u32> + Send {
    let first_cells = bits(board.all()).map(|cell| (1 << cell, board.all() >> cell << cell));
    let mut pending: Vec<(u32, u32)> = first_cells.collect();
    let sets = std::iter::from_fn(move || {
        let (mut set, allowed) = pending.pop()?;
        while let Some(next) = bits(board.grow(set, allowed) ^ set).next() {
            pending.push((set, allowed ^ 1 << next));
            set |= 1 << next;
        }
        Some(set)
    });
    sets.filter(|set| set.count_ones() >= 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(size: &str) -> Board {
        Board::new(size.parse().unwrap()).unwrap()
    }

    #[test]
    fn the_sets_are_those_that_a_flood_finds_connected() {
        for board in ["1x1", "7x1", "1x4", "3x3", "2x5", "4x3", "4x4"].map(board) {
            let is_connected = |&set: &u32| {
                let first = board.cells(set & set.wrapping_neg());
                set.count_ones() >= 3 && first.flood(&board.cells(set)) == board.cells(set)
            };
            let expected: Vec<_> = (0..=board.all()).filter(is_connected).collect();
            let mut sets: Vec<_> = connected_sets(board).collect();
            sets.sort();
            assert_eq!(sets, expected);
            assert_eq!(floor_plans(board).map(|plan| plan.weight).sum::<u64>(), sets.len() as u64);
        }
    }

    #[test]
    fn exits_can_start_at_any_number() {
        let plan = FloorPlan { open: 0b1101_0110, weight: 1 };
        let expected: Vec<_> = (0..256).filter(|set| set & !plan.open == 0).collect();
        let parts = plan.exits(0..11).chain(plan.exits(11..plan.subsets()));
        assert_eq!(parts.collect::<Vec<_>>(), expected);
    }
}
