//! The table of critical cells. These are the parts of a map that its answer may depend on,
//! although a solver might ignore them.

use maltius_generator::edit;
use maltius_solver::{Cell, Cells, Layout, Map, Outcome, Reason, Size, Tile};

use super::analysis::Analysis;
use super::exits::Order;
use super::features::{her_shortest_loop, nearer_loop_cells};
use super::moves::{NEARS_NO_EXIT, NEARS_THE_ARMY};
use super::properties::{Property, is_between_exits, is_within, meet, near_doors, property};
use super::study::{MOST_DOORS, starts};
use crate::flaws::Flaw;
use maltius_generator::geometry::{Frame, edges, parts, straight};
use maltius_solver::exact;

const LAST: usize = Size::MAX_SIDE - 1;
const FIRST_CELL: Cell = Cell::new(0, 0);
const LAST_CELL: Cell = Cell::new(LAST, LAST);

/// A suite has each reason with each of these.
#[rustfmt::skip]
pub(crate) static CRITICAL_CELLS: &[Property] = &[
    // Exits that look needless.
    property("a needed exit on the border", 1, |it| it.needs_exits_beyond(|| *it.exits() - it.border())),
    property("a needed exit off the border", 1, |it| it.needs_exits_beyond(|| it.border())),
    property("a needed exit in a dead end", 4, |it| it.needs_exits_beyond(|| it.core)),
    property("a needed exit next to another", 4, |it| it.needs_exits_beyond(|| exits_where(it, |exit| exits_beside(it, exit) == 0))),
    property("a needed exit between two others of its group", 8, |it| it.needs_exits_beyond(|| exits_where(it, |exit| exits_beside(it, exit) < 2))),
    property("a needed exit that is not the first of its group", 6, |it| it.needs_exits_beyond(|| one_of_each_group(it, |exit| exit.index() as i32))),
    property("a needed exit that is not her nearest of its group", 8, |it| it.needs_exits_beyond(|| one_of_each_group(it, |exit| it.queen_steps().to(exit)))),
    property("a needed exit that is not the closest race of its group", 5, |it| it.needs_exits_beyond(|| one_of_each_group(it, |exit| it.lag(exit)))),
    property("a needed exit inside the box of the exits", 4, |it| it.needs_exits_beyond(|| on_rim_of_exits(it))),
    property("a needed exit behind another for her", 10, |it| it.needs_exits_beyond(|| not_behind(it, false))),
    property("a needed exit behind another for both sides", 14, |it| it.needs_exits_beyond(|| not_behind(it, true))),
    property("a needed exit behind the army", 10, |it| it.needs_exits_beyond(|| exits_where(it, |exit| it.lag(exit) < it.apart()))),
    property("a needed exit next to the army", 5, |it| it.needs_exits_beyond(|| exits_where(it, |exit| it.army_steps().to(exit) > 1))),
    property("a needed exit that another beats in both distances", 8, |it| it.needs_exits_beyond(|| unbeaten(it))),
    property("a needed exit as far from both sides as another", 6, |it| it.needs_exits_beyond(|| one_for_each_pair_of_distances(it))),
    property("a needed exit on a shortest way between two others", 8, |it| it.needs_exits_beyond(|| exits_where(it, |exit| !is_between_exits(it, exit)))),
    property("a needed exit that is not among her eight nearest of over 64, and no refuge", 50, |it| it.exits().len() > 64 && it.refuge().is_empty() && it.cut(Order::NearHer).is_some_and(|cut| cut.before >= 8)),
    // Few exits, of which a solver can try every pair or triple.
    property("three exits that are each needed, and no other", 36, |it| it.exits().len() == 3 && it.needed_exits().len() == 3),
    property("four exits that are each needed, and no other", 64, |it| it.exits().len() == 4 && it.needed_exits().len() == 4),
    property("exits to fork that all lie in one 2x2 block", 44, |it| it.is(Reason::Fork) && is_within_a_block(it.exits())),
    property("at most three exits to fork, and a count of edges that shows no island of wall", 80, |it| it.is(Reason::Fork) && it.exits().len() <= 3 && seems_to_have_no_island(it)),
    property("only one loop to fork on, and no other sealed off", 80, |it| it.is(Reason::Fork) && it.loops() == 1 && it.layout().core() == it.core),
    // Draws that look like forks.
    property("tied races that no one step of the army keeps up", 8, |it| it.is(Reason::Standoff) && is_torn(it, &tied_exits(it))),
    property("just two tied races, far apart, that no one step of the army keeps up", 8, |it| it.is(Reason::Standoff) && matches!(tied_exits(it)[..], [one, two] if straight(one, two) > 8 && is_torn(it, &[one, two]))),
    property("no escape, but a fork if neither side may wait", 80, forks_without_waiting),
    property("her midway between two tied races on loops, which the army both guards", 36, is_guarded_on_both_sides),
    property("a refuge but no escape and the sides apart, although a third of the cells are exits", 44, |it| it.is(Reason::Standoff) && it.apart() > 2 && it.exits().len() >= 8 && 3 * it.exits().len() >= it.reach.len()),
    property("few walls, which turn a race that she would win by three steps", 44, loses_an_easy_race_by_air),
    // Simple shapes, which get a rule of their own.
    property("a needed exit that is not her nearest, on a board one cell wide", 36, |it| narrow_side(it) == 1 && needs_a_far_exit(it)),
    property("a needed exit that is not her nearest, on a board two cells wide", 4, |it| narrow_side(it) == 2 && needs_a_far_exit(it)),
    property("a needed exit that is not her nearest, and no loop", 4, |it| it.loops() == 0 && needs_a_far_exit(it)),
    property("a needed exit that is not her nearest, and no walls", 4, |it| it.layout().walls().is_empty() && needs_a_far_exit(it)),
    property("no escape, on a board one cell wide and several high", 30, |it| it.needed.is_none() && it.map.size().width() == 1 && it.layout().walls().is_empty()),
    property("a refuge and her at the tip of a dead end, on a board two cells wide", 36, |it| it.is(Reason::Standoff) && narrow_side(it) == 2 && it.terrain.neighbours(it.map.queen()).len() == 1),
    property("no loop and no escape, although she gets first to the middle of the palace", 50, is_cornered_beyond_the_middle),
    property("no escape and the sides apart, although most cells are exits", 16, |it| it.needed.is_none() && it.apart() > 2 && 2 * it.exits().len() > it.layout().open().len()),
    property("only a ring, and a race that turns if walls are ignored", 12, |it| it.with_ways(|ways| ways != 2).is_empty() && it.wins_a_race_by_air() != it.is(Reason::Race)),
    property("her on a junction next to the army, and no refuge", 24, |it| it.is(Reason::Cornered) && it.apart() == 1 && it.terrain.neighbours(it.map.queen()).len() > 2),
    property("a needed move of hers that nears the army but no exit", 80, |it| it.is(Reason::Fork) && it.required.has(NEARS_THE_ARMY, NEARS_NO_EXIT) && it.exits().len() == it.doors.len().min(MOST_DOORS)),
    // Cells that look needless, banned for both sides.
    property("a needed cell on no shortest way from a start to an exit", 8, |it| it.needs_cells_beyond(on_ways(it, &[it.map.queen(), it.map.army()]))),
    property("a needed cell on no shortest way between starts and exits", 12, |it| it.needs_cells_beyond(on_ways(it, &terminals(it)))),
    property("a few exits to fork, by a cell on no shortest way between starts and exits", 80, |it| it.is(Reason::Fork) && it.exits().len() == near_doors(it).len() && it.needs_cells_beyond(on_ways(it, &terminals(it)))),
    property("a needed cell farther from her than every exit", 8, |it| it.needs_cells_beyond(no_farther_than_exits(it, it.map.queen()))),
    property("a needed cell farther from the army than every exit", 5, |it| it.needs_cells_beyond(no_farther_than_exits(it, it.map.army()))),
    property("a needed cell behind an exit", 8, |it| it.needs_cells_beyond(Cells::from(it.map.queen()).flood(&it.layout().floor()).grow(&it.reach))),
    // Loops that look needless.
    property("her only loops through the army's start", 14, |it| loses_refuge_without(it, it.map.army().into())),
    property("her only loops through her own start", 3, |it| loses_refuge_without(it, it.map.queen().into())),
    property("her only loops through an exit", 14, |it| loses_refuge_without(it, *it.exits())),
    property("her only loops through the border", 3, |it| loses_refuge_without(it, it.border())),
    property("her only loops through a corner of the board", 8, |it| loses_refuge_without(it, corners(it))),
    property("her only loop a 2x2 block in a corner of the board", 10, |it| it.core.len() == 4 && loses_refuge_without(it, corners(it))),
    property("her only loop a 2x2 block", 8, |it| it.core.len() == 4 && it.is(Reason::Standoff)),
    property("her only loops longer than 300 cells", 80, |it| it.core.len() > 300 && her_shortest_loop(it) > Some(300)),
    property("the army first at her nearest loop, but not at another", 80, |it| it.is(Reason::Standoff) && nearer_loop_cells(it, |cell| it.queen_steps().to(cell)) > Some(0)),
    property("her only refuge between loops", 16, |it| it.is(Reason::Standoff) && it.refuge().iter().all(|cell| it.terrain.shortest_loop(cell).is_none())),
    property("her only loop closed by the one cell that borders her territory", 80, |it| it.is(Reason::Standoff) && (it.territory.grow(&it.reach) - it.territory).len() == 1 && edges(&it.territory) < it.territory.len()),
    property("her only refuge the cell by which the first and last open cell reach a loop", 56, has_only_the_entry_of_a_loop),
    property("her only loop with one junction, and with no exit or start on it", 36, |it| it.is(Reason::Standoff) && it.loops() == 1 && (it.core & it.with_ways(|ways| ways > 2)).len() == 1 && !meet(&it.core, *it.exits() | starts(&it.map))),
    property("her only way to safety towards the army", 8, |it| must_first(it, |step| it.army_steps().to(step) < it.apart())),
    property("her only way to safety away from her nearest exit", 4, |it| must_first(it, |step| it.to_exit.to(step) > it.to_exit.to(it.map.queen()))),
    property("her farthest cell from the army in a dead end", 4, |it| it.is(Reason::Standoff) && it.army_steps().most(&it.territory) > it.army_steps().most(&it.refuge())),
    // Starts that are read one cell off.
    property("an outcome that turns if she starts one cell to the left", 5, |it| turns_if_moved(it, Tile::Queen, -1, 0)),
    property("an outcome that turns if she starts one cell to the right", 5, |it| turns_if_moved(it, Tile::Queen, 1, 0)),
    property("an outcome that turns if she starts one cell higher", 5, |it| turns_if_moved(it, Tile::Queen, 0, -1)),
    property("an outcome that turns if she starts one cell lower", 5, |it| turns_if_moved(it, Tile::Queen, 0, 1)),
    property("an outcome that turns if the army starts one cell to the left", 5, |it| turns_if_moved(it, Tile::Army, -1, 0)),
    property("an outcome that turns if the army starts one cell to the right", 5, |it| turns_if_moved(it, Tile::Army, 1, 0)),
    property("an outcome that turns if the army starts one cell higher", 5, |it| turns_if_moved(it, Tile::Army, 0, -1)),
    property("an outcome that turns if the army starts one cell lower", 5, |it| turns_if_moved(it, Tile::Army, 0, 1)),
    // Numbers that overflow.
    property("over 512 rounds, and no race that she wins", 80, |it| it.is(Reason::Fork) && it.solution.rounds > Some(512)),
    property("over 200 rounds before she leads a race", 80, |it| it.is(Reason::Fork) && it.positions.as_ref().is_some_and(|all| all.depth(it.map.queen(), it.map.army()) > 200)),
    property("over 200 rounds and no escape, although the army is near her and near every exit", 50, |it| it.is(Reason::Cornered) && it.solution.rounds > Some(200) && it.army_steps().most(&(*it.exits() | it.map.queen().into())) <= Some(20)),
    property("a race to an exit that turns if steps wrap at 256", 10, |it| turns(it, it.exits(), |steps| steps % 256)),
    property("a race to an exit that turns if steps wrap at 128", 4, |it| turns(it, it.exits(), |steps| (steps as i8).into())),
    property("a race to a loop that turns if steps wrap at 256", 8, |it| it.needed.is_none() && turns(it, &it.core, |steps| steps % 256)),
    property("a race to a loop that turns if steps wrap at 128", 3, |it| it.needed.is_none() && turns(it, &it.core, |steps| (steps as i8).into())),
    property("a race that turns if walls are ignored, and no island of wall", 8, |it| it.loops() == it.blocks() && 4 * it.reach.len() > 3 * it.map.size().area() && it.wins_a_race_by_air() != it.is(Reason::Race)),
    property("a race that turns if rows of 30 wrap round", 8, turns_if_rows_wrap),
    // The ends of a numbering.
    property("a needed top left corner of 30x30", 3, |it| needs_on_full_size(it, |cell| cell == FIRST_CELL)),
    property("a needed top right corner of 30x30", 2, |it| needs_on_full_size(it, |cell| cell == Cell::new(LAST, 0))),
    property("a needed bottom left corner of 30x30", 2, |it| needs_on_full_size(it, |cell| cell == Cell::new(0, LAST))),
    property("a needed bottom right corner of 30x30", 6, |it| needs_on_full_size(it, |cell| cell == LAST_CELL)),
    property("a needed first row of 30x30", 2, |it| needs_on_full_size(it, |cell| cell.y() == 0)),
    property("a needed first column of 30x30", 2, |it| needs_on_full_size(it, |cell| cell.x() == 0)),
    property("a needed last row of 30x30", 4, |it| needs_on_full_size(it, |cell| cell.y() == LAST)),
    property("a needed last column of 30x30", 4, |it| needs_on_full_size(it, |cell| cell.x() == LAST)),
    property("her in the first cell of 30x30", 3, |it| it.map.size() == Size::MAX && it.map.queen() == FIRST_CELL),
    property("her in the last cell of 30x30", 3, |it| it.map.queen() == LAST_CELL),
    property("the army in the first cell of 30x30", 3, |it| it.map.size() == Size::MAX && it.map.army() == FIRST_CELL),
    property("the army in the last cell of 30x30", 3, |it| it.map.army() == LAST_CELL),
    property("a needed exit in the last cell of 30x30", 6, |it| it.needed_exits().contains(LAST_CELL)),
    property("a needed exit in the first cell", 3, |it| it.needed_exits().contains(FIRST_CELL)),
    property("over 700 exits, and a needed one in the upper half", 24, |it| it.exits().len() > 700 && it.needs_exits_beyond(|| exits_where(it, |exit| exit.y() > LAST / 2))),
    property("over 700 exits, and a needed one in the lower half", 16, |it| it.exits().len() > 700 && it.needs_exits_beyond(|| exits_where(it, |exit| exit.y() <= LAST / 2))),
    property("over 700 exits and few walls, and a needed exit among the first 64", 80, |it| it.exits().len() > 700 && it.reach.len() > 850 && it.needs_exits_beyond(|| it.exits().iter().skip(64).collect())),
    property("no walls on 30x30", 6, is_empty_board),
    property("no walls on 30x30, and over 600 exits", 10, |it| is_empty_board(it) && it.exits().len() > 600),
    property("no walls on 30x30, and the only needed exit in the last cell", 80, |it| is_empty_board(it) && it.needed_exits().contains(LAST_CELL)),
    property("no walls on 30x30, and her in the first cell, with another outcome from the last", 10, |it| other_end_differs(it, it.map.queen(), FIRST_CELL, LAST_CELL)),
    property("no walls on 30x30, and her in the last cell, with another outcome from the first", 10, |it| other_end_differs(it, it.map.queen(), LAST_CELL, FIRST_CELL)),
    property("no walls on 30x30, and the army in the first cell, with a draw that it cannot hold from the last", 80, |it| it.is(Reason::Standoff) && other_end_differs(it, it.map.army(), FIRST_CELL, LAST_CELL)),
    property("no walls on 30x30, and the army in the last cell, with another outcome from the first", 20, |it| other_end_differs(it, it.map.army(), LAST_CELL, FIRST_CELL)),
    property("her cornered in the first cell, which is the last that the army comes to", 80, is_cornered_in_the_first_cell),
    property("her only way out at the end of a row of odd length, and the army in the cell after it", 80, has_the_army_after_her_exit),
    property("one row of 30", 8, |it| (it.map.size().width(), it.map.size().height()) == (30, 1)),
    property("one column of 30", 8, |it| (it.map.size().width(), it.map.size().height()) == (1, 30)),
];

