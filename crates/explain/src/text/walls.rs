//! The single walls that change a map's outcome.

use std::collections::BTreeMap;

use maltius_solver::{Cell, Map, Outcome, exact};
use maltius_work::words::{counted, listed};

use super::picture::{Picture, side_by_side};
use crate::grid::place;

/// If more cells than this have one effect, a picture shows them in place of a list.
const MOST_CELLS_NAMED: usize = 4;

pub(super) fn describe(map: &Map) -> String {
    let changes = exact::wall_changes(map);
    if changes.is_empty() {
        return "No single wall, added or removed, changes the outcome.\n".into();
    }
    let mut groups: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
    for change in changes {
        let cuts_off = map.is_valid() && !change.is_valid;
        let effect = (cuts_off, !change.is_added, change.solution.outcome());
        groups.entry(effect).or_default().push(change.cell);
    }

    let mut text = String::from("Adding or removing a single wall can change the outcome:\n\n");
    let mut marks = BTreeMap::new();
    for ((cuts_off, is_removed, outcome), cells) in groups {
        let places = if cells.len() <= MOST_CELLS_NAMED {
            listed(cells.iter().copied().map(place), "or")
        } else {
            // Each effect that is drawn has its own digit, and there are at most six effects.
            let mark = char::from(marks.values().max().map_or(b'1', |&last| last as u8 + 1));
            marks.extend(cells.iter().map(|&cell| (cell, mark)));
            format!("any of the {} marked {mark}", counted(cells.len() as u64, "cell"))
        };
        let action = if is_removed { "Removing the" } else { "Adding a" };
        let article = if outcome == Outcome::Escape { "an" } else { "a" };
        let caveat =
            if cuts_off { ", but cuts the queen or the army off from an exit" } else { "" };
        text +=
            &format!("  {action} wall at {places} makes the game {article} {outcome}{caveat}.\n");
    }
    if marks.is_empty() {
        return text;
    }
    let picture = Picture::new("", map, map.start(), |cell| marks.get(&cell).copied());
    format!("{text}{}\n", side_by_side(&[picture]).trim_end_matches('\n').trim_start_matches(' '))
}
