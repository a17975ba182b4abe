//! A map on half boards, and the proof that the game may be played in lockstep.
//!
//! **Making both sides step in every round changes no escape and no number of rounds**, provided
//! that the army passes the first round when the starts differ in colour. The queen never gains by
//! staying, because the army can stay too. An army that must step can follow any free army. The
//! follower stands on the free army's cell when that cell has the queen's colour, and otherwise
//! beside it.
//!
//! - A follower on the free army's cell takes the same step, or any step if the free army stays.
//! - A follower beside that cell steps onto it. The follower is then on or beside the cell to which
//!   the free army has gone. Passing the first round is an instance of this case.
//!
//! When the free army meets the queen on an exit, that cell has her colour, so the follower is there
//! too.

use crate::Map;
use crate::halves::{Half, Spot, Whole};
use crate::vector::Vector;

/// A map on half boards.
///
/// The method plays it in lockstep: both sides step in every round, but the army passes the first
/// round if the starts differ in colour. Both then end each round on the same colour.
#[derive(Clone, Copy)]
pub(super) struct Game<V> {
    pub(super) open: Whole<V>,
    pub(super) exits: Whole<V>,
    pub(super) queen: Spot,
    pub(super) army: Spot,
}

impl<V: Vector> Game<V> {
    #[inline(always)]
    pub(super) fn new(map: &Map) -> Self {
        let (open, exits) = (Whole::split(&map.layout.open), Whole::split(&map.layout.exits));
        Game { open, exits, queen: Spot::of(map.queen), army: Spot::of(map.army) }
    }

    #[inline(always)]
    pub(super) fn army_passes(&self) -> bool {
        self.queen.colour() != self.army.colour()
    }

    /// Where the army can be before the first round and after it. An army that will pass is
    /// nowhere at first, so that both sets have the queen's colour of that time.
    #[inline(always)]
    pub(super) fn army_start(&self) -> [Half<V>; 2] {
        let (start, colour) = (Whole::single(self.army), self.queen.colour());
        [start.half(colour), start.half(colour).step(&self.open) | &start]
    }
}
