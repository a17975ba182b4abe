//! Every pair of starts at once.

use super::flood::reach;
use super::fold::peel_dead_ends;
use super::guard::Answers;
use super::scratch::Scratch;
use crate::halves::{Colour, Half, Spot, Whole};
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
        let SolveAllStarts(layout, Scratch { answers, work: all_work, .. }, result) = self;
        let work = &mut 0;
        let exits = Whole::<V>::split(&layout.exits);
        let first_exit = exits.members().next().expect("a layout has an exit");
        let open = reach(Half::single(first_exit), &Whole::split(&layout.open));
        if !(exits - open).is_empty() {
            (result.starts, result.counts) = (Cells::EMPTY, [0; 4]);
            return;
        }
        let area = Area { open, exits, floor: open - exits };
        result.starts = area.floor.join();

        let no_race = find_races(&area, &mut result.no_race, work);
        let forks = if exits.len() == 1 {
            result.forked.set_queens(&Whole::<V>::empty());
            0
        } else {
            find_forks(&area, &result.no_race, &mut result.forked, answers, work)
        };
        let cornered = find_catches(&area, &mut result.caught);

        *all_work += *work as u64;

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

/// Gives each floor cell the army's cells that are at least as near to every exit, and returns
/// the number of such pairs of starts.
#[inline(always)]
fn find_races<V: Vector>(area: &Area<V>, no_race: &mut Armies, work: &mut usize) -> u64 {
    let Area { open, exits, floor } = area;
    let same = &mut *no_race.same_colour;
    let touched = *floor | floor.neighbours();
    for colour in Colour::BOTH {
        let everywhere = open.half(colour).store();
        for spot in touched.half(colour).members() {
            same[spot] = everywhere;
        }
    }
    for exit in exits.members() {
        // A race through another exit is won at that one, so the queen's paths keep to the floor.
        let mut army = Half::single(exit);
        same[exit] = army.store();
        let (mut ring, mut inner_ring) = (army, Half::empty(!exit.colour()));
        loop {
            (ring, inner_ring) = (ring.step(floor) - inner_ring, ring);
            army = army.step(open);
            if ring.is_empty() || (open.half(army.colour()) - army).is_empty() {
                break;
            }
            *work += 4;
            for queen in ring.members() {
                same[queen] = (army & Half::load(army.colour(), &same[queen])).store();
            }
        }
    }

    let mut pairs = 0;
    for colour in Colour::BOTH {
        for queen in floor.half(colour).members() {
            // An army of the other colour passes, so it must be in time wherever the queen steps.
            let other = Half::shared_around(queen, same, !colour) & floor;
            no_race.other_colour[queen] = other.store();
            // The queen's own cell is in that cell's set, but is not a start for the army.
            pairs += u64::from((Half::load(colour, &same[queen]) & floor).len() - 1 + other.len());
        }
    }
    no_race.set_queens(floor);
    pairs
}

/// Finds the army's cells from which the queen wins no race and yet escapes, and returns the number
/// of such pairs of starts.
#[inline(always)]
fn find_forks<V: Vector>(
    area: &Area<V>,
    no_race: &Armies,
    forked: &mut Armies,
    answers: &mut Answers,
    work: &mut usize,
) -> u64 {
    let Area { open, floor, .. } = area;
    // The guard sets start from the races, which leaves few of them to shrink.
    for colour in Colour::BOTH {
        for spot in open.half(colour).members() {
            answers.0[spot] = Half::load(colour, &no_race.same_colour[spot]).step(open).store();
        }
    }
    answers.update(floor.half(Colour::EVEN), open, work);
    let mut shrunk = answers.update(floor.half(Colour::ODD), open, work);
    while !shrunk.is_empty() {
        shrunk = answers.update(shrunk.step(floor), open, work);
    }

    let mut same_colour = Whole::<V>::empty();
    for colour in Colour::BOTH {
        let mut queens = Half::empty(colour);
        for queen in floor.half(colour).members() {
            let guards = Half::shared_around(queen, &answers.0, colour);
            let armies = (Half::load(colour, &no_race.same_colour[queen]) - guards) & floor;
            if !armies.is_empty() {
                forked.same_colour[queen] = armies.store();
                queens = queens | Half::single(queen);
            }
        }
        same_colour.set(queens);
    }
    answers.clear(open);

    // An army of the other colour passes, so the queen wins if one step leads to a fork.
    let queens = same_colour | (same_colour.neighbours() & *floor);
    let has_forks = same_colour.store();
    let mut pairs = 0;
    for colour in Colour::BOTH {
        for queen in queens.half(colour).members() {
            let mut other = Half::<V>::empty(!colour);
            for next in queen.around() {
                let is_fork = has_forks[(!colour).index()].contains(next);
                other = other | Half::load(!colour, &forked.same_colour[next]).only_if(is_fork);
            }
            other = other & Half::load(!colour, &no_race.other_colour[queen]);
            let is_fork = has_forks[colour.index()].contains(queen);
            let same = Half::<V>::load(colour, &forked.same_colour[queen]).only_if(is_fork);
            (forked.same_colour[queen], forked.other_colour[queen]) = (same.store(), other.store());
            pairs += u64::from(same.len() + other.len());
        }
    }
    forked.set_queens(&queens);
    pairs
}

/// Finds the army's cells that corner the queen, and returns the number of such pairs of starts.
/// The queen is cornered in a dead end when the army is at least as near to its mouth.
#[inline(always)]
fn find_catches<V: Vector>(area: &Area<V>, caught: &mut Armies) -> u64 {
    let Area { open, exits, floor } = area;
    let core = peel_dead_ends(open, exits);
    let dead_ends = *open - core;
    let mouths = dead_ends.neighbours() & core;
    let mut pairs = 0;
    for colour in Colour::BOTH {
        let (mut nearer, mut left) = (mouths.half(colour), dead_ends);
        for mouth in nearer.members() {
            caught.same_colour[mouth] = Half::<V>::single(mouth).store();
        }
        while !nearer.is_empty() {
            let (deeper, ways_out) = (nearer.step(&left), nearer.store());
            for queen in deeper.members() {
                let other =
                    Half::load(nearer.colour(), &caught.same_colour[way_out(queen, &ways_out)]);
                let same = other.step(open);
                (caught.same_colour[queen], caught.other_colour[queen]) =
                    (same.store(), other.store());
                pairs += u64::from((same & floor).len() - 1 + (other & floor).len());
            }
            left.set(left.half(deeper.colour()) - deeper);
            nearer = deeper;
        }
    }
    caught.set_queens(&dead_ends);
    pairs
}

/// The one neighbour of a cell that lies in `nearer`. No branch could be predicted here.
#[inline(always)]
fn way_out(spot: Spot, nearer: &Bits) -> Spot {
    let [mut found, others @ ..] = spot.around();
    for next in others {
        found = std::hint::select_unpredictable(nearer.contains(next), next, found);
    }
    found
}
