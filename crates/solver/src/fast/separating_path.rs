//! A draw by a separating path. This is a shortest path that separates the queen from every exit,
//! and which the army guards. The queen is captured on stepping onto it, so the game is a draw.
//!
//! `guarded_path.rs` defines entry cells and the number s of spare steps, for the path's ends e and
//! f. Let J be the cells of all shortest paths from e to f through an entry cell. Let S be the cells
//! that the queen can reach without stepping on J.
//!
//! **If S holds no exit, and the cells of J beside S all lie on one of those paths, the game is a
//! draw.** The army guards that path, and the queen cannot leave S without stepping on it.
//!
//! The queen does not start in J. For s > 0, no cell within s − 1 steps of her is in J. For s = 0,
//! the only cells of J that are as far from e as she is are entry cells, and the only entry cell is
//! the army's start.
//!
//! The choice of e and f decides only how often this proof works. They are two cells far apart on
//! the rim of a [`region`] around the queen.

use super::flood::Flood;
use super::game::Game;
use super::guarded_path::GuardedPath;
use super::race::Race;
use crate::halves::{Half, Spot, Table, Whole};
use crate::vector::{Bits, Vector};

/// The search tries a [`region`] for each of these head starts of the queen, in rounds. Each is
/// even, so that the sets which are compared have one colour.
pub(super) const LEADS: [usize; 3] = [0, 4, 12];

/// Whether the army guards a separating path near the rim of a [`region`]. If not, the army may still
/// hold the exits in another way. The region only guides the search, so any set of cells around the
/// queen gives a correct result.
#[inline(always)]
pub(super) fn army_holds<V: Vector>(
    game: &Game<V>,
    race: &mut Race<V>,
    region: &Whole<V>,
    [first_table, second_table, layers]: &mut [Box<Table>; 3],
    work: &mut usize,
) -> bool {
    let open = &game.open;
    // The ends of the path are two cells of the region's rim that lie far apart.
    let rim = (region.neighbours() & *open) - *region;
    if !race.army.grow_over(&rim, open) {
        return false;
    }
    let Some(first_end) = race.army.farthest(&rim) else { return false };
    let mut first = Flood::from(first_table, first_end, open);
    first.grow_over(&(rim | Whole::single(game.queen)), open);
    let Some(second_end) = first.farthest(&rim) else { return false };
    let mut second = Flood::from(second_table, second_end, open);
    second.grow_over(&Whole::single(game.queen), open);
    *work += first.radius() + second.radius();

    let Some(guarded) = GuardedPath::find(game, &mut race.army, [&first, &second], second_end)
    else {
        return false;
    };
    let paths = paths_through(&guarded, [&first, &second], layers);
    let length = guarded.to_ends[0] + guarded.to_ends[1];
    *work += 2 * length;
    // The queen needs at least `spare` steps to reach the paths, so the flood can start one step
    // short of that. If `spare` is 0, it starts at the queen's cell, which is not in `paths` either.
    race.queen.grow_to(guarded.spare, open);
    let start = race.queen.ball(guarded.spare.saturating_sub(1));
    let Some(side) = side_of(start, &(*open - paths), &game.exits, work) else { return false };
    lie_on_one_path(&(side.neighbours() & paths), first.ball(0), &layers[..=length])
}

/// The territory that the queen would have with a head start of `lead` rounds, without the
/// exits and the cells behind them.
#[inline(always)]
pub(super) fn region<V: Vector>(
    game: &Game<V>,
    race: &mut Race<V>,
    lead: usize,
    work: &mut usize,
) -> Whole<V> {
    let mut region = Whole::single(game.queen);
    let mut behind_exits = Half::empty(game.queen.colour());
    for radius in 1.. {
        *work += 2;
        race.queen.grow_to(radius, &game.open);
        race.army.grow_to(radius, &game.open);
        let ring = race.queen.ball(radius) - race.queen.ball_before(radius, 2);
        behind_exits = (behind_exits.neighbours() | &game.exits) & ring;
        let gained = ring - behind_exits - race.army.ball_before(radius, lead);
        if gained.is_empty() {
            break;
        }
        region |= gained;
    }
    region
}

/// All shortest paths between the ends that go through an entry cell. Layer i of `layers` gets
/// their cells that are i steps from the first end.
#[inline(always)]
fn paths_through<V: Vector>(
    guarded: &GuardedPath<V>,
    [first, second]: [&Flood<V>; 2],
    layers: &mut Table,
) -> Whole<V> {
    let [to_first, to_second] = guarded.to_ends;
    layers[to_first] = guarded.entries.store();
    // The cells found so far are in two sets, one for each colour, which swap at every step.
    // The indices of the layers never wrap: the remainder only spares a check of bounds.
    let (mut latest, mut earlier) = (guarded.entries, Half::empty(!guarded.entries.colour()));
    let (mut backwards, mut forwards) = (guarded.entries, guarded.entries);
    for steps in 1..=to_first.max(to_second) {
        let mut both = earlier;
        if steps <= to_first {
            backwards = backwards.neighbours() & first.ball(to_first - steps);
            layers[(to_first - steps) % Spot::COUNT] = backwards.store();
            both = both | backwards;
        }
        if steps <= to_second {
            forwards = forwards.neighbours() & second.ball(to_second - steps);
            layers[(to_first + steps) % Spot::COUNT] = forwards.store();
            both = both | forwards;
        }
        (latest, earlier) = (both, latest);
    }
    Whole::of(latest, earlier)
}

/// The cells of `free` that can be reached from `start`, unless an exit is among them.
#[inline(always)]
fn side_of<V: Vector>(
    start: Half<V>,
    free: &Whole<V>,
    exits: &Whole<V>,
    work: &mut usize,
) -> Option<Whole<V>> {
    let mut cells = start;
    loop {
        *work += 2;
        let between = cells.step(free);
        let gained = between.step(free) - cells;
        cells = cells | gained;
        if !(cells & exits).overlaid(between & exits).is_empty() {
            return None;
        }
        if gained.is_empty() {
            return Some(Whole::of(cells, between));
        }
    }
}

/// Whether one path, which starts at `end` and takes a cell from each layer, holds all of `cells`.
/// The search keeps the cells at which a path through all the required cells so far can end.
#[inline(always)]
fn lie_on_one_path<V: Vector>(cells: &Whole<V>, end: Half<V>, layers: &[Bits]) -> bool {
    let (mut heads, mut layers_with_cells) = (end, u32::from(!(end & cells).is_empty()));
    for layer in &layers[1..] {
        let layer = Half::load(!heads.colour(), layer);
        let required = layer & cells;
        layers_with_cells += u32::from(!required.is_empty());
        heads = heads.neighbours() & (required | layer.only_if(required.is_empty()));
    }
    !heads.is_empty() && layers_with_cells == cells.len()
}
