//! The table of critical cells. These are the parts of a map that its answer may depend on,
//! although a solver might ignore them.

use maltius_generator::edit;
use maltius_solver::{Cell, Cells, Map, Outcome, Reason, Size, Tile};

use super::analysis::Analysis;
use super::exits::Order;
use super::moves::{
    ENDS_NEAR_THE_ARMY, LEAVES_HER_NEAREST_EXIT, LEAVES_THE_ROUTES, NEARS_NO_EXIT, NEARS_THE_ARMY,
    OUTSIDE_THE_BOX,
};
use super::positions::Positions;
use super::properties::{Property, is_within, meet, property};
use super::regularities::needs_a_row_of_walls;
use super::study::{MOST_DOORS, starts};
use maltius_generator::geometry::edges;
use maltius_solver::exact;

const LAST: usize = Size::MAX_SIDE - 1;
const FIRST_CELL: Cell = Cell::new(0, 0);
const LAST_CELL: Cell = Cell::new(LAST, LAST);

/// A suite has each reason with each of these.
#[rustfmt::skip]
pub(crate) static CRITICAL_CELLS: &[Property] = &[
    // Many exits, of which a solver keeps only the nearest.
    property("there are over 64 exits, the queen needs more than her eight nearest, and she reaches no loop first", 50, |it| it.exits().len() > 64 && it.refuge().is_empty() && it.cut(Order::NearHer).is_some_and(|cut| cut.before >= 8)),
    property("the queen needs an exit although the army starts over 16 steps nearer to it", 500, |it| it.is(Reason::Fork) && it.needs_exits_beyond(|| it.exits_where(|exit| it.lag(exit) <= 16))),
    // Few exits, of which a solver can try every pair or triple.
    property("there are exactly three exits and the queen needs all three", 300, |it| it.exits().len() == 3 && it.needed_exits().len() == 3),
    property("there are exactly four exits and the queen needs all four", 300, |it| it.exits().len() == 4 && it.needed_exits().len() == 4),
    property("there are at most 100 cells and 6 exits, and the queen needs three exits", 44, |it| it.reach.len() <= 100 && it.exits().len() <= 6 && it.needed_exits().len() >= 3),
    // Simple shapes, which get a rule of their own.
    property("the map is one cell wide and the queen needs an exit that is neither her nearest nor the first", 160, |it| it.narrow_side() == 1 && needs_a_far_exit(it) && it.needs_exits_beyond(|| it.exits().iter().take(1).collect())),
    property("the map has no loop and the queen needs more than her nearest exit", 40, |it| it.loops() == 0 && needs_a_far_exit(it)),
    property("the floor is a single ring with one exit, and the queen cannot escape", 30, |it| it.is(Reason::Standoff) && it.exits().len() == 1 && it.with_ways(|ways| ways != 2).is_empty()),
    property("the floor is a single ring and ignoring walls changes who wins a race", 12, |it| it.with_ways(|ways| ways != 2).is_empty() && it.wins_a_race_by_air() != it.is(Reason::Race)),
    property("the queen needs a move that approaches the army and none of the exits", 400, |it| it.is(Reason::Fork) && it.required.has(NEARS_THE_ARMY, NEARS_NO_EXIT) && it.exits().len() == it.doors.len().min(MOST_DOORS)),
    property("the queen needs a move that approaches the army and ends two steps from it", 100, |it| it.is(Reason::Fork) && it.required.has(NEARS_THE_ARMY, ENDS_NEAR_THE_ARMY)),
    property("the queen needs a first move that approaches the army and leads away from her nearest exit", 50, |it| it.is(Reason::Fork) && it.opening.has(NEARS_THE_ARMY, LEAVES_HER_NEAREST_EXIT)),
    property("the queen cannot fix her route in advance, but must react to the army's moves", 160, |it| it.is(Reason::Fork) && it.positions.as_ref().is_some_and(|all| all.needs_to_react(&it.map, &it.terrain))),
    property("there are few exits and the army needs a cell on no shortest path from its start or an exit to an exit", 120, |it| it.is(Reason::Standoff) && it.exits().len() == it.near_doors().len() && it.required.has(LEAVES_THE_ROUTES, LEAVES_THE_ROUTES)),
    property("the queen wins no race, and escapes only by crossing the army's start", 100, must_cross_the_armys_start),
    // Cells that look needless, banned for both sides.
    property("the answer depends on a cell that is on no shortest path from a start to an exit", 8, |it| it.needs_cells_beyond(on_ways(it, &[it.map.queen(), it.map.army()]))),
    property("the answer depends on a cell that is on no shortest path between any two starts or exits", 12, |it| it.needs_cells_beyond(on_ways(it, &terminals(it)))),
    property("the queen needs a cell that is over 8 cells outside the bounding box of the starts and exits", 160, |it| it.is(Reason::Fork) && it.required.amounts[OUTSIDE_THE_BOX] > 8),
    property("there are few exits and the queen needs a cell on no shortest path between any two starts or exits", 80, |it| it.is(Reason::Fork) && it.exits().len() == it.near_doors().len() && it.needs_cells_beyond(on_ways(it, &terminals(it)))),
    property("the answer depends on a cell that is farther from the army than every exit", 5, |it| it.needs_cells_beyond(it.no_farther_than_exits(it.map.army(), 0))),
    property("no exit separates the players, and the answer depends on a cell behind an exit", 70, needs_a_cell_behind_an_exit),
    // Walls that look needless.
    property("dropping the rows that are all walls changes the answer", 64, |it| needs_a_row_of_walls(&it.map)),
    property("dropping the columns that are all walls changes the answer", 24, |it| needs_a_row_of_walls(&it.transposed)),
    property("the first row and column are all walls, but the answer depends on floor in the last ones", 30, needs_half_a_border),
    property("the first and last rows are all walls, but the answer depends on floor in the first or last column", 20, needs_the_sides_of_a_border),
    property("the last row is all walls, and the answer depends on the last row that has floor", 60, needs_the_row_above_a_wall),
    // Loops that look needless.
    property("every loop that saves the queen and every path to an exit passes through the army's start", 300, |it| it.is_cut_off_by_the_army() && it.is(Reason::Standoff) && edges(&it.queens_side()) < it.queens_side().len()),
    property("every loop that saves the queen passes through her own start", 3, |it| it.loses_refuge_without(it.map.queen().into())),
    property("the only loop is a 2x2 block in a corner of the map", 10, |it| it.core.len() == 4 && it.loses_refuge_without(it.corners())),
    property("the only loop is a 2x2 block, and only the army starts on it", 70, |it| it.core.len() == 4 && it.is(Reason::Standoff) && it.core & starts(&it.map) == it.map.army().into()),
    property("only a ring without a 2x2 block saves the queen, although the map has a larger room", 200, |it| it.has_only_a_minor_ring()),
    property("every loop that saves the queen is longer than 300 cells", 500, |it| it.core.len() > 300 && it.shortest_safe_loop() > Some(300)),
    property("the army is first at the queen's nearest loop, but she is first at another", 80, |it| it.is(Reason::Standoff) && it.nearer_loop_cells(|cell| it.queen_steps().to(cell)) > Some(0)),
    property("the queen is first only at a corridor between loops, and not at any loop", 16, |it| it.is(Reason::Standoff) && !meet(&it.territory, it.on_loops)),
    property("the players start over two steps apart, and the queen is first at a loop but at none of its junctions", 100, |it| it.is(Reason::Standoff) && it.apart() > 2 && { let junctions = it.core & it.with_ways(|ways| ways > 2); !junctions.is_empty() && !meet(&junctions, it.territory) }),
    property("the queen's only loop has exactly one cell that she does not reach first", 500, |it| it.is(Reason::Standoff) && (it.territory.grow(&it.reach) - it.territory).len() == 1 && edges(&it.territory) < it.territory.len()),
    property("the queen is first at only one loop cell, where a search from the first or last cell enters the loop", 56, has_only_the_entry_of_a_loop),
    property("the only loop is one corridor of over three cells, which returns to its own junction", 56, |it| it.core.len() > 4 && corridor_ends_on_the_only_loop(it).len() == 1),
    property("the only loop is two corridors of different lengths", 50, |it| matches!(corridor_ends_on_the_only_loop(it)[..], [one, two] if 2 * it.terrain.steps_from(one).to(two) < it.core.len() as i32)),
    property("the queen's shortest path to safety starts towards the army", 8, |it| must_first(it, |step| it.army_steps().to(step) < it.apart())),
    property("the queen's shortest path to safety starts away from her nearest exit", 4, |it| must_first(it, |step| it.to_exit.to(step) > it.to_exit.to(it.map.queen()))),
    property("the queen's only way to safety starts with a step that gives up territory", 90, must_give_up_territory),
    property("of the cells that the queen reaches first, the farthest from the army is in a dead end", 4, |it| it.is(Reason::Standoff) && it.army_steps().most(&it.territory) > it.army_steps().most(&it.refuge())),
    // Starts that are read one cell off, or moved.
    property("the answer changes if the army starts where its dead end meets a loop", 40, turns_if_the_army_starts_on_a_loop),
    property("the answer changes if the queen starts one cell to the left", 5, |it| turns_if_moved(it, Tile::Queen, -1, 0)),
    property("the answer changes if the queen starts one cell to the right", 5, |it| turns_if_moved(it, Tile::Queen, 1, 0)),
    property("the answer changes if the queen starts one cell higher", 5, |it| turns_if_moved(it, Tile::Queen, 0, -1)),
    property("the answer changes if the queen starts one cell lower", 5, |it| turns_if_moved(it, Tile::Queen, 0, 1)),
    property("the answer changes if the army starts one cell to the left", 5, |it| turns_if_moved(it, Tile::Army, -1, 0)),
    property("the answer changes if the army starts one cell to the right", 5, |it| turns_if_moved(it, Tile::Army, 1, 0)),
    property("the answer changes if the army starts one cell higher", 5, |it| turns_if_moved(it, Tile::Army, 0, -1)),
    property("the answer changes if the army starts one cell lower", 5, |it| turns_if_moved(it, Tile::Army, 0, 1)),
    // Numbers that overflow.
    property("the queen wins no race at the start and escapes after more than 512 rounds", 500, |it| it.is(Reason::Fork) && it.solution.rounds > Some(512)),
    property("the queen wins a race although every exit is over 512 steps away", 120, |it| it.is(Reason::Race) && it.to_exit.to(it.map.queen()) > 512),
    property("the map has no loop, and the queen wins a race although every exit is over 128 steps away", 60, |it| it.is(Reason::Race) && it.loops() == 0 && it.to_exit.to(it.map.queen()) > 128),
    property("in a hash table of 1,000,003 slots, the queen's first move shares a slot with an escape that she cannot reach", 400, shares_a_slot_with_an_escape),
    property("the queen wins a race, but the army could reach over 128 exits before she reaches any", 30, |it| it.is(Reason::Race) && it.exits().iter().filter(|&exit| it.army_steps().to(exit) <= it.to_exit.to(it.map.queen())).count() > 128),
    property("the queen escapes and the number of exits is a multiple of 256", 24, |it| it.needed.is_some() && it.exits().len() % 256 == 0),
    property("the queen needs over 200 rounds before she leads a race", 600, |it| it.is(Reason::Fork) && it.positions.as_ref().is_some_and(|all| all.depth(it.map.queen(), it.map.army()) > 200)),
    property("the queen wins no race but escapes, although the players start over 200 steps apart", 500, |it| it.is(Reason::Fork) && it.apart() > 200),
    property("the game lasts over 200 rounds although the army starts near the queen and every exit", 50, |it| it.is(Reason::Cornered) && it.solution.rounds > Some(200) && it.army_steps().most(&(*it.exits() | it.map.queen().into())) <= Some(20)),
    property("the queen is first at a loop although every loop is over 128 steps away", 100, |it| it.is(Reason::Standoff) && it.queen_steps().least(&it.core) > Some(128)),
    property("the map is mostly open, the floor surrounds no walls, and ignoring walls changes who wins a race", 8, |it| it.loops() == it.blocks() && 4 * it.reach.len() > 3 * it.map.size().area() && it.wins_a_race_by_air() != it.is(Reason::Race)),
    // The width and the height, which are easily mixed up.
    property("the map is tall and the queen needs an exit below its top square", 80, |it| it.map.size().height() > it.narrow_side() && forks_beyond_the_square(it)),
    property("the map is wide and the queen needs an exit to the right of its left square", 60, |it| it.map.size().width() > it.narrow_side() && forks_beyond_the_square(it)),
    property("the map is tall and the army must follow the queen out of its top square", 36, |it| it.map.size().height() > it.narrow_side() && is_cornered_beyond_the_square(it)),
    property("the map is wide and the army must follow the queen out of its left square", 24, |it| it.map.size().width() > it.narrow_side() && is_cornered_beyond_the_square(it)),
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
    property("there are over 700 exits and few walls, and the queen needs one of the first 64 exits", 400, |it| it.exits().len() > 700 && it.reach.len() > 850 && it.needs_exits_beyond(|| it.exits().iter().skip(64).collect())),
    property("there are over 895 open cells, and the queen escapes from the last two rows after over two rounds", 50, |it| it.reach.len() > 895 && it.map.queen().y() + 1 >= LAST && it.needed.is_some() && it.solution.rounds > Some(2)),
    property("the map is 30x30 and has no walls", 6, is_empty_board),
    property("the map is 30x30 and has no walls and over 600 exits", 10, |it| is_empty_board(it) && it.exits().len() > 600),
    property("the queen needs an exit in the last cell of a 30x30 map without walls", 600, |it| is_empty_board(it) && it.needed_exits().contains(LAST_CELL)),
    property("the answer changes if the queen's start moves from the first cell to the last of a 30x30 map without walls", 10, |it| other_end_differs(it, it.map.queen(), FIRST_CELL, LAST_CELL)),
    property("the answer changes if the queen's start moves from the last cell to the first of a 30x30 map without walls", 10, |it| other_end_differs(it, it.map.queen(), LAST_CELL, FIRST_CELL)),
    property("the queen starts to the right of every exit, and the answer changes if the army's start moves from the first cell to the last of a 30x30 map without walls", 400, |it| it.is(Reason::Standoff) && it.exits().iter().all(|exit| exit.x() < it.map.queen().x()) && other_end_differs(it, it.map.army(), FIRST_CELL, LAST_CELL)),
    property("the answer changes if the army's start moves from the last cell to the first of a 30x30 map without walls", 20, |it| other_end_differs(it, it.map.army(), LAST_CELL, FIRST_CELL)),
    property("the queen is caught although she is first at the first cell of the map, from which a step to the right leads towards a loop", 500, |it| is_caught_at_the_first_cell(it, Cell::new(1, 0))),
    property("the queen is caught although she is first at the first cell of the map, from which a step down leads towards a loop", 100, |it| is_caught_at_the_first_cell(it, Cell::new(0, 1))),
    property("the queen needs an exit in the first cell of the map", 300, |it| it.needed_exits().contains(FIRST_CELL)),
    property("the answer changes if a wall in the last cell of a 30x30 map is opened", 80, |it| it.layout().walls().contains(LAST_CELL) && turns_with(it, LAST_CELL, Tile::Floor)),
    property("the army starts in the last column of a map 30 cells wide, and catches the queen after over two rounds", 60, |it| it.map.army().x() == LAST && it.is(Reason::Cornered) && it.solution.rounds > Some(2)),
    property("there are over 850 open cells, the players start over two steps apart, and the queen is caught although she is first at one of the first 16 cells", 300, |it| it.reach.len() > 850 && it.is(Reason::Cornered) && it.apart() > 2 && it.territory.row(0) & 0xffff != 0),
    property("the queen is caught, the army starts in the first or last cell, and both of these cells are open", 60, is_caught_from_an_end),
    property("the queen can retreat to the first cell of the map, which is the farthest cell from the army", 80, is_cornered_in_the_first_cell),
    property("the queen needs the exit at the end of an odd-length row, and the army starts in the next cell of the input", 80, has_the_army_after_her_exit),
    property("the army starts in the first open cell, and a 32-bit reciprocal divides the starting position's number wrongly", 30, |it| is_lost_in_rounding(it, |number, cells| (number as f32 * (1.0 / cells as f32)) as usize)),
    property("the army starts in the first open cell, and a 64-bit reciprocal divides the starting position's number wrongly", 40, |it| is_lost_in_rounding(it, |number, cells| (number as f64 * (1.0 / cells as f64)) as usize)),
    property("the map has 64 cells, which just fill a machine word, and the winner needs its last row", 50, needs_the_end_of_a_word),
    property("the map is a single row of 30 cells", 8, |it| (it.map.size().width(), it.map.size().height()) == (30, 1)),
    property("the map is a single column of 30 cells", 8, |it| (it.map.size().width(), it.map.size().height()) == (1, 30)),
];

