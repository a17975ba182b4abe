//! A cheap proof of a draw: the army holds the exits even if it keeps to a thin beat between them.
//!
//! This is the game of the guard sets, turned around. Each post of the beat has the set of cells
//! from which the queen, having the move, beats an army that stands there.

use super::Scratch;
use super::queue::Queue;
use crate::starts::{CellTable, cell_table};
use crate::vector::Board;
use crate::{Cell, Cells, Map};

/// With more exits she nearly always wins a race, and a beat is no longer thin.
const MOST_EXITS: usize = 8;

/// The number of the post that stands for every cell off the beat. All cells beat it.
const OFF_BEAT: u16 = 0;

pub(super) struct Patrol {
    /// For each exit, the cells within 0, 1, 2… steps of it.
    balls: [CellTable; MOST_EXITS],
    /// By the post's number: its cell, its steps to each exit, and the queen's winning cells.
    cells: [Cell; Cell::TABLE_LEN],
    steps: [[u16; MOST_EXITS]; Cell::TABLE_LEN],
    wins: CellTable,
    /// By cell.
    numbers: [u16; Cell::TABLE_LEN],
}

/// Whether the army holds the exits from a beat. If not, it may still hold them in another way.
#[inline(always)]
pub(super) fn army_holds<B: Board>(map: &Map, scratch: &mut Scratch) -> bool {
    let Scratch { patrol, queue, work, .. } = scratch;
    match patrol.lay_out::<B>(map, work) {
        Some(posts) => patrol.holds::<B>(map, posts, queue, work),
        None => false,
    }
}

impl Patrol {
    pub(super) fn new() -> Patrol {
        Patrol {
            balls: std::array::from_fn(|_| cell_table()),
            cells: [Cell::new(0, 0); Cell::TABLE_LEN],
            steps: [[0; MOST_EXITS]; Cell::TABLE_LEN],
            wins: cell_table(),
            numbers: [OFF_BEAT; Cell::TABLE_LEN],
        }
    }

    #[inline(always)]
    fn lay_out<B: Board>(&mut self, map: &Map, work: &mut u64) -> Option<usize> {
        let (open, exits) = (B::load(&map.layout.open), B::load(&map.layout.exits));
        let army = B::single(map.army);
        let count = exits.len() as usize;
        if count > MOST_EXITS {
            return None;
        }
        let mut radii = [0; MOST_EXITS];
        for (e, exit) in exits.members().enumerate() {
            let (mut ball, mut radius) = (B::single(exit), 0);
            self.balls[e][0] = Cells::EMPTY;
            while !ball.meets(army) {
                radius += 1;
                *self.balls[e].get_mut(radius)? = ball.store();
                ball = ball.grow(open);
            }
            *work += radius as u64;
            (radii[e], self.steps[1][e]) = (radius, radius as u16);
        }
        self.numbers.fill(OFF_BEAT);
        self.wins[0] = map.layout.open;
        (self.cells[1], self.numbers[map.army.index()]) = (map.army, 1);
        let (mut post, mut posts) = (1, 2);
        while post < posts {
            let (around, steps) = (self.cells[post].around(), self.steps[post]);
            let (mut wins, mut nearer) = (B::splat(0), [0u32; 4]);
            for e in 0..count {
                let (balls, steps) = (&mut self.balls[e], usize::from(steps[e]) % 1024);
                if steps > radii[e] {
                    radii[e] = steps;
                    balls[steps] = B::load(&balls[steps - 1]).grow(open).store();
                }
                wins = wins.or(B::load(&balls[steps]));
                for i in 0..4 {
                    nearer[i] |= u32::from(balls[steps].contains(around[i])) << e;
                }
            }
            self.wins[post] = wins.store();
            let (mut new, mut some, mut all) = (0u32, 0u32, 0u32);
            for i in 0..4 {
                new |= u32::from(self.numbers[around[i].index()] == OFF_BEAT) << i;
                some |= u32::from(nearer[i] != 0) << i;
                all |= u32::from(nearer[i] + 1 == 1 << count) << i;
            }
            new &= if all != 0 { all & all.wrapping_neg() } else { some };
            while new != 0 {
                let i = new.trailing_zeros() as usize % 4;
                new &= new - 1;
                (self.cells[posts], self.numbers[around[i].index()]) = (around[i], posts as u16);
                let mut next = steps;
                for e in 0..MOST_EXITS {
                    next[e] = if nearer[i] as u16 & 1 << e != 0 { steps[e].wrapping_sub(1) } else { steps[e].wrapping_add(1) };
                }
                self.steps[posts] = next;
                posts += 1;
            }
            post += 1;
        }
        *work += posts as u64;
        Some(posts)
    }

    #[inline(always)]
    fn holds<B: Board>(&mut self, map: &Map, posts: usize, queue: &mut Queue, work: &mut u64) -> bool {
        let open = B::load(&map.layout.open);
        let mut queue = queue.start_empty();
        for &cell in self.cells[1..posts].iter().rev() {
            queue.push_if(cell, true);
        }
        let mut holds = true;
        while let Some(cell) = queue.pop() {
            let post = usize::from(self.numbers[cell.index()]) % 1024;
            let before = B::load(&self.wins[post]);
            let mut unanswered = before;
            for next in cell.around() {
                unanswered = unanswered.and(B::load(&self.wins[usize::from(self.numbers[next.index()]) % 1024]));
            }
            let wins = unanswered.grow(open);
            if !before.covers(wins) {
                self.wins[post] = before.or(wins).store();
                if cell == map.army && wins.meets(B::single(map.queen)) {
                    holds = false;
                    break;
                }
                queue.push_if(cell, true);
                for next in cell.around() {
                    queue.push_if(next, self.numbers[next.index()] != OFF_BEAT);
                }
            }
        }
        *work += queue.popped();
        holds
    }
}
