//! A grid of at most 15×15 nodes: a maze's junctions, a snake's bends, or rooms.

use maltius_solver::{Cell, Size};

use crate::Random;

/// A node is `16 * (row + 1) + column`. The unused column and rows are a border.
pub(super) type Node = usize;

const NODE_TABLE_LEN: usize = 17 * 16;

#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub(super) columns: usize,
    pub(super) rows: usize,
}

pub(super) fn node(column: usize, row: usize) -> Node {
    16 * (row + 1) + column
}

pub(super) fn column_and_row(node: Node) -> (usize, usize) {
    (node % 16, node / 16 - 1)
}

fn neighbours(node: Node) -> [Node; 4] {
    [node - 16, node - 1, node + 1, node + 16]
}

/// One of the candidates that pass the test, if any does.
#[inline]
fn pick_among(
    candidates: [Node; 4],
    test: impl Fn(Node) -> bool,
    random: &mut Random,
) -> Option<Node> {
    let (mut passed, mut count) = ([0; 4], 0);
    for candidate in candidates {
        passed[count % 4] = candidate;
        count += usize::from(test(candidate));
    }
    (count > 0).then(|| passed[random.below(count)])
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

    fn members(self) -> [bool; NODE_TABLE_LEN] {
        let mut members = [false; NODE_TABLE_LEN];
        (0..self.rows).for_each(|row| members[node(0, row)..][..self.columns].fill(true));
        members
    }

    /// Calls `join` for each edge of a random depth-first spanning tree.
    #[inline]
    pub(super) fn spanning_tree(
        self,
        random: &mut Random,
        mut join: impl FnMut(Node, Node, &mut Random),
    ) {
        let mut is_new = self.members();
        let mut came_from = [0u8; NODE_TABLE_LEN];
        let mut here = node(random.below(self.columns), random.below(self.rows));
        is_new[here] = false;
        for _ in 1..self.nodes() {
            let next = loop {
                match pick_among(neighbours(here), |next| is_new[next], random) {
                    Some(next) => break next,
                    None => here = came_from[here].into(),
                }
            };
            join(here, next, random);
            (is_new[next], came_from[next]) = (false, here as u8);
            here = next;
        }
    }
}

/// Where a [`Lattice::of`] lies on its board. An even side leaves a line of wall at one edge.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    left: usize,
    top: usize,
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
        let ((ax, ay), (bx, by)) = (column_and_row(a), column_and_row(b));
        Cell::new(self.left + ax + bx, self.top + ay + by)
    }
}