fn needs_a_cell_behind_an_exit(it: &Analysis) -> bool {
    let floor = Cells::from(it.map.queen()).flood(&it.layout().floor());
    floor.contains(it.map.army()) && it.needs_cells_beyond(floor.grow(&it.reach))
}

/// Only small maps are tried, since all positions are solved a second time.
fn must_cross_the_armys_start(it: &Analysis) -> bool {
    it.is(Reason::Fork) && it.reach.len() <= 200 && {
        let floor = Cells::from(it.map.queen()).flood(&it.layout().floor());
        let positions =
            || Positions::new(it.layout(), &it.terrain, &(floor - it.map.army().into()));
        floor.contains(it.map.army()) && !positions().escapes(it.map.queen(), it.map.army())
    }
}

/// A queen who steps to where most cells are hers misses a loop that she only just reaches first.
fn must_give_up_territory(it: &Analysis) -> bool {
    let territory_after = |step: Cell| {
        let steps = it.terrain.steps_from(step);
        it.territory.iter().filter(|&cell| steps.to(cell) + 1 < it.army_steps().to(cell)).count()
    };
    let steps = it.terrain.neighbours(it.map.queen());
    let is_bettered = |own| steps.iter().any(|&step| territory_after(step) > territory_after(own));
    it.is(Reason::Standoff)
        && it.refuge().iter().all(|cell| it.lag(cell) >= -2)
        && must_first(it, is_bettered)
}

