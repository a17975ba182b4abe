//! A Markov chain on the connected floors with a given number of cells.
//!
//! A step picks an open cell. If the floor stays connected without it, the cell is walled, and one
//! of the walls beside the remaining floor is opened. A step and its reverse pass through the same
//! remaining floor and are equally likely, so the uniform distribution is stationary. For exits on
//! the border, a Metropolis test then weighs each floor by its places for them.

use maltius_solver::{Cell, Cells};

use super::floors::Floors;
use super::walls::Walls;
use crate::{ExitsOn, Random};

/// A round has this many steps for each open cell.
const STEPS_A_CELL: usize = 4;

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
    let open = chain.board.open_cells();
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
    Cells::from_rows((0..height).map(|y| y.checked_sub(top).map_or(0, |y| shape(y) << left)))
}

struct Chain {
    board: Walls,
    open: Vec<Cell>,
    walls: Vec<Cell>,
    border: Cells,
    open_border_cells: usize,
    border_exits: usize,
}

impl Chain {
    fn new(floors: Floors, open: &Cells) -> Chain {
        let border = ExitsOn::Border.cells(floors.size);
        Chain {
            board: Walls::around(open),
            open: open.iter().collect(),
            walls: (floors.size.cells() - *open).iter().collect(),
            border,
            open_border_cells: (*open & border).len(),
            border_exits: floors.border_exits,
        }
    }

    fn step(&mut self, random: &mut Random) {
        let place = random.below(self.open.len());
        let closing = self.open[place];
        if !self.board.try_to_close(closing.index()) {
            return;
        }
        self.walls.push(closing);
        let mut choice = random.below(self.walls.len());
        while !self.board.is_beside_floor(self.walls[choice].index()) {
            choice = random.below(self.walls.len());
        }
        if !self.suits_border_exits(closing, self.walls[choice], random) {
            choice = self.walls.len() - 1;
        }
        let opening = self.walls.swap_remove(choice);
        self.board.open_up(opening.index());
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
}
