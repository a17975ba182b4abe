//! Measuring a map's shape with floods.

use super::flood::{reach, reaches_all};
use super::game::Game;
use super::race::edges;
use crate::halves::{Half, Spot, Whole};
use crate::vector::{Task, Vector};
use crate::{Map, Survey};

/// Finds whether both sides can reach every exit.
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

/// Measures a map.
pub(crate) struct TakeSurvey<'a>(pub(crate) &'a Map);

impl Task for TakeSurvey<'_> {
    type Output = Survey;

    #[inline(always)]
    fn run<V: Vector>(self) -> Survey {
        let game = Game::<V>::new(self.0);
        let Game { open, exits, .. } = &game;

        let (mut queen, mut army) = (Search::new(game.queen), Search::new(game.army));
        while queen.advance(&game) | army.advance(&game) {}

        let queens_reach = reach(queen.ball, open);
        let (mut components, mut unseen) =
            (u32::from(!queens_reach.is_empty()), *open - queens_reach);
        if !unseen.is_empty() {
            let lone_cells = *open - open.neighbours();
            components += lone_cells.len();
            unseen = unseen - lone_cells;
            while let Some(spot) = unseen.members().next() {
                components += 1;
                unseen = unseen - reach(Half::single(spot), open);
            }
        }
        let cells = open.len();
        Survey {
            walls: self.0.size().area() as u32 - cells,
            exits: exits.len(),
            loops: edges(open) + components - cells,
            queen_distance: queen.distance(),
            army_distance: army.distance(),
            is_valid: ((*exits | Whole::single(game.army)) - queens_reach).is_empty(),
        }
    }
}

/// A flood from a start that counts the steps to its nearest exit.
struct Search<V> {
    ball: Half<V>,
    /// The number of balls so far that lie nearer than every exit.
    steps: u32,
    has_found: bool,
}

impl<V: Vector> Search<V> {
    #[inline(always)]
    fn new(start: Spot) -> Self {
        Search { ball: Half::single(start), steps: 1, has_found: false }
    }

    /// Takes two steps without a branch. Returns whether more might still find an exit.
    #[inline(always)]
    fn advance(&mut self, game: &Game<V>) -> bool {
        let before = self.ball;
        for _ in 0..2 {
            self.ball = self.ball.step(&game.open);
            self.has_found |= !(self.ball & &game.exits).is_empty();
            self.steps += u32::from(!self.has_found);
        }
        !self.has_found & !(self.ball - before).is_empty()
    }

    fn distance(&self) -> Option<u32> {
        self.has_found.then_some(self.steps)
    }
}
