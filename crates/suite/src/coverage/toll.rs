//! Solving a game under hundreds of bans at once.
//!
//! Each move of one side, the payer, has a toll: the kinds of move that it is, and some amounts.
//! The least toll of a game holds each kind that the payer cannot do without, and each amount that
//! it cannot stay under. A solver that bans such a kind, or caps such an amount, gets the map wrong.

use std::array::from_fn;
use std::collections::HashMap;

use maltius_solver::Cell;

pub(crate) const KINDS: usize = 16;
pub(crate) const AMOUNTS: usize = 8;
/// The amounts from this one on add up over a game. Of the others, the greatest counts.
pub(crate) const FIRST_SUM: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Toll {
    /// A square of bits, with one for each two kinds that a move is at once.
    pairs: [u64; 4],
    pub(crate) amounts: [u16; AMOUNTS],
}

impl Toll {
    const UNPAYABLE: Toll = Toll { pairs: [u64::MAX; 4], amounts: [u16::MAX; AMOUNTS] };

    /// The toll of a move, with a bit of `kinds` for each kind that it is.
    pub(crate) fn new(kinds: u16, amounts: [u16; AMOUNTS]) -> Toll {
        let row = |kind: usize| u64::from(kinds * (kinds >> kind & 1)) << (kind % 4 * KINDS);
        let word = |first| row(first) | row(first + 1) | row(first + 2) | row(first + 3);
        Toll { pairs: [word(0), word(4), word(8), word(12)], amounts }
    }

    /// Whether the toll has a move that is of both kinds, which may be the same.
    pub(crate) fn has(&self, first: usize, second: usize) -> bool {
        self.pairs[first / 4] >> (first % 4 * KINDS + second) & 1 == 1
    }

    /// Lowers this toll to what the payer cannot avoid if it may also pay `step` and then `rest`.
    #[inline]
    fn offer(&mut self, step: &Toll, rest: &Toll) {
        for i in 0..4 {
            self.pairs[i] &= step.pairs[i] | rest.pairs[i];
        }
        for i in 0..AMOUNTS {
            let (now, later) = (step.amounts[i], rest.amounts[i]);
            let total = if i < FIRST_SUM { now.max(later) } else { now.saturating_add(later) };
            self.amounts[i] = self.amounts[i].min(total);
        }
    }

    /// Raises this toll to cover another that the opponent may choose instead.
    #[inline]
    fn cover(&mut self, other: &Toll) {
        self.pairs = from_fn(|i| self.pairs[i] | other.pairs[i]);
        self.amounts = from_fn(|i| self.amounts[i].max(other.amounts[i]));
    }
}

/// A position, with as much of the past as the tolls depend on.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) queen: Cell,
    pub(crate) army: Cell,
    /// The cell that the queen has just left, or any fixed cell where that does not matter.
    pub(crate) left: Cell,
    pub(crate) is_payers_turn: bool,
}

impl Spot {
    fn key(self) -> u32 {
        let cells = self.queen.index() << 20 | self.army.index() << 10 | self.left.index();
        (cells << 1) as u32 | u32::from(self.is_payers_turn)
    }
}

/// What the payer must do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Come to a spot that has no moves.
    Finish,
    /// Keep playing, or come to such a spot. The amounts that add up must be 0.
    Last,
}

/// The least toll from `start`. `list_moves` adds the moves of a spot, which for the payer are
/// those that keep its result. Only the `most_spots` nearest spots are explored, and play from the
/// others is free, so the true toll is at least the result.
pub(crate) fn least_toll(
    start: Spot,
    aim: Aim,
    most_spots: usize,
    mut list_moves: impl FnMut(Spot, &mut Vec<(Spot, Toll)>),
) -> Toll {
    let (mut spots, mut numbers) = (vec![start], HashMap::from([(start.key(), 0)]));
    let (mut moves, mut ends, mut listed) = (Vec::new(), vec![0], Vec::new());
    while let Some(&spot) = spots.get(ends.len() - 1).filter(|_| ends.len() <= most_spots) {
        list_moves(spot, &mut listed);
        for (next, toll) in listed.drain(..) {
            let number = *numbers.entry(next.key()).or_insert_with(|| {
                spots.push(next);
                spots.len() - 1
            });
            moves.push((number, toll));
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
    let mut tolls = vec![Toll::default(); spots.len()];
    if aim == Aim::Finish {
        tolls[..explored].fill(Toll::UNPAYABLE);
    }
    let mut is_stale = vec![true; explored];
    while is_stale.contains(&true) {
        for spot in (0..explored).rev() {
            if !std::mem::take(&mut is_stale[spot]) {
                continue;
            }
            let mut toll = Toll::default();
            if spots[spot].is_payers_turn && !moves_of(spot).is_empty() {
                toll = Toll::UNPAYABLE;
                moves_of(spot).iter().for_each(|(next, step)| toll.offer(step, &tolls[*next]));
            } else {
                moves_of(spot).iter().for_each(|(next, _)| toll.cover(&tolls[*next]));
            }
            if std::mem::replace(&mut tolls[spot], toll) != toll {
                sources[spot].iter().for_each(|&source| is_stale[source] = true);
            }
        }
    }
    tolls[0]
}