/// A slip in a shift or a bound gives the first cell one more neighbour, and so puts it on a loop.
fn is_caught_at_the_first_cell(it: &Analysis, neighbour: Cell) -> bool {
    it.is(Reason::Cornered)
        && it.territory.contains(FIRST_CELL)
        && it.reach.contains(neighbour)
        && meet(&Cells::from(neighbour).flood(&(it.reach - FIRST_CELL.into())), it.core)
}

/// A flood from the army then lacks only the lowest bit of the floor.
fn is_cornered_in_the_first_cell(it: &Analysis) -> bool {
    let rest = it.reach - FIRST_CELL.into();
    it.is(Reason::Cornered)
        && it.reach == *it.layout().open()
        && it.territory.contains(FIRST_CELL)
        && it.army_steps().most(&rest) < Some(it.army_steps().to(FIRST_CELL))
}

/// A stride that is one too short gives an army at one end the number of an army at the other.
fn is_caught_from_an_end(it: &Analysis) -> bool {
    let ends = Cells::from_iter(it.corners().iter().last().into_iter().chain([FIRST_CELL]));
    it.is(Reason::Cornered)
        && it.reach.len() > 30
        && is_within(&ends, it.reach)
        && ends.contains(it.map.army())
}

/// A solver may keep position `2 * (queen * cells + army) + turn` in a table that ignores
/// collisions. The usual size is the first prime after a million, which only large maps exceed.
fn shares_a_slot_with_an_escape(it: &Analysis) -> bool {
    const SLOTS: usize = 1_000_003;
    let (open, cells) = (it.layout().open(), it.reach.len());
    let is_escape = |position: usize| {
        open.iter().nth(position / 2 / cells).is_some_and(|queen| it.exits().contains(queen))
    };
    let collides = |&step: &Cell| {
        let position = 2 * (it.cells_before(step) * cells + it.cells_before(it.map.army())) + 1;
        is_escape(position + SLOTS) || position.checked_sub(SLOTS).is_some_and(is_escape)
    };
    it.needed.is_none()
        && 2 * cells * cells > SLOTS
        && it.reach == *open
        && it.apart() > 1
        && it.terrain.moves(it.map.queen()).iter().any(collides)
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

/// A solver may number a position `queen * cells + army`, and take it apart by multiplying with
/// `1.0 / cells`. A catch needs every position that the queen can move to, so one that is lost shows.
fn is_lost_in_rounding(it: &Analysis, divide: fn(usize, usize) -> usize) -> bool {
    let (open, cells) = (it.layout().open(), it.reach.len());
    let queen = it.cells_before(it.map.queen());
    it.is(Reason::Cornered)
        && it.reach == *open
        && open.iter().next() == Some(it.map.army())
        && divide(queen * cells, cells) < queen
}

/// A depth-first search for loops may overlook the cell at which it enters a loop.
fn has_only_the_entry_of_a_loop(it: &Analysis) -> bool {
    it.is(Reason::Standoff) && it.refuge().len() == 1 && {
        let ends: Cells = it.reach.iter().take(1).chain(it.reach.iter().last()).collect();
        let (beside, rest) = (it.refuge().grow(&it.core), it.reach - it.refuge());
        !meet(&(beside & rest).flood(&rest), ends)
    }
}

/// In a draw with one loop, the junctions, exits and starts on that loop. A solver may turn each
/// corridor between such cells into one edge, and then drop a parallel edge or one to the same cell.
fn corridor_ends_on_the_only_loop(it: &Analysis) -> Vec<Cell> {
    if !it.is(Reason::Standoff) || it.loops() != 1 {
        return Vec::new();
    }
    (it.core & (it.with_ways(|ways| ways > 2) | *it.exits() | starts(&it.map))).iter().collect()
}

/// A solver that looks at two sides takes the map for one with a frame of walls.
fn needs_half_a_border(it: &Analysis) -> bool {
    it.layout().open().iter().all(|cell| cell.x().min(cell.y()) > 0)
        && it.needs_cells_beyond((it.reach - it.border()) | *it.exits())
}

fn needs_the_sides_of_a_border(it: &Analysis) -> bool {
    let (open, last) = (it.layout().open(), it.map.size().height() - 1);
    open.row(0) | open.row(last) == 0
        && it.needs_cells_beyond((it.reach - it.border()) | *it.exits())
}

fn needs_the_row_above_a_wall(it: &Analysis) -> bool {
    let last = it.layout().open().iter().last().map_or(0, Cell::y);
    last + 1 < it.map.size().height()
        && it.needs_cells_beyond(it.reach.iter().filter(|cell| cell.y() < last).collect())
}

fn needs_the_end_of_a_word(it: &Analysis) -> bool {
    let size = it.map.size();
    size.area() == u64::BITS as usize
        && !it.is(Reason::Standoff)
        && it.needs_cells_beyond(
            it.reach.iter().filter(|cell| cell.y() + 1 < size.height()).collect(),
        )
}

/// The cells in reach whose row and column are both less than the shorter side of the map.
fn square(it: &Analysis) -> Cells {
    it.reach.iter().filter(|cell| cell.x().max(cell.y()) < it.narrow_side()).collect()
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
    to.is_some_and(|to| turns_with(it, to, side))
}

/// A solver that removes dead ends may move the army out of its own at no cost.
fn turns_if_the_army_starts_on_a_loop(it: &Analysis) -> bool {
    let mouth = it.core.iter().min_by_key(|&cell| it.army_steps().to(cell));
    mouth.is_some_and(|cell| it.layout().floor().contains(cell) && turns_with(it, cell, Tile::Army))
}

/// Whether the map is valid with this tile in this cell, and then has another outcome.
fn turns_with(it: &Analysis, cell: Cell, tile: Tile) -> bool {
    let changed = edit::with_tile(&it.map, cell, tile);
    changed.is_some_and(|map| exact::outcome(&map) != it.solution.outcome())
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
    sources.iter().fold(ends, |ways, &source| ways | it.terrain.shortest_paths(source, ends))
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
        ("only corridors are sealed off", "5 3 Q..#. .#E#. EAE#.", "5 3 Q..## .#E## EAE##"),
        ("next to two exits whose races are tied", "5 2 ..E.A .Q.E.", "5 2 ..E.A .Q..."),
        ("must react", "7 4 Q....E. #.....# #.#E#E. ..E.EA.", "4 3 A.E. .#.Q .E.."),
        (
            "a larger room",
            "8 4 ...#.... .#....A. ...#...E Q#######",
            "8 4 ...#.... .#....A. .......E Q#######",
        ),
        (
            "gives up territory",
            "10 3 ......Q... ######A#.. ######E###",
            "7 3 ...Q... ###A#.. ###E###",
        ),
        ("none of its junctions", "4 3 Q..# .#.E ..A#", "4 3 ..Q# .#.E A..#"),
        ("floor in the last ones", "5 3 ##### #EAQ. ###..", "5 3 ##### #EAQ. ####."),
        ("out of two 2x2 blocks", "3 6 ..E ..# #A# #.# .Q. .#.", "3 6 ..E ..# #A# #.# .Q. .##"),
        ("first at its mouth", "7 3 E.A...Q #####.. #####..", "7 3 E....AQ #####.. #####.."),
        ("at the top of her column", "2 3 #E AE .Q", "2 3 ## AE .Q"),
        ("wins her best race by one step", "1 5 Q E E A E", "1 5 E A E E Q"),
        ("to the right leads towards a loop", "3 2 QE. #A.", "3 4 Q.# A## ..E ..#"),
        ("step down leads towards a loop", "2 3 Q# EA ..", "3 2 QE. #A."),
        ("needs an exit in the first cell", "3 1 EQA", "4 1 EEQA"),
        ("the last row that has floor", "3 3 A.Q ##E ###", "3 3 AQE ##. ###"),
        ("diagonally next to the army and", "3 2 Q.. .AE", "3 2 Q.A ..E"),
        ("one row or column of its border", "3 2 QAE ...", "3 3 ... QAE ..."),
        ("dead end meets a loop", "5 4 ...AE ..### .#### Q####", "5 3 ...AE ..### Q####"),
        (
            "only by crossing the army's start",
            "10 12 .......... Q#.#.#E#.# ...#.....# ##.#.#.#.# ...E...... .#.###.### ...AE..... \
            ##.#.#.#.# .......E.# .#.#.#.#.# .......... .###.###.#",
            "4 3 E..Q .#E. .AEE",
        ),
        ("rows that are all walls", "4 3 EA.Q #### ....", "4 3 EA.Q #### .###"),
    ];
    for (part, with, without) in cases {
        let has = |map| super::structures::clauses(map).iter().any(|it| it.contains(part));
        assert!(has(with) && !has(without), "{part}");
    }
}
