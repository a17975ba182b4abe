//! Folding: taking away cells that neither side ever needs.
//!
//! Say that every neighbour of a cell c is also a neighbour of another cell c′, and that c is no
//! exit or start. A dead end is such a cell, and so is the corner of an open 2×2 block.
//!
//! **Walling up c changes no escape.** Replacing c by c′ turns each step into a step, and leaves
//! every exit where it is. So a side that wins on the smaller board also wins on the whole board, by
//! playing against the image of its opponent. The queen ends a round alone on an exit only if her
//! image does, and the army stands on an exit only if its image does.
//!
//! One pass folds only upwards or only downwards. That is the same as folding its cells one by one,
//! row after row.

use super::game::Game;
use crate::halves::{Colour, Half, Whole};
use crate::vector::Vector;

/// The open cells that remain when dead ends and corners are folded away, until none is left. The
/// exits and the starts stay, and the game on those cells has the same escapes.
///
/// A corner has two neighbours, and the open cell diagonally across is next to both.
#[inline(always)]
pub(super) fn fold<V: Vector>(game: &Game<V>, work: &mut usize) -> Whole<V> {
    let open = &game.open;
    let kept = &(game.exits | Whole::single(game.queen) | Whole::single(game.army));
    let (mut even, mut odd) = (open.half(Colour::EVEN), open.half(Colour::ODD));
    loop {
        *work += 6;
        let before = Whole::of(even, odd);
        // Two corners may face each other, so each pass folds only downwards or only upwards.
        even = even & (needed(odd, [odd.down(), odd.up()], even.up()) | kept);
        odd = odd & (needed(even, [even.down(), even.up()], odd.up()) | kept);
        even = even & (needed(odd, [odd.up(), odd.down()], even.down()) | kept);
        odd = odd & (needed(even, [even.up(), even.down()], odd.down()) | kept);
        let after = Whole::of(even, odd);
        if (before - after).is_empty() {
            return after;
        }
    }
}

/// The cells of one colour that cannot be folded ahead, which is up or down. `others` is the open
/// cells of the other colour, and `others_ahead` those of that colour with an open cell ahead.
#[inline(always)]
fn needed<V: Vector>(
    others: Half<V>,
    [is_open_behind, is_open_ahead]: [Half<V>; 2],
    others_ahead: Half<V>,
) -> Half<V> {
    let [one_side, other_side] = others.sideways();
    let [one_blocked, other_blocked] = (others - others_ahead).sideways();
    is_open_behind | (one_side & other_side) | (is_open_ahead & (one_blocked | other_blocked))
}

/// What remains of `open` when dead ends outside `kept` are taken away, until none is left.
#[inline(always)]
pub(super) fn peel_dead_ends<V: Vector>(open: &Whole<V>, kept: &Whole<V>) -> Whole<V> {
    let (mut even, mut odd) = (open.half(Colour::EVEN), open.half(Colour::ODD));
    loop {
        let before = Whole::of(even, odd);
        even = even & (beside_two(odd) | kept);
        odd = odd & (beside_two(even) | kept);
        let after = Whole::of(even, odd);
        if (before - after).is_empty() {
            return after;
        }
    }
}

/// The cells that have at least two neighbours in the set.
#[inline(always)]
fn beside_two<V: Vector>(cells: Half<V>) -> Half<V> {
    let ([a, b], c, d) = (cells.sideways(), cells.up(), cells.down());
    (a & b) | (c & d) | ((a | b) & (c | d))
}
