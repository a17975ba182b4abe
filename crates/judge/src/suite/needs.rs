//! What a suite must hold, apart from maps that expose the flaws. These cover the space of maps, for
//! the sake of wrong solutions that no one has thought of.

use maltius_generator::edit;
use maltius_solver::{Cell, Map, Outcome, Reason, Size, Tile};

use super::forks::needs_every_exit;
use crate::flaws::sealed_off;
use crate::{Goal, exact};

const LAST: usize = Size::MAX_SIDE - 1;
/// In steps from the queen to her nearest exit.
pub(super) const NEAR: usize = 5;
pub(super) const FAR: usize = 15;
pub(super) const CORNERS: [(&str, Cell); 4] = [
    ("top left", Cell::new(0, 0)),
    ("top right", Cell::new(LAST, 0)),
    ("bottom left", Cell::new(0, LAST)),
    ("bottom right", Cell::new(LAST, LAST)),
];
/// Each edge's first cell after the corner, and the step along it.
const EDGES: [(&str, Cell, (isize, isize)); 4] = [
    ("top", Cell::new(1, 0), (1, 0)),
    ("left", Cell::new(0, 1), (0, 1)),
    ("right", Cell::new(LAST, 1), (0, 1)),
    ("bottom", Cell::new(1, LAST), (1, 0)),
];

/// The kinds of map that this one is, each as a phrase. A suite has one of every kind that turns up.
pub(super) fn met_by(map: &Map) -> Vec<String> {
    let (layout, size, solution) = (map.layout(), map.size(), exact::solve(map));
    let (reason, outcome) = (solution.reason, solution.outcome());
    let kind = phrase(reason);
    let (walls, exits) = (layout.walls().len(), layout.exits().len());
    let mut needs = Vec::new();
    let mut need = |is_met: bool, phrase: String| {
        if is_met && !needs.contains(&phrase) {
            needs.push(phrase);
        }
    };

    for goal in Goal::ALL {
        need(size == Size::MAX && *map == goal.record(), format!("the record for {goal}"));
    }
    let smallest = match reason {
        Reason::Fork => 12,
        Reason::Standoff => 4,
        _ => 3,
    };
    need(size.area() == smallest, format!("{kind} at the smallest size"));
    need(size == Size::MAX && walls <= 45, format!("{kind} on a nearly open 30x30"));
    need(size == Size::MAX && walls >= 360, format!("{kind} on a dense 30x30"));
    need(
        size.area() == 30 && size.width().min(size.height()) == 1 && walls == 0,
        format!("{kind} on {size}"),
    );
    need(
        size.width() >= 25 && (2..=6).contains(&size.height()) && outcome != Outcome::Catch,
        format!("{kind} on a wide board"),
    );
    need(
        size.height() >= 25 && (2..=6).contains(&size.width()) && outcome != Outcome::Catch,
        format!("{kind} on a tall board"),
    );
    need(size == Size::MAX && exits == 1, format!("{kind} with one exit"));
    need(exits >= 200 && walls > 0, format!("{kind} with hundreds of exits"));
    need(
        size == Size::MAX && walls == 0 && exits >= 300,
        format!("{kind} on an empty 30x30 with a field of exits"),
    );
    need(sealed_off(map).len() >= 4, format!("{} with sealed-off floor", phrase_of(outcome)));

    let distance = steps_to_exit(map);
    if needs_every_exit(map) {
        let count = if exits >= 5 { "five or more".into() } else { exits.to_string() };
        need(distance <= NEAR, format!("a near fork that needs {count} exits"));
        need(distance >= FAR, format!("a far fork that needs {count} exits"));
    }
    let shifted =
        map.army().neighbours().filter_map(|cell| Map::new(*layout, map.queen(), cell).ok());
    for other in shifted.map(|map| exact::reason(&map)).filter(|other| other.outcome() != outcome) {
        let is_tight_draw = outcome == Outcome::Draw && other == Reason::Fork && size.area() <= 100;
        need(
            is_tight_draw && exits >= 3,
            format!(
                "a draw that only just holds {} exits",
                if exits >= 5 { "five or more" } else { "three or four" }
            ),
        );
        need(distance >= FAR, format!("{kind} one step from {}", phrase(other)));
        need(
            distance >= 130 && reason != Reason::Fork && other != Reason::Fork,
            format!("{kind} by one step, after a long run"),
        );
    }

    if size == Size::MAX {
        let decides = |cell: Cell| {
            let without = edit::with_tile(
                map,
                cell,
                if map.tile(cell) == Tile::Exit { Tile::Floor } else { Tile::Wall },
            );
            map.tile(cell) != Tile::Wall
                && without.is_some_and(|map| exact::outcome(&map) != outcome)
        };
        for (name, corner) in CORNERS {
            need(decides(corner), format!("decided by the {name} corner"));
        }
        for (name, first, (dx, dy)) in EDGES {
            let mut cells = (0..LAST as isize - 1).filter_map(|i| first.offset(i * dx, i * dy));
            need(cells.any(decides), format!("decided by a cell on the {name} edge"));
        }
        for (side, start) in [("queen", map.queen()), ("army", map.army())] {
            need(start == CORNERS[0].1, format!("the {side} in the first cell"));
            need(start == CORNERS[3].1, format!("the {side} in the last cell"));
        }
    }
    needs
}

pub(super) fn phrase(reason: Reason) -> &'static str {
    match reason {
        Reason::Race => "a race",
        Reason::Fork => "a fork",
        _ => phrase_of(reason.outcome()),
    }
}

fn phrase_of(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Escape => "an escape",
        Outcome::Catch => "a catch",
        Outcome::Draw => "a draw",
    }
}

pub(super) fn steps_to_exit(map: &Map) -> usize {
    map.layout().distances(map.layout().exits())[map.queen().index()].map_or(0, usize::from)
}
