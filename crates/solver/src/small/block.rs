//! Solving a block of 512 sets of exits at once.
//!
//! All the sets of exits of a floor plan have the same moves. So each bit of a vector stands for
//! one set, and an `and` or an `or` of two vectors does a step of the analysis for 512 layouts.
//! `docs/method.md` proves the rules below, and `fast/game.rs` proves that lockstep changes nothing.
//!
//! **Escapes** come from the lockstep game, in which both sides must step and nobody is caught.
//! When the queen at q and the army at a are on one colour, the queen is to move. Let Wₖ\[q, a\]
//! be the sets of exits with which she escapes within k rounds. After her step to p the colours
//! differ and the army is to move. Let Hₖ\[p, a\] be the sets with which she escapes within k
//! rounds after the present one.
//!
//! ```text
//! W₀[q, a] = the sets in which q is an exit, or no set if q = a
//! Hₖ[p, a] = ⋂ Wₖ[p, b]                over the neighbours b of a
//! Wₖ[q, a] = W₀[q, a] ∪ ⋃ Hₖ₋₁[p, a]   over the neighbours p of q
//! ```
//!
//! If the starts differ in colour, the army passes the first round, and the queen escapes within k
//! rounds with the sets Wₖ\[q, a\] = W₀\[q, a\] ∪ ⋃ Wₖ₋₁\[p, a\]. A round works out the row of q
//! only if the row of a neighbour has just changed.
//!
//! **A fork** is an escape with no exit in the queen's territory. **A game that is no escape** is a
//! catch if her territory is a tree that one edge leaves, and otherwise a draw. Neither the
//! territory nor the rounds of a catch depend on the exits, so [`Plan`] has them ready.

use std::ops::Range;

use super::counts::Ending;
use super::plan::{Pair, Plan};
use super::{Board, ByCell, bits};
use crate::vector::{Bits, Task, Vector};

/// The most pairs of cells that a board can have.
const PAIRS: usize = Board::MOST_CELLS * Board::MOST_CELLS;

/// Sets of exits for each cell of the queen and of the army. A row has one spare entry, because
/// rows whose length is a power of two would compete for the same places in the CPU's cache.
type Table = ByCell<[Bits; Board::MOST_CELLS + 1]>;

/// Sets of exits whose numbers differ only in their last nine digits. Bit i of a vector stands for
/// the set with the number `first + i`.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub(super) first: u64,
    /// The sets that are to be counted. Each has an exit and leaves room for both sides.
    pub(super) sets: Bits,
    /// For each open cell, the sets in which that cell is an exit.
    pub(super) exits: ByCell<Bits>,
    /// The cells that are exits in all the sets.
    pub(super) always: u32,
    /// The cells that are exits in half of the sets.
    pub(super) sometimes: u32,
    /// For each [`Ending`], pairs of starts and the sets with which they end that way.
    pub(super) endings: Vec<List>,
    /// The tables W and H.
    tables: Box<[Table; 2]>,
}

impl Block {
    /// The number of sets in a block.
    pub(super) const LEN: u64 = 1 << Block::DIGITS;
    const DIGITS: usize = 9;

    /// For each of the last nine digits, the sets in which that digit is 1.
    const WITH_DIGIT: [Bits; Block::DIGITS] = {
        let (mut sets, mut step) = ([Bits::NONE; Block::DIGITS], 0);
        while step < Block::DIGITS << Block::DIGITS {
            let (digit, set) = (step >> Block::DIGITS, step % Block::LEN as usize);
            sets[digit].0[set / 32] |= (set as u32 >> digit & 1) << (set % 32);
            step += 1;
        }
        sets
    };

    pub(super) fn new() -> Block {
        Block {
            first: 0,
            sets: Bits::NONE,
            exits: [Bits::NONE; Board::MOST_CELLS],
            always: 0,
            sometimes: 0,
            endings: Vec::new(),
            tables: Box::new([[[Bits::NONE; _]; _]; _]),
        }
    }

    /// The number of the first of these sets. There must be one.
    pub(super) fn first_of(&self, sets: &Bits) -> u64 {
        let word = sets.0.iter().take_while(|&&word| word == 0).count();
        self.first + 32 * word as u64 + u64::from(sets.0[word].trailing_zeros())
    }

    /// Moves to the block that starts at `first`, and chooses its sets that are among `numbers`.
    #[inline(always)]
    fn select<V: Vector>(&mut self, open: u32, first: u64, numbers: Range<u64>) {
        (self.first, self.always, self.sometimes) = (first, 0, 0);
        let [mut an_exit, mut one_floor, mut two_floors] = [V::splat(0); 3];
        for (digit, cell) in bits(open).enumerate() {
            self.exits[cell] = if digit < Block::DIGITS {
                self.sometimes |= 1 << cell;
                Block::WITH_DIGIT[digit]
            } else if first >> digit & 1 == 1 {
                self.always |= 1 << cell;
                Bits::ALL
            } else {
                Bits::NONE
            };
            let exit = V::load(&self.exits[cell]);
            an_exit = an_exit.or(exit);
            two_floors = two_floors.or(one_floor.without(exit));
            one_floor = one_floor.or(V::load(&Bits::ALL).without(exit));
        }
        for (word, start) in self.sets.0.iter_mut().zip((first..).step_by(32)) {
            let below = |end: u64| ((1u64 << end.saturating_sub(start).min(32)) - 1) as u32;
            *word = below(numbers.end) & !below(numbers.start);
        }
        self.sets = V::load(&self.sets).and(an_exit).and(two_floors).store();
    }

    #[inline(always)]
    pub(super) fn exit<V: Vector>(&self, cell: usize) -> V {
        V::load(&self.exits[cell])
    }

