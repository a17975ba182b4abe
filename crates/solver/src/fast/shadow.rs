//! The cheapest proof of a draw, for two exits: the army shadows her along a shortest path between
//! them.

use crate::vector::Bitboard;
use crate::{Cell, Map};

/// Whether the army gets to her shadow in time. If not, it may still hold the exits in another way.
/// The map must have exactly two exits.
#[inline(always)]
pub(super) fn army_holds<B: Bitboard>(map: &Map, work: &mut u64) -> bool {
    let (open, exits) = (B::load(&map.layout.open), B::load(&map.layout.exits));
    let first = B::single(exits.members().next().expect("a map has an exit"));
    let (second, queen) = (exits.without(first), B::single(map.queen));
    let (Some(between), Some(to_first), Some(to_second)) = (
        distance(first, second, open),
        distance(first, queen, open),
        distance(second, queen, open),
    ) else {
        return false;
    };

    let spare = (to_first + to_second - between) / 2;
    *work += (2 * between + to_first + to_second + spare) as u64;
    let shadows = ball(first, to_first - spare, open).and(ball(second, to_second - spare, open));
    shadows.meets(ball(B::single(map.army), spare, open))
}

#[inline(always)]
fn distance<B: Bitboard>(mut from: B, to: B, open: B) -> Option<usize> {
    for steps in 0..Cell::TABLE_LEN {
        if from.meets(to) {
            return Some(steps);
        }
        from = from.grow(open);
    }
    None
}

#[inline(always)]
fn ball<B: Bitboard>(mut cells: B, radius: usize, open: B) -> B {
    for _ in 0..radius {
        cells = cells.grow(open);
    }
    cells
}
