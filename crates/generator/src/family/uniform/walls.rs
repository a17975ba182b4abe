//! The groups of touching walls around a connected floor, kept up to date as single cells change.
//!
//! Walls touch if they share a side or a corner, and the outside of the board is a wall. All walls
//! at one corner of the grid therefore belong to one group, and the group is recorded at the
//! corner. Only the corners on a group's outline, where wall meets floor, are ever asked.
//!
//! A new wall joins the groups around it, which a union-find does. A wall that is opened splits its
//! group into one part for each run of wall around it: if two runs still touched, then the old wall
//! would have closed a ring between two of its open sides, and the floor would not have been
//! connected. For the same reason a group has no holes, so its outline is one closed line. To record
//! a split, walkers follow the outlines of the parts and give each a new label. They walk in step
//! and the last one stops early, so a split takes only as long as its smaller parts.

use maltius_solver::{Cell, Cells};

use crate::family::blocks::{Pattern, Patterns};
use crate::family::grid::{CENTRE, STRIDE};

/// A corner has the `Cell::index` of the cell to its lower right. A walker is 4 times the corner
/// that it stands on, plus the heading in which it came.
type Walker = usize;

const WALKERS: usize = 4 * Cell::TABLE_LEN;

/// The headings up, right, down and left, as steps between corners.
const STEPS: [isize; 4] = [-(STRIDE as isize), 1, STRIDE as isize, -1];

/// For each [`Pattern::square`] around a corner, where a walker goes who has wall on the left and
/// floor on the right. The walker takes the rightmost such edge, so as not to pass between two
/// walls that touch at the corner. There are 16 bits for each heading. They hold the next walker,
/// less 4 times this corner, modulo `WALKERS`.
static TURNS: [u64; 32] = {
    // The bit of the cell that lies on the left of an edge which leaves in each heading.
    let left_bits = [0, 1, 4, 3];
    let (mut table, mut entry) = ([0; 32], 0);
    while entry < 4 * 32 {
        let (heading, square) = (entry / 32, entry % 32);
        let (mut way, mut tries) = ((heading + 1) % 4, 0);
        while tries < 3
            && (square >> left_bits[way] & 1 == 1 || square >> left_bits[(way + 1) % 4] & 1 == 0)
        {
            (way, tries) = ((way + 3) % 4, tries + 1);
        }
        let next = WALKERS.wrapping_add_signed(4 * STEPS[way]) + way;
        table[square] |= (next as u64) << (16 * heading);
        entry += 1;
    }
    table
};

/// The walls around a connected floor. Cells are numbered as by `Cell::index`.
pub(super) struct Walls {
    patterns: Patterns,
    /// Where each walker goes next. With this table, a step of a walk is a single load.
    next: [[u16; 4]; Cell::TABLE_LEN + 2 * STRIDE],
    labels: [u16; Cell::TABLE_LEN + 256],
    /// For each label, an older label of the same group, or itself if it is the group's oldest.
    parents: Vec<u16>,
}

impl Walls {
    pub(super) fn around(open: &Cells) -> Walls {
        let parents = Vec::with_capacity(Cell::TABLE_LEN);
        let mut walls =
            Walls { patterns: Patterns::WALLED, next: [[0; 4]; _], labels: [0; _], parents };
        open.iter().for_each(|cell| walls.toggle(cell.index()));
        // Label 0 marks the corners that no outline has reached. Every group has floor below it.
        walls.new_label();
        for cell in open.iter().map(Cell::index) {
            if walls.labels[cell] == 0 && !walls.patterns.is_open(cell - STRIDE) {
                let (label, start) = (walls.new_label(), 4 * (cell + 1) + 1);
                let mut walker = walls.advance(start, label);
                while walker != start {
                    walker = walls.advance(walker, label);
                }
            }
        }
        walls
    }

    pub(super) fn open_cells(&self) -> Cells {
        self.patterns.cells()
    }

    #[inline]
    pub(super) fn is_beside_floor(&self, cell: usize) -> bool {
        self.patterns.around(cell).has_open_side()
    }

    /// Walls an open cell, unless that would cut the floor. Returns whether it did.
    #[inline]
    pub(super) fn try_to_close(&mut self, cell: usize) -> bool {
        let pattern = self.patterns.around(cell);
        let block = pattern.block();
        let (first, second) = (self.group(cell, pattern, 0), self.group(cell, pattern, 1));
        if (first == second) & (block.spare == 0) {
            return false;
        }
        let mut oldest = first.min(second);
        if block.runs > 2 {
            let (third, fourth) = (self.group(cell, pattern, 2), self.group(cell, pattern, 3));
            let is_fourth_repeated = (fourth == first) | (fourth == second) | (fourth == third);
            if (third == first) | (third == second) | (block.runs > 3) & is_fourth_repeated {
                return false;
            }
            oldest = oldest.min(third).min(fourth);
            [third, fourth].into_iter().for_each(|group| self.join(group, oldest));
        }
        [first, second].into_iter().for_each(|group| self.join(group, oldest));
        let label = if block.is_clear { self.new_label() } else { oldest };
        self.label_corners(cell, label);
        self.toggle(cell);
        true
    }

