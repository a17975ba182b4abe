//! Every pair of starts at once. Each start q of the queen gets three sets of the army's cells.
//!
//! - **No race.** The army is at least as near to every exit. `all_races.rs` finds this set.
//! - **No escape.** This is the fixed point of the guard set of q. An update removes only cells
//!   that the fixed point lacks, so the guard sets may start from the sets of no race. Few of them
//!   then shrink, and the cells that they lose are the forks.
//! - **Caught.** Peel off dead ends that are no exit until none is left. Say that q was peeled, and
//!   lies k steps from the nearest cell m that remains. Then the queen is caught exactly when the
//!   army is within k steps of m, because her territory then lies in the peeled tree. Conversely,
//!   the territory of a caught queen is a dead end with no exit. So all of it was peeled, and it
//!   does not hold m.

use super::all_races::{EXITS_IN_A_PASS, find_no_race};
use super::flood::reach;
use super::fold::peel_dead_ends;
use super::scratch::{Queue, Scratch};
use crate::halves::{Colour, Counter, Half, Spot, Table, Whole};
use crate::starts::Armies;
use crate::vector::{Bits, Task, Vector};
use crate::{AllStarts, Cells, Layout};

/// Fills in an [`AllStarts`] for a layout.
pub(crate) struct SolveAllStarts<'a>(
    pub(crate) &'a Layout,
    pub(crate) &'a mut Scratch,
    pub(crate) &'a mut AllStarts,
);

impl Task for SolveAllStarts<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let SolveAllStarts(layout, scratch, result) = self;
        let Scratch { race: [a, b], path: [c, d, answers], queue, .. } = scratch;
        let exits = Whole::<V>::split(&layout.exits);
        let first_exit = exits.members().next().expect("a layout has an exit");
        let open = reach(Half::single(first_exit), &Whole::split(&layout.open));
        if !(exits - open).is_empty() {
            (result.starts, result.counts) = (Cells::EMPTY, [0; 4]);
            return;
        }
        let area = Area { open, exits, floor: open - exits };
        result.starts = area.floor.join();

        let (no_race, unanswered) = find_races(&area, &mut result.no_race, answers, [a, b, c, d]);
        let forks = find_forks(&area, unanswered, &result.no_race, &mut result.forked, answers);
        let cornered = find_catches(&area, &mut result.caught, queue);

        let cells = u64::from(area.floor.len());
        let pairs = cells * cells.saturating_sub(1);
        result.counts = [pairs - no_race, forks, cornered, no_race - forks - cornered];
    }
}

/// The connected part of a layout that holds its exits.
struct Area<V> {
    open: Whole<V>,
    exits: Whole<V>,
    floor: Whole<V>,
}

/// Fills in `no_race`, and the [`Answers`](super::guard::Answers) that follow from it. Returns the
/// number of pairs of starts in `no_race`, and the queen's cells whose guard sets must shrink.
#[inline(always)]
fn find_races<V: Vector>(
    area: &Area<V>,
    no_race: &mut Armies,
    answers: &mut Table,
    balls: [&mut Table; EXITS_IN_A_PASS],
) -> (u64, Whole<V>) {
    let Area { open, exits, floor } = area;
    let (same_colour, other_colour) = (&mut *no_race.same_colour, &mut *no_race.other_colour);
    find_no_race(open, exits, balls, [same_colour, answers]);
    // The queen cannot step on a wall, so a wall's set rules out no cell of the army.
    let walls = floor.neighbours() - *open;
    for colour in Colour::BOTH {
        for wall in walls.half(colour).members() {
            (same_colour[wall], answers[wall]) = (Bits::ALL, Bits::ALL);
        }
        for exit in exits.half(colour).members() {
            let army = Half::single(exit);
            (same_colour[exit], answers[exit]) = (army.store(), army.step(open).store());
        }
    }

    let (mut pairs, mut unanswered) = (Counter::new(), [Bits::NONE; 2]);
    // The entries that were written last are the ones that are still in the cache.
    for block in floor.blocks().rev() {
        let colour = block.colour;
        let (own_floor, other_floor, mut places) = (floor.half(colour), floor.half(!colour), 0);
        for place in block {
            let queen = block.spot(place);
            // An army of the other colour passes, so it must be in time wherever the queen steps.
            let other = Half::shared_around(queen, same_colour, !colour) & other_floor;
            let same = Half::load(colour, &same_colour[queen]);
            let forks = same - Half::shared_around(queen, answers, colour);
            places |= u64::from(!forks.is_empty()) << place;
            other_colour[queen] = other.store();
            pairs.add(same & own_floor, other);
        }
        unanswered[colour.index()].set_pair(block.pair, places);
    }
    no_race.set_queens(floor);
    // The queen's own cell is in that cell's set, but is not a start for the army.
    (pairs.total() - u64::from(floor.len()), Whole::load(&unanswered))
}

