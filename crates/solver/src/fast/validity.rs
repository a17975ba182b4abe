//! Whether both sides can reach every exit, for many maps at a time.
//!
//! Each step of a flood must wait for the step before it, so one flood leaves most of a CPU idle,
//! above all in a long corridor. The floods of different maps do not depend on each other. When
//! they take turns of a few steps, the CPU works on several of them at once.

use super::flood::reaches_all;
use super::game::Game;
use crate::Map;
use crate::halves::{Colour, Half, Whole};
use crate::vector::{Bits, Task, Vector};

/// The most floods that take turns. So many fit in the CPU's fastest cache.
pub(crate) const MOST_FLOODS: usize = 96;

/// The steps that a flood takes in its turn are twice this number.
const DOUBLE_STEPS_IN_A_TURN: usize = 3;

/// A paused flood. Its map is valid if the flood goes on to reach all of its goals.
#[derive(Clone, Copy)]
pub(crate) struct ValidityFlood {
    /// The cells of the even colour that the flood has reached.
    reached: Bits,
    goals: [Bits; 2],
    open: [Bits; 2],
}

impl ValidityFlood {
    pub(crate) const EMPTY: ValidityFlood =
        ValidityFlood { reached: Bits::NONE, goals: [Bits::NONE; 2], open: [Bits::NONE; 2] };

    #[inline(always)]
    pub(super) fn new<V: Vector>(reached: Half<V>, goals: &Whole<V>, open: &Whole<V>) -> Self {
        let reached = Whole::of(reached, reached.step(open)).half(Colour::EVEN).store();
        ValidityFlood { reached, goals: goals.store(), open: open.store() }
    }

    #[inline(always)]
    fn load<V: Vector>(&self) -> (Half<V>, Whole<V>, Whole<V>) {
        (Half::load(Colour::EVEN, &self.reached), Whole::load(&self.goals), Whole::load(&self.open))
    }

    /// Takes a few steps. Returns whether the flood has all its goals, and whether it still grows.
    #[inline(always)]
    fn take_turn<V: Vector>(&mut self) -> (bool, bool) {
        let (before, goals, open) = self.load::<V>();
        let mut odd = before.step(&open);
        for _ in 1..DOUBLE_STEPS_IN_A_TURN {
            odd = odd.step(&open).step(&open);
        }
        let even = odd.step(&open);
        self.reached = even.store();
        ((goals - Whole::of(even, odd)).is_empty(), !(even - before).is_empty())
    }
}

/// Runs at most [`MOST_FLOODS`] floods to their ends, and says for each whether its map is valid.
pub(crate) struct FinishFloods<'a>(pub(crate) &'a mut [ValidityFlood]);

impl Task for FinishFloods<'_> {
    type Output = [bool; MOST_FLOODS];

    #[inline(always)]
    fn run<V: Vector>(self) -> [bool; MOST_FLOODS] {
        let FinishFloods(floods) = self;
        let mut are_valid = [false; MOST_FLOODS];
        let mut running: [u8; MOST_FLOODS] = std::array::from_fn(|number| number as u8);
        let mut count = floods.len();
        while count > 1 {
            // A finished flood leaves the list without a branch, which the CPU would mispredict.
            for place in 0..std::mem::take(&mut count) {
                let number = usize::from(running[place]);
                let (has_goals, is_growing) = floods[number].take_turn::<V>();
                (are_valid[number], running[count]) = (has_goals, number as u8);
                count += usize::from(!has_goals & is_growing);
            }
        }
        // The last flood has no other to take turns with, so it stays in registers.
        if count == 1 {
            let number = usize::from(running[0]);
            let (reached, goals, open) = floods[number].load::<V>();
            are_valid[number] = reaches_all(reached, &goals, &open);
        }
        are_valid
    }
}

/// Finds whether both sides can reach every exit of one map.
pub(crate) struct CheckValid<'a>(pub(crate) &'a Map);

impl Task for CheckValid<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self) -> bool {
        let game = Game::<V>::new(self.0);
        let goals = game.exits | Whole::single(game.army);
        reaches_all(Half::single(game.queen), &goals, &game.open)
    }
}
