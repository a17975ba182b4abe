//! The weights with which the maps of the corpus are edited.

use maltius_generator::Random;
use maltius_generator::edit::{self, Edit, MapBuilder, mutate};
use maltius_solver::{Map, Reason, exact};

use super::starts::{hard_starts, nudged};

/// Each edit with its weight. The first [`SMALL_EDITS`] change only a few cells.
const EDITS: [(Edit, usize); 19] = [
    (edit::flip_near_play, 10),
    (edit::flip_anywhere, 3),
    (edit::shift_wall, 6),
    (edit::toggle_exit, 6),
    (edit::move_exit, 6),
    (edit::bend, 3),
    (edit::refill_window, 4),
    (edit::insert_rows, 6),
    (edit::delete_row, 3),
    (edit::move_start, 3),
    (edit::tails, 6),
    (edit::link, 4),
    (edit::hall, 4),
    (edit::paint_exits, 3),
    (edit::sealed_floor, 2),
    (edit::trim, 2),
    (edit::frame, 3),
    (edit::open_frame, 1),
    (edit::turn, 2),
];
const SMALL_EDITS: usize = 6;

/// The map with one random change of any size, and mostly with the same reason.
pub fn mutated(map: &Map, random: &mut Random) -> Option<Map> {
    let reason = exact::reason(map);
    if random.below(16) == 0 {
        let reason = *random.pick(&[reason, reason, Reason::Fork, Reason::Standoff]);
        return hard_starts(map.layout(), reason, random);
    }
    let changed = mutate(map, &EDITS, random)?;
    match random.below(4) {
        _ if exact::reason(&changed) == reason => Some(changed),
        0 => hard_starts(changed.layout(), reason, random),
        _ => nudged(&changed, reason, random),
    }
}

/// The map with a change of a few cells, whatever that does to its outcome.
pub(crate) fn slightly_mutated(map: &Map, random: &mut Random) -> Option<Map> {
    mutate(map, &EDITS[..SMALL_EDITS], random)
}

/// The map without its dead ends and what lies behind one exit alone, on as small a board as fits.
pub(crate) fn trimmed(map: &Map) -> Option<Map> {
    MapBuilder::of(map).trimmed()?.finish()
}
