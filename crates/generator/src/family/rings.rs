//! Rectangular walls around the centre, an odd number of cells in from the edge, each with one to
//! three gates. Fewer walls mean fewer rings, and wider gates.

use maltius_solver::{Cells, Size};

use super::grid::{CENTRE, Grid, STRIDE};
use super::shape::{Budget, Shape};
use crate::Random;

pub(super) static SHAPE: Shape = Shape { shortest_side: 5, budget, carve };

const MOST_RINGS: usize = 7;

#[derive(Clone, Copy, Default)]
struct Ring {
    inset: usize,
    /// The steps from one corner to the next.
    across: usize,
    down: usize,
}

impl Ring {
    fn length(self) -> usize {
        2 * (self.across + self.down)
    }

    /// A ring needs one cell for a gate.
    fn most_walls(self) -> usize {
        self.length() - 1
    }

    /// The index of the cell so many steps clockwise from the top left corner, in up to two laps.
    fn cell(self, steps: usize) -> usize {
        let (lap, half) = (self.length(), self.length() / 2);
        let steps = steps.checked_sub(lap).unwrap_or(steps);
        let along =
            |steps: usize| steps.min(self.across) + STRIDE * steps.saturating_sub(self.across);
        let corner = CENTRE * (self.inset + 1);
        corner + along(steps.min(half)) - along(steps.saturating_sub(half))
    }

    fn build(self, grid: &mut Grid) {
        let (left, right) = (1 << self.inset, 1 << (self.inset + self.across));
        let (top, bottom) = (self.inset, self.inset + self.down);
        grid.wall_up_rows(top..=bottom, left | right);
        grid.wall_up_rows(top..=top, right - left);
        grid.wall_up_rows(bottom..=bottom, right - left);
    }
}

/// The rings that have floor inside, from the outside in.
fn rings(size: Size) -> impl Iterator<Item = Ring> {
    let insets = (1..=(size.width().min(size.height()) - 3) / 2).step_by(2);
    insets.map(move |inset| Ring {
        inset,
        across: size.width() - 1 - 2 * inset,
        down: size.height() - 1 - 2 * inset,
    })
}

fn budget(size: Size) -> Budget {
    let most: usize = rings(size).map(Ring::most_walls).sum();
    let fewest = rings(size).map(Ring::most_walls).next().unwrap_or(0) * 3 / 4;
    Budget { fewest, natural: most - most.div_ceil(20), most, is_tree_from: None }
}

fn carve(size: Size, walls: usize, random: &mut Random) -> Cells {
    let (mut all, mut count) = ([Ring::default(); MOST_RINGS], 0);
    for ring in rings(size) {
        all[count] = ring;
        count += 1;
    }
    random.shuffle(&mut all[..count]);

    // Drop every ring that can be spared, then share the excess among the gates of the others.
    let mut standing: usize = all[..count].iter().map(|ring| ring.most_walls()).sum();
    for i in (0..count).rev() {
        if standing - all[i].most_walls() >= walls {
            standing -= all[i].most_walls();
            count -= 1;
            all.swap(i, count);
        }
    }
    let (mut grid, mut excess) = (Grid::open(size), standing - walls);
    all[..count].iter().for_each(|ring| ring.build(&mut grid));
    for ring in &all[..count] {
        let share = excess * ring.most_walls() / standing;
        (excess, standing) = (excess - share, standing - ring.most_walls());
        open_gates(&mut grid, *ring, share + 1, random);
    }
    grid.cells()
}

/// Opens `gate_cells` of the ring's walls.
fn open_gates(grid: &mut Grid, ring: Ring, gate_cells: usize, random: &mut Random) {
    let half = ring.length() / 2;
    // A corner does not lead inside, so the first gate starts elsewhere.
    let mut steps = std::iter::repeat_with(|| random.below(ring.length()))
        .find(|steps| ![0, ring.across, half, half + ring.across].contains(steps))
        .expect("the search is endless");
    let (mut gate_cells, mut wall_cells) = (gate_cells, ring.length() - gate_cells);
    for gates_left in (1..=random.between(1, gate_cells.min(3))).rev() {
        let (width, gap) = (gate_cells.div_ceil(gates_left), random.between(0, wall_cells));
        (steps..steps + width).for_each(|steps| grid.open_up(ring.cell(steps)));
        (steps, gate_cells, wall_cells) =
            (steps + width + gap, gate_cells - width, wall_cells - gap);
    }
}
