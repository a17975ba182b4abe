//! Boards of at most 32 cells, on which a set of cells is one word.
//!
//! Bit `y * width + x` of a `u32` stands for a cell. A census needs the outcome and the rounds of
//! every pair of starts, and here they take a few hundred nanoseconds a layout.
//!
//! ```
//! use maltius_solver::small::{Board, Counts, SmallLayout};
//! use maltius_solver::Reason;
//!
//! // A corridor of three cells with its exit at one end: `EQA` and `EAQ`.
//! let corridor = SmallLayout::new(Board::new("3x1".parse()?).unwrap(), 0b111);
//! let mut counts = Counts::default();
//! corridor.count(0b001, &mut counts);
//! assert_eq!((counts.count(Reason::Race), counts.count(Reason::Cornered)), (1, 1));
//! # Ok::<(), maltius_solver::SizeError>(())
//! ```

use crate::{Cell, Cells, Layout, Map, Outcome, Reason, Size};

/// A set of cells for each cell.
type Table = [u32; Board::MOST_CELLS];

/// A size of at most [`Board::MOST_CELLS`] cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    /// The cells outside the first column.
    has_left: u32,
}

impl Board {
    /// The bits in a word.
    pub const MOST_CELLS: usize = 32;

    /// `None` if the size has too many cells.
    pub fn new(size: Size) -> Option<Board> {
        let has_left = (0..size.area()).filter(|bit| bit % size.width() > 0);
        (size.area() <= Board::MOST_CELLS)
            .then(|| Board { size, has_left: has_left.map(|bit| 1 << bit).sum() })
    }

    /// The board's size.
    pub fn size(self) -> Size {
        self.size
    }

    /// The set of all the board's cells.
    pub fn all(self) -> u32 {
        u32::MAX >> (Board::MOST_CELLS - self.size.area())
    }

    /// The cells of `open` that are in `set` or one step from it.
    #[inline]
    pub fn grow(self, set: u32, open: u32) -> u32 {
        let width = self.size.width();
        let sideways = set << 1 & self.has_left | (set & self.has_left) >> 1;
        (set | sideways | set << width | set >> width) & open
    }

    /// The same set, as the other engines hold it.
    pub fn cells(self, set: u32) -> Cells {
        bits(set & self.all()).map(|bit| self.cell(bit)).collect()
    }

    fn cell(self, bit: usize) -> Cell {
        Cell::new(bit % self.size.width(), bit / self.size.width())
    }
}

/// The open cells of a board, ready to be solved with many sets of exits.
#[derive(Clone, Debug)]
pub struct SmallLayout {
    board: Board,
    open: u32,
    /// Each cell's four neighbours, with the cell itself in place of a wall.
    around: [[u8; 4]; Board::MOST_CELLS],
    /// For an exit and a cell of the queen, the army's cells that are at least as near to the exit.
    as_near: [Table; Board::MOST_CELLS],
    /// For each open cell, the cells that can be reached from it.
    reach: Table,
}

impl SmallLayout {
    /// The layout with these open cells. Bits beyond the board are left out.
    pub fn new(board: Board, open: u32) -> SmallLayout {
        let open = open & board.all();
        let mut around = [[0; 4]; Board::MOST_CELLS];
        let mut as_near = [Table::default(); Board::MOST_CELLS];
        let mut reach = Table::default();
        for cell in bits(open) {
            around[cell] = [cell as u8; 4];
            let neighbours = bits(board.grow(1 << cell, open) ^ 1 << cell);
            around[cell].iter_mut().zip(neighbours).for_each(|(slot, next)| *slot = next as u8);

            let (mut nearer, mut ball) = (0, 1 << cell);
            while ball != nearer {
                bits(ball ^ nearer).for_each(|queen| as_near[cell][queen] = ball);
                (nearer, ball) = (ball, board.grow(ball, open));
            }
            reach[cell] = ball;
        }
        SmallLayout { board, open, around, as_near, reach }
    }

