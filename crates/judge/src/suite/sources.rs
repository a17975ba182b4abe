//! Where a suite's candidates come from. Each source makes one kind of hard map, or fails to.

use maltius_generator::{Family, Fraction, Generator, Options, Random, edit};
use maltius_solver::Reason::{Cornered, Fork, Race, Standoff};
use maltius_solver::{Cell, Cells, Layout, Map, Reason, Size, Tile};

use super::needs::{CORNERS, FAR, NEAR, steps_to_exit};
use super::{decoys, forks};
use crate::boundary::{self, near_boundary};
use crate::{Flaw, Goal, exact};

pub(super) type Recipe = Box<dyn Fn(&mut Random) -> Option<Map> + Send + Sync>;
type Source = fn(usize, &mut Random) -> Option<Map>;

/// Each source, and how many maps to ask of it. It is told which of them it is making.
const SOURCES: &[(Source, usize)] = &[
    (|i, random| full_size(Family::Rubble, 5, i, random), 32),
    (|i, random| full_size(Family::Rubble, 42, i, random), 48),
    (|i, random| full_size(Family::Maze, 49, i, random), 48),
    (
        |i, random| {
            full_size([Family::Rooms, Family::Caves, Family::Rings][i % 3], 30, i / 3, random)
        },
        24,
    ),
    (long_run, 32),
    (line, 12),
    (narrow, 32),
    (many_exits, 16),
    (field_of_exits, 48),
    (decoys::far_exit, 8),
    (decoys::far_loop, 8),
    (sealed, 40),
    (cornerstone, 40),
    (small_fork, 32),
    (fork_at_the_limit, 4),
    (almost_fork, 24),
    (any, 120),
];

/// Each reason, with a reason of another outcome that it can be one step from.
const BOUNDARIES: [(Reason, Reason); 8] = [
    (Race, Standoff),
    (Fork, Standoff),
    (Cornered, Standoff),
    (Standoff, Fork),
    (Race, Cornered),
    (Standoff, Race),
    (Cornered, Race),
    (Standoff, Cornered),
];

const TRIES: usize = 300;
const VARIANTS_OF_A_WITNESS: usize = 4;

/// A recipe for each candidate, to be run with a random stream of its own.
pub(super) fn recipes() -> Vec<Recipe> {
    let mut recipes: Vec<Recipe> = Vec::new();
    for &goal in Goal::ALL {
        recipes.push(Box::new(move |_| Some(goal.record())));
    }
    for &(source, count) in SOURCES {
        for number in 0..count {
            recipes.push(Box::new(move |random| (0..TRIES).find_map(|_| source(number, random))));
        }
    }
    for flaw in Flaw::all() {
        if let [witness] = flaw.witness()[..] {
            for _ in 0..VARIANTS_OF_A_WITNESS {
                recipes.push(Box::new(move |random| Some(variant(flaw, &witness, random))));
            }
        }
    }
    recipes
}

pub(super) fn random_layout(
    family: Family,
    size: Size,
    percent: usize,
    exits: usize,
    random: &mut Random,
) -> Option<Layout> {
    let mut options = Options::default();
    (options.family, options.size, options.seed) = (family, size, random.word().into());
    (options.walls, options.exits) = (Some(Fraction::shortest(percent, 100)), Some(exits));
    Some(*Generator::new(&options).ok()?.generate(0).ok()?.map.layout())
}

/// The map at a random place on a bigger board.
pub(super) fn framed(map: &Map, size: Size, filler: Tile, random: &mut Random) -> Option<Map> {
    let (spare_x, spare_y) = (
        size.width().checked_sub(map.size().width())?,
        size.height().checked_sub(map.size().height())?,
    );
    edit::framed(
        map,
        size,
        Cell::new(random.between(0, spare_x), random.between(0, spare_y)),
        filler,
    )
}

/// Starts on one of `boundaries`, which the numbers take in turn.
fn on_boundary(
    layout: &Layout,
    boundaries: &[(Reason, Reason)],
    number: usize,
    random: &mut Random,
) -> Option<Map> {
    let (reason, across) = boundaries[number % boundaries.len()];
    exact::with_solver(|solver| boundary::between(solver, layout, reason, across, random))
}

