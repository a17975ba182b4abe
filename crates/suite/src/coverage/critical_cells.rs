//! The table of critical cells. These are the parts of a map that its answer may depend on,
//! although a solver might ignore them.

use maltius_generator::edit;
use maltius_solver::{Cell, Cells, Map, Outcome, Reason, Size, Tile};

use super::analysis::Analysis;
use super::exits::Order;
use super::moves::{NEARS_NO_EXIT, NEARS_THE_ARMY};
use super::properties::{Property, is_within, meet, property};
use super::regularities::needs_a_row_of_walls;
use super::study::{MOST_DOORS, starts};
use super::terrain::Steps;
use crate::flaws::Flaw;
use maltius_generator::geometry::{Frame, edges, parts, straight};
use maltius_solver::exact;

const LAST: usize = Size::MAX_SIDE - 1;
const FIRST_CELL: Cell = Cell::new(0, 0);
const LAST_CELL: Cell = Cell::new(LAST, LAST);

/// A suite has each reason with each of these.
#[rustfmt::skip]
pub(crate) static CRITICAL_CELLS: &[Property] = &[
    // Many exits, of which a solver keeps only the nearest.
    property("there are over 64 exits, the queen needs more than her eight nearest, and she reaches no loop first", 50, |it| it.exits().len() > 64 && it.refuge().is_empty() && it.cut(Order::NearHer).is_some_and(|cut| cut.before >= 8)),
    // Few exits, of which a solver can try every pair or triple.
    property("there are exactly three exits and the queen needs all three", 36, |it| it.exits().len() == 3 && it.needed_exits().len() == 3),
    property("there are exactly four exits and the queen needs all four", 64, |it| it.exits().len() == 4 && it.needed_exits().len() == 4),
    property("there are at most 100 cells and 6 exits, and the queen needs three exits", 44, |it| it.reach.len() <= 100 && it.exits().len() <= 6 && it.needed_exits().len() >= 3),
    property("all exits touch each other and lie in one 2x2 block", 50, |it| it.is(Reason::Fork) && is_within_a_block(it.exits()) && parts(*it.exits()).count() == 1),
    property("there are at most three exits and Euler's formula suggests that the floor surrounds no walls", 80, |it| it.is(Reason::Fork) && it.exits().len() <= 3 && seems_to_have_no_island(it)),
    property("the map has only one loop, even counting sealed-off floor", 80, |it| it.is(Reason::Fork) && it.loops() == 1 && it.layout().core() == it.core),
    // Draws that look like forks.
    property("no step of the army approaches both of two tied exits, and the queen is not between them", 54, is_torn_from_one_side),
    property("exactly two races are tied, their exits are far apart, and no step of the army approaches both", 8, |it| it.is(Reason::Standoff) && matches!(tied_exits(it)[..], [one, two] if straight(one, two) > 8 && is_torn(it, &[one, two]))),
    property("the queen's first step can take her next to two exits whose races are tied", 70, can_step_between_tied_exits),
    property("the queen would escape if neither player could stay in place", 80, forks_without_waiting),
    property("the queen starts midway between two exits on loops, and the army ties the race to both", 36, is_guarded_on_both_sides),
    property("a third of the cells are exits and the players start over two steps apart", 44, |it| it.is(Reason::Standoff) && it.apart() > 2 && it.exits().len() >= 8 && 3 * it.exits().len() >= it.reach.len()),
    property("a few walls spoil a race that the queen would otherwise win by three steps", 44, loses_an_easy_race_by_air),
    // Simple shapes, which get a rule of their own.
    property("the map is one cell wide and the queen needs an exit that is neither her nearest nor the first", 50, |it| narrow_side(it) == 1 && needs_a_far_exit(it) && it.needs_exits_beyond(|| it.exits().iter().take(1).collect())),
    property("the map is two cells wide and the queen needs more than her nearest exit", 10, |it| narrow_side(it) == 2 && needs_a_far_exit(it)),
    property("the map has no loop and the queen needs more than her nearest exit", 40, |it| it.loops() == 0 && needs_a_far_exit(it)),
    property("the map has no walls and the queen needs more than her nearest exit", 12, |it| it.layout().walls().is_empty() && needs_a_far_exit(it)),
    property("the map is a single column without walls and the queen's best race is tied", 100, |it| it.needed.is_none() && it.map.size().width() == 1 && it.layout().walls().is_empty() && !tied_exits(it).is_empty()),
    property("the map is two cells wide and the queen starts at the tip of a dead end", 36, |it| it.is(Reason::Standoff) && narrow_side(it) == 2 && it.terrain.neighbours(it.map.queen()).len() == 1),
    property("the map has a loop for every three cells and the players start far apart", 50, |it| it.is(Reason::Cornered) && straight(it.map.queen(), it.map.army()) > 4 && 3 * it.loops() >= it.layout().open().len()),
    property("the players' floor is a tree but a loop is sealed off", 36, |it| it.is(Reason::Cornered) && it.loops() == 0 && !it.layout().core().is_empty()),
    property("the floor is a tree and the queen reaches its centre first", 50, is_cornered_beyond_the_middle),
    property("most cells are exits, the players start over two steps apart, and the queen still cannot escape", 16, |it| it.needed.is_none() && it.apart() > 2 && 2 * it.exits().len() > it.layout().open().len()),
    property("the floor is a single ring and ignoring walls changes who wins a race", 12, |it| it.with_ways(|ways| ways != 2).is_empty() && it.wins_a_race_by_air() != it.is(Reason::Race)),
    property("the players' floor is a single ring, and only corridors are sealed off", 44, is_a_ring_beside_corridors),
    property("the map is at most three cells wide and the queen wins no race but escapes", 30, |it| it.is(Reason::Fork) && narrow_side(it) <= 3),
    property("the queen starts on a junction next to the army", 40, |it| it.is(Reason::Cornered) && it.apart() == 1 && it.terrain.neighbours(it.map.queen()).len() > 2),
    property("the queen needs a move that approaches the army and none of the exits", 80, |it| it.is(Reason::Fork) && it.required.has(NEARS_THE_ARMY, NEARS_NO_EXIT) && it.exits().len() == it.doors.len().min(MOST_DOORS)),
    // Cells that look needless, banned for both sides.
    property("the answer depends on a cell that is on no shortest path from a start to an exit", 8, |it| it.needs_cells_beyond(on_ways(it, &[it.map.queen(), it.map.army()]))),
    property("the answer depends on a cell that is on no shortest path between any two starts or exits", 12, |it| it.needs_cells_beyond(on_ways(it, &terminals(it)))),
    property("there are few exits and the queen needs a cell on no shortest path between any two starts or exits", 80, |it| it.is(Reason::Fork) && it.exits().len() == it.near_doors().len() && it.needs_cells_beyond(on_ways(it, &terminals(it)))),
    property("the answer depends on a cell that is farther from the army than every exit", 5, |it| it.needs_cells_beyond(it.no_farther_than_exits(it.map.army(), 0))),
    property("the answer depends on a cell behind an exit", 8, |it| it.needs_cells_beyond(Cells::from(it.map.queen()).flood(&it.layout().floor()).grow(&it.reach))),
    // Walls that look needless.
    property("dropping the rows that are all walls changes the answer", 64, |it| needs_a_row_of_walls(&it.map)),
    property("dropping the columns that are all walls changes the answer", 24, |it| needs_a_row_of_walls(&it.transposed)),
    property("the first row and column are all walls, but the answer depends on floor in the last ones", 30, needs_half_a_border),
    // Loops that look needless.
    property("every loop that saves the queen passes through her own start", 3, |it| it.loses_refuge_without(it.map.queen().into())),
    property("the only loop is a 2x2 block in a corner of the map", 10, |it| it.core.len() == 4 && it.loses_refuge_without(it.corners())),
    property("the only loop is a 2x2 block", 24, |it| it.core.len() == 4 && it.is(Reason::Standoff)),
    property("every loop that saves the queen is longer than 300 cells", 80, |it| it.core.len() > 300 && it.shortest_safe_loop() > Some(300)),
    property("the army is first at the queen's nearest loop, but she is first at another", 80, |it| it.is(Reason::Standoff) && it.nearer_loop_cells(|cell| it.queen_steps().to(cell)) > Some(0)),
    property("the queen is first only at a corridor between loops, and not at any loop", 16, |it| it.is(Reason::Standoff) && it.refuge().iter().all(|cell| it.terrain.shortest_loop(cell).is_none())),
    property("the queen's only loop has exactly one cell that she does not reach first", 110, |it| it.is(Reason::Standoff) && (it.territory.grow(&it.reach) - it.territory).len() == 1 && edges(&it.territory) < it.territory.len()),
    property("the queen is first at only one loop cell, where a search from the first or last cell enters the loop", 56, has_only_the_entry_of_a_loop),
    property("the only loop has one junction and holds no exit or start", 36, |it| it.is(Reason::Standoff) && it.loops() == 1 && (it.core & it.with_ways(|ways| ways > 2)).len() == 1 && !meet(&it.core, *it.exits() | starts(&it.map))),
    property("the queen's shortest path to safety starts towards the army", 8, |it| must_first(it, |step| it.army_steps().to(step) < it.apart())),
    property("the queen's shortest path to safety starts away from her nearest exit", 4, |it| must_first(it, |step| it.to_exit.to(step) > it.to_exit.to(it.map.queen()))),
    property("of the cells that the queen reaches first, the farthest from the army is in a dead end", 4, |it| it.is(Reason::Standoff) && it.army_steps().most(&it.territory) > it.army_steps().most(&it.refuge())),
    // Starts that are read one cell off.
    property("the answer changes if the queen starts one cell to the left", 5, |it| turns_if_moved(it, Tile::Queen, -1, 0)),
    property("the answer changes if the queen starts one cell to the right", 5, |it| turns_if_moved(it, Tile::Queen, 1, 0)),
    property("the answer changes if the queen starts one cell higher", 5, |it| turns_if_moved(it, Tile::Queen, 0, -1)),
    property("the answer changes if the queen starts one cell lower", 5, |it| turns_if_moved(it, Tile::Queen, 0, 1)),
    property("the answer changes if the army starts one cell to the left", 5, |it| turns_if_moved(it, Tile::Army, -1, 0)),
    property("the answer changes if the army starts one cell to the right", 5, |it| turns_if_moved(it, Tile::Army, 1, 0)),
    property("the answer changes if the army starts one cell higher", 5, |it| turns_if_moved(it, Tile::Army, 0, -1)),
    property("the answer changes if the army starts one cell lower", 5, |it| turns_if_moved(it, Tile::Army, 0, 1)),
    // Numbers that overflow.
    property("the queen wins no race at the start and escapes after more than 512 rounds", 80, |it| it.is(Reason::Fork) && it.solution.rounds > Some(512)),
    property("the queen wins a race although every exit is over 512 steps away", 50, |it| it.is(Reason::Race) && it.to_exit.to(it.map.queen()) > 512),
    property("the queen wins a race, but the army could reach over 128 exits before she reaches any", 30, |it| it.is(Reason::Race) && it.exits().iter().filter(|&exit| it.army_steps().to(exit) <= it.to_exit.to(it.map.queen())).count() > 128),
    property("the queen needs over 200 rounds before she leads a race", 80, |it| it.is(Reason::Fork) && it.positions.as_ref().is_some_and(|all| all.depth(it.map.queen(), it.map.army()) > 200)),
    property("the game lasts over 200 rounds although the army starts near the queen and every exit", 50, |it| it.is(Reason::Cornered) && it.solution.rounds > Some(200) && it.army_steps().most(&(*it.exits() | it.map.queen().into())) <= Some(20)),
    property("a race to an exit changes its winner if distances overflow at 256", 10, |it| turns(it, it.exits(), |steps| steps % 256)),
    property("a race to an exit changes its winner if distances overflow at 128", 4, |it| turns(it, it.exits(), |steps| (steps as i8).into())),
    property("the queen cannot escape, but seems nearer to an exit if distances are sorted as text", 24, seems_nearer_as_text),
    property("a race to a loop changes its winner if distances overflow at 256", 8, |it| it.needed.is_none() && turns(it, &it.core, |steps| steps % 256)),
    property("a race to a loop changes its winner if distances overflow at 128", 3, |it| it.needed.is_none() && turns(it, &it.core, |steps| (steps as i8).into())),
    property("the map is mostly open, the floor surrounds no walls, and ignoring walls changes who wins a race", 8, |it| it.loops() == it.blocks() && 4 * it.reach.len() > 3 * it.map.size().area() && it.wins_a_race_by_air() != it.is(Reason::Race)),
    property("all walls are on the border, and they spoil a race that the queen would otherwise win", 32, |it| it.needed.is_none() && narrow_side(it) > 2 && is_within(&it.layout().walls(), it.border()) && it.wins_a_race_by_air()),
    property("a race changes its winner if the end of each 30-cell row joins the start of the next", 8, turns_if_rows_wrap),
    // The width and the height, which are easily mixed up.
    property("the map is tall and the queen needs an exit below its top square", 80, |it| it.map.size().height() > narrow_side(it) && forks_beyond_the_square(it)),
    property("the map is wide and the queen needs an exit to the right of its left square", 60, |it| it.map.size().width() > narrow_side(it) && forks_beyond_the_square(it)),
    property("the map is tall and the army must follow the queen out of its top square", 36, |it| it.map.size().height() > narrow_side(it) && is_cornered_beyond_the_square(it)),
    property("the map is wide and the army must follow the queen out of its left square", 24, |it| it.map.size().width() > narrow_side(it) && is_cornered_beyond_the_square(it)),
    // The ends of a numbering.
    property("the answer depends on the top left corner of a 30x30 map", 3, |it| needs_on_full_size(it, |cell| cell == FIRST_CELL)),
    property("the answer depends on the top right corner of a 30x30 map", 2, |it| needs_on_full_size(it, |cell| cell == Cell::new(LAST, 0))),
    property("the answer depends on the bottom left corner of a 30x30 map", 2, |it| needs_on_full_size(it, |cell| cell == Cell::new(0, LAST))),
    property("the answer depends on the bottom right corner of a 30x30 map", 6, |it| needs_on_full_size(it, |cell| cell == LAST_CELL)),
    property("the answer depends on the first row of a 30x30 map", 2, |it| needs_on_full_size(it, |cell| cell.y() == 0)),
    property("the answer depends on the first column of a 30x30 map", 2, |it| needs_on_full_size(it, |cell| cell.x() == 0)),
    property("the answer depends on the last row of a 30x30 map", 4, |it| needs_on_full_size(it, |cell| cell.y() == LAST)),
    property("the answer depends on the last column of a 30x30 map", 4, |it| needs_on_full_size(it, |cell| cell.x() == LAST)),
    property("the queen starts in the first cell of a 30x30 map", 3, |it| it.map.size() == Size::MAX && it.map.queen() == FIRST_CELL),
    property("the queen starts in the last cell of a 30x30 map", 3, |it| it.map.queen() == LAST_CELL),
    property("the army starts in the first cell of a 30x30 map", 3, |it| it.map.size() == Size::MAX && it.map.army() == FIRST_CELL),
    property("the army starts in the last cell of a 30x30 map", 3, |it| it.map.army() == LAST_CELL),
    property("the queen needs an exit in the last cell of a 30x30 map", 6, |it| it.needed_exits().contains(LAST_CELL)),
    property("there are over 700 exits and the queen needs one in the upper half", 24, |it| it.exits().len() > 700 && it.needs_exits_beyond(|| it.exits_where(|exit| exit.y() > LAST / 2))),
    property("there are over 700 exits and the queen needs one in the lower half", 16, |it| it.exits().len() > 700 && it.needs_exits_beyond(|| it.exits_where(|exit| exit.y() <= LAST / 2))),
    property("there are over 700 exits and few walls, and the queen needs one of the first 64 exits", 80, |it| it.exits().len() > 700 && it.reach.len() > 850 && it.needs_exits_beyond(|| it.exits().iter().skip(64).collect())),
    property("there are over 895 open cells, and the queen escapes from the last two rows after over two rounds", 50, |it| it.reach.len() > 895 && it.map.queen().y() + 1 >= LAST && it.needed.is_some() && it.solution.rounds > Some(2)),
    property("the map is 30x30 and has no walls", 6, is_empty_board),
    property("the map is 30x30 and has no walls and over 600 exits", 10, |it| is_empty_board(it) && it.exits().len() > 600),
    property("the queen needs an exit in the last cell of a 30x30 map without walls", 80, |it| is_empty_board(it) && it.needed_exits().contains(LAST_CELL)),
    property("the answer changes if the queen's start moves from the first cell to the last of a 30x30 map without walls", 10, |it| other_end_differs(it, it.map.queen(), FIRST_CELL, LAST_CELL)),
    property("the answer changes if the queen's start moves from the last cell to the first of a 30x30 map without walls", 10, |it| other_end_differs(it, it.map.queen(), LAST_CELL, FIRST_CELL)),
    property("the answer changes if the army's start moves from the first cell to the last of a 30x30 map without walls", 120, |it| it.is(Reason::Standoff) && other_end_differs(it, it.map.army(), FIRST_CELL, LAST_CELL)),
    property("the answer changes if the army's start moves from the last cell to the first of a 30x30 map without walls", 20, |it| other_end_differs(it, it.map.army(), LAST_CELL, FIRST_CELL)),
    property("the queen can retreat to the first cell of the map, which is the farthest cell from the army", 80, is_cornered_in_the_first_cell),
    property("the queen needs the exit at the end of an odd-length row, and the army starts in the next cell of the input", 80, has_the_army_after_her_exit),
    property("the map has 64 cells, which just fill a machine word, and the winner needs its last row", 50, needs_the_end_of_a_word),
    property("the map is a single row of 30 cells", 8, |it| (it.map.size().width(), it.map.size().height()) == (30, 1)),
    property("the map is a single column of 30 cells", 8, |it| (it.map.size().width(), it.map.size().height()) == (1, 30)),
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
        && 50 * it.layout().walls().len() <= it.map.size().area()
        && it.exits().iter().any(|exit| lead(exit) >= 3)
}

