//! The table of structures: what a map may have or lack.

use maltius_solver::{Cell, Cells};

use super::analysis::Analysis;
use super::study::{edges, parts, starts};
use super::terrain::{Frame, straight};

pub(crate) struct Mark {
    /// Follows the word "with" or "without".
    pub(crate) phrase: &'static str,
    pub(crate) weight: u32,
    pub(crate) holds: fn(&Analysis) -> bool,
}

pub(super) const fn mark(phrase: &'static str, weight: u32, holds: fn(&Analysis) -> bool) -> Mark {
    Mark { phrase, weight, holds }
}

/// Properties from which a contestant might guess the answer. A suite has each reason with each and
/// without it, and with as many pairs of them as it can.
#[rustfmt::skip]
pub(crate) static STRUCTURES: &[Mark] = &[
    mark("walls", 4, |it| !it.layout().walls().is_empty()),
    mark("a loop", 3, |it| it.loops() > 0),
    mark("exactly one loop", 4, |it| it.loops() == 1),
    mark("a junction", 3, |it| !it.with_ways(|ways| ways > 2).is_empty()),
    mark("a crossroads", 2, |it| !it.with_ways(|ways| ways > 3).is_empty()),
    mark("a dead end", 2, |it| it.core != it.reach),
    mark("an open 2x2 block", 3, |it| it.blocks() > 0),
    mark("an island of wall", 4, |it| it.loops() > it.blocks()),
    mark("a wall all round", 1, |it| (it.border() & *it.layout().open()).is_empty()),
    mark("sealed-off floor", 2, |it| it.reach != *it.layout().open()),
    mark("a sealed-off loop", 3, |it| !(it.layout().core() - it.reach).is_empty()),
    mark("a loop but one edge fewer than cells", 3, |it| it.loops() > 0 && edges(it.layout().open()) + 1 == it.layout().open().len()),
    mark("a loop but still fewer edges", 2, |it| it.loops() > 0 && edges(it.layout().open()) + 1 < it.layout().open().len()),
    mark("exactly two exits", 3, |it| it.exits().len() == 2),
    mark("all exits on the border", 2, |it| is_within(it.exits(), it.border())),
    mark("an exit on the border", 1, |it| meet(it.exits(), it.border())),
    mark("all exits on loops", 2, |it| is_within(it.exits(), it.core)),
    mark("an exit on a loop", 3, |it| meet(it.exits(), it.core)),
    mark("all exits in one group", 4, |it| it.exits().len() > 1 && parts(*it.exits()).count() == 1),
    mark("all exits in one line", 2, |it| it.exits().len() > 1 && is_line(Frame::around(it.exits()))),
    mark("all exits on one colour", 2, |it| it.exits().len() > 1 && it.exits().iter().all(|exit| straight(exit, it.doors[0]) % 2 == 0)),
    mark("her inside the box of the exits", 1, |it| Frame::around(it.exits()).outside_by(it.map.queen()) == 0),
    mark("the army inside the box of the exits", 1, |it| Frame::around(it.exits()).outside_by(it.map.army()) == 0),
    mark("the sides on one colour", 2, |it| it.apart() % 2 == 0),
    mark("the sides next to each other", 3, |it| it.apart() == 1),
    mark("the sides in one line", 1, |it| is_line(Frame::around(&starts(&it.map)))),
    mark("her next to an exit", 3, |it| it.to_exit.to(it.map.queen()) == 1),
    mark("the army next to an exit", 2, |it| it.to_exit.to(it.map.army()) == 1),
    mark("her on a loop", 2, |it| it.core.contains(it.map.queen())),
    mark("the army on a loop", 2, |it| it.core.contains(it.map.army())),
    mark("her at the tip of a dead end", 1, |it| it.terrain.neighbours(it.map.queen()).len() == 1),
    mark("her on a crossroads", 5, |it| it.terrain.neighbours(it.map.queen()).len() == 4),
    mark("her on the border", 1, |it| it.border().contains(it.map.queen())),
    mark("the army at the tip of a dead end", 1, |it| it.terrain.neighbours(it.map.army()).len() == 1),
    mark("the army on a crossroads", 2, |it| it.terrain.neighbours(it.map.army()).len() == 4),
    mark("the army on the border", 1, |it| it.border().contains(it.map.army())),
    mark("a loop that she gets to first", 2, |it| !it.refuge().is_empty()),
    mark("a whole loop in her territory", 3, |it| edges(&it.territory) >= it.territory.len()),
    mark("a junction in her territory", 3, |it| meet(&it.territory, it.with_ways(|ways| ways > 2))),
    mark("a tied race", 3, |it| it.exits().iter().any(|exit| it.lag(exit) == 0)),
    mark("a race that she would win if there were no walls", 3, |it| it.wins_a_race_by_air()),
    mark("all races tied", 2, |it| it.exits().iter().all(|exit| it.lag(exit) == 0)),
    mark("her nearer to her nearest exit than the army to its", 2, |it| it.hers().least(it.exits()) < it.its().least(it.exits())),
    mark("every exit nearer to the army than any to her", 4, |it| it.its().most(it.exits()) < it.hers().least(it.exits())),
    mark("the army on her shortest way to an exit", 2, |it| it.exits().iter().any(|exit| it.lag(exit) == it.apart())),
    mark("the army's start cutting the palace in two", 2, |it| parts(it.reach - it.map.army().into()).count() > 1),
    mark("her between two exits", 2, |it| is_between_exits(it, it.map.queen())),
    mark("the army between two exits", 2, |it| is_between_exits(it, it.map.army())),
    mark("a fork from other starts", 2, |it| it.guards.as_ref().is_some_and(|guards| !guards.forks.is_empty())),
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

/// Her nearest doors, which are few enough to take in pairs.
pub(super) fn near_doors(it: &Analysis) -> &[Cell] {
    &it.doors[..it.doors.len().min(12)]
}

pub(super) fn is_between_exits(it: &Analysis, cell: Cell) -> bool {
    let others = || near_doors(it).iter().copied().filter(move |&door| door != cell);
    let steps = |door: Cell, to: Cell| it.terrain.steps_from(door).to(to);
    others().any(|one| others().any(|two| steps(one, cell) + steps(two, cell) == steps(one, two)))
}
