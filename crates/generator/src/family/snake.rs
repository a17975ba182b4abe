//! One corridor: a stretch of a path through every node of the lattice.
//!
//! The path starts as a plain zigzag and is tangled by "backbites": an end joins a neighbouring
//! node, and the loop that this closes is cut at its other edge there.

use maltius_solver::{Cells, Size};

use super::lattice::{Lattice, Placement, neighbours, node, pick_among};
use super::{Budget, Shape};
use crate::Random;

pub(super) static SHAPE: Shape = Shape { shortest_side: 5, budget, carve };

fn budget(size: Size) -> Budget {
    let fewest = Lattice::of(size).walls_of_tree(size);
    Budget { fewest, natural: fewest, most: size.area() * 4 / 5, is_tree_from: Some(0) }
}

fn carve(size: Size, walls: usize, random: &mut Random) -> Cells {
    let (lattice, placement) = (Lattice::of(size), Placement::random(size, random));
    let mut nodes = [0u8; 256];
    let path = &mut nodes[..lattice.nodes()];
    zigzag(lattice, random.below(2) == 0, path);

    let is_node = lattice.members();
    for _ in 0..2 {
        for _ in 0..lattice.nodes().div_ceil(4) {
            let is_bitten = |node| is_node[node] && node != usize::from(path[1]);
            let bitten = pick_among(neighbours(path[0].into()), is_bitten, random);
            if let Some(place) = bitten.and_then(|bitten| memchr::memchr(bitten as u8, path)) {
                path[..place].reverse();
            }
        }
        path.reverse();
    }

    // Cells alternate along the path: a node, then the door to the next.
    let length = size.area() - walls;
    let first = random.between(0, 2 * path.len() - 1 - length);
    let cell =
        |step: usize| placement.between(path[step / 2].into(), path[step.div_ceil(2)].into());
    (first..first + length).map(cell).collect()
}

fn zigzag(lattice: Lattice, by_rows: bool, path: &mut [u8]) {
    let line_length = if by_rows { lattice.columns } else { lattice.rows };
    for (line, nodes) in path.chunks_mut(line_length).enumerate() {
        for (along, slot) in nodes.iter_mut().enumerate() {
            *slot = if by_rows { node(along, line) } else { node(line, along) } as u8;
        }
        if line % 2 == 1 {
            nodes.reverse();
        }
    }
}
