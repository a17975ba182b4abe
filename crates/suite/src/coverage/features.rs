//! The features for which a suite seeks extreme maps.
//!
//! A wrong solution often assumes that some feature is small, or large. For each reason, a suite
//! has maps on which each feature is greatest and least, so that any limit in between fails.
//!
//! The general features come from [`maltius_generator::MapFeature`]. The others are defined here,
//! because they need an [`Analysis`] of the game. The phrases are what `audit` prints.

use maltius_solver::{Cell, Cells, Reason};

use super::analysis::Analysis;
use super::exits::Order;
use super::passes;
use super::regularities::needed_margin;
use crate::flaws::sweeps;
use crate::regularity::needed_repeats;
use maltius_generator::MapFeature::*;
use maltius_generator::geometry::{parts, straight};

pub(crate) struct ScaledFeature {
    /// What is counted, in the plural.
    pub(crate) noun: &'static str,
    /// How much a step towards the greatest value is worth.
    pub(crate) weight: u32,
    /// Whether the least value is sought as well as the greatest.
    pub(crate) seeks_least: bool,
    /// The value, where the feature has a meaning for the map's reason.
    pub(crate) value: fn(&Analysis) -> Option<i32>,
}

/// A feature of the map's shape, from which a solver author might guess the answer.
const fn shape(
    noun: &'static str,
    weight: u32,
    value: fn(&Analysis) -> Option<i32>,
) -> ScaledFeature {
    ScaledFeature { noun, weight, seeks_least: true, value }
}

/// A feature that a solver author might put a cap on.
const fn cap(
    noun: &'static str,
    weight: u32,
    value: fn(&Analysis) -> Option<i32>,
) -> ScaledFeature {
    ScaledFeature { noun, weight, seeks_least: false, value }
}