/// Euler's formula over all open cells counts one island too few for each sealed-off region.
fn seems_to_have_no_island(it: &Analysis) -> bool {
    let open = it.layout().open();
    it.layout().core() == it.core && edges(open) + 1 == open.len() + it.blocks()
}

/// Only small maps are tried, since the flaw goes through all positions.
fn forks_without_waiting(it: &Analysis) -> bool {
    let answer = |flaw: &Flaw| flaw.answers(&[it.map])[0];
    it.is(Reason::Standoff)
        && it.reach.len() <= 60
        && it.exits().len() > 1
        && Flaw::named("both-must-move").and_then(answer) == Some(Outcome::Escape)
}

/// A flood from the army then lacks only the lowest bit of the floor.
fn is_cornered_in_the_first_cell(it: &Analysis) -> bool {
    let rest = it.reach - FIRST_CELL.into();
    it.is(Reason::Cornered)
        && it.reach == *it.layout().open()
        && it.territory.contains(FIRST_CELL)
        && it.army_steps().most(&rest) < Some(it.army_steps().to(FIRST_CELL))
}

/// The numbers of the two cells differ only in their lowest bit, although the cells are far apart.
fn has_the_army_after_her_exit(it: &Analysis) -> bool {
    let (width, army) = (it.map.size().width(), it.map.army());
    let exit = Cell::new(width - 1, army.y().saturating_sub(1));
    width % 2 == 1
        && (army.x(), army.y() % 2) == (0, 1)
        && it.needed_exits().contains(exit)
        && it.queen_steps().to(exit) == 1
}