/// A solver that takes any map without a junction for one corridor is wrong here.
fn is_a_ring_beside_corridors(it: &Analysis) -> bool {
    let (open, ways) = (it.layout().open(), |cell| it.terrain.neighbours(cell).len());
    it.is(Reason::Standoff)
        && open.iter().all(|cell| ways(cell) <= 2)
        && open.iter().any(|cell| ways(cell) == 1)
}

/// A solver that looks at two sides takes the map for one with a frame of walls.
fn needs_half_a_border(it: &Analysis) -> bool {
    it.layout().open().iter().all(|cell| cell.x().min(cell.y()) > 0)
        && it.needs_cells_beyond((it.reach - it.border()) | *it.exits())
}

fn needs_the_end_of_a_word(it: &Analysis) -> bool {
    let size = it.map.size();
    size.area() == u64::BITS as usize
        && !it.is(Reason::Standoff)
        && it.needs_cells_beyond(
            it.reach.iter().filter(|cell| cell.y() + 1 < size.height()).collect(),
        )
}

fn narrow_side(it: &Analysis) -> usize {
    it.map.size().width().min(it.map.size().height())
}

/// The cells in reach whose row and column are both less than the shorter side of the map.
fn square(it: &Analysis) -> Cells {
    it.reach.iter().filter(|cell| cell.x().max(cell.y()) < narrow_side(it)).collect()
}

