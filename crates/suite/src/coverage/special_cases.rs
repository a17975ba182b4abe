//! The special cases, which are the kinds of map that solvers often handle with separate code.
//!
//! A mistake in such code shows only on maps of that kind. So each coverage goal counts again
//! within each special case.

use maltius_solver::Reason;

use super::analysis::Analysis;

pub(super) struct SpecialCase {
    /// A goal is worth this many times less here than among all maps.
    pub(super) discount: u64,
    pub(super) holds: fn(&Analysis) -> bool,
}

const fn case(discount: u64, holds: fn(&Analysis) -> bool) -> SpecialCase {
    SpecialCase { discount, holds }
}

pub(super) static SPECIAL_CASES: &[SpecialCase] = &[
    // Many solvers take a shortcut only on a large map, since the right method is quick on the rest.
    case(10, |it| it.reach.len() > 30),
    case(5, |it| it.reach.len() > 100),
    case(10, |it| it.reach.len() > 500),
    case(24, |it| it.reach.len() > 850),
    // Others have a rule for maps that look simple.
    case(12, |it| it.narrow_side() == 1),
    case(16, |it| it.map.size().height() == 1),
    case(16, |it| it.map.size().width() == 1),
    case(12, |it| it.narrow_side() == 2),
    case(24, |it| it.narrow_side() <= 4 && it.map.size().width() > 10),
    case(24, |it| it.narrow_side() <= 4 && it.map.size().height() > 10),
    case(12, |it| it.layout().walls().is_empty()),
    case(12, |it| it.narrow_side() > 2 && it.layout().walls().len() <= 1),
    case(24, |it| it.narrow_side() > 2 && (1..=4).contains(&it.layout().walls().len())),
    case(12, |it| it.loops() == 0),
    case(24, |it| it.with_ways(|ways| ways > 2).len() <= 1 && it.narrow_side() > 1),
    case(12, |it| it.loops() == 1),
    case(12, |it| it.loops() > 0 && it.blocks() == 0),
    case(24, |it| it.loops() > 1 && it.blocks() == 0 && it.reach.len() > 300),
    case(24, |it| it.core == it.reach),
    case(12, |it| it.exits().len() == 2),
    case(12, |it| it.exits().len() > 1 && it.exit_spread() <= 2),
    case(12, |it| it.apart() <= 2),
    case(24, |it| it.corners().contains(it.map.queen())),
    case(24, |it| it.reach.len() <= 12),
    case(16, |it| it.map.size().area() <= 20),
    case(24, |it| it.map.size().width().max(it.map.size().height()) <= 8),
    // Many tell a catch from a draw by a rule about loops, which only a close race can refute.
    case(8, |it| it.must_run_for_a_loop() && it.has_a_narrow_refuge()),
    case(12, |it| it.is(Reason::Cornered) && !it.tied_loop_cells().is_empty()),
];