#[rustfmt::skip]
pub(crate) static FEATURES: &[ScaledFeature] = &[
    // The board.
    shape(Width.phrase(), 1, |it| it.feature(Width)),
    shape(Height.phrase(), 1, |it| it.feature(Height)),
    shape("cells on the shorter side", 2, |it| count(it.map.size().width().min(it.map.size().height()))),
    cap("more columns than rows", 1, |it| count(it.map.size().width().checked_sub(it.map.size().height())?)),
    cap("more rows than columns", 1, |it| count(it.map.size().height().checked_sub(it.map.size().width())?)),
    shape("cells in reach", 4, |it| count(it.reach.len())),
    shape(Walls.phrase(), 2, |it| it.feature(Walls)),
    cap(SealedOff.phrase(), 1, |it| it.feature(SealedOff)),
    cap("sealed-off regions", 1, |it| count(parts(*it.layout().open() - it.reach).count())),
    shape("loops", 2, |it| count(it.loops())),
    shape("islands of wall", 1, |it| count(it.loops() - it.blocks())),
    shape("cells on or between loops", 1, |it| count(it.core.len())),
    cap("dead ends", 1, |it| count(it.with_ways(|ways| ways == 1).len())),
    shape("junctions", 1, |it| count(it.with_ways(|ways| ways > 2).len())),
    cap("steps in the deepest dead end", 2, |it| it.terrain.steps_from_any(&some(it.core)?).most(&it.reach)),
    // Repeats and margins that the outcome depends on.
    cap("equal rows in a row that are all needed", 20, |it| count(needed_repeats(&it.map, 1))),
    cap("equal columns in a row that are all needed", 20, |it| count(needed_repeats(&it.transposed, 1))),
    cap("needed lines of an empty margin", 200, |it| count(needed_margin(it))),
    // The exits.
    shape(Exits.phrase(), 4, |it| it.feature(Exits)),
    cap("exits that lie behind no other", 3, |it| count(it.doors.len())),
    cap("groups of exits", 1, |it| count(parts(*it.exits()).count())),
    cap("races tied", 4, |it| races(it, |exit| it.lag(exit) == 0)),
    cap("races tied at her nearest exits", 8, |it| races(it, |exit| it.lag(exit) == 0 && is_her_nearest(it, exit))),
    cap("races lost by one step", 2, |it| races(it, |exit| it.lag(exit) == 1)),
    cap("exits that are equally her nearest", 2, |it| races(it, |exit| is_her_nearest(it, exit))),
    cap("exits within two steps of her", 3, |it| count(it.exits().iter().filter(|&exit| it.queen_steps().to(exit) <= 2).count())),
    cap("exits within two steps of her by air", 3, |it| count(it.exits().iter().filter(|&exit| straight(exit, it.map.queen()) <= 2).count())),
    shape("steps between her nearest exit and the farthest from it", 2, |it| it.terrain.steps_from(it.doors[0]).most(it.exits())),
    cap("steps between the closest two exits", 2, |it| closest_pair(it, it.exits())),
    // The starts.
    shape("steps between the sides", 4, |it| it.feature(SidesDistance)),
    shape("steps between the sides by air", 2, |it| Some(straight(it.map.queen(), it.map.army()))),
    shape("steps from her to the nearest exit", 4, |it| it.feature(QueenDistance)),
    shape("steps from her to the farthest exit", 1, |it| it.feature(FarthestExit)),
    shape("steps from the army to the nearest exit", 3, |it| it.feature(ArmyDistance)),
    shape("steps from the army to the farthest exit", 1, |it| it.army_steps().most(it.exits())),
    shape("steps from her to a loop", 3, |it| it.feature(LoopDistance)),
    shape(ArmyLoopDistance.phrase(), 1, |it| it.feature(ArmyLoopDistance)),
    shape("cells in her territory", 2, |it| it.feature(Territory)),
    shape("cells outside her territory", 1, |it| count((it.reach - it.territory).len())),
    cap("open cells before her start", 1, |it| cells_before(it, it.map.queen())),
    cap("open cells before the army's start", 1, |it| cells_before(it, it.map.army())),
    shape("steps of margin in her best race", 4, |it| it.exits().iter().map(|exit| it.lag(exit)).min().map(i32::abs)),
    shape("walls in a hundred cells, where they turn a race", 6, wall_share_that_turns_a_race),
    // The length of the game.
    shape(Rounds.phrase(), 10, |it| it.feature(Rounds)),
    cap("rounds before she leads a race", 12, |it| in_fork(it, it.positions.as_ref()?.depth(it.map.queen(), it.map.army()))),
    cap("rounds beyond the steps to her nearest exit", 3, |it| Some(it.solution.rounds? as i32 - it.queen_steps().least(it.exits())?)),
    cap("rounds beyond the steps to her farthest exit", 6, |it| Some(it.solution.rounds? as i32 - it.queen_steps().most(it.exits())?)),
    cap("rounds beyond the steps between the sides", 2, |it| Some(it.solution.rounds? as i32 - it.apart())),
    cap("rounds for ten cells in reach", 6, |it| count(it.solution.rounds? as usize * 10 / it.reach.len())),
    cap("cells that are nearer to an exit than the game is long", 3, settled_sooner),
    cap("passes of a cached depth-first search", 80, |it| count(passes::needed(it, it.positions.as_ref().filter(|_| it.is(Reason::Fork))?))),
    // The exits that an escape depends on.
    cap("exits that are each needed", 60, |it| count(some(it.needed_exits())?.len())),
    cap("exits nearer to her than one she needs", 8, |it| rank(it, Order::NearHer)),
    cap("exits farther from her than one she needs", 2, |it| rank(it, Order::FarFromHer)),
    cap("exits nearer to her by air than one she needs", 2, |it| rank(it, Order::NearHerByAir)),
    cap("exits nearer to the army than one she needs", 3, |it| rank(it, Order::NearArmy)),
    cap("exits farther from the army than one she needs", 2, |it| rank(it, Order::FarFromArmy)),
    cap("races closer than one she needs", 6, |it| rank(it, Order::ClosestRace)),
    cap("exits before one she needs, by rows", 6, |it| rank(it, Order::Rows)),
    cap("exits after one she needs, by rows", 4, |it| rank(it, Order::RowsBackwards)),
    cap("exits before one she needs, by columns", 1, |it| rank(it, Order::Columns)),
    cap("steps from her to an exit she needs", 4, |it| Some(it.cut(Order::NearHer)?.key)),
    cap("steps of lag at an exit she needs", 8, |it| in_fork(it, it.cut(Order::ClosestRace)?.key)),
    cap("steps more lag at an exit she needs than at her best", 4, |it| in_fork(it, it.cut(Order::ClosestRace)?.key - it.exits().iter().map(|exit| it.lag(exit)).min()?)),
    cap("steps from her nearest exit on to one she needs", 3, |it| Some(it.cut(Order::NearHer)?.key - it.queen_steps().least(it.exits())?)),
    cap("rows or columns needed outside the box of starts and exits", 10, margin),
    // The moves that a fork depends on, in the order of their amounts.
    cap("rows or columns that she must go outside the box of starts and exits", 12, |it| queens(it, 0)),
    cap("steps that she must go from her start before she leads", 4, |it| queens(it, 1)),
    cap("steps that she must first back away from the exits", 10, |it| queens(it, 2)),
    cap("steps of lag at a cell that she must cross", 10, |it| queens(it, 3)),
    cap("steps from the army at a cell that she must cross", 2, |it| queens(it, 4)),
    cap("safe replies that a move of hers must allow", 10, |it| queens(it, 5)),
    cap("moves of hers that near no exit", 16, |it| queens(it, 6)),
    cap("moves of hers back towards her start", 16, |it| queens(it, 7)),
    // The moves that a draw depends on, likewise.
    cap("rows or columns that the army must go outside the box of starts and exits", 16, |it| armys(it, 0)),
    cap("steps that the army must go from its start", 4, |it| armys(it, 1)),
    cap("steps that the army must go from every exit", 6, |it| armys(it, 2)),
    cap("rounds of foresight that keep the army from closing in", 24, |it| armys(it, 3)),
    cap("rounds of foresight that keep the army from its closest race", 20, |it| armys(it, 4)),
    cap("rounds to the fork that one wrong move of the army allows", 10, |it| armys(it, 5)),
    cap("rounds to the deepest fork from other starts", 3, deepest_other_fork),
    // The loops that a draw or a catch depends on.
    cap("cells in the shortest loop that she gets to first", 32, her_shortest_loop),
    shape("cells of loops that she gets to first", 4, |it| in_draw(it, it.refuge().len() as i32)),
    cap("cells of loops nearer to her than any she gets to first", 5, |it| nearer_loop_cells(it, |cell| it.queen_steps().to(cell))),
    cap("cells of loops nearer to her by air than any she gets to first", 30, |it| nearer_loop_cells(it, |cell| straight(cell, it.map.queen()))),
    shape("steps of margin at her best loop", 6, |it| it.core.iter().map(|cell| it.lag(cell)).min().filter(|_| it.needed.is_none()).map(i32::abs)),
    cap("dead ends in her territory", 2, |it| count((it.with_ways(|ways| ways == 1) & it.territory).len())),
    cap("millions of visits by a solver that sweeps", 30, |it| count((sweeps::visits_if_long(&it.map)? / 1_000_000) as usize)),
];

