//! The facts about a floor plan that hold for all its sets of exits.

use super::{Board, ByCell, bits};
use crate::{Layout, Map};

/// The cell of the queen and the cell of the army.
pub(super) type Pair = [u8; 2];

/// A floor plan with its distances and territories.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) board: Board,
    pub(super) open: u32,
    /// The open cells of each colour of the chessboard.
    pub(super) colours: [u32; 2],
    /// The neighbours of each cell. The last one repeats if the cell has fewer than four.
    neighbours: ByCell<[u8; 4]>,
    pub(super) distances: ByCell<ByCell<u8>>,
    /// `balls[r][c]` holds the cells within r steps of c.
    balls: ByCell<ByCell<u32>>,
    /// `territories[q][a]` holds the cells that are strictly nearer to q than to a.
    pub(super) territories: ByCell<ByCell<u32>>,
    /// The rounds in which the queen at q is caught from a, if her territory holds no exit. The
    /// value is 0 if she is never caught.
    pub(super) catch_rounds: ByCell<ByCell<u8>>,
}

impl Plan {
    /// # Panics
    /// If the open cells are not on the board, or not connected.
    pub(super) fn new(board: Board, open: u32) -> Plan {
        assert!(open & !board.all() == 0, "the open cells must be on the board");
        let (colours, neighbours, distances, balls, territories, catch_rounds) = Default::default();
        let mut plan =
            Plan { board, open, colours, neighbours, distances, balls, territories, catch_rounds };
        let diameter = bits(open).map(|cell| plan.measure_from(cell)).max().unwrap_or(0);
        for queen in bits(open) {
            let territories = &mut plan.territories[queen];
            for balls in &plan.balls[..diameter] {
                for (territory, army_ball) in territories.iter_mut().zip(balls) {
                    *territory |= balls[queen] & !army_ball;
                }
            }
            for army in bits(open ^ 1 << queen) {
                // The territory is a tree that one edge leaves if it has as many edges as cells.
                let territory = territories[army];
                if board.edges_touching(territory, open) == territory.count_ones() {
                    let steps = bits(territory).map(|cell| plan.distances[army][cell]);
                    plan.catch_rounds[queen][army] = steps.max().unwrap_or(0);
                }
            }
        }
        plan
    }

    /// Fills in a cell's colour, neighbours, distances and balls. Returns its greatest distance.
    fn measure_from(&mut self, cell: usize) -> usize {
        let (board, open) = (self.board, self.open);
        let (mut inner, mut ball, mut farthest) = (0, 1 << cell, 0);
        for radius in 0..open.count_ones() as usize {
            self.balls[radius][cell] = ball;
            if ball != inner {
                bits(ball ^ inner).for_each(|other| self.distances[cell][other] = radius as u8);
                (inner, ball, farthest) = (ball, board.grow(ball, open), radius);
            }
        }
        assert!(ball == open, "the open cells must be connected");
        let steps_to_first_cell = self.distances[cell][open.trailing_zeros() as usize];
        self.colours[usize::from(steps_to_first_cell % 2)] |= 1 << cell;
        for (place, next) in bits(board.grow(1 << cell, open) ^ 1 << cell).enumerate() {
            self.neighbours[cell][place..].fill(next as u8);
        }
        farthest
    }

    /// The cell's neighbours, with repeats if it has fewer than four.
    #[inline(always)]
    pub(super) fn neighbours(&self, cell: usize) -> [usize; 4] {
        self.neighbours[cell].map(|next| usize::from(next) % Board::MOST_CELLS)
    }

    /// The cells from which the army is at least as near to each of these exits as the queen is.
    #[inline(always)]
    pub(super) fn armies_in_time(&self, queen: usize, exits: u32) -> u32 {
        let ball = |exit: usize| self.balls[usize::from(self.distances[queen][exit])][exit];
        bits(exits).fold(self.open, |armies, exit| armies & ball(exit))
    }

    /// A map on the set of exits with this number. Without a pair, the sides start on the first
    /// two floor cells.
    pub(super) fn map(&self, number: u64, pair: Option<Pair>) -> Map {
        let board = self.board;
        let cells = bits(self.open).enumerate().filter(|(digit, _)| number >> digit & 1 == 1);
        let exits: u32 = cells.map(|(_, cell)| 1 << cell).sum();
        let mut floor = bits(self.open ^ exits);
        let [queen, army] = match pair {
            Some(pair) => pair.map(usize::from),
            None => [floor.next(), floor.next()].map(|cell| cell.expect("the set leaves room")),
        };
        let (open, exits) = (board.cells(self.open), board.cells(exits));
        let layout = Layout { size: board.size, open, exits };
        Map { layout, queen: board.cell(queen), army: board.cell(army) }
    }
}