/// Finds the army's cells from which the queen wins no race and yet escapes, and returns the number
/// of such pairs of starts. `queens` starts as the cells whose guard sets must shrink.
#[inline(always)]
fn find_forks<V: Vector>(
    area: &Area<V>,
    mut queens: Whole<V>,
    no_race: &Armies,
    forked: &mut Armies,
    answers: &mut Table,
) -> u64 {
    let Area { open, floor, .. } = area;
    let mut cells = queens.half(Colour::EVEN).update(answers, open).step(floor) | &queens;
    while !cells.is_empty() {
        queens |= cells;
        cells = cells.update(answers, open).step(floor);
    }

    let (same_colour, other_colour) = (&mut *forked.same_colour, &mut *forked.other_colour);
    for colour in Colour::BOTH {
        for queen in queens.half(colour).members() {
            let guards = Half::shared_around(queen, answers, colour);
            let armies = (Half::load(colour, &no_race.same_colour[queen]) - guards) & floor;
            same_colour[queen] = armies.store();
        }
    }

    // An army of the other colour passes, so the queen wins if one step leads to a fork.
    let nearby = queens | (queens.neighbours() & *floor);
    ((nearby | nearby.neighbours()) - queens).fill(same_colour, Bits::NONE);
    let mut pairs = Counter::new();
    for colour in Colour::BOTH {
        for queen in nearby.half(colour).members() {
            let other = Half::<V>::any_around(queen, same_colour, !colour)
                & Half::load(!colour, &no_race.other_colour[queen]);
            other_colour[queen] = other.store();
            pairs.add(Half::load(colour, &same_colour[queen]), other);
        }
    }
    forked.set_queens(&nearby);
    pairs.total()
}

/// Finds the army's cells that corner the queen, and returns the number of such pairs of starts.
/// The queen is cornered in a dead end when the army is at least as near to its mouth.
#[inline(always)]
fn find_catches<V: Vector>(area: &Area<V>, caught: &mut Armies, queue: &mut Queue) -> u64 {
    let Area { open, exits, floor } = area;
    let core = peel_dead_ends(open, exits);
    let dead_ends = *open - core;
    let (is_dead_end, mut len) = (dead_ends.store(), 0);
    // A dead end is a tree, so each neighbour of a cell lies deeper, except for the cell's way out.
    // A branch could not be predicted here, so all neighbours are written and only some are kept.
    let mut push_deeper = |queue: &mut Queue, cell: Spot, way_out: Spot| {
        for next in cell.around() {
            queue[len % Spot::COUNT] = [next, cell];
            len +=
                usize::from(is_dead_end[next.colour().index()].contains(next) & (next != way_out));
        }
    };
    for mouth in (dead_ends.neighbours() & core).members() {
        caught.same_colour[mouth] = Half::<V>::single(mouth).store();
        push_deeper(queue, mouth, mouth);
    }
    let mut pairs = Counter::new();
    for number in 0..dead_ends.len() as usize {
        let [queen, way_out] = queue[number];
        let other = Half::load(way_out.colour(), &caught.same_colour[way_out]);
        let same = other.step(open);
        (caught.same_colour[queen], caught.other_colour[queen]) = (same.store(), other.store());
        pairs.add(same & floor, other & floor);
        push_deeper(queue, queen, way_out);
    }
    caught.set_queens(&dead_ends);
    pairs.total() - u64::from(dead_ends.len())
}
