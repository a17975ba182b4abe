//! One long ring with long tails: a depth-first maze with one more door, less its shortest twigs.

use std::array::from_fn;

use maltius_solver::{Cells, Size};

use super::grid::{Grid, STRIDE};
use super::lattice::{Lattice, NODE_TABLE_LEN, Node, Placement, column_and_row};
use super::shape::{Budget, Shape};
use crate::Random;

pub(super) static SHAPE: Shape = Shape { shortest_side: 5, budget, carve };

/// Every maze has a door that makes a ring of eight cells, and half as many again go to the tails.
const FEWEST_OPEN_CELLS: usize = 12;

fn budget(size: Size) -> Budget {
    let fewest = Lattice::of(size).walls_of_tree(size) - 1;
    let most = (size.area() * 4 / 5).min(size.area() - FEWEST_OPEN_CELLS);
    Budget { fewest, natural: fewest + (size.area() - fewest) / 4, most, is_tree_from: None }
}

fn carve(size: Size, walls: usize, random: &mut Random) -> Cells {
    let (lattice, placement) = (Lattice::of(size), Placement::random(size, random));
    let wanted = size.area() - walls;
    let mut maze = Tree::EMPTY;
    maze.grow(lattice, random);
    let (lowest, ring_len) = maze.choose_ring(lattice, wanted * 2 / 3, random);

    let mut grid = Grid::WALLED;
    let mut open_between = |a: Node, b: Node| grid.open_up(placement.index_between(a, b));
    let mut ancestors = [0; MOST_NODES];
    let ancestors = maze.path_to_root(lowest, &mut ancestors);
    let mut before = ancestors[ring_len - 1].into();
    for here in ancestors[..ring_len].iter().map(|&node| node.into()) {
        open_between(before, here);
        open_between(here, here);
        before = here;
    }

    let mut tails = Tails::EMPTY;
    tails.find(&mut maze, ancestors, ring_len);
    let mut left = wanted - 2 * ring_len;
    for mut branch in tails.longest_first() {
        let mut from = maze.parent(branch.first_node());
        for _ in 0..branch.len() {
            let to = branch.first_node();
            if left <= 1 {
                if left == 1 {
                    open_between(from, to);
                }
                return grid.cells();
            }
            open_between(from, to);
            open_between(to, to);
            (from, branch, left) = (to, tails.longest_from[to], left - 2);
        }
    }
    grid.cells()
}

/// The length of a list that has room for every node.
const MOST_NODES: usize = 256;

/// A depth-first spanning tree.
struct Tree {
    /// Each node but the root, in the order of the search.
    nodes: [u16; MOST_NODES],
    len: usize,
    parents: [u16; NODE_TABLE_LEN],
    /// The number of nodes from the root to each node, both included, or 0 where there is no node.
    /// The table has a spare row at each end, so that every node has four neighbours in it.
    depths: [u8; STRIDE + NODE_TABLE_LEN + STRIDE],
}

impl Tree {
    const EMPTY: Tree = Tree { nodes: [0; _], len: 0, parents: [0; _], depths: [0; _] };

    #[inline(never)]
    fn grow(&mut self, lattice: Lattice, random: &mut Random) {
        let mut len = 0;
        lattice.spanning_tree(random, |parent, child, _| {
            self.nodes[len % MOST_NODES] = child as u16;
            self.parents[child] = parent as u16;
            self.depths[STRIDE + child] = self.depths[STRIDE + parent].max(1) + 1;
            len += 1;
        });
        self.len = len;
        self.depths[STRIDE + self.parent(self.nodes[0].into())] = 1;
    }

    fn parent(&self, node: Node) -> Node {
        usize::from(self.parents[node % NODE_TABLE_LEN]) % NODE_TABLE_LEN
    }