fn count(number: usize) -> Option<i32> {
    Some(number as i32)
}

fn some(cells: Cells) -> Option<Cells> {
    (!cells.is_empty()).then_some(cells)
}

/// A solver may take an almost open board for one without walls.
fn wall_share_that_turns_a_race(it: &Analysis) -> Option<i32> {
    let share = 100 * it.layout().walls().len() / it.map.size().area();
    count(share).filter(|_| it.wins_a_race_by_air() != it.is(Reason::Race))
}

fn races(it: &Analysis, is_counted: impl Fn(Cell) -> bool) -> Option<i32> {
    count(it.doors.iter().filter(|&&exit| is_counted(exit)).count())
}

fn is_her_nearest(it: &Analysis, exit: Cell) -> bool {
    it.queen_steps().to(exit) == it.queen_steps().to(it.doors[0])
}

fn in_fork(it: &Analysis, value: i32) -> Option<i32> {
    it.is(Reason::Fork).then_some(value)
}

fn in_draw(it: &Analysis, value: i32) -> Option<i32> {
    it.is(Reason::Standoff).then_some(value)
}

fn queens(it: &Analysis, amount: usize) -> Option<i32> {
    in_fork(it, it.required.amounts[amount].into())
}

fn armys(it: &Analysis, amount: usize) -> Option<i32> {
    in_draw(it, it.required.amounts[amount].into())
}

fn rank(it: &Analysis, order: Order) -> Option<i32> {
    count(it.cut(order)?.before)
}

fn cells_before(it: &Analysis, start: Cell) -> Option<i32> {
    count(it.layout().open().iter().take_while(|&cell| cell < start).count())
}

fn closest_pair(it: &Analysis, exits: &Cells) -> Option<i32> {
    if exits.iter().any(|exit| exit.neighbours().any(|next| exits.contains(next))) {
        return Some(1);
    }
    let to_next = |exit: Cell| it.terrain.steps_from(exit).least(&(*exits - exit.into()));
    exits.iter().take(32).filter_map(to_next).min()
}

/// A backward search settles positions on about these cells before it comes to the start, so a
/// queue that is too short loses the start.
fn settled_sooner(it: &Analysis) -> Option<i32> {
    let rounds = it.solution.rounds? as i32;
    count(it.reach.iter().filter(|&cell| it.to_exit.to(cell) < rounds).count())
}

/// The narrowest margin around the box of starts and exits that keeps the outcome.
fn margin(it: &Analysis) -> Option<i32> {
    (0..30).find(|&margin| !it.needs_cells_beyond(it.frame.cells(margin))).and_then(count)
}

/// A solver that mixes up positions takes such a fork for the start's.
fn deepest_other_fork(it: &Analysis) -> Option<i32> {
    let positions = it.positions.as_ref()?;
    let &(queen, army) = positions.forks.last()?;
    in_draw(it, positions.depth(queen, army))
}

pub(super) fn her_shortest_loop(it: &Analysis) -> Option<i32> {
    let refuge = it.is(Reason::Standoff).then(|| it.refuge())?;
    // The queen's refuge is connected, so each loop through it passes one of its junctions, or all
    // of it.
    let junctions = some(refuge & it.with_ways(|ways| ways > 2));
    let mut shortest = None;
    for cell in junctions.unwrap_or_else(|| refuge.iter().take(1).collect()).iter() {
        shortest = shortest.into_iter().chain(it.terrain.shortest_loop(cell)).min();
        if shortest == Some(4) {
            break;
        }
    }
    shortest
}

/// Counts the cells that lie on a loop, and not only between loops.
pub(super) fn nearer_loop_cells(it: &Analysis, distance: impl Fn(Cell) -> i32) -> Option<i32> {
    let refuge = it.is(Reason::Standoff).then(|| it.refuge())?;
    let mut cells: Vec<_> = it.core.iter().collect();
    cells.sort_by_key(|&cell| (distance(cell), !refuge.contains(cell)));
    let on_loops = cells.into_iter().filter(|&cell| it.terrain.shortest_loop(cell).is_some());
    count(on_loops.take_while(|&cell| !refuge.contains(cell)).take(40).count())
}