fn full_size(family: Family, percent: usize, number: usize, random: &mut Random) -> Option<Map> {
    let exits = *random.pick(&[1, 2, 2, 3, 4, 6]);
    let map = on_boundary(
        &random_layout(family, Size::MAX, percent, exits, random)?,
        &BOUNDARIES,
        number,
        random,
    )?;
    (steps_to_exit(&map) >= FAR || random.below(8) == 0).then_some(map)
}

/// Both sides run for well over a hundred steps, in a record's corridor with a few walls opened.
fn long_run(number: usize, random: &mut Random) -> Option<Map> {
    let corridor = *Goal::LongestEscape.record().layout();
    let holes: Cells =
        (0..random.between(0, 2)).filter_map(|_| random.member(&corridor.walls())).collect();
    let open = *corridor.open() | holes;
    let layout = Layout::new(Size::MAX, open, random.member(corridor.open())?.into()).ok()?;
    let unforked: Vec<_> =
        BOUNDARIES.into_iter().filter(|&(a, b)| a != Fork && b != Fork).collect();
    let map = on_boundary(&layout, &unforked, number, random)?;
    (steps_to_exit(&map) >= [130, 256][number / 6 % 2] || random.below(60) == 0).then_some(map)
}

fn line(number: usize, random: &mut Random) -> Option<Map> {
    let size = [Size::new(30, 1), Size::new(1, 30)][number % 2].clone().ok()?;
    let map = on_boundary(
        &random_layout(Family::Rubble, size, 0, 1, random)?,
        &[(Race, Cornered), (Cornered, Race)],
        number / 2,
        random,
    )?;
    (steps_to_exit(&map) >= 10).then_some(map)
}

fn narrow(number: usize, random: &mut Random) -> Option<Map> {
    let short = random.between(2, 6);
    let size = [Size::new(30, short), Size::new(short, 30)][number % 2].clone().ok()?;
    let (percent, exits) = (random.between(10, 30), random.between(2, 5));
    on_boundary(
        &random_layout(Family::Rubble, size, percent, exits, random)?,
        &BOUNDARIES,
        number / 2,
        random,
    )
}

/// A game in the last rows, with exits wherever they change nothing, so that those that matter
/// come after hundreds of others.
fn many_exits(number: usize, random: &mut Random) -> Option<Map> {
    let core = on_boundary(
        &random_layout(Family::Rubble, Size::new(30, 12).ok()?, 30, 3, random)?,
        &BOUNDARIES,
        number,
        random,
    )?;
    let mut map = edit::framed(&core, Size::MAX, Cell::new(0, 18), Tile::Wall)?;
    let hall = Cells::from_rows([u32::MAX; 17]);
    let door = Cell::new(random.below(30), 17);
    map = exact::rebuilt(
        &map,
        *map.layout().open() | hall | door.into(),
        *map.layout().exits() | hall,
    )?;
    (map.is_valid() && exact::reason(&map) == exact::reason(&core)).then_some(map)
}

/// The most positions there can be, with the widest front of them settled at once.
fn field_of_exits(number: usize, random: &mut Random) -> Option<Map> {
    let board = Size::MAX.cells();
    let top = Cells::from_rows(std::iter::repeat_n(u32::MAX, random.between(4, 26)));
    // A solver meets the exits in reading order, so those that matter come first as well as last.
    let exits = match number / 2 % 3 {
        0 => top,
        1 => board - top,
        _ => (board - top).iter().filter(|cell| cell.x() >= 12).collect(),
    };
    let layout = Layout::new(Size::MAX, board, exits).ok()?;
    let map = on_boundary(&layout, &[(Race, Standoff), (Standoff, Race)], number, random)?;
    (steps_to_exit(&map) >= 3).then_some(map)
}

/// A palace with a wall around it, and floor beyond that, whole or in crumbs.
fn sealed(number: usize, random: &mut Random) -> Option<Map> {
    let inner = Size::new(random.between(6, 16), random.between(6, 16)).ok()?;
    let family = [Family::Rubble, Family::Maze][number % 2];
    let (percent, exits) = (random.between(35, 50), random.between(1, 3));
    let core = on_boundary(
        &random_layout(family, inner, percent, exits, random)?,
        &BOUNDARIES,
        number / 2,
        random,
    )?;
    let map = framed(
        &core,
        Size::new(random.between(20, 30), random.between(20, 30)).ok()?,
        Tile::Wall,
        random,
    )?;
    let (open, board) = (*map.layout().open(), map.size().cells());
    let one_in = random.between(1, 3);
    let beyond: Cells =
        (board - open.grow(&board)).iter().filter(|_| random.below(one_in) == 0).collect();
    exact::rebuilt(&map, open | beyond, *map.layout().exits())
}