    /// Adds every valid map with these exits to `counts`: both sides start on floor from which all
    /// exits can be reached. A layout with no exit has no such map.
    pub fn count(&self, exits: u32, counts: &mut Counts) {
        let exits = exits & self.open;
        let Some(reach) = bits(exits).next().map(|exit| self.reach[exit]) else { return };
        let floor = reach & !exits;
        let cells = u64::from(floor.count_ones());
        if exits & !reach != 0 || cells < 2 {
            return;
        }
        let mut note = |winner: usize, rounds: u32, queen: usize, armies: u32| {
            let games = &mut counts.games[winner];
            if games.len() < rounds as usize {
                games.resize(rounds as usize, 0);
                let army = armies.trailing_zeros() as usize;
                counts.longest[winner] = Some(self.map(exits, queen, army));
            }
            games[rounds as usize - 1] += u64::from(armies.count_ones());
        };

        // The army's cells that stop the queen for k rounds shrink from all cells to the guard
        // sets. Those that catch the queen within k rounds grow from the queen's cell by the same rule.
        let own_cell: Table = std::array::from_fn(|cell| 1 << cell);
        let mut guards = own_cell;
        bits(floor).for_each(|queen| guards[queen] = self.open);
        self.settle(floor, &mut guards, |rounds, queen, armies| note(0, rounds, queen, armies));
        self.settle(floor, &mut { own_cell }, |rounds, queen, armies| {
            note(1, rounds, queen, armies)
        });

        let mut forked = guards.map(|armies| floor & !armies);
        for exit in bits(exits) {
            forked.iter_mut().zip(&self.as_near[exit]).for_each(|(armies, near)| *armies &= near);
        }
        let forked = bits(floor).map(|queen| forked[queen]).filter(|&armies| armies != 0);
        counts.forks += forked.map(|armies| u64::from(armies.count_ones())).sum::<u64>();
        counts.maps += cells * (cells - 1);
    }

    /// Applies the rule until nothing changes: wherever the queen steps, the army must be within a
    /// step of that cell's set. `decided` hears of each round's changes among the starts.
    #[inline(always)]
    fn settle(&self, floor: u32, sets: &mut Table, mut decided: impl FnMut(u32, usize, u32)) {
        let (mut in_time, mut changed) = (Table::default(), self.open);
        for round in 1.. {
            bits(changed).for_each(|cell| in_time[cell] = self.board.grow(sets[cell], self.open));
            for queen in bits(self.board.grow(std::mem::take(&mut changed), floor)) {
                let around =
                    self.around[queen].map(|next| in_time[next as usize % Board::MOST_CELLS]);
                let set = around.into_iter().fold(in_time[queen], |set, next| set & next);
                let difference = set ^ std::mem::replace(&mut sets[queen], set);
                changed |= u32::from(difference != 0) << queen;
                if difference & floor != 0 {
                    decided(round, queen, difference & floor);
                }
            }
            if changed == 0 {
                return;
            }
        }
    }

    #[cold]
    fn map(&self, exits: u32, queen: usize, army: usize) -> Map {
        let board = self.board;
        let layout =
            Layout { size: board.size, open: board.cells(self.open), exits: board.cells(exits) };
        Map { layout, queen: board.cell(queen), army: board.cell(army) }
    }
}

/// How the maps of some layouts end.
#[derive(Clone, Debug, Default)]
pub struct Counts {
    maps: u64,
    forks: u64,
    /// The escapes and the catches, by rounds less one.
    games: [Vec<u64>; 2],
    longest: [Option<Map>; 2],
}

impl Counts {
    /// The number of maps with this reason.
    pub fn count(&self, reason: Reason) -> u64 {
        let [escapes, catches] = self.games.each_ref().map(|games| games.iter().sum::<u64>());
        match reason {
            Reason::Race => escapes - self.forks,
            Reason::Fork => self.forks,
            Reason::Cornered => catches,
            Reason::Standoff => self.maps - escapes - catches,
        }
    }

