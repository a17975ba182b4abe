//! A layout as a graph, with distances that are worked out when first asked for.

use std::cell::OnceCell;

use maltius_solver::{Cell, Cells, Layout};

/// The distance to a cell that is out of reach.
pub(crate) const FAR: i32 = 9999;

/// The steps from some cells to every cell.
pub(crate) struct Steps(Box<[u16; Cell::TABLE_LEN]>);

impl Steps {
    #[inline]
    pub(crate) fn to(&self, cell: Cell) -> i32 {
        self.0[cell.index()].into()
    }

    /// The steps to the nearest of the cells, if there are any.
    pub(crate) fn least(&self, cells: &Cells) -> Option<i32> {
        cells.iter().map(|cell| self.to(cell)).min()
    }

    /// The steps to the farthest of the cells, if there are any.
    pub(crate) fn most(&self, cells: &Cells) -> Option<i32> {
        cells.iter().map(|cell| self.to(cell)).max()
    }
}

pub(crate) struct Terrain {
    /// For each open cell, itself and then its open neighbours, with their number.
    moves: Vec<([Cell; 5], u8)>,
    steps: Vec<OnceCell<Steps>>,
}

impl Terrain {
    pub(crate) fn new(layout: &Layout) -> Terrain {
        let mut moves = vec![([Cell::new(0, 0); 5], 0); Cell::TABLE_LEN];
        for cell in layout.open().iter() {
            let (cells, len) = &mut moves[cell.index()];
            for next in layout.moves(cell) {
                cells[usize::from(*len)] = next;
                *len += 1;
            }
        }
        Terrain { moves, steps: (0..Cell::TABLE_LEN).map(|_| OnceCell::new()).collect() }
    }

    /// Where a side on this open cell may be after its turn: there first, then each neighbour.
    #[inline]
    pub(crate) fn moves(&self, cell: Cell) -> &[Cell] {
        let (cells, len) = &self.moves[cell.index()];
        &cells[..usize::from(*len)]
    }

    #[inline]
    pub(crate) fn neighbours(&self, cell: Cell) -> &[Cell] {
        &self.moves(cell)[1..]
    }

    #[inline]
    pub(crate) fn steps_from(&self, cell: Cell) -> &Steps {
        self.steps[cell.index()].get_or_init(|| self.steps_from_any(&cell.into()))
    }

    /// The cells on the shortest paths from `source` to each of the `ends`.
    pub(crate) fn shortest_paths(&self, source: Cell, ends: Cells) -> Cells {
        let steps = self.steps_from(source);
        let (mut paths, mut pending) = (ends, ends.iter().collect::<Vec<_>>());
        while let Some(cell) = pending.pop() {
            for &next in self.neighbours(cell) {
                if steps.to(next) < steps.to(cell) && !paths.contains(next) {
                    paths.insert(next);
                    pending.push(next);
                }
            }
        }
        paths
    }

    pub(crate) fn steps_from_any(&self, sources: &Cells) -> Steps {
        let mut steps = Box::new([FAR as u16; Cell::TABLE_LEN]);
        let mut queue = Vec::with_capacity(Cell::TABLE_LEN);
        queue.extend(sources.iter());
        queue.iter().for_each(|cell| steps[cell.index()] = 0);
        let mut done = 0;
        while let Some(&cell) = queue.get(done) {
            done += 1;
            for &next in self.neighbours(cell) {
                if steps[next.index()] == FAR as u16 {
                    steps[next.index()] = steps[cell.index()] + 1;
                    queue.push(next);
                }
            }
        }
        Steps(steps)
    }

    /// The cells that lie on a loop, among those that `start` is connected to.
    pub(crate) fn cells_on_loops(&self, start: Cell, reach: &Cells) -> Cells {
        let steps = self.steps_from(start);
        let nearer = |cell: Cell| {
            self.neighbours(cell).iter().copied().filter(move |&it| steps.to(it) < steps.to(cell))
        };
        // A cell with two nearer neighbours closes a loop, which ends where their paths meet.
        let mut found = Cells::EMPTY;
        for cell in reach.iter() {
            for other in nearer(cell).skip(1) {
                found.insert(cell);
                let mut ends = nearer(cell).next().zip(Some(other));
                while let Some((one, two)) = ends {
                    found.insert(one);
                    found.insert(two);
                    ends = nearer(one).next().zip(nearer(two).next()).filter(|_| one != two);
                }
            }
        }
        found
    }

    /// The length of the shortest loop through a cell, if it lies on one.
    pub(crate) fn shortest_loop(&self, start: Cell) -> Option<i32> {
        // Each cell that is reached keeps its steps, and the neighbour of `start` that led to it.
        let mut reached = [None; Cell::TABLE_LEN];
        let mut queue = self.neighbours(start).to_vec();
        queue.iter().for_each(|&first| reached[first.index()] = Some((1u16, first)));
        let mut done = 0;
        while let Some(&cell) = queue.get(done) {
            done += 1;
            let (steps, first) = reached[cell.index()]?;
            for &next in self.neighbours(cell).iter().filter(|&&next| next != start) {
                match reached[next.index()] {
                    // Every loop of a grid is even, so the first that closes is the shortest.
                    Some((other, way)) if way != first => return Some((steps + other + 1).into()),
                    Some(_) => {}
                    None => {
                        reached[next.index()] = Some((steps + 1, first));
                        queue.push(next);
                    }
                }
            }
        }
        None
    }
}

/// A value for each pair of cells, which takes memory only for the first cells that are used.
pub(crate) struct PairTable<T>(Vec<Option<Box<[T; Cell::TABLE_LEN]>>>);

impl<T: Copy + Default> PairTable<T> {
    pub(crate) fn new() -> PairTable<T> {
        PairTable(vec![None; Cell::TABLE_LEN])
    }

    #[inline]
    pub(crate) fn get(&self, first: Cell, second: Cell) -> T {
        self.0[first.index()].as_ref().map_or(T::default(), |row| row[second.index()])
    }

    #[inline]
    pub(crate) fn set(&mut self, first: Cell, second: Cell, value: T) {
        let new_row = || Box::new([T::default(); Cell::TABLE_LEN]);
        self.0[first.index()].get_or_insert_with(new_row)[second.index()] = value;
    }
}

#[test]
fn the_cells_on_loops_are_those_that_have_a_shortest_loop() {
    let random = &mut maltius_generator::Random::new(1, 0);
    for _ in 0..200 {
        let map = crate::sources::new_map(random);
        let terrain = Terrain::new(map.layout());
        let reach = Cells::from(map.queen()).flood(map.layout().open());
        let expected = reach.iter().filter(|&cell| terrain.shortest_loop(cell).is_some()).collect();
        assert_eq!(terrain.cells_on_loops(map.queen(), &reach), expected, "{map}");
    }
}
