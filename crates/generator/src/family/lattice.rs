//! A grid of at most 15×15 nodes: a maze's junctions, a snake's bends, or rooms.

use std::array::from_fn;
use std::hint::select_unpredictable;

use maltius_solver::Size;

use super::grid::{CENTRE, STRIDE};
use crate::Random;

/// A node is `32 * row + column`, so that the sum of two is as far into a board as the cell
/// midway between them.
pub(super) type Node = usize;

/// The length of a table with a place for each node.
pub(super) const NODE_TABLE_LEN: usize = 16 * STRIDE;

/// The steps up, left, right and down, which are ways 0 to 3.
const STEPS: [isize; 4] = [-(STRIDE as isize), -1, 1, STRIDE as isize];

/// For each twelfth of the random words, the way that such a word picks from each set of ways, in
/// two bits for each set. Twelve is a multiple of every number of ways, so the pick is the one that
/// `Random::below` makes.
static PICKS: [u32; 12] = {
    let (mut table, mut entry) = ([0; 12], 0usize);
    while entry < 12 * 16 {
        let (twelfth, ways) = (entry / 16, entry % 16);
        let (mut rank, mut rest) = (twelfth * ways.count_ones() as usize / 12, ways);
        while rank > 0 {
            (rank, rest) = (rank - 1, rest & (rest - 1));
        }
        table[twelfth] |= (rest.trailing_zeros() % 4) << (2 * ways);
        entry += 1;
    }
    table
};

/// A set of ways. Way `i` has bit `i + 1`, so that the set is also its own place in a word of `PICKS`.
type Ways = u32;

/// For each set of ways, 1 if it has several ways and 0 if not.
static FORKS: [u8; 256] = {
    let (mut table, mut ways) = ([0; 256], 0usize);
    while ways < 256 {
        table[ways] = (ways.count_ones() > 1) as u8;
        ways += 1;
    }
    table
};

const fn bit_of(way: usize) -> u8 {
    2 << way
}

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

/// The way that a random word picks, each way being equally likely. It is in the lowest two bits of
/// the result, and the other bits mean nothing.
#[inline]
fn pick_way(ways: Ways, mut word: u32, random: &mut Random) -> u32 {
    // One word too many would pick the first of three ways, so `Random::below` rejects it.
    while word == 0 && ways.count_ones() == 3 {
        word = random.word();
    }
    PICKS[((u64::from(word) * 12) >> 32) as usize].wrapping_shr(ways)
}

/// The item for a way from [`pick_way`]. For items that were just computed, conditional moves are
/// quicker than an index.
#[inline]
fn select<T: Copy>(way: u32, [up, left, right, down]: [T; 4]) -> T {
    let (is_odd, is_late) = (way & 1 != 0, way & 2 != 0);
    let (early, late) =
        (select_unpredictable(is_odd, left, up), select_unpredictable(is_odd, down, right));
    select_unpredictable(is_late, late, early)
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

    /// Calls `join` for each edge of a random depth-first spanning tree, from parent to child.
    #[inline]
    pub(super) fn spanning_tree(
        self,
        random: &mut Random,
        mut join: impl FnMut(Node, Node, &mut Random),
    ) {
        let mut search = Search([0; _]);
        search.start(self);
        // Only a node that had more than one way on is worth coming back to.
        let (mut forks, mut fork_count) = ([0u16; 256], 0u8);
        let mut here = node(random.below(self.columns), random.below(self.rows)) % NODE_TABLE_LEN;
        let mut ways = search.ways_from(here);
        for _ in 1..self.nodes() {
            // The word is drawn first, since a load after the stores below would wait for them.
            let word = random.word();
            if ways == 0 {
                search.visit(here);
                while ways == 0 {
                    fork_count -= 1;
                    here = usize::from(forks[usize::from(fork_count)]) % NODE_TABLE_LEN;
                    ways = search.ways_from(here);
                }
            }
            forks[usize::from(fork_count)] = here as u16;
            fork_count += FORKS[ways as usize];
            // Each step waits for the one before. Reading the ways of all four neighbours before
            // one is picked shortens that wait.
            let onward_ways = search.visit(here);
            let way = pick_way(ways, word, random);
            let next = here.wrapping_add_signed(STEPS[way as usize % 4]) % NODE_TABLE_LEN;
            join(here, next, random);
            (here, ways) = (next, select(way, onward_ways));
        }
    }
}

/// For each node, the ways that lead to a node which has not been visited. The table has a spare
/// row at each end, so that every node has four neighbours in it.
struct Search([u8; STRIDE + NODE_TABLE_LEN + STRIDE]);

impl Search {
    #[inline]
    fn start(&mut self, lattice: Lattice) {
        // A row of the table fits in one number, with a byte for each node.
        let nodes = u128::from_le_bytes([1; 16]) >> (8 * (16 - lattice.columns));
        let [up, left, right, down] = [nodes, nodes - 1, nodes >> 8, nodes];
        let across = (left * u128::from(bit_of(1))) | (right * u128::from(bit_of(2)));
        for (y, row) in self.0.chunks_exact_mut(STRIDE).skip(1).take(lattice.rows).enumerate() {
            let up = if y > 0 { up * u128::from(bit_of(0)) } else { 0 };
            let down = if y + 1 < lattice.rows { down * u128::from(bit_of(3)) } else { 0 };
            row[..16].copy_from_slice(&(up | across | down).to_le_bytes());
        }
    }

    #[inline]
    fn ways_from(&self, node: Node) -> Ways {
        self.0[STRIDE + node].into()
    }

    /// Removes the ways to a node, and returns the ways that each of its neighbours has left.
    #[inline]
    fn visit(&mut self, node: Node) -> [Ways; 4] {
        from_fn(|way| {
            let ways = &mut self.0[(STRIDE + node).wrapping_add_signed(STEPS[way])];
            *ways &= !bit_of(3 - way);
            Ways::from(*ways)
        })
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

    /// The index of the cell midway between two nodes: a door, or a node's own cell.
    #[inline]
    pub(super) fn index_between(self, a: Node, b: Node) -> usize {
        CENTRE + node(self.left, self.top) + a + b
    }
}

#[test]
fn a_way_is_picked_as_random_below_would_pick_it() {
    let (mut tabled, mut plain) = (Random::new(1, 0), Random::new(1, 0));
    for set in (1..16).cycle().take(3000) {
        let ways: Vec<u32> = (0..4).filter(|way| set >> way & 1 == 1).collect();
        // Only a set of three ways rejects the word 0, and then picks with the next word.
        let word = if ways.len() == 3 { 0 } else { tabled.word() };
        assert_eq!(pick_way(set << 1, word, &mut tabled) % 4, *plain.pick(&ways));
    }
}