/// A solver that peels off dead ends may leave the last cell of a tree, which is its middle.
fn is_cornered_beyond_the_middle(it: &Analysis) -> bool {
    let farthest = |from: Cell| {
        let steps = it.terrain.steps_from(from);
        it.reach.iter().max_by_key(|&cell| steps.to(cell)).unwrap_or(from)
    };
    it.is(Reason::Cornered) && it.loops() == 0 && {
        let end = farthest(it.map.queen());
        let [one, other] = [end, farthest(end)].map(|end| it.terrain.steps_from(end));
        let radius = other.to(end) / 2 + 1;
        let mut middle = it.reach.iter().filter(|&cell| one.to(cell).max(other.to(cell)) <= radius);
        middle.all(|cell| it.territory.contains(cell))
    }
}

/// A depth-first search for loops may overlook the cell at which it enters a loop.
fn has_only_the_entry_of_a_loop(it: &Analysis) -> bool {
    it.is(Reason::Standoff) && it.refuge().len() == 1 && {
        let ends: Cells = it.reach.iter().take(1).chain(it.reach.iter().last()).collect();
        let (beside, rest) = (it.refuge().grow(&it.core), it.reach - it.refuge());
        !meet(&(beside & rest).flood(&rest), ends)
    }
}

fn is_within_a_block(cells: &Cells) -> bool {
    let Frame { first, last } = Frame::around(cells);
    last.x() - first.x() < 2 && last.y() - first.y() < 2
}

