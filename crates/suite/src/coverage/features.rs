//! The features for which a suite seeks extreme maps.
//!
//! A wrong solution often assumes that some feature is small, or large. For each reason, a suite
//! has maps on which each feature is greatest and least, so that any limit in between fails.
//!
//! The general features come from [`maltius_solver::MapFeature`]. The others are defined here,
//! because they need an [`Analysis`] of the game. The phrases are what `audit` prints.

use maltius_solver::{Cell, Cells, Reason};

use super::analysis::Analysis;
use super::exits::Order;
use super::moves::LEAVES_HER_NEAREST_EXIT;
use super::passes;
use super::regularities::needed_margin;
use super::terrain::FAR;
use super::wrong_distances::widest_layer;
use crate::flaws::sweeps;
use crate::regularity::needed_repeats;
use maltius_generator::geometry::{parts, straight};
use maltius_solver::MapFeature::*;

pub(crate) struct ScaledFeature {
    /// A clause that says the value. `{step}` stands for an amount such as "at least 3 steps", and
    /// `{}` for an amount without a noun.
    phrase: &'static str,
    /// How much a step towards the greatest value is worth.
    pub(crate) weight: u32,
    /// Whether the least value is sought as well as the greatest.
    pub(crate) seeks_least: bool,
    /// The value, where the feature has a meaning for the map's reason.
    pub(crate) value: fn(&Analysis) -> Option<i32>,
}

impl ScaledFeature {
    /// A clause that says that the feature has this value or a greater one.
    pub(crate) fn at_least(&self, value: i32) -> String {
        self.clause("at least ", value)
    }

    /// A clause that says that the feature has this value or a smaller one.
    pub(crate) fn at_most(&self, value: i32) -> String {
        self.clause(if value == 0 && self.seeks_least { "" } else { "at most " }, value)
    }

    fn clause(&self, bound: &str, value: i32) -> String {
        let (before, rest) = self.phrase.split_once('{').expect("each phrase has an amount");
        let (noun, after) = rest.split_once('}').expect("each brace is closed");
        let plural = if noun.is_empty() || value == 1 { "" } else { "s" };
        let amount = format!("{bound}{value} {noun}{plural}");
        format!("{before}{}{after}", amount.trim_end())
    }
}

/// A feature of the map's shape, from which a solver author might guess the answer.
const fn shape(
    phrase: &'static str,
    weight: u32,
    value: fn(&Analysis) -> Option<i32>,
) -> ScaledFeature {
    ScaledFeature { phrase, weight, seeks_least: true, value }
}

/// A feature that a solver author might put a cap on.
const fn cap(
    phrase: &'static str,
    weight: u32,
    value: fn(&Analysis) -> Option<i32>,
) -> ScaledFeature {
    ScaledFeature { phrase, weight, seeks_least: false, value }
}

