//! Guard sets: for each cell of the queen, the army's cells that prevent an escape when the queen
//! has the move. `docs/method.md` defines the sets Gₖ.
//!
//! If the army passes the first round, the queen escapes within k + 1 rounds when the army's start
//! is missing from `Gₖ[p]` for some neighbour p of her start.
//!
//! A level depends only on the level before it, at the other colour. So the code works out one
//! colour in each level. That tests every second number of rounds, and the number at which the army
//! drops out is the true number or one more.

use super::flood::Flood;
use super::game::Game;
use crate::halves::{Colour, Half, Table, Whole, new_table};
use crate::vector::{Bits, Vector};

/// The work of going from one level of updates to the next, beside the updates themselves.
const WORK_OF_A_LEVEL: usize = 12;

/// For each cell that the queen may step to, the army's cells that have an answer: the neighbours
/// of that cell's guard set. The guard set of a floor cell is what its neighbours' entries share.
///
/// Between uses every entry is full, so that a use costs only as much as the cells that it touches.
#[derive(Clone)]
pub(super) struct Answers(Box<Table>);

impl Answers {
    pub(super) fn new() -> Answers {
        Answers(new_table(Bits::ALL))
    }

    /// Works out the entries of some floor cells from those of their neighbours. Returns the cells
    /// whose entries shrank.
    #[inline(always)]
    fn update<V: Vector>(&mut self, cells: Half<V>, open: &Whole<V>, work: &mut usize) -> Half<V> {
        *work += WORK_OF_A_LEVEL + cells.len() as usize;
        cells.update(&mut self.0, open)
    }

    /// Whether the entry of one of these cells lacks the army's start.
    #[inline(always)]
    fn lack_one<V: Vector>(&self, cells: Half<V>, game: &Game<V>) -> bool {
        cells.members().any(|spot| !self.0[spot].contains(game.army))
    }
}

/// A number of rounds within which the queen must escape, and the queen's flood out to that radius.
pub(super) struct Deadline<'a, 'b, V> {
    pub(super) rounds: usize,
    pub(super) queen: &'a Flood<'b, V>,
}

/// A number of rounds within which the queen can force an escape, if that is possible at all
/// or by the deadline. Two rounds fewer are not enough. No exit may lie next to the queen.
///
/// Level k holds the answers for k more rounds. Each level works on one colour, and only on the
/// cells beside those that the level before it changed.
#[inline(always)]
pub(super) fn escape<V: Vector>(
    game: &Game<V>,
    deadline: Option<Deadline<V>>,
    answers: &mut Answers,
    work: &mut usize,
) -> Option<usize> {
    let Game { open, exits, .. } = game;
    let floor = *open - *exits;
    // The game is decided by the cells where the queen can be when the army first has to step.
    let opening_rounds = 1 + usize::from(game.army_passes());
    let one_step = Half::single(game.queen).step(open);
    let openings = if game.army_passes() { one_step.step(open) } else { one_step };
    let (last_colour, most_rounds) = match &deadline {
        Some(Deadline { rounds, .. }) => (game.queen.colour().after(*rounds), *rounds),
        None => (Colour::EVEN, usize::MAX),
    };

    let (mut touched, mut shrunk) = (Whole::empty(), Half::empty(!last_colour));
    let mut found = None;
    for (level, rounds) in (opening_rounds..=most_rounds).enumerate() {
        let mut cells = shrunk.step(&floor);
        if let Some(deadline) = &deadline {
            cells = cells & deadline.queen.ball(deadline.rounds - level);
        }
        shrunk = answers.update(cells, open, work);
        // The exits of each colour join at that colour's first level, and never change again.
        if level < 2 {
            for exit in exits.half(shrunk.colour()).members() {
                answers.0[exit] = Half::single(exit).step(open).store();
            }
            shrunk = shrunk | exits;
        } else if shrunk.is_empty() {
            break;
        }
        touched |= shrunk;
        if shrunk.colour() == openings.colour() && answers.lack_one(shrunk & openings, game) {
            found = Some(rounds);
            break;
        }
    }
    touched.fill(&mut answers.0, Bits::ALL);
    found
}