fn is_guarded_on_both_sides(it: &Analysis) -> bool {
    let steps = |exit: Cell| it.queen_steps().to(exit);
    let is_opposite = |one: Cell, two: Cell| {
        steps(one) == steps(two)
            && it.terrain.steps_from(one).to(two) == 2 * steps(one)
            && 2 * steps(one) > it.apart()
    };
    it.is(Reason::Standoff) && it.apart() > 2 && {
        let tied = || tied_exits(it).into_iter().filter(|&exit| it.core.contains(exit));
        tied().any(|one| tied().any(|two| is_opposite(one, two)))
    }
}

fn loses_an_easy_race_by_air(it: &Analysis) -> bool {
    let lead = |exit| straight(it.map.army(), exit) - straight(it.map.queen(), exit);
    it.needed.is_none()
        && narrow_side(it) > 2
        && 10 * it.layout().walls().len() <= it.map.size().area()
        && it.exits().iter().any(|exit| lead(exit) >= 3)
}

fn corners(it: &Analysis) -> Cells {
    let (right, bottom) = (it.map.size().width() - 1, it.map.size().height() - 1);
    [(0, 0), (right, 0), (0, bottom), (right, bottom)]
        .map(|(x, y)| Cell::new(x, y))
        .into_iter()
        .collect()
}

