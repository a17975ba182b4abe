//! The table of exits that look needless. Each row is a rule by which a solver might drop exits.

use maltius_generator::geometry::{Frame, parts};
use maltius_solver::{Cell, Cells, Size};

use super::analysis::Analysis;
use super::properties::{Property, property};

#[rustfmt::skip]
pub(crate) static NEEDLESS_EXITS: &[Property] = &[
    property("the queen needs more than the first exit of each group of touching exits", 20, |it| it.needs_exits_beyond(|| one_of_each_group(it, |exit| exit.index() as i32))),
    property("the queen needs more than her nearest exit in each group of touching exits", 8, |it| it.needs_exits_beyond(|| one_of_each_group(it, |exit| it.queen_steps().to(exit)))),
    property("the queen needs more than the exit of her best race in each group of touching exits", 5, |it| it.needs_exits_beyond(|| one_of_each_group(it, |exit| it.lag(exit)))),
    property("the queen needs an exit that is strictly inside the bounding box of the exits", 4, |it| it.needs_exits_beyond(|| on_rim_of_exits(it))),
    property("the queen needs an exit that lies behind another exit for her", 10, |it| it.needs_exits_beyond(|| not_behind(it, false))),
    property("the queen needs an exit that lies behind another exit for both players", 14, |it| it.needs_exits_beyond(|| not_behind(it, true))),
    property("the queen starts over two steps from the army, and needs an exit to which all her shortest paths cross its start", 120, |it| it.apart() > 2 && it.needs_exits_beyond(|| not_behind_the_army(it))),
    property("the queen needs an exit that lies between two other exits of its row", 60, |it| it.needs_exits_beyond(|| ends_of_lines(it, Cell::y))),
    property("the queen needs an exit that lies between two other exits of its column", 30, |it| it.needs_exits_beyond(|| ends_of_lines(it, Cell::x))),
    property("the queen needs an exit although another is nearer to her and no nearer to the army", 8, |it| it.needs_exits_beyond(|| unbeaten(it))),
    property("the queen needs an exit that is as far from each player as another exit is", 6, |it| it.needs_exits_beyond(|| one_for_each_pair_of_distances(it))),
    property("the queen needs an exit on a shortest path between two other exits", 8, |it| it.needs_exits_beyond(|| it.exits_where(|exit| !it.is_between_exits(exit)))),
    property("the queen needs an exit that has another exit far to its right", 20, |it| it.needs_exits_beyond(|| it.exits_where(|exit| it.exits().row(exit.y()) >> exit.x() >> FLOAT_BITS == 0))),
];

/// A row of exits that passes through a 32-bit float loses the exits this far before its last.
const FLOAT_BITS: usize = 25;

fn one_of_each_group(it: &Analysis, key: impl Fn(Cell) -> i32) -> Cells {
    parts(*it.exits()).filter_map(|group| group.iter().min_by_key(|&exit| key(exit))).collect()
}

/// The exits that the queen reaches as soon if she avoids the army's start.
fn not_behind_the_army(it: &Analysis) -> Cells {
    let (mut layer, mut kept) = (Cells::from(it.map.queen()), Cells::EMPTY);
    for steps in 1.. {
        let next = layer.grow(&it.reach) - it.map.army().into();
        layer = next.iter().filter(|&cell| it.queen_steps().to(cell) == steps).collect();
        if layer.is_empty() {
            break;
        }
        kept |= layer;
    }
    kept & *it.exits()
}

/// The first and the last exit of each row or column.
fn ends_of_lines(it: &Analysis, line_of: fn(Cell) -> usize) -> Cells {
    let mut ends = [None; Size::MAX_SIDE];
    for exit in it.exits().iter() {
        ends[line_of(exit)].get_or_insert([exit; 2])[1] = exit;
    }
    ends.into_iter().flatten().flatten().collect()
}

fn on_rim_of_exits(it: &Analysis) -> Cells {
    let Frame { first, last } = Frame::around(it.exits());
    it.exits_where(|exit| {
        [first.x(), last.x()].contains(&exit.x()) || [first.y(), last.y()].contains(&exit.y())
    })
}

/// The exits that lie behind no other exit on a shortest way of the queen. With `is_for_both`, an
/// exit counts as behind another only if that holds for the army too.
fn not_behind(it: &Analysis, is_for_both: bool) -> Cells {
    it.exits_where(|exit| {
        !it.near_doors().iter().any(|&door| {
            let onwards = it.terrain.steps_from(door).to(exit);
            onwards > 0
                && it.queen_steps().to(door) + onwards == it.queen_steps().to(exit)
                && (!is_for_both || it.lag(door) == it.lag(exit))
        })
    })
}

/// The exits for which no door is both nearer to the queen and no nearer to the army.
fn unbeaten(it: &Analysis) -> Cells {
    let (queen_steps, army_steps) = (it.queen_steps(), it.army_steps());
    it.exits_where(|exit| {
        let beats = |&door: &Cell| {
            queen_steps.to(door) < queen_steps.to(exit)
                && army_steps.to(door) >= army_steps.to(exit)
        };
        !it.near_doors().iter().any(beats)
    })
}

fn one_for_each_pair_of_distances(it: &Analysis) -> Cells {
    let distances = |exit: &Cell| (it.queen_steps().to(*exit), it.army_steps().to(*exit));
    let mut exits: Vec<_> = it.exits().iter().collect();
    exits.sort_by_key(distances);
    exits.dedup_by_key(|exit| distances(exit));
    exits.into_iter().collect()
}