#[rustfmt::skip]
pub(crate) static FEATURES: &[ScaledFeature] = &[
    // The board.
    shape("the map has {column}", 1, |it| it.feature(Width)),
    shape("the map has {row}", 1, |it| it.feature(Height)),
    shape("the shorter side of the map has {cell}", 2, |it| count(it.narrow_side())),
    cap("the width exceeds the height by {}", 1, |it| count(it.map.size().width().checked_sub(it.map.size().height())?)),
    cap("the height exceeds the width by {}", 1, |it| count(it.map.size().height().checked_sub(it.map.size().width())?)),
    shape("the players can reach {cell}", 4, |it| count(it.reach.len())),
    shape("the map has {wall}", 2, |it| it.feature(Walls)),
    cap("the map has {sealed-off cell}", 1, |it| it.feature(SealedOff)),
    cap("the map has {sealed-off region}", 1, |it| count(parts(*it.layout().open() - it.reach).count())),
    shape("the map has {loop}", 2, |it| count(it.loops())),
    shape("the floor surrounds {separate group} of walls", 1, |it| count(it.loops() - it.blocks())),
    shape("the map has {cell} on or between loops", 1, |it| count(it.core.len())),
    cap("the map has {dead end}", 1, |it| count(it.with_ways(|ways| ways == 1).len())),
    shape("the map has {junction}", 1, |it| count(it.with_ways(|ways| ways > 2).len())),
    cap("the map has {cell} at the same distance from the queen", 6, |it| Some(widest_layer(it, it.queen_steps(), FAR))),
    cap("the deepest dead end is {step} deep", 2, |it| it.terrain.steps_from_any(&some(it.core)?).most(&it.reach)),
    // Repeats and margins that the outcome depends on.
    cap("the answer depends on a run of {identical row}", 20, |it| count(needed_repeats(&it.map, 1))),
    cap("the answer depends on a run of {identical column}", 20, |it| count(needed_repeats(&it.transposed, 1))),
    cap("the answer depends on {line} of an empty margin", 200, |it| count(needed_margin(it))),
    // The exits.
    shape("the map has {exit}", 4, |it| it.feature(Exits)),
    cap("the queen can reach {exit} without crossing another exit", 3, |it| count(it.doors.len())),
    cap("the exits form {connected group}", 1, |it| count(parts(*it.exits()).count())),
    cap("the queen ties the race to {exit}", 4, |it| races(it, |exit| it.lag(exit) == 0)),
    cap("the queen ties the race to {} of her nearest exits", 8, |it| races(it, |exit| it.lag(exit) == 0 && is_her_nearest(it, exit))),
    cap("the queen loses the race to {exit} by one step", 2, |it| races(it, |exit| it.lag(exit) == 1)),
    cap("the queen has {exit} at the same smallest distance", 2, |it| races(it, |exit| is_her_nearest(it, exit))),
    cap("the queen has {exit} within two steps", 3, |it| count(it.exits().iter().filter(|&exit| it.queen_steps().to(exit) <= 2).count())),
    cap("the queen has {exit} within a Manhattan distance of 2", 3, |it| count(it.exits().iter().filter(|&exit| straight(exit, it.map.queen()) <= 2).count())),
    shape("the queen's nearest exit is {step} from the exit that is farthest from it", 2, |it| it.terrain.steps_from(it.doors[0]).most(it.exits())),
    shape("the Manhattan distance between the two farthest exits is {}", 8, |it| Some(it.exit_spread())),
    cap("the two closest exits are {step} apart", 2, |it| closest_pair(it, it.exits())),
    // The starts.
    shape("the players start {step} apart", 4, |it| it.feature(SidesDistance)),
    shape("the Manhattan distance between the players is {}", 2, |it| Some(straight(it.map.queen(), it.map.army()))),
    shape("the queen starts {step} from her nearest exit", 4, |it| it.feature(QueenDistance)),
    shape("the queen starts {step} from her farthest exit", 1, |it| it.feature(FarthestExit)),
    shape("the army starts {step} from its nearest exit", 3, |it| it.feature(ArmyDistance)),
    shape("the army starts {step} from its farthest exit", 1, |it| it.army_steps().most(it.exits())),
    shape("the queen starts {step} from the nearest loop", 12, |it| it.feature(LoopDistance)),
    shape("the army starts {step} from the nearest loop", 1, |it| it.feature(ArmyLoopDistance)),
    shape("the queen can reach {cell} before the army", 2, |it| it.feature(Territory)),
    shape("the army can reach {cell} no later than the queen", 1, |it| count((it.reach - it.territory).len())),
    cap("the input lists {open cell} before the queen's start", 1, |it| count(it.cells_before(it.map.queen()))),
    cap("the input lists {open cell} before the army's start", 1, |it| count(it.cells_before(it.map.army()))),
    shape("the queen wins or loses her best race to an exit by {step}", 4, |it| Some(it.best_lag().abs())),
    cap("the queen cannot escape, but without walls she would win a race by {step}", 30, |it| it.needed.is_none().then(|| it.lead_by_air())),
    cap("the queen escapes, but without walls she would lose every race by {step}", 30, |it| it.needed.is_some().then(|| -it.lead_by_air())),
    shape("walls cover {}% of the map and change who wins a race", 6, wall_share_that_turns_a_race),
    // The length of the game.
    shape("the game lasts {round}", 10, |it| Some(it.solution.rounds? as i32)),
    cap("the queen needs {round} before she leads a race to an exit", 12, |it| in_fork(it, it.positions.as_ref()?.depth(it.map.queen(), it.map.army()))),
    cap("the number of rounds exceeds the queen's distance to her nearest exit by {}", 3, |it| Some(it.solution.rounds? as i32 - it.queen_steps().least(it.exits())?)),
    cap("the number of rounds exceeds the queen's distance to her farthest exit by {}", 6, |it| Some(it.solution.rounds? as i32 - it.queen_steps().most(it.exits())?)),
    cap("the number of rounds exceeds the distance between the players by {}", 2, |it| Some(it.solution.rounds? as i32 - it.apart())),
    cap("the game lasts {round} for every ten reachable cells", 6, |it| count(it.solution.rounds? as usize * 10 / it.reach.len())),
    cap("the map has {cell} whose distance to an exit is less than the number of rounds", 3, settled_sooner),
    cap("a memoized depth-first search must run {time} to find the escape", 80, |it| count(passes::needed(it, it.positions.as_ref().filter(|_| it.is(Reason::Fork))?))),
    // The exits that an escape depends on.
    cap("the queen has {exit} that she cannot escape without", 60, |it| count(some(it.needed_exits())?.len())),
    cap("the queen needs an exit that is farther from her than {other exit}", 8, |it| rank(it, Order::NearHer)),
    cap("the queen needs an exit that is nearer to her than {other exit}", 2, |it| rank(it, Order::FarFromHer)),
    cap("the queen needs an exit that comes after {other exit} by Manhattan distance from her", 2, |it| rank(it, Order::NearHerByAir)),
    cap("the queen needs an exit that is farther from the army than {other exit}", 3, |it| rank(it, Order::NearArmy)),
    cap("the queen needs an exit that is nearer to the army than {other exit}", 2, |it| rank(it, Order::FarFromArmy)),
    cap("the queen needs an exit to which her race is worse than to {other exit}", 6, |it| rank(it, Order::ClosestRace)),
    cap("the queen needs an exit that comes after {other exit} in the input", 30, |it| rank(it, Order::Rows)),
    cap("the queen needs an exit that comes before {other exit} in the input", 4, |it| rank(it, Order::RowsBackwards)),
    cap("the queen needs an exit that comes after {other exit} in column order", 1, |it| rank(it, Order::Columns)),
    cap("the queen needs an exit that is {step} from her start", 4, |it| Some(it.cut(Order::NearHer)?.key)),
    cap("the queen escapes although she loses every race to an exit by {step}", 340, |it| in_fork(it, it.best_lag())),
    cap("the queen needs an exit to which she loses the race by {step}", 80, |it| in_fork(it, it.cut(Order::ClosestRace)?.key)),
    cap("the queen needs an exit to which her race is {step} worse than her best race", 4, |it| in_fork(it, it.cut(Order::ClosestRace)?.key - it.best_lag())),
    cap("the queen needs an exit that is {step} farther away than her nearest exit", 3, |it| Some(it.cut(Order::NearHer)?.key - it.queen_steps().least(it.exits())?)),
    cap("the answer depends on a margin of {cell} outside the bounding box of the starts and exits", 10, margin),
    cap("the answer depends on a cell that is {step} farther from the queen than every exit", 120, needed_radius),
    // The moves that a fork depends on, in the order of their amounts.
    cap("the queen must go {cell} outside the bounding box of the starts and exits", 12, |it| queens(it, 0)),
    cap("the queen must go {step} from her start before she leads a race", 4, |it| queens(it, 1)),
    cap("the queen must first move {step} farther from the exits", 10, |it| queens(it, 2)),
    cap("the queen must cross a cell that the army could have reached {step} before her", 10, |it| queens(it, 3)),
    cap("the queen must make a move that ends {step} from the army", 2, |it| queens(it, 4)),
    cap("the queen must make a move after which the army has {option} to lose no race", 10, |it| queens(it, 5)),
    cap("the queen must make {move} without approaching any exit", 16, |it| queens(it, 6)),
    cap("the queen must make {move} back towards her start", 16, |it| queens(it, 7)),
    cap("the queen must begin by leaving her nearest exit while the army is {step} away", 20, |it| in_fork(it, it.apart()).filter(|_| it.opening.has(LEAVES_HER_NEAREST_EXIT, LEAVES_HER_NEAREST_EXIT))),
    // The moves that a draw depends on, likewise.
    cap("the army must go {cell} outside the bounding box of the starts and exits", 16, |it| armys(it, 0)),
    cap("the army must go {step} from its start", 4, |it| armys(it, 1)),
    cap("the army must go {step} away from every exit", 6, |it| armys(it, 2)),
    cap("the army must look {round} ahead to see that approaching the queen loses", 24, |it| armys(it, 3)),
    cap("the army must look {round} ahead to see that guarding the most threatened exit loses", 20, |it| armys(it, 4)),
    cap("one wrong move by the army allows a fork that is {round} deep", 10, |it| armys(it, 5)),
    cap("the army must step off an exit while the queen is next to {exit}", 3000, |it| armys(it, 6)),
    cap("the army must avoid approaching the queen while she is {step} away", 60, |it| armys(it, 7)),
    cap("other starting cells would give a fork that is {round} deep", 3, deepest_other_fork),
    // The loops that a draw or a catch depends on.
    cap("the shortest loop that the queen reaches first has {cell}", 70, |it| it.shortest_safe_loop()),
    shape("the queen can reach {loop cell} before the army", 4, |it| in_draw(it, it.refuge().len() as i32)),
    cap("the queen's nearest safe loop is farther from her than {unsafe loop cell}", 5, |it| it.nearer_loop_cells(|cell| it.queen_steps().to(cell))),
    cap("the queen's nearest safe loop comes after {unsafe loop cell} by Manhattan distance", 30, |it| it.nearer_loop_cells(|cell| straight(cell, it.map.queen()))),
    shape("the queen wins or loses her best race to a loop by {step}", 6, |it| it.core.iter().map(|cell| it.lag(cell)).min().filter(|_| it.needed.is_none()).map(i32::abs)),
    cap("the queen can reach {dead end} before the army", 2, |it| count((it.with_ways(|ways| ways == 1) & it.territory).len())),
    cap("the loops have {exit} and no open 2x2 block", 60, |it| in_draw(it, (*it.exits() & it.core).len() as i32).filter(|_| it.blocks() == 0)),
    cap("value iteration visits {} million positions", 30, |it| count((sweeps::visits_if_long(&it.map)? / 1_000_000) as usize)),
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

fn needed_radius(it: &Analysis) -> Option<i32> {
    let is_needed =
        |&steps: &i32| it.needs_cells_beyond(it.no_farther_than_exits(it.map.queen(), steps - 1));
    [1, 3, 6, 11, 21, 41].into_iter().take_while(is_needed).last()
}

/// A solver that mixes up positions takes such a fork for the start's.
fn deepest_other_fork(it: &Analysis) -> Option<i32> {
    let positions = it.positions.as_ref()?;
    let &(queen, army) = positions.forks.last()?;
    in_draw(it, positions.depth(queen, army))
}
