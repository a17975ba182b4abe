//! A grid of at most 15×15 nodes: a maze's junctions, a snake's bends, or rooms.

use maltius_solver::{Cell, Size};

use super::grid::{CENTRE, STRIDE};
use crate::Random;

/// A node is `32 * row + column`, so that the sum of two is as far into a board as the cell
/// midway between them.
pub(super) type Node = usize;

/// The length of a table with a place for each node.
pub(super) const NODE_TABLE_LEN: usize = 16 * STRIDE;

/// The steps up, left, right and down. Bit `i` of a set of ways stands for step `i`.
const STEPS: [isize; 4] = [-(STRIDE as isize), -1, 1, STRIDE as isize];

/// For each twelfth of the random words and each set of ways, the step that such a word picks.
/// Twelve is a multiple of every number of ways, so the pick is the one that `Random::below` makes.
static PICKS: [[i8; 16]; 12] = {
    let mut table = [[0; 16]; 12];
    let mut entry = 0usize;
    while entry < 12 * 16 {
        let (twelfth, ways) = (entry / 16, entry % 16);
        let (mut rank, mut rest) = (twelfth * ways.count_ones() as usize / 12, ways);
        while rank > 0 {
            (rank, rest) = (rank - 1, rest & (rest - 1));
        }
        if ways != 0 {
            table[twelfth][ways] = STEPS[rest.trailing_zeros() as usize] as i8;
        }
        entry += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub(super) columns: usize,
    pub(super) rows: usize,
}

pub(super) fn node(column: usize, row: usize) -> Node {
    STRIDE * row + column
}

pub(super) fn column_and_row(node: Node) -> (usize, usize) {
    (node % STRIDE, node / STRIDE)
}

/// The step along one of the ways, each being equally likely.
#[inline]
fn pick_step(ways: u8, random: &mut Random) -> isize {
    let mut word = random.word();
    // One word too many would pick the first of three ways, so `Random::below` rejects it.
    while word == 0 && ways.count_ones() == 3 {
        word = random.word();
    }
    PICKS[((u64::from(word) * 12) >> 32) as usize][usize::from(ways % 16)].into()
}

impl Lattice {
    /// A node on every other cell of every other row.
    pub(super) fn of(size: Size) -> Lattice {
        Lattice { columns: size.width().div_ceil(2), rows: size.height().div_ceil(2) }
    }

    pub(super) fn nodes(self) -> usize {
        self.columns * self.rows
    }

    /// The walls left by a tree through every node.
    pub(super) fn walls_of_tree(self, size: Size) -> usize {
        size.area() - (2 * self.nodes() - 1)
    }

    /// For each node, the set of ways that lead to another.
    #[inline]
    fn ways(self) -> [u8; NODE_TABLE_LEN] {
        let across: [u8; 16] =
            std::array::from_fn(|x| u8::from(x > 0) << 1 | u8::from(x + 1 < self.columns) << 2);
        let mut ways = [0; NODE_TABLE_LEN];
        for (y, row) in ways.chunks_exact_mut(STRIDE).take(self.rows).enumerate() {
            let upright = u8::from(y > 0) | u8::from(y + 1 < self.rows) << 3;
            row[..16].copy_from_slice(&across.map(|ways| ways | upright));
        }
        ways
    }

    /// Calls `join` for each edge of a random depth-first spanning tree, from parent to child.
    #[inline]
    pub(super) fn spanning_tree(
        self,
        random: &mut Random,
        mut join: impl FnMut(Node, Node, &mut Random),
    ) {
        // A step off the lattice wraps round to a place in the table that no node has.
        let beside = |node: Node, step: isize| node.wrapping_add_signed(step) % NODE_TABLE_LEN;
        let mut ways_to_new_nodes = self.ways();
        // Only a node that had more than one way on is worth coming back to.
        let (mut forks, mut fork_count) = ([0u16; 256], 0);
        let mut here = node(random.below(self.columns), random.below(self.rows)) % NODE_TABLE_LEN;
        for _ in 1..self.nodes() {
            let mut ways = ways_to_new_nodes[here];
            for (way, step) in STEPS.into_iter().enumerate() {
                ways_to_new_nodes[beside(here, step)] &= !(0b1000 >> way);
            }
            while ways == 0 {
                fork_count -= 1;
                here = usize::from(forks[fork_count % 256]) % NODE_TABLE_LEN;
                ways = ways_to_new_nodes[here];
            }
            forks[fork_count % 256] = here as u16;
            fork_count += usize::from(ways & (ways - 1) != 0);
            let next = beside(here, pick_step(ways, random));
            join(here, next, random);
            here = next;
        }
    }
}

/// Where a [`Lattice::of`] lies on its board. An even side leaves a line of wall at one edge.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) left: usize,
    pub(super) top: usize,
}

impl Placement {
    pub(super) fn random(size: Size, random: &mut Random) -> Placement {
        Placement {
            left: random.below(2 - size.width() % 2),
            top: random.below(2 - size.height() % 2),
        }
    }

    /// The cell midway between two nodes: a door, or a node's own cell.
    #[inline]
    pub(super) fn between(self, a: Node, b: Node) -> Cell {
        let (x, y) = column_and_row(a + b);
        Cell::new(self.left + x, self.top + y)
    }

    /// The index of the cell [`Placement::between`] two nodes.
    #[inline]
    pub(super) fn index_between(self, a: Node, b: Node) -> usize {
        CENTRE + node(self.left, self.top) + a + b
    }
}

#[test]
fn a_step_is_picked_as_random_below_would_pick_it() {
    let (mut tabled, mut plain) = (Random::new(1, 0), Random::new(1, 0));
    for ways in (1..16).cycle().take(3000) {
        let steps: Vec<_> =
            (0..4).filter(|way| ways >> way & 1 == 1).map(|way| STEPS[way]).collect();
        assert_eq!(pick_step(ways, &mut tabled), *plain.pick(&steps));
    }
}