/// A race to an exit in a corner that is won by a step, or a side that starts in a corner.
fn cornerstone(number: usize, random: &mut Random) -> Option<Map> {
    let (percent, exits) = (*random.pick(&[4, 25, 40]), random.between(1, 2));
    let layout = random_layout(Family::Rubble, Size::MAX, percent, exits, random)?;
    let layout =
        Layout::new(Size::MAX, *layout.open(), *layout.exits() | CORNERS[number % 4].1.into())
            .ok()?;
    let start = CORNERS[[0, 3][number / 4 % 2]].1;
    if !layout.floor().contains(start) {
        return on_boundary(&layout, &[(Race, Standoff)], 0, random);
    }
    let to_corner = layout.distances(&CORNERS[number % 4].1.into());
    let lead = |cell: Cell| {
        Some(i32::from(to_corner[cell.index()]?) - i32::from(to_corner[start.index()]?))
    };
    let is_queen = (number / 8).is_multiple_of(2);
    let other = random.member(
        &layout
            .floor()
            .iter()
            .filter(|&cell| lead(cell) == Some(if is_queen { 1 } else { -1 }))
            .collect(),
    )?;
    let (queen, army) = if is_queen { (start, other) } else { (other, start) };
    Map::new(layout, queen, army).ok().filter(Map::is_valid)
}

/// A fork that needs two to five exits, as it is or stretched.
fn small_fork(number: usize, random: &mut Random) -> Option<Map> {
    let map = forks::needing(2 + number % 4, random)?;
    match number / 4 % 2 {
        0 => Some(map).filter(|map| steps_to_exit(map) <= NEAR),
        _ => forks::stretched(&map, random)
            .filter(|map| steps_to_exit(map) >= FAR && forks::needs_every_exit(map)),
    }
}

/// A draw in which the army has no move to spare, on a layout that has a fork.
fn almost_fork(number: usize, random: &mut Random) -> Option<Map> {
    on_boundary(forks::needing(3 + number % 3, random)?.layout(), &[(Standoff, Fork)], 0, random)
}

fn fork_at_the_limit(_: usize, random: &mut Random) -> Option<Map> {
    let size = Size::new(4, 3).ok()?;
    (0..100).find_map(|_| {
        forks::forked(
            &random_layout(Family::Rubble, size, 8, random.between(3, 5), random)?,
            random,
        )
    })
}

/// Any family and size, half of them small.
pub(super) fn any(number: usize, random: &mut Random) -> Option<Map> {
    let longest = [10, 30][number % 2];
    let size = Size::new(random.between(2, longest), random.between(2, longest)).ok()?;
    let (percent, exits) = (random.between(5, 50), *random.pick(&[1, 2, 3, 4, 6]));
    let layout = random_layout(Family::Mixed, size, percent, exits, random)?;
    exact::with_solver(|solver| near_boundary(solver, &layout, random))
}

/// A map that a random walk reaches from the witness without ceasing to expose the flaw.
fn variant(flaw: &Flaw, witness: &Map, random: &mut Random) -> Map {
    let exposes = |map: &Map| flaw.is_exposed_by(&[*map]);
    let mut grown = |side: usize| (side + random.below(4)).min(Size::MAX_SIDE);
    let size = Size::new(grown(witness.size().width()), grown(witness.size().height()))
        .unwrap_or(Size::MAX);
    let fillers = [Tile::Wall, Tile::Floor].into_iter();
    let start = fillers
        .filter_map(|filler| framed(witness, size, filler, random))
        .find(exposes)
        .unwrap_or(*witness);
    let steps = if size.area() > 100 { 12 } else { 60 };
    (0..steps).fold(start, |map, _| edit::mutate(&map, random).filter(exposes).unwrap_or(map))
}
