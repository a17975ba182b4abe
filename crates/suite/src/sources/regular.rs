//! New maps with the order that people draw by hand.

use maltius_generator::Random;
use maltius_generator::edit::{self, MapBuilder};
use maltius_solver::{Cell, Cells, Layout, Map, Reason, Side, Size, Symmetry, Tile, exact};

use super::irregular::{self, REASONS, with_exits};
use super::starts::hard_starts;
use crate::regularity::{needed_repeats, with_images, with_rows};

/// A symmetric layout gets this many tries at starts and exits that give the wanted reason.
const TRIES_ON_A_LAYOUT: usize = 30;

/// A map with symmetry, repeated rows, a lattice or an empty margin. No side exceeds `longest`.
pub(super) fn regular_map(longest: usize, random: &mut Random) -> Map {
    let sources = [
        symmetric,
        symmetric,
        symmetric,
        stretched,
        stretched,
        tiled,
        with_a_margin,
        pillars,
        at_double_scale,
    ];
    loop {
        let (source, reason) = (*random.pick(&sources), *random.pick(&REASONS));
        if let Some(map) = (0..12).find_map(|_| source(longest, reason, random)) {
            return map;
        }
    }
}

fn symmetric(longest: usize, reason: Reason, random: &mut Random) -> Option<Map> {
    use Symmetry as S;
    let all: Vec<_> = S::all().collect();
    let groups: [&[Symmetry]; 8] = [
        &[S::IDENTITY, S::LEFT_RIGHT],
        &[S::IDENTITY, S::TOP_BOTTOM],
        &[S::IDENTITY, S::HALF_TURN],
        &[S::IDENTITY, S::TRANSPOSE],
        &[S::IDENTITY, S::LEFT_RIGHT, S::TOP_BOTTOM, S::HALF_TURN],
        &[S::IDENTITY, S::LEFT_RIGHT, S::TOP_BOTTOM, S::HALF_TURN],
        &[S::IDENTITY, S::TRANSPOSE, S::OTHER_DIAGONAL, S::HALF_TURN],
        &all,
    ];
    let group = *random.pick(&groups);
    let most = *random.pick(&[longest.min(9), longest.min(13), longest]);
    let width = random.between(3, most);
    let height = if group.contains(&S::TRANSPOSE) { width } else { random.between(3, most) };
    let size = Size::new(width, height).ok()?;
    let walls =
        (0..size.area() * random.between(1, 15) / 32 / group.len()).map(|_| random.cell(size));
    let open = size.cells() - with_images(group, size, walls.collect());
    let mut maps = (0..TRIES_ON_A_LAYOUT)
        .filter_map(|_| with_symmetric_starts(group, size, open, reason, random));
    maps.find(|map| exact::reason(map) == reason)
}

/// Places the sides as images of each other, or both on an axis, or anywhere, and then the exits.
fn with_symmetric_starts(
    group: &[Symmetry],
    size: Size,
    open: Cells,
    reason: Reason,
    random: &mut Random,
) -> Option<Map> {
    let (axis, swap) = (*random.pick(group), *random.pick(group));
    let on_axis = open.iter().filter(|&cell| axis.cell(size, cell) == cell).collect();
    let queen = random.member(&on_axis)?;
    let army = Some(swap.cell(size, queen)).filter(|&army| army != queen);
    let army = army.or_else(|| random.member(&on_axis))?;

    // An exit that is nearer to the queen would make the game a race.
    let starts = Cells::from_iter([queen, army]);
    let bare = Map::new(
        Layout::new(size, open, random.member(&(open - starts))?.into()).ok()?,
        queen,
        army,
    )
    .ok()?;
    let hers = if reason == Reason::Race { starts } else { bare.territory(Side::Queen) | starts };
    let group = if random.below(6) == 0 { &group[..1] } else { group };
    let places = Cells::from(queen).flood(&open) - with_images(group, size, hers);
    let exits = (0..random.between(1, 4)).filter_map(|_| random.member(&places)).collect();
    MapBuilder { size, open, exits: with_images(group, size, exits), queen, army }.build()
}

