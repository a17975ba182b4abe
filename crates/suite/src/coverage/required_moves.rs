//! Finding the kinds of move that one side cannot do without, for all kinds in one search.
//!
//! The moves of one side are judged. Each of its moves is of some kinds, and has some amounts, such
//! as its distance from the start. The [`Requirements`] of a game are the kinds that the side
//! cannot avoid and the amounts that it cannot stay under. A solver that bans such a kind, or caps
//! such an amount, gets the map wrong.

use std::array::from_fn;
use std::collections::HashMap;

use maltius_solver::Cell;

pub(crate) const KINDS: usize = 16;
pub(crate) const AMOUNTS: usize = 8;
/// In a game that must finish, the amounts from this one on add up. Otherwise the greatest counts.
const FIRST_SUM: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Requirements {
    /// A square of bits, with one for each two kinds that a move is at once.
    pairs: [u64; 4],
    pub(crate) amounts: [u16; AMOUNTS],
}

impl Requirements {
    const IMPOSSIBLE: Requirements =
        Requirements { pairs: [u64::MAX; 4], amounts: [u16::MAX; AMOUNTS] };

    /// The requirements of one move. `kinds` has a bit for each kind that the move is.
    pub(crate) fn new(kinds: u16, amounts: [u16; AMOUNTS]) -> Requirements {
        let row = |kind: usize| u64::from(kinds * (kinds >> kind & 1)) << (kind % 4 * KINDS);
        let word = |first| row(first) | row(first + 1) | row(first + 2) | row(first + 3);
        Requirements { pairs: [word(0), word(4), word(8), word(12)], amounts }
    }

    /// Whether a move that is of both kinds is required. The two kinds may be the same.
    pub(crate) fn has(&self, first: usize, second: usize) -> bool {
        self.pairs[first / 4] >> (first % 4 * KINDS + second) & 1 == 1
    }

    /// Keeps only what is still required if the judged side may also play `step` and then `rest`.
    #[inline]
    fn offer(&mut self, step: &Requirements, rest: &Requirements, aim: Aim) {
        for i in 0..4 {
            self.pairs[i] &= step.pairs[i] | rest.pairs[i];
        }
        for i in 0..AMOUNTS {
            let (now, later) = (step.amounts[i], rest.amounts[i]);
            let adds_up = aim == Aim::Finish && i >= FIRST_SUM;
            let total = if adds_up { now.saturating_add(later) } else { now.max(later) };
            self.amounts[i] = self.amounts[i].min(total);
        }
    }

    /// Adds the requirements of another line of play, which the opponent may choose instead.
    #[inline]
    fn cover(&mut self, other: &Requirements) {
        self.pairs = from_fn(|i| self.pairs[i] | other.pairs[i]);
        self.amounts = from_fn(|i| self.amounts[i].max(other.amounts[i]));
    }
}

/// A position, with as much of the past as the kinds of move depend on.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) queen: Cell,
    pub(crate) army: Cell,
    /// The cell that the judged side has just left, or any fixed cell where that does not matter.
    pub(crate) left: Cell,
    pub(crate) is_judged_turn: bool,
}

impl Spot {
    fn key(self) -> u32 {
        let cells = self.queen.index() << 20 | self.army.index() << 10 | self.left.index();
        (cells << 1) as u32 | u32::from(self.is_judged_turn)
    }
}

/// What the judged side must achieve.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// It must reach a position that has no moves.
    Finish,
    /// It must keep playing, or reach such a position.
    Last,
}

/// The requirements of the game from `start`. `list_moves` adds the moves of a position. For the
/// judged side, these are the moves that keep its result.
///
/// Only the `most_spots` nearest positions are explored, and play from the others requires nothing.
/// The true requirements therefore include the result.
pub(crate) fn least_requirements(
    start: Spot,
    aim: Aim,
    most_spots: usize,
    mut list_moves: impl FnMut(Spot, &mut Vec<(Spot, Requirements)>),
) -> Requirements {
    let (mut spots, mut numbers) = (vec![start], HashMap::from([(start.key(), 0)]));
    let (mut moves, mut ends, mut listed) = (Vec::new(), vec![0], Vec::new());
    while let Some(&spot) = spots.get(ends.len() - 1).filter(|_| ends.len() <= most_spots) {
        list_moves(spot, &mut listed);
        for (next, required) in listed.drain(..) {
            let number = *numbers.entry(next.key()).or_insert_with(|| {
                spots.push(next);
                spots.len() - 1
            });
            moves.push((number, required));
        }
        ends.push(moves.len());
    }

    let explored = ends.len() - 1;
    let moves_of = |spot: usize| &moves[ends[spot]..ends[spot + 1]];
    let mut sources = vec![Vec::new(); explored];
    for spot in 0..explored {
        let inner = moves_of(spot).iter().filter(|(next, _)| *next < explored);
        inner.for_each(|&(next, _)| sources[next].push(spot));
    }
    let mut requirements = vec![Requirements::default(); spots.len()];
    if aim == Aim::Finish {
        requirements[..explored].fill(Requirements::IMPOSSIBLE);
    }
    let mut is_stale = vec![true; explored];
    while is_stale.contains(&true) {
        for spot in (0..explored).rev() {
            if !std::mem::take(&mut is_stale[spot]) {
                continue;
            }
            let mut required = Requirements::default();
            if spots[spot].is_judged_turn && !moves_of(spot).is_empty() {
                required = Requirements::IMPOSSIBLE;
                moves_of(spot)
                    .iter()
                    .for_each(|(next, step)| required.offer(step, &requirements[*next], aim));
            } else {
                moves_of(spot).iter().for_each(|(next, _)| required.cover(&requirements[*next]));
            }
            if std::mem::replace(&mut requirements[spot], required) != required {
                sources[spot].iter().for_each(|&source| is_stale[source] = true);
            }
        }
    }
    requirements[0]
}