    /// The node and its ancestors, from the node to the root.
    #[inline(never)]
    fn path_to_root<'a>(&self, mut node: Node, room: &'a mut [u16]) -> &'a [u16] {
        let path = &mut room[..self.depths[STRIDE + node].into()];
        for place in path.iter_mut() {
            (*place, node) = (node as u16, self.parent(node));
        }
        path
    }

    /// Chooses a ring that one more door makes, and returns its deepest node and its number of
    /// nodes. The ring has at most `most_cells`, and at least half as many as the longest such ring.
    #[inline(never)]
    fn choose_ring(
        &self,
        lattice: Lattice,
        most_cells: usize,
        random: &mut Random,
    ) -> (Node, usize) {
        let most = (most_cells / 2).min(u8::MAX.into()) as u8;
        let mut lengths = [[[0; 16]; 4]; 16];
        let mut longest = [0; 16];
        for (y, row) in lengths[..lattice.rows].iter_mut().enumerate() {
            *row = self.ring_lengths(y, most);
            longest =
                row.iter().fold(longest, |longest, side| from_fn(|x| longest[x].max(side[x])));
        }
        let fewest = longest.into_iter().fold(0, u8::max).div_ceil(2).max(3);

        let mut counts = [[0u8; STRIDE]; 16];
        for (counts, row) in counts.iter_mut().zip(&lengths[..lattice.rows]) {
            for side in row {
                (0..16).for_each(|x| counts[x] += u8::from(side[x] >= fewest));
            }
        }
        let counts = counts.as_flattened();
        let mut rank =
            random.below(counts.iter().map(|&count| u16::from(count)).sum::<u16>().into());
        for node in self.nodes[..self.len].iter().map(|&node| usize::from(node) % NODE_TABLE_LEN) {
            if rank < counts[node].into() {
                let (x, y) = column_and_row(node);
                let mut rings = lengths[y].iter().map(|side| side[x]).filter(|&len| len >= fewest);
                return (node, rings.nth(rank).expect("the rings were counted").into());
            }
            rank -= usize::from(counts[node]);
        }
        unreachable!("the rank is below the sum of the counts")
    }

    /// For each node of a row, the nodes in the ring that a door to its left, right, upper and lower
    /// neighbour would make. In a depth-first tree, a closed door always leads from a node to one of
    /// its ancestors, so the depths give the length. A ring counts only at its deepest node, and only
    /// if it has at most `most` nodes. Where there is no such ring, the number is under 3.
    #[inline]
    fn ring_lengths(&self, y: usize, most: u8) -> [[u8; 16]; 4] {
        let depths = |start: usize| *self.depths[start..].first_chunk::<16>().expect("a spare row");
        let start = STRIDE * (y % 16 + 1);
        let own = depths(start);
        let mut lengths = [[0; 16]; 4];
        for (side, start) in
            lengths.iter_mut().zip([start - 1, start + 1, start - STRIDE, start + STRIDE])
        {
            let others = depths(start);
            // Where there is no neighbour, its depth of 0 wraps round to more than any depth.
            for (x, len) in side.iter_mut().enumerate() {
                let nodes = own[x].saturating_sub(others[x].wrapping_sub(1));
                *len = if nodes <= most { nodes } else { 0 };
            }
        }
        lengths
    }
}

/// A path that leads away from the ring and ends at a leaf. From the high bits down, the number
/// holds the path's length in nodes, a rank that settles ties, and the path's first node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Branch(u32);

impl Branch {
    const NONE: Branch = Branch(0);
    const MAX: Branch = Branch(u32::MAX);

    fn new(len: usize, rank: usize, first_node: Node) -> Branch {
        Branch((len << 24 | rank << 12 | first_node) as u32)
    }

    fn len(self) -> usize {
        self.0 as usize >> 24
    }

    fn first_node(self) -> Node {
        self.0 as usize % NODE_TABLE_LEN
    }
}

/// The nodes that are not on the ring, divided into branches. At each fork, a branch goes on to the
/// child from which the way outwards is longest. Every other child starts a branch of its own.
struct Tails {
    /// For each node, the rest of its branch.
    longest_from: [Branch; NODE_TABLE_LEN],
    branches: [Branch; MOST_NODES],
    count: usize,
}

impl Tails {
    const EMPTY: Tails =
        Tails { longest_from: [Branch::NONE; _], branches: [Branch::NONE; _], count: 0 };

    /// The ring is the first `ring_len` of `ancestors`, which go on to the root. The edges from the
    /// ring to the root are turned round, so that every parent in `tree` is nearer to the ring.
    #[inline(never)]
    fn find(&mut self, tree: &mut Tree, ancestors: &[u16], ring_len: usize) {
        // No branch runs through the ring, so each child of the ring must lose its comparison.
        for &node in &ancestors[..ring_len] {
            self.longest_from[usize::from(node) % NODE_TABLE_LEN] = Branch::MAX;
        }
        let mut count = 0;
        let mut add_edge = |from: Node, to: Node, rank: usize| {
            let (from, to) = (from % NODE_TABLE_LEN, to % NODE_TABLE_LEN);
            let new = Branch::new(self.longest_from[to].len() + 1, rank, to);
            let old = self.longest_from[from];
            self.longest_from[from] = Branch(new.0.max(old.0));
            self.branches[count % MOST_NODES] = Branch(new.0.min(old.0));
            count += usize::from(old != Branch::NONE);
        };
        // Children come before their parents. The child that the search reached last wins a tie.
        let mut passed = 0;
        for (number, &node) in tree.nodes[..tree.len].iter().enumerate().rev() {
            if node == ancestors[passed] {
                passed += 1;
            } else {
                add_edge(tree.parent(node.into()), node.into(), number + 1);
            }
        }
        for pair in ancestors[ring_len - 1..].windows(2).rev() {
            tree.parents[usize::from(pair[1])] = pair[0];
            add_edge(pair[0].into(), pair[1].into(), 0);
        }

        // Among branches of one length, the one whose first node has the lowest number comes first.
        self.count = count;
        for branch in &mut self.branches[..count] {
            let first_node = branch.first_node();
            *branch = Branch::new(branch.len(), NODE_TABLE_LEN - first_node, first_node);
        }
        self.branches[..count].sort_unstable();
    }

    /// Each branch starts beside the ring or beside an earlier branch.
    fn longest_first(&self) -> impl Iterator<Item = Branch> {
        self.branches[..self.count].iter().rev().copied()
    }
}