fn narrow_side(it: &Analysis) -> usize {
    it.map.size().width().min(it.map.size().height())
}

fn needs_a_far_exit(it: &Analysis) -> bool {
    let nearest = it.queen_steps().least(it.exits());
    it.needs_exits_beyond(|| exits_where(it, |exit| Some(it.queen_steps().to(exit)) == nearest))
}

fn turns_if_moved(it: &Analysis, side: Tile, dx: isize, dy: isize) -> bool {
    let start = if side == Tile::Queen { it.map.queen() } else { it.map.army() };
    let to = start.offset(dx, dy).filter(|&to| it.layout().floor().contains(to));
    let moved = to.and_then(|to| edit::with_tile(&it.map, to, side));
    moved.is_some_and(|map| exact::outcome(&map) != it.solution.outcome())
}

fn tied_exits(it: &Analysis) -> Vec<Cell> {
    it.exits().iter().filter(|&exit| it.lag(exit) == 0).take(12).collect()
}

/// Whether no step of the army takes it nearer to all of these exits.
fn is_torn(it: &Analysis, exits: &[Cell]) -> bool {
    let nears =
        |step: Cell, exit: Cell| it.terrain.steps_from(step).to(exit) < it.army_steps().to(exit);
    let steps = it.terrain.neighbours(it.map.army());
    !steps.iter().any(|&step| exits.iter().all(|&exit| nears(step, exit)))
}