    /// Fills W with W₀, and forgets the endings of the last block.
    #[inline(always)]
    fn start(&mut self, open: u32) {
        self.endings.iter_mut().for_each(|list| list.len = 0);
        for queen in bits(open) {
            let (row, on_exit) = (&mut self.tables[0][queen], self.exits[queen]);
            bits(open).for_each(|army| row[army] = on_exit);
            row[queen] = Bits::NONE;
        }
    }

    /// Works out H from W in the rows of these cells.
    #[inline(always)]
    fn move_army<V: Vector>(&mut self, plan: &Plan, queens: u32) {
        let [w, h] = &mut *self.tables;
        for colour in 0..2 {
            for army in bits(plan.colours[colour]) {
                let [a, b, c, d] = plan.neighbours(army);
                for queen in bits(queens & plan.colours[1 - colour]) {
                    let row = &w[queen];
                    let sets = V::load(&row[a]).and(V::load(&row[b]));
                    h[queen][army] = sets.and(V::load(&row[c])).and(V::load(&row[d])).store();
                }
            }
        }
    }

    /// Works out the next W in the rows of these cells, and lists the new escapes under this
    /// round. Returns the cells whose rows have changed for an army of the queen's colour.
    #[inline(always)]
    fn move_queen<V: Vector>(&mut self, plan: &Plan, queens: u32, round: usize) -> u32 {
        let (tables, sets) = (&mut *self.tables, V::load(&self.sets));
        let list = List::of(&mut self.endings, Ending::escape(round));
        let (mut len, mut changed) = (0, 0);
        // Starts on different colours go first, because they read W as the last round left it.
        for (queen_colour, army_colour) in [(0, 1), (1, 0), (0, 0), (1, 1)] {
            let is_one_colour = queen_colour == army_colour;
            let source = usize::from(is_one_colour);
            // A pair on different colours matters only as a start, and no start is an exit.
            let armies = plan.colours[army_colour] & !(if is_one_colour { 0 } else { self.always });
            for queen in bits(queens & plan.colours[queen_colour]) {
                let ([a, b, c, d], mut any_new) = (plan.neighbours(queen), V::splat(0));
                for army in bits(armies) {
                    let after = &tables[source];
                    let escapes = V::load(&after[a][army]).or(V::load(&after[b][army]));
                    let escapes = escapes.or(V::load(&after[c][army])).or(V::load(&after[d][army]));
                    let known = V::load(&tables[0][queen][army]);
                    let new = escapes.without(known).and(sets);
                    tables[0][queen][army] = known.or(escapes).store();
                    any_new = any_new.or(new);
                    len += list.put(len, queen, army, new.without(V::load(&self.exits[army])));
                }
                changed |= u32::from(is_one_colour & !any_new.is_empty()) << queen;
            }
        }
        list.len = len;
        changed
    }

    /// Lists the catches, the draws and the forks, once W no longer changes.
    #[inline(always)]
    fn finish<V: Vector>(&mut self, plan: &Plan) {
        let starts = plan.open & !self.always;
        for queen in bits(starts) {
            // Against any other army, the queen wins a race in every set of the block.
            for army in bits(plan.armies_in_time(queen, self.always) & (starts ^ 1 << queen)) {
                let sets = V::load(&self.sets).without(self.exit(army));
                let escapes = V::load(&self.tables[0][queen][army]);
                let mut forks = sets.and(escapes);
                for cell in bits(plan.territories[queen][army] & self.sometimes) {
                    forks = forks.without(self.exit(cell));
                }
                let ending = Ending::catch_or_draw(plan.catch_rounds[queen][army].into());
                for (ending, sets) in [(ending, sets.without(escapes)), (Ending::FORK, forks)] {
                    let list = List::of(&mut self.endings, ending);
                    list.len += list.put(list.len, queen, army, sets);
                }
            }
        }
    }
}

/// Solves the sets among `numbers` that lie in the block which starts at `first`.
pub(super) struct SolveBlock<'a> {
    pub(super) plan: &'a Plan,
    pub(super) block: &'a mut Block,
    pub(super) first: u64,
    pub(super) numbers: Range<u64>,
}

impl Task for SolveBlock<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let SolveBlock { plan, block, first, numbers } = self;
        block.select::<V>(plan.open, first, numbers);
        block.start(plan.open);
        let (mut changed, mut round) = (plan.open, 1);
        while changed != 0 {
            block.move_army::<V>(plan, changed);
            let queens = plan.board.grow(changed, plan.open & !block.always);
            changed = block.move_queen::<V>(plan, queens, round);
            round += 1;
        }
        block.finish::<V>(plan);
    }
}

/// Pairs of starts, each with at least one set of exits.
#[derive(Clone, Debug)]
pub(super) struct List {
    pub(super) len: usize,
    pub(super) pairs: [Pair; PAIRS],
    pub(super) sets: [Bits; PAIRS],
}

impl List {
    /// The list for this ending, which is made if it is missing.
    #[inline(always)]
    fn of(lists: &mut Vec<List>, ending: Ending) -> &mut List {
        while lists.len() <= ending.0 {
            List::append_empty(lists);
        }
        &mut lists[ending.0]
    }

    #[cold]
    fn append_empty(lists: &mut Vec<List>) {
        lists.push(List { len: 0, pairs: [[0; 2]; _], sets: [Bits::NONE; _] });
    }

    /// Writes an entry, and returns 1 if the entry has a set and 0 if it should be overwritten.
    /// Testing before the write would take a branch that the CPU cannot predict.
    #[inline(always)]
    fn put<V: Vector>(&mut self, place: usize, queen: usize, army: usize, sets: V) -> usize {
        self.pairs[place % PAIRS] = [queen as u8, army as u8];
        self.sets[place % PAIRS] = sets.store();
        usize::from(!sets.is_empty())
    }
}