    /// Each length of a game with this outcome, shortest first, with its number of maps.
    pub fn rounds(&self, outcome: Outcome) -> impl Iterator<Item = (u32, u64)> {
        let games = self.games.get(outcome as usize).into_iter().flatten().copied();
        (1..).zip(games).filter(|&(_, games)| games > 0)
    }

    /// The first map with the longest such game, and its rounds.
    pub fn longest(&self, outcome: Outcome) -> Option<(u32, Map)> {
        let map = (*self.longest.get(outcome as usize)?)?;
        Some((self.games[outcome as usize].len() as u32, map))
    }
}

/// The places of a word's ones, lowest first.
#[inline(always)]
pub fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::reference;

    /// Holds one layout to the reference engine. Returns its forks, or `None` if it is no layout.
    fn check(board: Board, open: u32, exits: u32) -> Option<u64> {
        let layout = Layout::new(board.size, board.cells(open), board.cells(exits)).ok()?;
        let (mut reasons, mut games) = ([0; 4], BTreeMap::new());
        let floor = layout.floor();
        let pairs = floor.iter().flat_map(|queen| floor.iter().map(move |army| (queen, army)));
        let maps = pairs.filter_map(|(queen, army)| Map::new(layout, queen, army).ok());
        for map in maps.filter(Map::is_valid) {
            let solution = reference::solve(&map);
            reasons[solution.reason as usize] += 1;
            if let Some(rounds) = solution.rounds {
                *games.entry((solution.outcome(), rounds)).or_insert(0) += 1;
            }
        }

        let mut counts = Counts::default();
        SmallLayout::new(board, open).count(exits, &mut counts);
        assert_eq!(Reason::ALL.map(|reason| counts.count(reason)), reasons, "{layout:?}");
        let mut counted = BTreeMap::new();
        for outcome in Outcome::ALL {
            counted.extend(counts.rounds(outcome).map(|(rounds, n)| ((outcome, rounds), n)));
            let longest = counts.longest(outcome).map(|(rounds, map)| {
                let solution = reference::solve(&map);
                assert_eq!((solution.outcome(), solution.rounds), (outcome, Some(rounds)));
                rounds
            });
            assert_eq!(longest, counts.rounds(outcome).last().map(|(rounds, _)| rounds));
        }
        assert_eq!(counted, games, "{layout:?}");
        Some(counts.forks)
    }

    #[test]
    fn agrees_with_the_reference_on_every_shape_of_board() {
        let mut state = 1u64;
        let mut word = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 32) as u32
        };
        let mut forks = 0;
        for size in ["3x3", "4x3", "4x4", "5x4", "5x6", "8x4", "4x8", "16x2", "2x16", "30x1", "1x9"]
        {
            let board = Board::new(size.parse().unwrap()).unwrap();
            let layouts = std::iter::repeat_with(|| {
                let open = (word() | word() | word()) & board.all();
                check(board, open, word() & word() & open)
            });
            let count = if board.size.area() <= 20 { 60 } else { 6 };
            forks += layouts.flatten().take(count).sum::<u64>();
        }
        assert!(forks > 0, "the sample must hold forks");
    }

    #[test]
    fn sealed_off_floor_is_no_start_and_parted_exits_give_no_map() {
        let corridor = SmallLayout::new(Board::new("6x1".parse().unwrap()).unwrap(), 0b110111);
        for (exits, expected) in [(0b000001, [1, 0, 1, 0]), (0b100001, [0; 4])] {
            let mut counts = Counts::default();
            corridor.count(exits, &mut counts);
            assert_eq!(Reason::ALL.map(|reason| counts.count(reason)), expected);
        }
    }

    #[test]
    fn a_board_has_at_most_32_cells() {
        assert_eq!(Board::new("8x4".parse().unwrap()).map(Board::all), Some(u32::MAX));
        assert_eq!(Board::new("11x3".parse().unwrap()), None);
        assert_eq!(Board::new(Size::MAX), None);
    }
}
