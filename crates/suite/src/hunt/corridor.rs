//! Long corridors: paths that never touch themselves. The longest games are played in them.

use maltius_generator::Random;
use maltius_generator::geometry::random_window;
use maltius_solver::{Cell, Cells, Size};

use super::reroute::reroute;

/// The side of a window that is solved exactly. The cost grows steeply with it.
const WINDOW_SIDES: (usize, usize) = (3, 7);

#[derive(Clone, Debug)]
pub(super) struct Corridor {
    pub(super) cells: Cells,
    pub(super) ends: [Cell; 2],
}

impl Corridor {
    /// Diagonal staircases, which fill two cells in three, joined at the board's edge.
    pub(super) fn staircases(size: Size, random: &mut Random) -> Corridor {
        let corner = Cell::new(0, 0);
        let mut corridor = Corridor { cells: corner.into(), ends: [corner; 2] };
        let (board, last) = (size.cells(), Cell::new(size.width() - 1, size.height() - 1));
        let is_inside =
            |cell: &Cell| (1..last.x()).contains(&cell.x()) && (1..last.y()).contains(&cell.y());
        for diagonal in (random.between(2, 4)..last.x() + last.y()).step_by(3) {
            let is_on_staircase =
                |cell: &Cell| (diagonal..diagonal + 2).contains(&(cell.x() + cell.y()));
            let staircase =
                board.iter().filter(is_inside).filter(is_on_staircase).collect::<Cells>();
            let loose = staircase - corridor.cells.grow(&board);
            // The turn stays short of the next staircase, so as not to cut into it.
            let is_behind = |cell: &Cell| cell.x() + cell.y() < diagonal + 2;
            let window =
                square_around(corridor.ends[1], 5).iter().filter(is_behind).collect::<Cells>()
                    & board;
            (corridor.cells, corridor.ends) =
                reroute(corridor.cells | loose, corridor.ends[0], window, Cells::EMPTY, random);
        }
        corridor
    }

    /// The longest corridor that differs from this one only in a random window. Half the time one
    /// cell there is barred, which forces a change even if it is for the worse.
    pub(super) fn rerouted(&self, size: Size, random: &mut Random) -> Corridor {
        let [start, end] =
            if random.below(2) == 0 { self.ends } else { [self.ends[1], self.ends[0]] };
        let focus = if random.below(8) == 0 { end } else { random.cell(size) };
        let window = random_window(size, focus, WINDOW_SIDES, random);
        let barred = random.member(&(window & self.cells)).filter(|_| random.below(2) == 0);
        let (cells, ends) =
            reroute(self.cells, start, window, barred.into_iter().collect(), random);
        Corridor { cells, ends }
    }

    /// The cell next to an end.
    pub(super) fn beside(&self, end: Cell) -> Option<Cell> {
        end.neighbours().find(|&cell| self.cells.contains(cell))
    }
}

fn square_around(centre: Cell, reach: usize) -> Cells {
    let is_near =
        |cell: &Cell| cell.x().abs_diff(centre.x()).max(cell.y().abs_diff(centre.y())) <= reach;
    Size::MAX.cells().iter().filter(is_near).collect()
}