    /// Opens a wall that is beside the floor.
    #[inline]
    pub(super) fn open_up(&mut self, cell: usize) {
        self.toggle(cell);
        let pattern = self.patterns.around(cell);
        // Some of the cell's corners may have been deep in the group, and are now on its outline.
        let group = self.group(cell, pattern, 0);
        self.label_corners(cell, group);
        if pattern.block().runs > 1 {
            self.split(cell, pattern, group);
        }
    }

    fn split(&mut self, cell: usize, pattern: Pattern, group: u16) {
        let mut one = self.start_walk(cell + usize::from(pattern.corners()[0]));
        for &corner in &pattern.corners()[1..pattern.block().runs.into()] {
            let mut other = self.start_walk(cell + usize::from(corner));
            loop {
                one.walker = self.advance(one.walker, one.label);
                other.walker = self.advance(other.walker, other.label);
                if one.walker == one.start || other.walker == other.start {
                    break;
                }
            }
            one = std::hint::select_unpredictable(one.walker == one.start, other, one);
        }
        // The rest of the last outline still has the labels of the old group.
        self.join(one.label, group);
    }

    /// An outline passes only once through the corner where a run starts, so every heading there
    /// leads to the same walker.
    #[inline]
    fn start_walk(&mut self, corner: usize) -> Walk {
        let start = usize::from(self.next[corner][0]) % WALKERS;
        Walk { start, walker: start, label: self.new_label() }
    }

    /// Labels the walker's corner, and returns the walker one step on.
    #[inline]
    fn advance(&mut self, walker: Walker, label: u16) -> Walker {
        self.labels[walker % WALKERS / 4] = label;
        usize::from(self.next.as_flattened()[walker % WALKERS]) % WALKERS
    }

    #[inline]
    fn toggle(&mut self, cell: usize) {
        let cell = cell % Cell::TABLE_LEN;
        self.patterns.toggle(cell, 1);
        let pattern = self.patterns.around(cell);
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let corner = cell + STRIDE * y + x;
            let next = TURNS[pattern.square(x, y)] + corner as u64 * 0x0004_0004_0004_0004;
            self.next[corner] = [0, 16, 32, 48].map(|shift| (next >> shift) as u16);
        }
    }

    #[inline]
    fn label_corners(&mut self, cell: usize, label: u16) {
        for offset in [0, 1, STRIDE, CENTRE] {
            self.labels[cell % Cell::TABLE_LEN + offset] = label;
        }
    }

    /// The oldest label of the group that a run around the cell belongs to.
    #[inline]
    fn group(&mut self, cell: usize, pattern: Pattern, run: usize) -> u16 {
        let label = self.labels[cell % Cell::TABLE_LEN + usize::from(pattern.corners()[run])];
        let parent = |label: u16| self.parents[usize::from(label)];
        let mut oldest = parent(parent(label));
        while parent(oldest) != oldest {
            oldest = parent(oldest);
        }
        self.join(label, oldest);
        oldest
    }

    #[inline]
    fn join(&mut self, label: u16, older: u16) {
        self.parents[usize::from(label)] = older;
    }

    #[inline]
    fn new_label(&mut self) -> u16 {
        let label = u16::try_from(self.parents.len()).expect("a round needs under 20,000 labels");
        self.parents.push(label);
        label
    }
}

/// A walk along one outline.
#[derive(Clone, Copy)]
struct Walk {
    start: Walker,
    walker: Walker,
    label: u16,
}

#[test]
fn the_groups_show_the_cuts_that_a_flood_finds() {
    use crate::family::{rubble, tests::is_connected};

    let mut random = crate::Random::new(0, 0);
    for (size, count) in [("30", 200), ("30", 400), ("12x9", 70), ("30x2", 20), ("9x1", 2)] {
        let size = size.parse().unwrap();
        let mut open = rubble::carve(size, count, &mut random);
        let mut walls = Walls::around(&open);
        for _ in 0..3000 {
            let closing = random.member(&open).unwrap();
            let rest = open - closing.into();
            assert_eq!(
                walls.try_to_close(closing.index()),
                is_connected(rest),
                "{closing}{open:?}"
            );
            if is_connected(rest) {
                let opening = random.member(&(rest.grow(&size.cells()) - rest)).unwrap();
                assert!(walls.is_beside_floor(opening.index()));
                walls.open_up(opening.index());
                open = rest | opening.into();
            }
        }
        assert_eq!(walls.open_cells(), open);
    }
}
