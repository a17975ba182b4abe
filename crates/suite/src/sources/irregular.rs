//! New maps from random layouts, with hard starts.

use maltius_generator::{Family, Fraction, Generator, Options, Random};
use maltius_solver::Reason::{Cornered, Fork, Race, Standoff};
use maltius_solver::{Cell, Cells, Layout, Map, Reason, Size};

use super::starts::hard_starts;
use crate::embedded::embedded_maps;

/// The longest corridor that we know.
const CORRIDOR: &str = include_str!("../../assets/records/longest-escape.txt");
/// The reasons, each as often as wrong solutions are wrong about it.
pub(super) const REASONS: [Reason; 8] =
    [Fork, Fork, Fork, Standoff, Standoff, Standoff, Race, Cornered];

type Source = fn(&mut Random) -> Option<Layout>;

/// A map of any size, with hard starts.
pub(super) fn irregular_map(random: &mut Random) -> Map {
    let sources: [Source; 11] = [
        streets,
        streets,
        streets,
        rubble,
        family,
        family,
        lasso,
        long_loops,
        long_ring,
        empty_board,
        strip,
    ];
    let cornered = (random.below(16) == 0).then(|| from_a_corner(random)).flatten();
    cornered.unwrap_or_else(|| from(&sources, random))
}

/// A map of up to about a hundred open cells, with hard starts.
pub(crate) fn small(random: &mut Random) -> Map {
    from(&[streets, streets, rubble], random)
}

fn from(sources: &[Source], random: &mut Random) -> Map {
    loop {
        let (source, reason) = (*random.pick(sources), *random.pick(&REASONS));
        if let Some(map) = (0..12).find_map(|_| hard_starts(&source(random)?, reason, random)) {
            return map;
        }
    }
}

/// A board without walls that has one side in its first or last cell, and the other anywhere.
fn from_a_corner(random: &mut Random) -> Option<Map> {
    let corner = *random.pick(&[Cell::new(0, 0), Cell::new(29, 29)]);
    let mut starts = [corner, random.cell(Size::MAX)];
    random.shuffle(&mut starts);
    Map::new(empty_board(random)?, starts[0], starts[1]).ok()
}

fn size_between(shortest: usize, longest: usize, random: &mut Random) -> Option<Size> {
    Size::new(random.between(shortest, longest), random.between(shortest, longest)).ok()
}

/// Scatters exits over the connected part of `open` that holds a random cell.
pub(super) fn with_exits(
    size: Size,
    open: Cells,
    exits: usize,
    random: &mut Random,
) -> Option<Layout> {
    let reach = Cells::from(random.member(&open)?).flood(&open);
    Layout::new(size, open, (0..exits).filter_map(|_| random.member(&reach)).collect()).ok()
}

pub(super) fn open_cells(
    family: Family,
    size: Size,
    percent: Option<usize>,
    random: &mut Random,
) -> Option<Cells> {
    let mut options = Options::default();
    (options.family, options.size, options.seed) = (family, size, random.word().into());
    options.walls = percent.map(|percent| Fraction::shortest(percent, 100));
    Some(*Generator::new(&options).ok()?.generate(0).ok()?.map.layout().open())
}

/// A grid of narrow streets, some of them closed. Loops of unlike lengths give the richest forks.
fn streets(random: &mut Random) -> Option<Layout> {
    let size = size_between(5, 14, random)?;
    let mut lines = |side: usize| {
        let places = std::iter::successors(Some(0), |place| Some(place + 2 + random.below(5) / 3));
        places.take_while(|&place| place < side).fold(0u32, |lines, place| lines | 1 << place)
    };
    let (columns, rows) = (lines(size.width()), lines(size.height()));
    let closed_in_32 = random.between(1, 7);
    let is_open = |cell: &Cell| match (columns >> cell.x() & 1) + (rows >> cell.y() & 1) {
        0 => random.below(32) == 0,
        1 => random.below(32) >= closed_in_32,
        _ => true,
    };
    let open = size.cells().iter().filter(is_open).collect();
    with_exits(size, open, random.between(2, 8), random)
}

fn rubble(random: &mut Random) -> Option<Layout> {
    let (size, walls_in_32) = (size_between(3, 10, random)?, random.between(0, 11));
    let open = size.cells().iter().filter(|_| random.below(32) >= walls_in_32).collect();
    with_exits(size, open, *random.pick(&[1, 2, 3, 4, 5, 7, 12]), random)
}

fn family(random: &mut Random) -> Option<Layout> {
    let size = if random.below(2) == 0 { Size::MAX } else { size_between(10, 30, random)? };
    let percent = (random.below(2) == 0).then(|| random.between(2, 50));
    let open = open_cells(Family::Mixed, size, percent, random)?;
    with_exits(size, open, *random.pick(&[1, 2, 2, 3, 4, 6, 10]), random)
}

fn lasso(random: &mut Random) -> Option<Layout> {
    let size = if random.below(2) == 0 { Size::MAX } else { size_between(6, 30, random)? };
    with_exits(size, open_cells(Family::Lasso, size, None, random)?, random.between(1, 3), random)
}

/// The longest corridor, with a few walls opened into loops.
fn long_loops(random: &mut Random) -> Option<Layout> {
    let corridor = *embedded_maps(CORRIDOR)[0].layout();
    let holes = (0..random.between(0, 4)).filter_map(|_| random.member(&corridor.walls()));
    let open = *corridor.open() | holes.collect();
    with_exits(Size::MAX, open, random.between(1, 4), random)
}

/// A snake, with one wall opened that closes a long ring. What is left of it makes two tails.
fn long_ring(random: &mut Random) -> Option<Layout> {
    let snake = open_cells(Family::Snake, Size::MAX, None, random)?;
    let ring = |open: &Cells| Layout::new(Size::MAX, *open, *open).map_or(0, |it| it.core().len());
    let is_door = |wall: &Cell| Cells::from(*wall).grow(&snake).len() == 2;
    let doors: Cells = (Size::MAX.cells() - snake).iter().filter(is_door).collect();
    let tried = (0..random.between(1, 100)).filter_map(|_| random.member(&doors));
    let open = tried.map(|door| snake | door.into()).max_by_key(ring)?;
    with_exits(Size::MAX, open, random.between(1, 3), random)
}

/// No walls, and a few exits or a whole field of them.
fn empty_board(random: &mut Random) -> Option<Layout> {
    let board = Size::MAX.cells();
    let (across, down) = (random.between(0, 2) as isize - 1, random.between(0, 2) as isize - 1);
    let place = |cell: Cell| across * cell.x() as isize + down * cell.y() as isize;
    let edge = place(random.cell(Size::MAX));
    let field: Cells = board.iter().filter(|&cell| place(cell) > edge).collect();
    match field.is_empty() || random.below(2) == 0 {
        true => with_exits(Size::MAX, board, random.between(1, 12), random),
        false => Layout::new(Size::MAX, board, field).ok(),
    }
}

fn strip(random: &mut Random) -> Option<Layout> {
    let short = random.between(1, 4);
    let size = [Size::new(30, short), Size::new(short, 30)][random.below(2)].clone().ok()?;
    let open = open_cells(Family::Rubble, size, Some(random.between(0, 8 * (short - 1))), random)?;
    with_exits(size, open, random.between(1, 2 * short), random)
}
