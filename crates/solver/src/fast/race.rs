//! The queen's territory: the cells strictly nearer to her than to the army.

use crate::Map;
use crate::vector::Bitboard;

pub(super) enum Race {
    /// Her territory holds an exit, this many steps away.
    Won { rounds: u32, may_fork_sooner: bool },
    /// Her territory is a dead end with no exit.
    Cornered { rounds: u32 },
    /// She wins no race, but is never caught.
    Lost,
}

/// Floods from both starts in lockstep.
#[inline(always)]
pub(super) fn run<B: Bitboard>(map: &Map, work: &mut u64) -> Race {
    let (open, exits) = (B::load(&map.layout.open), B::load(&map.layout.exits));
    let (mut territory, mut army) = (B::single(map.queen), B::single(map.army));
    let mut steps = 0;
    loop {
        steps += 1;
        *work += 2;
        let army_before = army;
        army = army.grow(open);
        let gained = territory.grow(open.without(army)).without(territory);
        if gained.meets(exits) {
            // A quicker escape takes two exits that the army would reach in time.
            return Race::Won { rounds: steps, may_fork_sooner: army_before.and(exits).len() > 1 };
        }
        if gained.is_empty() {
            break;
        }
        territory = territory.or(gained);
        if army.covers(exits) && has_square(territory) {
            return Race::Lost;
        }
    }
    if !is_dead_end(territory, open) {
        return Race::Lost;
    }
    while !army.covers(territory) {
        steps += 1;
        *work += 1;
        army = army.grow(open);
    }
    Race::Cornered { rounds: steps }
}

/// Whether the set holds a 2×2 block, the smallest loop.
#[inline(always)]
fn has_square<B: Bitboard>(cells: B) -> bool {
    let pairs = cells.and(cells.left());
    pairs.meets(pairs.up())
}

/// Whether a connected set is a tree with exactly one way out.
#[inline(always)]
fn is_dead_end<B: Bitboard>(cells: B, open: B) -> bool {
    let across = cells.or(cells.left()).and(open).and(open.left());
    let along = cells.or(cells.up()).and(open).and(open.up());
    across.len() + along.len() == cells.len() && !cells.covers(cells.grow(open))
}