fn is_empty_board(it: &Analysis) -> bool {
    it.reach.len() == Size::MAX.area()
}

fn terminals(it: &Analysis) -> Vec<Cell> {
    [&[it.map.queen(), it.map.army()], near_doors(it)].concat()
}

fn exits_where(it: &Analysis, is_kept: impl Fn(Cell) -> bool) -> Cells {
    it.exits().iter().filter(|&exit| is_kept(exit)).collect()
}

fn exits_beside(it: &Analysis, exit: Cell) -> usize {
    it.terrain.neighbours(exit).iter().filter(|&&next| it.exits().contains(next)).count()
}

fn one_of_each_group(it: &Analysis, key: impl Fn(Cell) -> i32) -> Cells {
    parts(*it.exits()).filter_map(|group| group.iter().min_by_key(|&exit| key(exit))).collect()
}

fn on_rim_of_exits(it: &Analysis) -> Cells {
    let Frame { first, last } = Frame::around(it.exits());
    exits_where(it, |exit| {
        [first.x(), last.x()].contains(&exit.x()) || [first.y(), last.y()].contains(&exit.y())
    })
}

/// The exits that lie behind no other exit on a shortest way of the queen. With `is_for_both`, an
/// exit counts as behind another only if that holds for the army too.
fn not_behind(it: &Analysis, is_for_both: bool) -> Cells {
    exits_where(it, |exit| {
        !near_doors(it).iter().any(|&door| {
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
    exits_where(it, |exit| {
        let beats = |&door: &Cell| {
            queen_steps.to(door) < queen_steps.to(exit)
                && army_steps.to(door) >= army_steps.to(exit)
        };
        !near_doors(it).iter().any(beats)
    })
}

fn one_for_each_pair_of_distances(it: &Analysis) -> Cells {
    let distances = |exit: &Cell| (it.queen_steps().to(*exit), it.army_steps().to(*exit));
    let mut exits: Vec<_> = it.exits().iter().collect();
    exits.sort_by_key(distances);
    exits.dedup_by_key(|exit| distances(exit));
    exits.into_iter().collect()
}

/// The exits, and the cells on a shortest way from one of `sources` to a start or an exit.
fn on_ways(it: &Analysis, sources: &[Cell]) -> Cells {
    let ends = *it.exits() | starts(&it.map);
    let from_one = |source: Cell| {
        let steps = it.terrain.steps_from(source);
        let (mut ways, mut pending) = (ends, ends.iter().collect::<Vec<_>>());
        while let Some(cell) = pending.pop() {
            for &next in it.terrain.neighbours(cell) {
                if steps.to(next) < steps.to(cell) && !ways.contains(next) {
                    ways.insert(next);
                    pending.push(next);
                }
            }
        }
        ways
    };
    sources.iter().fold(ends, |ways, &source| ways | from_one(source))
}

fn no_farther_than_exits(it: &Analysis, start: Cell) -> Cells {
    let steps = it.terrain.steps_from(start);
    let farthest = steps.most(it.exits());
    it.reach.iter().filter(|&cell| Some(steps.to(cell)) <= farthest).collect()
}

/// Whether this is a draw in which the queen gets first to no loop that avoids these cells.
fn loses_refuge_without(it: &Analysis, cells: Cells) -> bool {
    let rest = it.reach - cells;
    let core = || Layout::new(it.map.size(), rest, rest).map_or(Cells::EMPTY, |rest| rest.core());
    it.is(Reason::Standoff) && !meet(&it.territory, core())
}

/// Whether every shortest way to a won exit in a race, or to the queen's refuge in a draw, starts
/// so.
fn must_first(it: &Analysis, is_such: impl Fn(Cell) -> bool) -> bool {
    let goals = match it.solution.reason {
        Reason::Race => *it.exits() & it.territory,
        Reason::Standoff if !it.core.contains(it.map.queen()) => it.refuge(),
        _ => return false,
    };
    let leads_there = |&step: &Cell| {
        goals.iter().any(|goal| it.terrain.steps_from(step).to(goal) < it.queen_steps().to(goal))
    };
    it.terrain.neighbours(it.map.queen()).iter().copied().filter(leads_there).all(is_such)
}

/// Whether keeping steps by `kept` changes whether the queen gets first to any of the goals.
fn turns(it: &Analysis, goals: &Cells, kept: fn(i32) -> i32) -> bool {
    let seems_won =
        goals.iter().any(|goal| kept(it.queen_steps().to(goal)) < kept(it.army_steps().to(goal)));
    !it.is(Reason::Fork) && seems_won != meet(goals, it.territory)
}

/// A solver that numbers cells by 30 y + x, and forgets the ends of rows, is wrong only here.
fn turns_if_rows_wrap(it: &Analysis) -> bool {
    if it.map.size().width() < Size::MAX_SIDE || it.is(Reason::Fork) {
        return false;
    }
    let open = it.layout().open();
    let grow = |cells: &Cells| {
        let across =
            |y: usize| cells.row(y.wrapping_sub(1)) >> LAST | (cells.row(y + 1) & 1) << LAST;
        cells.grow(open) | Cells::from_rows((0..=LAST).map(across)) & *open
    };
    let (mut queen_steps, mut army_steps) =
        (Cells::from(it.map.queen()), Cells::from(it.map.army()));
    while !queen_steps.is_empty() && !meet(&queen_steps, *it.exits()) {
        army_steps = grow(&army_steps);
        queen_steps = grow(&queen_steps) - army_steps;
    }
    queen_steps.is_empty() == it.is(Reason::Race)
}

fn needs_on_full_size(it: &Analysis, is_banned: fn(Cell) -> bool) -> bool {
    it.map.size() == Size::MAX && {
        let banned: Cells = it.border().iter().filter(|&cell| is_banned(cell)).collect();
        // A catch or a draw without its only exit would not tell a solver that loses these cells.
        (it.solution.outcome() == Outcome::Escape || !is_within(it.exits(), banned))
            && it.needs_cells_beyond(it.reach - banned)
    }
}

/// A stride that is one too short takes one end of a numbering for the other.
fn other_end_differs(it: &Analysis, start: Cell, end: Cell, other_end: Cell) -> bool {
    let moved = |cell: Cell| if cell == start { other_end } else { cell };
    is_empty_board(it)
        && start == end
        && Map::new(*it.layout(), moved(it.map.queen()), moved(it.map.army()))
            .is_ok_and(|map| exact::outcome(&map) != it.solution.outcome())
}
