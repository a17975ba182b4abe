//! Each fast way to make walls, against a plain way that must draw the same words.

use std::cmp::Reverse;

use maltius_solver::{Cell, Cells, Size};

use super::lattice::{Lattice, Node, Placement, column_and_row, node};
use super::{caves, lasso, rubble};
use crate::Random;

/// Checks that two functions give the same result, and leave the stream at the same word.
fn assert_same<T: PartialEq + std::fmt::Debug>(
    stream: usize,
    fast: impl FnOnce(&mut Random) -> T,
    plain: impl FnOnce(&mut Random) -> T,
) {
    let (mut one, mut other) = (Random::new(0, stream as u64), Random::new(0, stream as u64));
    for _ in 0..stream % 70 {
        assert_eq!(one.word(), other.word());
    }
    assert_eq!(fast(&mut one), plain(&mut other));
    assert_eq!(one.word(), other.word());
}

fn sizes(texts: &[&str]) -> Vec<Size> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

pub(super) fn is_connected(open: Cells) -> bool {
    open.iter().take(1).collect::<Cells>().flood(&open) == open
}

#[test]
fn rubble_walls_the_cells_that_a_flood_shows_to_be_spare() {
    for size in sizes(&["3x1", "1x30", "30x2", "5x5", "17x9", "30x30"]) {
        for walls in (0..=size.area() - 3).rev().step_by(size.area().div_ceil(8)) {
            let plain = |random: &mut Random| {
                let mut open = size.cells();
                while open.len() > size.area() - walls {
                    let rest = open - random.cell(size).into();
                    if rest != open && is_connected(rest) {
                        open = rest;
                    }
                }
                open
            };
            assert_same(walls, |random| rubble::carve(size, walls, random), plain);
        }
    }
}

#[test]
fn the_largest_cavern_is_the_first_of_the_largest_parts() {
    let mut random = Random::new(0, 0);
    for size in sizes(&["5x5", "9x6", "30x30"]) {
        for count in (0..size.area()).cycle().step_by(7).take(100) {
            let open = random.take(size, &mut size.cells(), count);
            let (mut largest, mut rest) = (Cells::EMPTY, open);
            while let Some(cell) = rest.iter().next() {
                let part = Cells::from(cell).flood(&open);
                largest = if part.len() > largest.len() { part } else { largest };
                rest -= part;
            }
            assert_eq!(caves::largest_cavern(size, open), largest);
        }
    }
}

fn neighbours(lattice: Lattice, here: Node, steps: [(isize, isize); 4]) -> Vec<Node> {
    let (x, y) = column_and_row(here);
    let places = steps.map(|(dx, dy)| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)));
    let places = places.into_iter().filter(|&(x, y)| x < lattice.columns && y < lattice.rows);
    places.map(|(x, y)| node(x, y)).collect()
}

/// For each node in the order of a depth-first search, the path from the root to it.
fn plain_search(lattice: Lattice, random: &mut Random) -> Vec<Vec<Node>> {
    let mut path = vec![node(random.below(lattice.columns), random.below(lattice.rows))];
    let mut paths = vec![path.clone()];
    while let Some(&here) = path.last() {
        let mut new = neighbours(lattice, here, [(0, -1), (-1, 0), (1, 0), (0, 1)]);
        new.retain(|node| paths.iter().all(|path| path.last() != Some(node)));
        if new.is_empty() {
            path.pop();
        } else {
            path.push(*random.pick(&new));
            paths.push(path.clone());
        }
    }
    paths
}

#[test]
fn a_spanning_tree_is_that_of_a_plain_search() {
    for (columns, rows) in [(1, 1), (1, 7), (15, 1), (2, 2), (7, 4), (15, 15)] {
        let lattice = Lattice { columns, rows };
        let fast = |random: &mut Random| {
            let mut edges = Vec::new();
            lattice.spanning_tree(random, |from, to, _| edges.push([from, to]));
            edges
        };
        let plain = |random: &mut Random| {
            plain_search(lattice, random).iter().filter_map(|p| p.last_chunk().copied()).collect()
        };
        (0..10).for_each(|stream| assert_same(9 * stream, fast, plain));
    }
}

/// The longest path of `edges` that starts with the edge `first` and never turns back. Of equal ways
/// on, it takes the edge that is last in the list.
fn longest_path(edges: &[[Node; 2]], first: [Node; 2]) -> Vec<[Node; 2]> {
    let onward = edges.iter().filter(|edge| edge[0] == first[1] && edge[1] != first[0]);
    let rest = onward.map(|&edge| longest_path(edges, edge)).max_by_key(Vec::len);
    [vec![first], rest.unwrap_or_default()].concat()
}

fn plain_lasso(size: Size, walls: usize, random: &mut Random) -> Cells {
    let (lattice, placement) = (Lattice::of(size), Placement::random(size, random));
    let (wanted, paths) = (size.area() - walls, plain_search(lattice, random));
    let mut rings: Vec<&[Node]> = Vec::new();
    for path in &paths {
        for other in neighbours(lattice, path[path.len() - 1], [(-1, 0), (1, 0), (0, -1), (0, 1)]) {
            rings.extend(path.iter().position(|&node| node == other).map(|top| &path[top..]));
        }
    }
    rings.retain(|ring| ring.len() > 2 && 2 * ring.len() <= wanted * 2 / 3);
    let longest = rings.iter().map(|ring| ring.len()).max().unwrap();
    rings.retain(|ring| 2 * ring.len() >= longest);
    let ring = *random.pick(&rings);

    let down: Vec<[Node; 2]> = paths.iter().filter_map(|path| path.last_chunk().copied()).collect();
    let edges: Vec<_> = down.iter().map(|&[from, to]| [to, from]).chain(down.clone()).collect();
    let mut steps: Vec<_> =
        (0..ring.len()).map(|i| [ring[i], ring[(i + 1) % ring.len()]]).collect();
    while 2 * steps.len() < wanted {
        let is_open = |node: Node| steps.iter().any(|step| step[1] == node);
        let firsts = edges.iter().filter(|edge| is_open(edge[0]) && !is_open(edge[1]));
        let branches = firsts.map(|&first| longest_path(&edges, first));
        steps.extend(branches.min_by_key(|branch| (Reverse(branch.len()), branch[0][1])).unwrap());
    }
    let cells = steps.iter().flat_map(|&[from, to]| [from + to, to + to]).map(column_and_row);
    cells.take(wanted).map(|(x, y)| Cell::new(placement.left + x, placement.top + y)).collect()
}

#[test]
fn a_lasso_is_its_ring_and_then_the_longest_branches() {
    for size in sizes(&["5x5", "6x7", "5x30", "14x11", "30x30"]) {
        let budget = (lasso::SHAPE.budget)(size);
        for walls in (budget.fewest..=budget.most).step_by(size.area().div_ceil(25)) {
            let fast = |random: &mut Random| (lasso::SHAPE.carve)(size, walls, random);
            assert_same(walls, fast, |random| plain_lasso(size, walls, random));
        }
    }
}
