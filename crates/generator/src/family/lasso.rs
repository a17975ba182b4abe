//! One long ring with long tails: a depth-first maze with one more door, less its shortest twigs.

use std::cmp::Reverse;

use maltius_solver::{Cells, Size};

use super::lattice::{Lattice, NODE_TABLE_LEN, Node, Placement, node};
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
    let maze = Tree::random(lattice, random);
    let ring = maze.ring(wanted * 2 / 3, random);

    let mut open = Cells::EMPTY;
    for (&here, &next) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        open.insert(placement.between(here, here));
        open.insert(placement.between(here, next));
    }
    let tails = maze.tails(&ring).into_iter();
    let tails =
        tails.flat_map(|(from, to)| [placement.between(from, to), placement.between(to, to)]);
    open | tails.take(wanted - 2 * ring.len()).collect()
}

/// A depth-first spanning tree.
struct Tree {
    /// Each node but the root, after its parent.
    nodes: Vec<Node>,
    parents: [Node; NODE_TABLE_LEN],
    /// The nodes from the root to each node, both included. It is 0 where there is no node.
    depths: [usize; NODE_TABLE_LEN],
}

impl Tree {
    fn random(lattice: Lattice, random: &mut Random) -> Tree {
        let (parents, depths) = ([0; NODE_TABLE_LEN], [0; NODE_TABLE_LEN]);
        let mut tree = Tree { nodes: Vec::with_capacity(lattice.nodes()), parents, depths };
        lattice.spanning_tree(random, |parent, child, _| {
            tree.depths[parent] = tree.depths[parent].max(1);
            tree.depths[child] = tree.depths[parent] + 1;
            tree.parents[child] = parent;
            tree.nodes.push(child);
        });
        tree
    }

    /// The nodes of a ring that one more door makes. It has at most `most_cells`, and at least half
    /// as many as the longest such ring.
    fn ring(&self, most_cells: usize, random: &mut Random) -> Vec<Node> {
        // In a depth-first tree, a closed door always leads from a node to one of its ancestors.
        let mut rings: Vec<(Node, usize)> = Vec::new();
        for &lowest in &self.nodes {
            let neighbours = [node(1, 0), node(0, 1)]
                .into_iter()
                .flat_map(|step| [lowest.checked_sub(step), Some(lowest + step)]);
            let depths = neighbours.flatten().map(|other| self.depths[other]);
            let ancestors = depths.filter(|depth| (1..self.depths[lowest] - 1).contains(depth));
            rings.extend(ancestors.map(|depth| (lowest, self.depths[lowest] - depth + 1)));
        }
        rings.retain(|&(_, nodes)| 2 * nodes <= most_cells);
        let longest = rings.iter().map(|&(_, nodes)| nodes).max().unwrap_or(0);
        rings.retain(|&(_, nodes)| 2 * nodes >= longest);
        let &(lowest, nodes) = random.pick(&rings);
        std::iter::successors(Some(lowest), |&node| Some(self.parents[node])).take(nodes).collect()
    }

    /// The edges that lead away from the ring: those of the longest tail, then of the longest
    /// branch that is left, and so on. Each starts where the ring or an earlier edge has been.
    fn tails(&self, ring: &[Node]) -> Vec<(Node, Node)> {
        let mut is_led_to = [false; NODE_TABLE_LEN];
        ring.iter().for_each(|&node| is_led_to[node] = true);
        // The edges from the ring up to the root turn round, and all others keep their direction.
        let (mut edges, mut here) = (Vec::with_capacity(self.nodes.len()), ring[ring.len() - 1]);
        while self.depths[here] > 1 {
            edges.push((here, self.parents[here]));
            here = self.parents[here];
            is_led_to[here] = true;
        }
        let others = self.nodes.iter().filter(|&&node| !is_led_to[node]);
        edges.extend(others.map(|&node| (self.parents[node], node)));

        // Each node's branch goes on to the child from which the way outwards is longest.
        let (mut reach, mut heirs) = ([0; NODE_TABLE_LEN], [None; NODE_TABLE_LEN]);
        for &(from, to) in edges.iter().rev() {
            if reach[to] >= reach[from] && !ring.contains(&from) {
                (reach[from], heirs[from]) = (reach[to] + 1, Some(to));
            }
        }
        let mut branches = [(Reverse(0), 0); NODE_TABLE_LEN];
        for &(from, to) in &edges {
            let is_heir = heirs[from] == Some(to);
            branches[to] = if is_heir { branches[from] } else { (Reverse(reach[to] + 1), to) };
        }
        edges.sort_by_key(|&(_, to)| branches[to]);
        edges
    }
}
