//! The table of properties, which are yes-or-no facts about a map.

use maltius_solver::{Cell, Cells};

use super::analysis::Analysis;
use super::study::starts;
use maltius_generator::geometry::{Frame, edges, parts, straight};

pub(crate) struct Property {
    /// A clause that says that the map has the property. In `[a|no]`, the second choice replaces the
    /// first to say that the map lacks it.
    phrase: &'static str,
    pub(crate) weight: u32,
    pub(crate) holds: fn(&Analysis) -> bool,
}

impl Property {
    /// A clause that says that a map has the property, or that it lacks it.
    pub(crate) fn clause(&self, has: bool) -> String {
        match self.phrase.split(['[', '|', ']']).collect::<Vec<_>>()[..] {
            [before, yes, no, after] => [before, if has { yes } else { no }, after].concat(),
            _ => self.phrase.into(),
        }
    }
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
    property("the map has [walls|no walls]", 4, |it| !it.layout().walls().is_empty()),
    property("the map has [a|no] loop", 3, |it| it.loops() > 0),
    property("the map [has|does not have] exactly one loop", 4, |it| it.loops() == 1),
    property("the map has [a|no] junction", 3, |it| !it.with_ways(|ways| ways > 2).is_empty()),
    property("[some|no] cell has four open neighbours", 2, |it| !it.with_ways(|ways| ways > 3).is_empty()),
    property("the map has [a|no] dead end", 2, |it| it.core != it.reach),
    property("the map has [an|no] open 2x2 block", 3, |it| it.blocks() > 0),
    property("the floor surrounds [a|no] group of walls", 4, |it| it.loops() > it.blocks()),
    property("the border [is all walls|has an open cell]", 1, |it| (it.border() & *it.layout().open()).is_empty()),
    property("[some|no] floor is sealed off", 2, |it| it.reach != *it.layout().open()),
    property("[some|no] loop is sealed off", 3, |it| !(it.layout().core() - it.reach).is_empty()),
    property("the map [has|does not have] both a loop and exactly as many edges as a tree", 3, |it| it.loops() > 0 && edges(it.layout().open()) + 1 == it.layout().open().len()),
    property("the map [has|does not have] both a loop and fewer edges than a tree", 2, |it| it.loops() > 0 && edges(it.layout().open()) + 1 < it.layout().open().len()),
    property("the map [has|does not have] exactly two exits", 3, |it| it.exits().len() == 2),
    property("[every exit is|some exit is not] on the border", 2, |it| is_within(it.exits(), it.border())),
    property("[some|no] exit is on the border", 1, |it| meet(it.exits(), it.border())),
    property("[every exit is|some exit is not] on a loop", 2, |it| is_within(it.exits(), it.core)),
    property("[some|no] exit is on a loop", 3, |it| meet(it.exits(), it.core)),
    property("the exits [form|do not form] one connected group of several cells", 4, |it| it.exits().len() > 1 && parts(*it.exits()).count() == 1),
    property("[there are several exits, all in one row or column|there is one exit, or no row or column holds all the exits]", 2, |it| it.exits().len() > 1 && is_line(Frame::around(it.exits()))),
    property("[there are several exits, all on one chessboard colour|there is one exit, or the exits are on both chessboard colours]", 2, |it| it.exits().len() > 1 && it.exits().iter().all(|exit| straight(exit, it.doors[0]) % 2 == 0)),
    property("the queen starts [inside|outside] the bounding box of the exits", 1, |it| Frame::around(it.exits()).outside_by(it.map.queen()) == 0),
    property("the army starts [inside|outside] the bounding box of the exits", 1, |it| Frame::around(it.exits()).outside_by(it.map.army()) == 0),
    property("the distance between the players is [even|odd]", 2, |it| it.apart() % 2 == 0),
    property("the players [start|do not start] next to each other", 3, |it| it.apart() == 1),
    property("the players [start|do not start] in the same row or column", 1, |it| is_line(Frame::around(&starts(&it.map)))),
    property("the players [start|do not start] diagonally next to each other with no wall between", 3, |it| it.apart() == 2 && !is_line(Frame::around(&starts(&it.map))) && is_within(&Frame::around(&starts(&it.map)).cells(0), it.reach)),
    property("one start [ends|does not end] a row and the other begins the next row", 1, |it| it.apart() > 1 && place_in_the_input(it, it.map.queen()).abs_diff(place_in_the_input(it, it.map.army())) == 1),
    property("the queen [starts|does not start] next to an exit", 3, |it| it.to_exit.to(it.map.queen()) == 1),
    property("the army [starts|does not start] next to an exit", 2, |it| it.to_exit.to(it.map.army()) == 1),
    property("the queen [starts|does not start] on a loop", 2, |it| it.core.contains(it.map.queen())),
    property("the army [starts|does not start] on a loop", 2, |it| it.core.contains(it.map.army())),
    property("the queen [starts|does not start] at the tip of a dead end", 1, |it| it.terrain.neighbours(it.map.queen()).len() == 1),
    property("the queen starts on a cell with [four|fewer than four] open neighbours", 5, |it| it.terrain.neighbours(it.map.queen()).len() == 4),
    property("the queen [starts|does not start] on the border", 1, |it| it.border().contains(it.map.queen())),
    property("the army [starts|does not start] at the tip of a dead end", 1, |it| it.terrain.neighbours(it.map.army()).len() == 1),
    property("the army starts on a cell with [four|fewer than four] open neighbours", 2, |it| it.terrain.neighbours(it.map.army()).len() == 4),
    property("the army [starts|does not start] on the border", 1, |it| it.border().contains(it.map.army())),
    property("the queen [can|cannot] reach a loop before the army", 2, |it| !it.refuge().is_empty()),
    property("the queen reaches every cell of [some|no] loop before the army", 3, |it| edges(&it.territory) >= it.territory.len()),
    property("the queen [can|cannot] reach a junction before the army", 3, |it| meet(&it.territory, it.with_ways(|ways| ways > 2))),
    property("[some|no] race to an exit is tied", 3, |it| it.exits().iter().any(|exit| it.lag(exit) == 0)),
    property("the queen would win [a|no] race to an exit if there were no walls", 3, |it| it.wins_a_race_by_air()),
    property("[every|not every] race to an exit is tied", 2, |it| it.exits().iter().all(|exit| it.lag(exit) == 0)),
    property("the queen [is|is not] nearer to her nearest exit than the army is to its nearest exit", 2, |it| it.queen_steps().least(it.exits()) < it.army_steps().least(it.exits())),
    property("the army's farthest exit [is|is not] fewer steps away than the queen's nearest exit", 4, |it| it.army_steps().most(it.exits()) < it.queen_steps().least(it.exits())),
    property("the army [starts|does not start] on a shortest path from the queen to an exit", 2, |it| it.exits().iter().any(|exit| it.lag(exit) == it.apart())),
    property("the army's starting cell [splits|does not split] the floor in two", 2, |it| parts(it.reach - it.map.army().into()).count() > 1),
    property("the army's starting cell [cuts|does not cut] the queen off from every exit", 3, |it| it.is_cut_off_by_the_army()),
    property("the queen [starts|does not start] on a shortest path between two exits", 2, |it| it.is_between_exits(it.map.queen())),
    property("the army [starts|does not start] on a shortest path between two exits", 2, |it| it.is_between_exits(it.map.army())),
    property("[some|no] other starting cells would give a fork", 2, |it| it.positions.as_ref().is_some_and(|positions| !positions.forks.is_empty())),
];

pub(super) fn meet(cells: &Cells, others: Cells) -> bool {
    !(*cells & others).is_empty()
}

pub(super) fn is_within(cells: &Cells, others: Cells) -> bool {
    (*cells - others).is_empty()
}

pub(super) fn is_line(frame: Frame) -> bool {
    frame.first.x() == frame.last.x() || frame.first.y() == frame.last.y()
}

fn place_in_the_input(it: &Analysis, cell: Cell) -> usize {
    cell.y() * it.map.size().width() + cell.x()
}
