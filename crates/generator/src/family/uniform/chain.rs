//! A Markov chain on the connected floors with a given number of cells.
//!
//! A step picks an open cell. If the floor stays connected without it, the cell is walled, and one
//! of the walls beside the remaining floor is opened. A step and its reverse pass through the same
//! remaining floor and are equally likely, so the uniform distribution is stationary. For exits on
//! the border, a Metropolis test then weighs each floor by its places for them.

use maltius_solver::{Cell, Cells};

use super::floors::Floors;
use crate::family::grid::{Grid, STRIDE, from_rows};
use crate::{ExitsOn, Random};

/// A round has this many steps for each open cell.
const STEPS_A_CELL: usize = 4;

/// The steps up, right, down and left. Bit `i` of a set of ways stands for step `i`.
const STEPS: [isize; 4] = [-(STRIDE as isize), 1, STRIDE as isize, -1];

/// For each heading and set of ways, the way that a walker takes who keeps a wall on the left.
static LEFTMOST: [[u8; 16]; 4] = {
    let mut table = [[0; 16]; 4];
    let mut entry = 0;
    while entry < 4 * 16 {
        let (heading, ways) = (entry / 16, entry % 16);
        let mut way = (heading + 3) % 4;
        while ways != 0 && ways >> way & 1 == 0 {
            way = (way + 1) % 4;
        }
        table[heading][ways] = way as u8;
        entry += 1;
    }
    table
};

/// The floor after so many rounds from `open`, and more if it still has no room for the exits.
pub(super) fn run(floors: Floors, mut open: Cells, rounds: usize, random: &mut Random) -> Cells {
    let border = ExitsOn::Border.cells(floors.size);
    while (open & border).len() < floors.border_exits {
        open = round(floors, open, random);
    }
    (0..rounds).fold(open, |open, _| round(floors, open, random))
}

fn round(floors: Floors, open: Cells, random: &mut Random) -> Cells {
    let mut chain = Chain::new(floors, &open);
    for _ in 0..STEPS_A_CELL * floors.open_cells() {
        chain.step(random);
    }
    let open = chain.grid.cells();
    if floors.border_exits == 0 { slide(floors, &open, random) } else { open }
}

/// The same shape at a random one of the places where it fits. Steps alone would take long to
/// carry a small floor across the board.
fn slide(floors: Floors, open: &Cells, random: &mut Random) -> Cells {
    let (width, height) = (floors.size.width(), floors.size.height());
    let columns = (0..height).fold(0, |columns, y| columns | open.row(y));
    let rows = (0..height).fold(0u32, |rows, y| rows | u32::from(open.row(y) != 0) << y);
    let left = random.between(0, width - columns.count_ones() as usize);
    let top = random.between(0, height - rows.count_ones() as usize);
    let shape = |y: usize| open.row(rows.trailing_zeros() as usize + y) >> columns.trailing_zeros();
    from_rows(|y| y.checked_sub(top).map_or(0, |y| shape(y) << left))
}

fn beside(cell: usize, way: usize) -> usize {
    cell.wrapping_add_signed(STEPS[way % 4]) % Cell::TABLE_LEN
}

struct Chain {
    grid: Grid,
    /// For each cell, open or not, the set of ways that lead to an open cell.
    ways: [u8; Cell::TABLE_LEN],
    open: Vec<Cell>,
    walls: Vec<Cell>,
    border: Cells,
    open_border_cells: usize,
    border_exits: usize,
}

impl Chain {
    fn new(floors: Floors, open: &Cells) -> Chain {
        let border = ExitsOn::Border.cells(floors.size);
        let mut chain = Chain {
            grid: Grid::of(open),
            ways: [0; Cell::TABLE_LEN],
            open: open.iter().collect(),
            walls: (floors.size.cells() - *open).iter().collect(),
            border,
            open_border_cells: (*open & border).len(),
            border_exits: floors.border_exits,
        };
        open.iter().for_each(|cell| chain.toggle_ways_to(cell));
        chain
    }

