//! Every pair of starts at once.

use super::Scratch;
use super::guard::{self, Guards};
use crate::vector::{Bitboard, Task};
use crate::{AllStarts, Cell, Cells, Layout};

pub(crate) struct SolveAllStarts<'a>(
    pub(crate) &'a Layout,
    pub(crate) &'a mut Scratch,
    pub(crate) &'a mut AllStarts,
);

impl Task for SolveAllStarts<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: Bitboard>(self) {
        let SolveAllStarts(layout, scratch, result) = self;
        let exits = B::load(&layout.exits);
        let first_exit = exits.members().next().expect("a layout has an exit");
        let open = B::single(first_exit).flood(B::load(&layout.open));
        if !open.covers(exits) {
            (result.starts, result.counts) = (Cells::EMPTY, [0; 4]);
            return;
        }
        let starts = open.without(exits);
        result.starts = starts.store();

        find_races(open, exits, &mut result.no_race, &mut scratch.work);
        guard::fill(&mut result.no_escape, open, open);
        let mut queue = scratch.queue.start_empty();
        for exit in exits.members() {
            result.no_escape[exit.index()] = B::single(exit).store();
            queue.push_if(exit, true);
        }
        while let Some(cell) = queue.pop() {
            guard::tighten_around(cell, &mut result.no_escape, open, &mut queue);
        }
        scratch.work += queue.popped();
        let cornered = find_catches(open, exits, &mut result.caught);

        let (mut no_race, mut forks) = (0, 0);
        for queen in starts.members() {
            let in_time = B::load(&result.no_race[queen.index()]).and(starts);
            let forked = in_time.without(B::load(&result.no_escape[queen.index()]));
            // Less one for her own cell, which is in every set and is no start for the army.
            no_race += u64::from(in_time.len() - 1);
            if !forked.is_empty() {
                forks += u64::from(forked.len());
            }
        }
        let cells = u64::from(starts.len());
        let pairs = cells * cells.saturating_sub(1);
        result.counts = [pairs - no_race, forks, cornered, no_race - forks - cornered];
    }
}

/// For each floor cell, the army's cells that are at least as near to every exit.
#[inline(always)]
fn find_races<B: Bitboard>(open: B, exits: B, no_race: &mut Guards, work: &mut u64) {
    let floor = open.without(exits);
    guard::fill(no_race, floor, open);
    for exit in exits.members() {
        // A race through another exit is won at that one, so her paths keep to the floor.
        let mut army = B::single(exit);
        let mut queens = army;
        loop {
            *work += 2;
            army = army.grow(open);
            let farther = queens.grow(floor).without(queens);
            if farther.is_empty() || army.covers(open) {
                break;
            }
            queens = queens.or(farther);
            for queen in farther.members() {
                no_race[queen.index()] = B::load(&no_race[queen.index()]).and(army).store();
            }
        }
    }
}

/// For each floor cell, the army's cells that corner her, and the number of such pairs. She is
/// cornered in a dead end when the army is at least as near to its mouth.
#[inline(always)]
fn find_catches<B: Bitboard>(open: B, exits: B, caught: &mut Guards) -> u64 {
    let core = peel_dead_ends(open, exits);
    for cell in core.members() {
        caught[cell.index()] = B::single(cell).store();
    }
    let (floor, mut done, mut pairs) = (open.without(exits), core, 0);
    while !done.covers(open) {
        let (nearer, deeper) = (done.store(), done.grow(open).without(done));
        for queen in deeper.members() {
            let armies = B::load(&caught[way_out(queen, &nearer).index()]).grow(open);
            caught[queen.index()] = armies.store();
            pairs += u64::from(armies.and(floor).len() - 1);
        }
        done = done.or(deeper);
    }
    pairs
}

#[inline(always)]
fn way_out(cell: Cell, nearer: &Cells) -> Cell {
    let next = cell.around().into_iter().find(|&next| nearer.contains(next));
    next.expect("the cell was reached from a nearer one")
}

/// What remains when dead ends without an exit are taken away, until none is left.
#[inline(always)]
pub(crate) fn peel_dead_ends<B: Bitboard>(mut open: B, exits: B) -> B {
    loop {
        let (left, right, up, down) = (open.left(), open.right(), open.up(), open.down());
        let two_ways = left.and(right).or(up.and(down)).or(left.or(right).and(up.or(down)));
        let kept = two_ways.or(exits);
        if kept.covers(open) {
            return open;
        }
        open = open.and(kept);
    }
}
