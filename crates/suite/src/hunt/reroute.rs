//! The longest corridor through a window, by exhaustive search.
//!
//! Outside the window the corridor falls into pieces, which stay as they are. The search walks from
//! the corridor's start, chooses its way inside the window, and on touching the end of a piece comes
//! out at the piece's other end.

use maltius_generator::Random;
use maltius_solver::{Cell, Cells};

/// This cap on the search keeps a rare open window from taking seconds.
const MOST_NODES: u32 = 30_000;

/// Cells are handled by [`Cell::index`], on a grid with a border.
const STEPS: [isize; 4] = [-32, -1, 1, 32];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spot {
    Wall,
    /// In the window, and not taken.
    Free,
    /// Part of the walk, or the inside of a piece.
    Taken,
    /// An end of a piece that the walk has not entered.
    Door {
        other_end: u16,
        length: u16,
    },
}

struct Walk<'a> {
    spots: [Spot; Cell::TABLE_LEN],
    steps: [isize; 4],
    chosen: Vec<u16>,
    best: Vec<u16>,
    best_head: usize,
    best_length: u16,
    /// How many walks have had the best length, to choose evenly among them.
    ties: usize,
    nodes: u32,
    random: &'a mut Random,
}

/// The longest corridor from `start` that uses the pieces of `cells` outside `window` whole or not
/// at all, and any cells inside it but the `barred`. The result is its cells and its two ends.
pub(super) fn reroute(
    cells: Cells,
    start: Cell,
    mut window: Cells,
    barred: Cells,
    random: &mut Random,
) -> (Cells, [Cell; 2]) {
    window.remove(start);
    let fixed = cells - window;
    let mut steps = STEPS;
    random.shuffle(&mut steps);
    let spots = [Spot::Wall; Cell::TABLE_LEN];
    let mut walk = Walk {
        spots,
        steps,
        chosen: Vec::new(),
        best: Vec::new(),
        best_head: 0,
        best_length: 0,
        ties: 0,
        nodes: 0,
        random,
    };
    fixed.iter().for_each(|cell| walk.spots[cell.index()] = Spot::Taken);

    let (head, length) = walk.follow(start.index());
    for door in window.grow(&fixed).iter().map(Cell::index) {
        if walk.spots[door] == Spot::Taken
            && walk.open_around(door).count() < 2
            && door != head
            && door != start.index()
        {
            let (other_end, length) = walk.follow(door);
            walk.spots[door] = Spot::Door { other_end: other_end as u16, length };
        }
    }
    (window - barred).iter().for_each(|cell| walk.spots[cell.index()] = Spot::Free);
    walk.extend(head, length);

    // Pieces that the best walk did not enter are dropped.
    let chosen: Cells = walk.best.iter().map(|&index| cell_at(index.into())).collect();
    let cells = Cells::from(start).flood(&(fixed | chosen));
    (cells, [start, cell_at(walk.best_head)])
}

fn cell_at(index: usize) -> Cell {
    Cell::new(index % 32 - 1, index / 32 - 1)
}

impl Walk<'_> {
    fn open_around(&self, cell: usize) -> impl Iterator<Item = usize> {
        let neighbours = STEPS.map(|step| cell.wrapping_add_signed(step) % Cell::TABLE_LEN);
        neighbours.into_iter().filter(|&next| !matches!(self.spots[next], Spot::Wall | Spot::Free))
    }

    /// The other end of the piece that has an end here, and its length.
    fn follow(&self, end: usize) -> (usize, u16) {
        let (mut previous, mut here, mut length) = (end, end, 1);
        while let Some(next) = self.open_around(here).find(|&next| next != previous) {
            (previous, here, length) = (here, next, length + 1);
        }
        (here, length)
    }

    fn extend(&mut self, head: usize, length: u16) {
        self.nodes += 1;
        if length >= self.best_length {
            self.ties = if length > self.best_length { 1 } else { self.ties + 1 };
            if self.random.below(self.ties) == 0 {
                (self.best_head, self.best_length) = (head, length);
                self.best.clone_from(&self.chosen);
            }
        }
        for step in self.steps {
            let next = head.wrapping_add_signed(step) % Cell::TABLE_LEN;
            if self.spots[next] != Spot::Free || self.nodes > MOST_NODES {
                continue;
            }
            let touched = {
                let mut others = self.open_around(next).filter(|&cell| cell != head);
                (others.next(), others.next())
            };
            self.spots[next] = Spot::Taken;
            self.chosen.push(next as u16);
            match touched {
                (None, _) => self.extend(next, length + 1),
                (Some(door), None) => self.enter(door, length + 1),
                _ => {}
            }
            self.chosen.pop();
            self.spots[next] = Spot::Free;
        }
    }

    fn enter(&mut self, door: usize, length_so_far: u16) {
        let Spot::Door { other_end, length } = self.spots[door] else { return };
        let ends = [door, other_end.into()];
        let before = ends.map(|end| self.spots[end]);
        ends.iter().for_each(|&end| self.spots[end] = Spot::Taken);
        self.extend(other_end.into(), length_so_far + length);
        ends.iter().zip(before).for_each(|(&end, spot)| self.spots[end] = spot);
    }
}