fn forks_beyond_the_square(it: &Analysis) -> bool {
    it.is(Reason::Fork)
        && it.needs_exits_beyond(|| square(it) & *it.exits())
        && it.needs_cells_beyond(square(it))
}

fn is_cornered_beyond_the_square(it: &Analysis) -> bool {
    it.is(Reason::Cornered)
        && square(it).contains(it.map.army())
        && !is_within(&it.territory, square(it))
}

fn needs_a_far_exit(it: &Analysis) -> bool {
    let nearest = it.queen_steps().least(it.exits());
    it.needs_exits_beyond(|| it.exits_where(|exit| Some(it.queen_steps().to(exit)) == nearest))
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

fn is_torn_from_one_side(it: &Analysis) -> bool {
    let is_fit = |one: Cell, two: Cell| {
        let detour = it.queen_steps().to(one) + it.queen_steps().to(two);
        (3..detour).contains(&it.terrain.steps_from(one).to(two)) && is_torn(it, &[one, two])
    };
    it.is(Reason::Standoff) && {
        let tied = tied_exits(it);
        tied.iter().any(|&one| tied.iter().any(|&two| is_fit(one, two)))
    }
}

fn can_step_between_tied_exits(it: &Analysis) -> bool {
    let is_tied = |&&cell: &&Cell| it.exits().contains(cell) && it.lag(cell) == 0;
    let is_between = |&step: &Cell| {
        it.lag(step) < 0 && it.terrain.neighbours(step).iter().filter(is_tied).count() >= 2
    };
    it.is(Reason::Standoff) && it.terrain.neighbours(it.map.queen()).iter().any(is_between)
}

/// As text, 10 comes before 9.
fn seems_nearer_as_text(it: &Analysis) -> bool {
    // Padding with zeros gives a number of up to three digits its place in that order.
    let as_text = |&steps: &i32| (steps * 10i32.pow(2 - steps.ilog10()), steps);
    let first = |steps: &Steps| it.exits().iter().map(|exit| steps.to(exit)).min_by_key(as_text);
    it.needed.is_none() && first(it.queen_steps()) < first(it.army_steps())
}

fn is_empty_board(it: &Analysis) -> bool {
    it.reach.len() == Size::MAX.area()
}

fn terminals(it: &Analysis) -> Vec<Cell> {
    [&[it.map.queen(), it.map.army()], it.near_doors()].concat()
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

#[test]
fn subtle_rows_tell_a_map_from_a_similar_one() {
    // Each case has a part of a clause, a map for which it holds, and one for which it does not.
    let cases = [
        ("only corridors are sealed off", "5 3 Q..#. .#.#. .EA#.", "5 3 Q..## .#.## .EA##"),
        ("next to two exits whose races are tied", "5 2 ..E.A .Q.E.", "5 2 ..E.A .Q..."),
        ("sorted as text", "24 1 Q.E.A..................E", "14 1 Q.E.A........E"),
        ("floor in the last ones", "5 3 ##### #EAQ. ###..", "5 3 ##### #EAQ. ####."),
        ("rows that are all walls", "4 3 EA.Q #### ....", "4 3 EA.Q #### .###"),
    ];
    for (part, with, without) in cases {
        let has = |map| super::structures::clauses(map).iter().any(|it| it.contains(part));
        assert!(has(with) && !has(without), "{part}");
    }
}
