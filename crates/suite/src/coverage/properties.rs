//! The table of properties, which are yes-or-no facts about a map.

use maltius_solver::{Cell, Cells};

use super::analysis::Analysis;
use super::study::starts;
use maltius_generator::geometry::{Frame, edges, parts, straight};

pub(crate) struct Property {
    /// Follows the word "with" or "without".
    pub(crate) phrase: &'static str,
    pub(crate) weight: u32,
    pub(crate) holds: fn(&Analysis) -> bool,
}

pub(super) const fn property(
    phrase: &'static str,
    weight: u32,
    holds: fn(&Analysis) -> bool,
) -> Property {
    Property { phrase, weight, holds }
}

/// Properties from which a solver author might guess the answer. A suite has each reason with each
/// and without it, and with as many pairs of them as it can.
#[rustfmt::skip]
pub(crate) static PROPERTIES: &[Property] = &[
    property("walls", 4, |it| !it.layout().walls().is_empty()),
    property("a loop", 3, |it| it.loops() > 0),
    property("exactly one loop", 4, |it| it.loops() == 1),
    property("a junction", 3, |it| !it.with_ways(|ways| ways > 2).is_empty()),
    property("a crossroads", 2, |it| !it.with_ways(|ways| ways > 3).is_empty()),
    property("a dead end", 2, |it| it.core != it.reach),
    property("an open 2x2 block", 3, |it| it.blocks() > 0),
    property("an island of wall", 4, |it| it.loops() > it.blocks()),
    property("a wall all round", 1, |it| (it.border() & *it.layout().open()).is_empty()),
    property("sealed-off floor", 2, |it| it.reach != *it.layout().open()),
    property("a sealed-off loop", 3, |it| !(it.layout().core() - it.reach).is_empty()),
    property("a loop but one edge fewer than cells", 3, |it| it.loops() > 0 && edges(it.layout().open()) + 1 == it.layout().open().len()),
    property("a loop but still fewer edges", 2, |it| it.loops() > 0 && edges(it.layout().open()) + 1 < it.layout().open().len()),
    property("exactly two exits", 3, |it| it.exits().len() == 2),
    property("all exits on the border", 2, |it| is_within(it.exits(), it.border())),
    property("an exit on the border", 1, |it| meet(it.exits(), it.border())),
    property("all exits on loops", 2, |it| is_within(it.exits(), it.core)),
    property("an exit on a loop", 3, |it| meet(it.exits(), it.core)),
    property("all exits in one group", 4, |it| it.exits().len() > 1 && parts(*it.exits()).count() == 1),
    property("all exits in one line", 2, |it| it.exits().len() > 1 && is_line(Frame::around(it.exits()))),
    property("all exits on one colour", 2, |it| it.exits().len() > 1 && it.exits().iter().all(|exit| straight(exit, it.doors[0]) % 2 == 0)),
    property("her inside the box of the exits", 1, |it| Frame::around(it.exits()).outside_by(it.map.queen()) == 0),
    property("the army inside the box of the exits", 1, |it| Frame::around(it.exits()).outside_by(it.map.army()) == 0),
    property("the sides on one colour", 2, |it| it.apart() % 2 == 0),
    property("the sides next to each other", 3, |it| it.apart() == 1),
    property("the sides in one line", 1, |it| is_line(Frame::around(&starts(&it.map)))),
    property("her next to an exit", 3, |it| it.to_exit.to(it.map.queen()) == 1),
    property("the army next to an exit", 2, |it| it.to_exit.to(it.map.army()) == 1),
    property("her on a loop", 2, |it| it.core.contains(it.map.queen())),
    property("the army on a loop", 2, |it| it.core.contains(it.map.army())),
    property("her at the tip of a dead end", 1, |it| it.terrain.neighbours(it.map.queen()).len() == 1),
    property("her on a crossroads", 5, |it| it.terrain.neighbours(it.map.queen()).len() == 4),
    property("her on the border", 1, |it| it.border().contains(it.map.queen())),
    property("the army at the tip of a dead end", 1, |it| it.terrain.neighbours(it.map.army()).len() == 1),
    property("the army on a crossroads", 2, |it| it.terrain.neighbours(it.map.army()).len() == 4),
    property("the army on the border", 1, |it| it.border().contains(it.map.army())),
    property("a loop that she gets to first", 2, |it| !it.refuge().is_empty()),
    property("a whole loop in her territory", 3, |it| edges(&it.territory) >= it.territory.len()),
    property("a junction in her territory", 3, |it| meet(&it.territory, it.with_ways(|ways| ways > 2))),
    property("a tied race", 3, |it| it.exits().iter().any(|exit| it.lag(exit) == 0)),
    property("a race that she would win if there were no walls", 3, |it| it.wins_a_race_by_air()),
    property("all races tied", 2, |it| it.exits().iter().all(|exit| it.lag(exit) == 0)),
    property("her nearer to her nearest exit than the army to its", 2, |it| it.queen_steps().least(it.exits()) < it.army_steps().least(it.exits())),
    property("every exit nearer to the army than any to her", 4, |it| it.army_steps().most(it.exits()) < it.queen_steps().least(it.exits())),
    property("the army on her shortest way to an exit", 2, |it| it.exits().iter().any(|exit| it.lag(exit) == it.apart())),
    property("the army's start cutting the palace in two", 2, |it| parts(it.reach - it.map.army().into()).count() > 1),
    property("her between two exits", 2, |it| is_between_exits(it, it.map.queen())),
    property("the army between two exits", 2, |it| is_between_exits(it, it.map.army())),
    property("a fork from other starts", 2, |it| it.positions.as_ref().is_some_and(|positions| !positions.forks.is_empty())),
];

pub(super) fn meet(cells: &Cells, others: Cells) -> bool {
    !(*cells & others).is_empty()
}

pub(super) fn is_within(cells: &Cells, others: Cells) -> bool {
    (*cells - others).is_empty()
}

fn is_line(frame: Frame) -> bool {
    frame.first.x() == frame.last.x() || frame.first.y() == frame.last.y()
}

/// The queen's nearest [doors](super::study::Study::doors), which are few enough to take in pairs.
pub(super) fn near_doors(it: &Analysis) -> &[Cell] {
    &it.doors[..it.doors.len().min(12)]
}

pub(super) fn is_between_exits(it: &Analysis, cell: Cell) -> bool {
    let others = || near_doors(it).iter().copied().filter(move |&door| door != cell);
    let steps = |door: Cell, to: Cell| it.terrain.steps_from(door).to(to);
    others().any(|one| others().any(|two| steps(one, cell) + steps(two, cell) == steps(one, two)))
}
