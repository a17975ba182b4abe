//! The fast method, written once for every kind of vector. `docs/method.md` proves each step.

mod all_starts;
mod beat;
mod guard;
mod patrol;
mod queue;
mod race;
mod rounds;
mod shadow;
mod survey;

pub(crate) use all_starts::{SolveAllStarts, peel_dead_ends};
pub(crate) use survey::{CheckValid, TakeSurvey};

use crate::starts::{CellTable, table};
use crate::vector::{Bitboard, Task};
use crate::{Map, Reason, Solution};
use patrol::Patrol;
use queue::Queue;
use race::Race;

/// The memory that the method works in, kept from map to map.
#[derive(Clone)]
pub(crate) struct Scratch {
    guards: CellTable,
    /// The queen's reach after each number of steps.
    balls: CellTable,
    /// The guard sets of one round, grown, while the next is worked out.
    grown: CellTable,
    patrol: Box<Patrol>,
    queue: Box<Queue>,
    pub(crate) work: u64,
}

impl Scratch {
    pub(crate) fn new() -> Scratch {
        let (guards, balls, grown) = (table(), table(), table());
        Scratch {
            guards,
            balls,
            grown,
            patrol: Box::new(Patrol::new()),
            queue: Box::new(Queue::new()),
            work: 0,
        }
    }
}

pub(crate) struct FindReason<'a>(pub(crate) &'a Map, pub(crate) &'a mut Scratch);

impl Task for FindReason<'_> {
    type Output = Reason;

    #[inline(always)]
    fn run<B: Bitboard>(self) -> Reason {
        let FindReason(map, scratch) = self;
        match race::run::<B>(map, &mut scratch.work) {
            Race::Won { .. } => Reason::Race,
            Race::Cornered { .. } => Reason::Cornered,
            Race::Lost if army_holds::<B>(map, scratch) => Reason::Standoff,
            Race::Lost => Reason::Fork,
        }
    }
}

pub(crate) struct Solve<'a>(pub(crate) &'a Map, pub(crate) &'a mut Scratch);

impl Task for Solve<'_> {
    type Output = Solution;

    #[inline(always)]
    fn run<B: Bitboard>(self) -> Solution {
        let Solve(map, scratch) = self;
        let (reason, rounds) = match race::run::<B>(map, &mut scratch.work) {
            Race::Won { rounds, may_fork_sooner: false } => (Reason::Race, Some(rounds)),
            Race::Won { rounds, .. } => {
                let sooner = rounds::of_escape::<B>(map, Some(rounds - 1), scratch);
                (Reason::Race, sooner.or(Some(rounds)))
            }
            Race::Cornered { rounds } => (Reason::Cornered, Some(rounds)),
            Race::Lost if army_holds::<B>(map, scratch) => (Reason::Standoff, None),
            Race::Lost => (Reason::Fork, rounds::of_escape::<B>(map, None, scratch)),
        };
        Solution { reason, rounds }
    }
}

/// Whether the army stops a queen who wins no race.
#[inline(always)]
fn army_holds<B: Bitboard>(map: &Map, scratch: &mut Scratch) -> bool {
    let exits = B::load(&map.layout.exits).len();
    exits == 1
        || exits == 2 && shadow::army_holds::<B>(map, &mut scratch.work)
        || scratch.patrol.holds::<B>(map, &mut scratch.queue, &mut scratch.work)
        || guard::army_holds::<B>(map, scratch)
}
