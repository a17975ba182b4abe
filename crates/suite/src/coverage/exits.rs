//! Which exits an escape depends on.

use maltius_solver::{Cell, Cells, Reason};

use super::study::Study;
use maltius_generator::geometry::straight;
use maltius_solver::exact::escapes_by;

/// The ways in which a solver might sort the exits, before it keeps only the first.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    NearHer,
    FarFromHer,
    NearHerByAir,
    NearArmy,
    FarFromArmy,
    ClosestRace,
    Rows,
    RowsBackwards,
    Columns,
}

/// A solver sees the escape only if it keeps the exits up to this one in some [`Order`].
#[derive(Clone, Copy)]
pub(crate) struct Cut {
    /// The exit's value in the order.
    pub(crate) key: i32,
    /// The number of exits with a smaller value.
    pub(crate) before: usize,
}

pub(crate) struct NeededExits {
    /// Some exits that are enough for the escape.
    enough: Cells,
    /// The exits without any one of which there is no escape.
    pub(crate) each: Cells,
}

impl Order {
    fn key(self, study: &Study, exit: Cell) -> i32 {
        match self {
            Order::NearHer => study.queen_steps().to(exit),
            Order::FarFromHer => -study.queen_steps().to(exit),
            Order::NearHerByAir => straight(study.map.queen(), exit),
            Order::NearArmy => study.army_steps().to(exit),
            Order::FarFromArmy => -study.army_steps().to(exit),
            Order::ClosestRace => study.lag(exit),
            Order::Rows => exit.index() as i32,
            Order::RowsBackwards => -(exit.index() as i32),
            Order::Columns => (exit.x() * 32 + exit.y()) as i32,
        }
    }
}

impl NeededExits {
    /// The study must be of an escape.
    pub(crate) fn new(study: &Study) -> NeededExits {
        let doors: Cells = study.doors.iter().copied().collect();
        let enough = match study.is(Reason::Race) {
            true => (doors & study.territory).iter().take(1).collect(),
            false => fewest(study, Cells::EMPTY, doors),
        };
        let is_needed = |&exit: &Cell| !escapes_by(&study.map, *study.exits() - exit.into());
        NeededExits { enough, each: enough.iter().filter(is_needed).collect() }
    }

    /// Whether the queen escapes when only the exits in `kept` are exits.
    pub(crate) fn are_among(&self, study: &Study, kept: Cells) -> bool {
        (self.enough - kept).is_empty()
            || (self.each - kept).is_empty() && escapes_by(&study.map, kept & *study.exits())
    }

    pub(crate) fn cut(&self, study: &Study, order: Order) -> Cut {
        let mut exits: Vec<_> =
            study.exits().iter().map(|exit| (order.key(study, exit), exit)).collect();
        exits.sort();
        let up_to = |last: i32| exits.iter().take_while(move |&&(key, _)| key <= last);
        let before = exits.partition_point(|&(last, _)| {
            !self.are_among(study, up_to(last).map(|&(_, exit)| exit).collect())
        });
        Cut { key: exits[before].0, before }
    }
}

/// A part of `doubtful`, with no exit to spare, that gives an escape together with `kept`. Halving
/// makes it quick when few of many exits matter.
fn fewest(study: &Study, kept: Cells, doubtful: Cells) -> Cells {
    if escapes_by(&study.map, kept) {
        return Cells::EMPTY;
    }
    if doubtful.len() <= 1 {
        return doubtful;
    }
    let first: Cells = doubtful.iter().take(doubtful.len() / 2).collect();
    let of_second = fewest(study, kept | first, doubtful - first);
    of_second | fewest(study, kept | of_second, first)
}