    fn toggle_ways_to(&mut self, cell: Cell) {
        for way in 0..4 {
            self.ways[beside(cell.index(), way + 2)] ^= 1 << way;
        }
    }

    fn step(&mut self, random: &mut Random) {
        let place = random.below(self.open.len());
        let closing = self.open[place];
        if self.grid.block(closing.index()).runs > 1 && self.is_cut_by(closing.index()) {
            return;
        }
        self.toggle_ways_to(closing);
        self.walls.push(closing);
        let mut choice = random.below(self.walls.len());
        while self.ways[self.walls[choice].index()] == 0 {
            choice = random.below(self.walls.len());
        }
        if !self.suits_border_exits(closing, self.walls[choice], random) {
            choice = self.walls.len() - 1;
        }
        let opening = self.walls.swap_remove(choice);
        self.toggle_ways_to(opening);
        self.grid.wall_up(closing.index());
        self.grid.open_up(opening.index());
        self.open[place] = opening;
    }

    /// The Metropolis test, which also keeps count of the border. With `b` open cells there and `e`
    /// exits, losing one of those cells leaves a share of `(b - e) / b` of the places for exits.
    fn suits_border_exits(&mut self, closing: Cell, opening: Cell, random: &mut Random) -> bool {
        if self.border_exits == 0 {
            return true;
        }
        match (self.border.contains(closing), self.border.contains(opening)) {
            (true, false) if random.below(self.open_border_cells) < self.border_exits => {
                return false;
            }
            (true, false) => self.open_border_cells -= 1,
            (false, true) => self.open_border_cells += 1,
            _ => {}
        }
        true
    }

    /// Whether the floor would come apart without this cell, which has two ways out or more.
    ///
    /// A walker leaves by each way and keeps a wall on the left. One who comes back by the next way
    /// anticlockwise has linked the two ways, and one who comes back by any other has found a cut.
    /// They walk in step, so that the answer takes only as long as the shorter walks.
    fn is_cut_by(&self, cell: usize) -> bool {
        let turn = |heading: usize, at: usize| {
            usize::from(LEFTMOST[heading % 4][usize::from(self.ways[at] % 16)])
        };
        let (mut walkers, mut count) = ([(0, 0, 0); 4], 0);
        for way in 0..4 {
            walkers[count % 4] = (beside(cell, way), way, way);
            count += usize::from(self.ways[cell] >> way & 1);
        }
        while count > 1 {
            while walkers[..count].iter().all(|&(at, ..)| at != cell) {
                for (at, heading, _) in &mut walkers[..count] {
                    *heading = turn(*heading, *at);
                    *at = beside(*at, *heading);
                }
            }
            for number in (0..count).rev() {
                let (at, heading, way_out) = walkers[number];
                if at == cell {
                    if turn(heading, cell) != way_out {
                        return true;
                    }
                    count -= 1;
                    walkers[number] = walkers[count];
                }
            }
        }
        false
    }
}

#[test]
fn the_walkers_find_the_cuts_that_a_flood_finds() {
    let mut random = Random::new(0, 0);
    for (size, walls) in [("30", 200), ("30", 400), ("12x9", 70), ("30x2", 20), ("9x1", 2)] {
        let floors = Floors { size: size.parse().unwrap(), walls, border_exits: 0 };
        let start = crate::family::rubble::carve(floors.size, walls, &mut random);
        let open = run(floors, start, 3, &mut random);
        let chain = Chain::new(floors, &open);
        for cell in open.iter() {
            let rest = open - cell.into();
            let is_cut = Cells::from(rest.nth(0).unwrap()).flood(&rest) != rest;
            let is_doubtful = chain.grid.block(cell.index()).runs > 1;
            assert_eq!(is_doubtful && chain.is_cut_by(cell.index()), is_cut, "{cell:?}{open:?}");
        }
    }
}
