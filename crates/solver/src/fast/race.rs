//! The race: the queen's territory is the cells that are strictly nearer to the queen than to the
//! army.

use super::flood::Flood;
use super::game::Game;
use super::validity::ValidityFlood;
use crate::halves::{Colour, Table, Whole};
use crate::vector::Vector;

/// The floods of both sides in lockstep: ball r of each is where that side can be after r rounds.
pub(super) struct Race<'a, V> {
    pub(super) queen: Flood<'a, V>,
    pub(super) army: Flood<'a, V>,
}

pub(super) enum Finish<V> {
    /// The queen's territory holds an exit, and the nearest is this many steps away.
    Won { rounds: usize },
    /// The queen's territory holds no exit.
    Lost { territory: Whole<V> },
}

impl<'a, V: Vector> Race<'a, V> {
    #[inline(always)]
    pub(super) fn new(game: &Game<V>, [queen, army]: [&'a mut Table; 2]) -> Self {
        let queen = Flood::from(queen, game.queen, &game.open);
        Race { queen, army: Flood::new(army, game.army_start()) }
    }

    /// Floods until the queen's territory meets an exit or stops growing.
    #[inline(always)]
    pub(super) fn run(&mut self, game: &Game<V>) -> Finish<V> {
        let Game { open, exits, .. } = game;
        // These are the territory's cells at an even and at an odd distance from the queen.
        let (mut even, mut odd) = (self.queen.ball(0), self.queen.largest() - self.army.largest());
        let mut gained = odd;
        loop {
            if !(even & exits).overlaid(odd & exits).is_empty() {
                let rounds = self.queen.radius() - usize::from(!(even & exits).is_empty());
                return Finish::Won { rounds };
            }
            if gained.is_empty() {
                return Finish::Lost { territory: Whole::of(even, odd) };
            }
            let ([queen_even, queen_odd], [army_even, army_odd]) =
                (self.queen.grow(open), self.army.grow(open));
            gained = queen_odd - army_odd - odd;
            (even, odd) = (even | (queen_even - army_even), odd | gained);
        }
    }

    /// The rounds in which the army catches a queen whose territory holds no exit, if it does.
    #[inline(always)]
    pub(super) fn catch(&mut self, game: &Game<V>, territory: &Whole<V>) -> Option<usize> {
        if !is_dead_end(territory, &game.open) {
            return None;
        }
        self.army.grow_over(territory, &game.open);
        let last_refuge = self.army.farthest(territory)?;
        Some(self.army.distance(last_refuge) - usize::from(game.army_passes()))
    }

    /// The flood that tells whether both sides can reach every exit. It goes on from where the
    /// race stopped.
    #[inline(always)]
    pub(super) fn validity_flood(&self, game: &Game<V>) -> ValidityFlood {
        let (queen, army) = (self.queen.largest(), self.army.largest());
        // The army's flood is a part of the queen's reach only if the two have met.
        let have_met = !(queen & army).is_empty();
        let goals = game.exits | Whole::single(game.army);
        ValidityFlood::new(queen | army.only_if(have_met), &goals, &game.open)
    }

    /// The steps that the two floods have taken, in the race and since.
    #[inline(always)]
    pub(super) fn steps(&self) -> usize {
        self.queen.radius() + self.army.radius()
    }
}

/// Whether a connected set is a tree with exactly one way out.
#[inline(always)]
fn is_dead_end<V: Vector>(cells: &Whole<V>, open: &Whole<V>) -> bool {
    let outside = (cells.neighbours() & *open) - *cells;
    if outside.len() != 1 {
        return false;
    }
    edges(&(*cells | outside)) == cells.len()
}

/// The number of pairs of neighbours in a set.
#[inline(always)]
pub(super) fn edges<V: Vector>(cells: &Whole<V>) -> u32 {
    let even = cells.half(Colour::EVEN);
    let [one_way, other_way] = even.sideways();
    let across = (one_way & cells).len() + (other_way & cells).len();
    across + (even.up() & cells).len() + (even.down() & cells).len()
}