/// A small map in which some blocks of rows or columns come many times in a row.
fn stretched(longest: usize, reason: Reason, random: &mut Random) -> Option<Map> {
    let mut map = irregular::small(random);
    for _ in 0..random.between(1, 4) {
        map = Symmetry::TRANSPOSE.map(&map);
        let (height, period) = (map.size().height(), *random.pick(&[1, 1, 1, 2, 2, 3, 4]));
        let first = random.below(height.checked_sub(period)? + 1);
        let most = longest.checked_sub(height)? / period;
        let copies = random.between(0, most).max(random.between(0, most));
        let block = (first..first + period).cycle().take(period * copies);
        map = with_rows(&map, &Vec::from_iter((0..first).chain(block).chain(first..height)))?;
    }
    let needs_repeats = |map: &Map| (1..=4).any(|period| needed_repeats(map, period) > 2);
    (0..4).filter_map(|_| hard_starts(map.layout(), reason, random)).find(needs_repeats)
}

/// A hall with a few lone pillars.
fn pillars(longest: usize, reason: Reason, random: &mut Random) -> Option<Map> {
    let size = Size::new(random.between(5, longest), random.between(5, longest)).ok()?;
    let mut place = |side: usize| 1 + 2 * random.below((side - 1) / 2);
    let walls: Cells =
        (0..12).map(|_| Cell::new(place(size.width()), place(size.height()))).collect();
    let layout = with_exits(size, size.cells() - walls, random.between(1, 6), random)?;
    hard_starts(&layout, reason, random)
}

/// The walls of a small map, each drawn as a 2×2 block.
fn at_double_scale(longest: usize, reason: Reason, random: &mut Random) -> Option<Map> {
    let small = *irregular::small(random).layout();
    let [width, height] =
        [small.size().width(), small.size().height()].map(|it| it.min(longest / 2));
    let size = Size::new(2 * width, 2 * height).ok()?;
    let is_open = |cell: &Cell| small.open().contains(Cell::new(cell.x() / 2, cell.y() / 2));
    let open = size.cells().iter().filter(is_open).collect();
    hard_starts(&with_exits(size, open, random.between(1, 5), random)?, reason, random)
}

/// A layout that repeats a small pattern of walls, with exits that repeat too or are scattered.
fn tiled(longest: usize, reason: Reason, random: &mut Random) -> Option<Map> {
    let size = Size::new(random.between(6, longest), random.between(6, longest)).ok()?;
    let mut period = |side: usize| match random.below(3) {
        0 => side,
        _ => random.between(2, (side / 2).min(7)),
    };
    let pattern = Size::new(period(size.width()), period(size.height())).ok()?;
    let mut repeated = |count: usize| -> Cells {
        let cells: Cells = (0..count).map(|_| random.cell(pattern)).collect();
        let source =
            |cell: &Cell| Cell::new(cell.x() % pattern.width(), cell.y() % pattern.height());
        size.cells().iter().filter(|cell| cells.contains(source(cell))).collect()
    };
    let open = size.cells() - repeated(pattern.area().div_ceil(3));
    let exits = repeated(1) & open;
    let layout = match random.below(2) {
        0 => Layout::new(size, open, exits).ok()?,
        _ => with_exits(size, open, random.between(1, 6), random)?,
    };
    hard_starts(&layout, reason, random).filter(Map::is_valid)
}

/// A small map in the middle of walls, or of plain floor that changes its outcome.
fn with_a_margin(longest: usize, _: Reason, random: &mut Random) -> Option<Map> {
    let map = irregular::small(random);
    let (width, height) = (map.size().width(), map.size().height());
    let margin = random.between(1, (longest.checked_sub(width.max(height) + 2)? + 2) / 2);
    let filler = if random.below(16) == 0 { Tile::Wall } else { Tile::Floor };
    let framed = edit::framed(
        &map,
        Size::new(width + 2 * margin, height + 2 * margin).ok()?,
        Cell::new(margin, margin),
        filler,
    )?;
    (filler == Tile::Wall || exact::outcome(&framed) != exact::outcome(&map)).then_some(framed)
}
