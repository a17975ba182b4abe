//! The steps of the method, in the order in which they are tried on one map.

use super::fold::fold;
use super::game::Game;
use super::guard::{self, Answers, Deadline};
use super::race::{Finish, Race};
use super::scratch::Scratch;
use super::validity::ValidityFlood;
use super::{guarded_path, separating_path};
use crate::halves::Table;
use crate::vector::{Task, Vector};
use crate::{Map, Reason, Solution};

/// Finds a map's solution.
pub(crate) struct Solve<'a> {
    pub(crate) map: &'a Map,
    pub(crate) scratch: &'a mut Scratch,
    /// Without this, an escape's rounds may be too many.
    pub(crate) wants_rounds: bool,
    /// Where to leave the flood that checks the map's validity, if the caller wants to finish it.
    pub(crate) validity: Option<&'a mut ValidityFlood>,
}

impl Task for Solve<'_> {
    type Output = Solution;

    #[inline(always)]
    fn run<V: Vector>(self) -> Solution {
        let Scratch { race: [queen, army], path, answers, work: all_work, .. } = self.scratch;
        let mut work = 0;
        let mut game = Game::<V>::new(self.map);
        let mut race = Race::new(&game, [queen, army]);
        let finish = race.run(&game);
        if let Some(validity) = self.validity {
            *validity = race.validity_flood(&game);
        }

        let (reason, mut rounds) = match finish {
            Finish::Won { rounds } => (Reason::Race, Some(rounds)),
            Finish::Lost { territory } => {
                if let Some(rounds) = race.catch(&game, &territory) {
                    (Reason::Cornered, Some(rounds))
                } else if is_plain_draw(&game, &mut race, path, &mut work) {
                    (Reason::Standoff, None)
                } else {
                    game.open = fold(&game, &mut work);
                    let rounds = guard::escape(&game, None, answers, &mut work);
                    (if rounds.is_some() { Reason::Fork } else { Reason::Standoff }, rounds)
                }
            }
        };
        if self.wants_rounds && reason != Reason::Cornered {
            while let Some(known) = rounds
                && let Some(fewer) =
                    escape_sooner(&game, known, &mut race, path, answers, &mut work)
            {
                rounds = Some(fewer);
                // The guard sets gave a fork's first number, so they have ruled out two fewer.
                if reason == Reason::Fork {
                    break;
                }
            }
        }
        *all_work += (work + race.steps()) as u64;
        Solution { reason, rounds: rounds.map(|rounds| rounds as u32) }
    }
}

/// Whether one of the quick proofs shows that the army holds a queen who wins no race.
#[inline(always)]
fn is_plain_draw<V: Vector>(
    game: &Game<V>,
    race: &mut Race<V>,
    path: &mut [Box<Table>; 3],
    work: &mut usize,
) -> bool {
    let exits = game.exits.len();
    if exits == 1 || exits == 2 && guarded_path::army_holds(game, &mut race.army, path, work) {
        return true;
    }
    for lead in separating_path::LEADS {
        let region = separating_path::region(game, race, lead, work);
        if separating_path::army_holds(game, race, &region, path, work) {
            return true;
        }
    }
    false
}

/// A number of rounds below `rounds` within which the queen can force an escape, if there is one.
///
/// `rounds` is at most her distance to the nearest exit that she wins by a race. A quicker escape
/// must therefore use exits that are nearer, and that she does not win by a race. Level k of the
/// guard sets leaves out the cells over `rounds` − 1 − k steps from her start, because she cannot be
/// there in time.
#[inline(always)]
fn escape_sooner<V: Vector>(
    game: &Game<V>,
    rounds: usize,
    race: &mut Race<V>,
    path: &mut [Box<Table>; 3],
    answers: &mut Answers,
    work: &mut usize,
) -> Option<usize> {
    if rounds < 2 {
        return None;
    }
    race.queen.grow_to(rounds - 1, &game.open);
    let exits = game.exits & race.queen.within(rounds - 1);
    // The queen wins no race to these exits, so the army can guard any one of them. It can often
    // guard two, which is far quicker to show than to work out the guard sets.
    let game = Game { exits, ..*game };
    if exits.is_empty()
        || exits.len() == 1
        || exits.len() == 2 && guarded_path::army_holds(&game, &mut race.army, path, work)
    {
        return None;
    }
    let deadline = Deadline { rounds: rounds - 1, queen: &race.queen };
    guard::escape(&game, Some(deadline), answers, work)
}
