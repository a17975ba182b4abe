//! Maps that are a few edits away from another.

use maltius_generator::Random;
use maltius_generator::edit::{self, Edit, MapBuilder, mutate};
use maltius_solver::{Cells, Map, Reason, Symmetry, exact};

use super::starts::{hard_starts, nudged};
use crate::regularity::{is_symmetric, symmetries_of_walls, with_images};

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
/// The changes that are tried in search of one that keeps the reason and about the rounds.
const TRIES_FOR_A_CHANGE: usize = 60;

/// The map with one random change of any size, and mostly with the same reason.
pub fn mutated(map: &Map, random: &mut Random) -> Option<Map> {
    let reason = exact::reason(map);
    if random.below(16) == 0 {
        let reason = *random.pick(&[reason, reason, Reason::Fork, Reason::Standoff]);
        return hard_starts(map.layout(), reason, random);
    }
    let changed = edited(map, &EDITS, random)?;
    match random.below(4) {
        _ if exact::reason(&changed) == reason => Some(changed),
        0 => hard_starts(changed.layout(), reason, random),
        _ => nudged(&changed, reason, random),
    }
}

/// The map with a change of a few cells, whatever that does to its outcome.
pub(crate) fn slightly_mutated(map: &Map, random: &mut Random) -> Option<Map> {
    edited(map, &EDITS[..SMALL_EDITS], random)
}

/// The map with up to `count` small changes that keep its reason, and nearly its rounds.
pub(crate) fn similar(map: &Map, count: usize, random: &mut Random) -> Map {
    let solution = exact::solve(map);
    let is_alike = |changed: &Map| {
        exact::reason(changed) == solution.reason
            && exact::solve(changed).rounds >= solution.rounds.map(|rounds| rounds - rounds / 100)
    };
    (0..count).fold(*map, |map, _| {
        let mut changes = (0..TRIES_FOR_A_CHANGE).filter_map(|_| slightly_mutated(&map, random));
        changes.find(is_alike).unwrap_or(map)
    })
}

/// Whether the map is large enough to stay the most similar one after an edit. A smaller map is near
/// to many others, and has so few twins that other seeds take the same ones.
pub(crate) fn is_distinctive(map: &Map) -> bool {
    map.size().area() >= 48
}

/// A map that looks much the same and has another answer, if this try finds one.
pub fn twin(map: &Map, random: &mut Random) -> Option<Map> {
    let outcome = exact::outcome(map);
    let others: Vec<_> = Reason::ALL.into_iter().filter(|it| it.outcome() != outcome).collect();
    let reason = *random.pick(&others);
    match random.below(3) {
        0 => nudged(map, reason, random),
        1 => hard_starts(map.layout(), reason, random),
        _ => (0..TRIES_FOR_A_CHANGE)
            .filter_map(|_| slightly_mutated(map, random))
            .find(|changed| exact::reason(changed) == reason),
    }
}

/// The map in one of its eight rotations and reflections.
pub(crate) fn turned(map: &Map, random: &mut Random) -> Map {
    Symmetry::all().nth(random.below(8)).map_or(*map, |symmetry| symmetry.map(map))
}

/// All of these maps in a random order, each [`turned`].
pub(super) fn in_any_order(maps: &[Map], random: &mut Random) -> Vec<Map> {
    let mut maps: Vec<_> = maps.iter().map(|map| turned(map, random)).collect();
    random.shuffle(&mut maps);
    maps
}

/// Makes one of the edits. In a symmetric map it mostly makes the images of that edit too.
fn edited(map: &Map, edits: &[(Edit, usize)], random: &mut Random) -> Option<Map> {
    let (changed, size) = (mutate(map, edits, random)?, map.size());
    let of_walls = symmetries_of_walls(map);
    if of_walls.len() == 1 || changed.size() != size || random.below(4) == 0 {
        return Some(changed);
    }
    let mut of_exits = of_walls.clone();
    of_exits.retain(|&symmetry| is_symmetric(symmetry, size, map.layout().exits()));
    let with_changes = |symmetries: &[Symmetry], old: Cells, new: Cells| {
        (old | with_images(symmetries, size, new - old)) - with_images(symmetries, size, old - new)
    };
    let (old, mut new) = (MapBuilder::of(map), MapBuilder::of(&changed));
    new.open = with_changes(&of_walls, old.open, new.open);
    new.exits = with_changes(&of_exits, old.exits, new.exits);
    if let Some(swap) = of_exits.iter().find(|swap| swap.cell(size, old.queen) == old.army) {
        new.army = swap.cell(size, new.queen);
    }
    new.finish().filter(|symmetric| symmetric != map)
}

/// The map without its dead ends and what lies behind one exit alone, on as small a board as fits.
pub(crate) fn trimmed(map: &Map) -> Option<Map> {
    MapBuilder::of(map).trimmed()?.finish()
}
