//! The table of regularities. Each row is a kind of order in a map, on which the shortcut that this
//! order invites gives the wrong answer.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::ops::RangeInclusive;

use maltius_generator::edit::MapBuilder;
use maltius_generator::geometry::Frame;
use maltius_solver::{Cell, Cells, Map, Reason, Size, Symmetry, Tile, exact};

use super::analysis::Analysis;
use super::properties::{Property, property};
use super::study::starts;
use crate::regularity::{drawn_part, is_symmetric, needed_repeats, period, with_rows};

/// A margin of at least this many lines is wide.
const WIDE: usize = 4;

/// A suite has each reason with as many of these as it has room for.
#[rustfmt::skip]
pub(crate) static REGULARITIES: &[Property] = &[
    // The army seems able to mirror each move of the queen.
    property("mirroring the map from left to right only swaps the players", 60, |it| swaps_sides(it, Symmetry::LEFT_RIGHT)),
    property("mirroring the map from top to bottom only swaps the players", 36, |it| swaps_sides(it, Symmetry::TOP_BOTTOM)),
    property("rotating the map by 180 degrees only swaps the players", 12, |it| swaps_sides(it, Symmetry::HALF_TURN)),
    property("the queen wins no race but escapes, although rotating the map by 180 degrees only swaps the players", 500, |it| it.is(Reason::Fork) && swaps_sides(it, Symmetry::HALF_TURN)),
    property("transposing the map only swaps the players", 42, |it| swaps_sides(it, Symmetry::TRANSPOSE)),
    property("mirroring the map in its anti-diagonal only swaps the players", 6, |it| swaps_sides(it, Symmetry::OTHER_DIAGONAL)),
    // A cell seems as good as its image.
    property("the left and right halves of a large map are symmetric, but folding both starts into one half changes the answer", 300, |it| it.reach.len() > 100 && cannot_be_folded(it, Symmetry::LEFT_RIGHT)),
    property("the upper and lower halves are symmetric, but folding both starts into one half changes the answer", 42, |it| cannot_be_folded(it, Symmetry::TOP_BOTTOM)),
    property("the halves match after a 180-degree turn, but folding both starts into one half changes the answer", 42, |it| cannot_be_folded(it, Symmetry::HALF_TURN)),
    property("the halves mirror in the main diagonal, but folding both starts into one half changes the answer", 36, |it| cannot_be_folded(it, Symmetry::TRANSPOSE)),
    property("the halves mirror in the anti-diagonal, but folding both starts into one half changes the answer", 6, |it| cannot_be_folded(it, Symmetry::OTHER_DIAGONAL)),
    // One half of the board seems enough.
    property("the players start between symmetric left and right halves, and the answer depends on both halves", 36, |it| needs_both_halves(it, Symmetry::LEFT_RIGHT, true)),
    property("the players start between symmetric upper and lower halves, and the answer depends on both halves", 24, |it| needs_both_halves(it, Symmetry::TOP_BOTTOM, true)),
    property("the players start on a diagonal between symmetric halves, and the answer depends on both halves", 8, |it| needs_both_halves(it, Symmetry::TRANSPOSE, true)),
    property("the left and right halves are symmetric, and the answer depends on the half without the players", 45, |it| needs_both_halves(it, Symmetry::LEFT_RIGHT, false)),
    property("the upper and lower halves are symmetric, and the answer depends on the half without the players", 36, |it| needs_both_halves(it, Symmetry::TOP_BOTTOM, false)),
    // Symmetric walls seem to make a symmetric game.
    property("the walls are symmetric from left to right, but the exits are not", 40, |it| has_only_symmetric_walls(it, Symmetry::LEFT_RIGHT)),
    property("the walls are symmetric from left to right, and the exits of neither half can stand for those of the other", 200, needs_the_exits_of_both_halves),
    property("the walls are symmetric from top to bottom, but the exits are not", 8, |it| has_only_symmetric_walls(it, Symmetry::TOP_BOTTOM)),
    property("the walls match after a 180-degree turn, but the exits do not", 12, |it| has_only_symmetric_walls(it, Symmetry::HALF_TURN)),
    property("the walls are symmetric in the main diagonal, but the exits are not", 8, |it| has_only_symmetric_walls(it, Symmetry::TRANSPOSE)),
    property("only the middle columns spoil the symmetry, and mirroring the starts to the left changes the answer", 30, is_nearly_symmetric),
    // One copy of a repeated part seems enough.
    property("a pattern repeats downwards, but moving the starts to its first copy changes the answer", 36, |it| cannot_be_shifted(&it.map)),
    property("a pattern repeats sideways, but moving the starts to its first copy changes the answer", 42, |it| cannot_be_shifted(&it.transposed)),
    property("a pair of rows repeats, and dropping copies of it changes the answer", 44, |it| needs_blocks(&it.map, 2..=2)),
    property("a pair of columns repeats, and dropping copies of it changes the answer", 30, |it| needs_blocks(&it.transposed, 2..=2)),
    property("a block of three or more rows repeats, and dropping copies of it changes the answer", 30, |it| needs_blocks(&it.map, 3..=6)),
    property("a block of three or more columns repeats, and dropping copies of it changes the answer", 30, |it| needs_blocks(&it.transposed, 3..=6)),
    property("every wall is an isolated cell, and removing the walls changes the answer", 36, |it| has_only_pillars(it) && needs_its_walls(it)),
    property("the walls are made of 2x2 blocks, and scaling the map down by half changes the answer", 24, cannot_be_halved),
    property("the walls form a regular lattice, and removing them changes the answer", 48, has_a_lattice_that_matters),
    property("the queen needs an exit whose 3x3 surroundings match those of an earlier exit", 30, |it| it.needs_exits_beyond(|| exits_in_new_surroundings(it, 1))),
    property("the queen needs an exit whose 7x7 surroundings match those of an earlier exit", 42, |it| it.needs_exits_beyond(|| exits_in_new_surroundings(it, 3))),
    // A long run of identical lines seems as good as a short one.
    property("cutting each run of empty lines down to 12 changes the answer", 56, |it| [&it.map, &it.transposed].into_iter().any(|map| needs_a_run(map, 12, |row| row.iter().all(|&tile| tile == Tile::Floor)))),
    property("cutting each run of identical rows with walls down to 10 changes the answer", 48, |it| needs_a_run(&it.map, 10, has_walls_and_no_exit)),
    property("cutting each run of identical columns with walls down to 10 changes the answer", 40, |it| needs_a_run(&it.transposed, 10, has_walls_and_no_exit)),
    property("cutting each run of identical rows with exits down to 3 changes the answer", 20, |it| needs_a_run(&it.map, 3, |row| row.contains(&Tile::Exit))),
    property("cutting each run of identical columns with exits down to 3 changes the answer", 20, |it| needs_a_run(&it.transposed, 3, |row| row.contains(&Tile::Exit))),
    property("cutting each run of identical rows without exits down to 3 changes the answer on a large map", 130, |it| it.map.size().area() > 450 && needs_a_run(&it.map, 3, |row| !row.contains(&Tile::Exit))),
    // Plain floor and margins seem to play no part.
    property("the answer depends on the middle of a big empty room", 60, needs_the_middle_of_a_room),
    property("the map has a wide empty margin on all sides, and cutting it off changes the answer", 66, needs_a_wide_frame),
    property("the map has a wide margin of walls on all sides", 12, |it| narrowest_margin(it, Frame::around(it.layout().open())) >= WIDE),
    property("the margins of walls at the top and the left differ, and the answer changes if the army moves sideways by their difference", 60, turns_if_margins_are_confused),
];

fn image(it: &Analysis, symmetry: Symmetry, cell: Cell) -> Cell {
    symmetry.cell(it.map.size(), cell)
}

fn keeps_layout(it: &Analysis, symmetry: Symmetry) -> bool {
    [it.layout().open(), it.exits()].iter().all(|set| is_symmetric(symmetry, it.map.size(), set))
}

/// Whether there is a game from these other starts, and it has another outcome.
fn turns_from(map: &Map, queen: Cell, army: Cell) -> bool {
    Map::new(*map.layout(), queen, army).is_ok_and(|it| exact::outcome(&it) != exact::outcome(map))
}

/// The shortcut answers with a draw, so only another outcome counts.
fn swaps_sides(it: &Analysis, symmetry: Symmetry) -> bool {
    !it.is(Reason::Standoff)
        && keeps_layout(it, symmetry)
        && image(it, symmetry, it.map.queen()) == it.map.army()
}

fn cannot_be_folded(it: &Analysis, symmetry: Symmetry) -> bool {
    let folded = |cell: Cell| cell.min(image(it, symmetry, cell));
    keeps_layout(it, symmetry) && turns_from(&it.map, folded(it.map.queen()), folded(it.map.army()))
}

/// Whether both sides are on the axis, or both in one half, and their half has another outcome.
fn needs_both_halves(it: &Analysis, symmetry: Symmetry, is_on_axis: bool) -> bool {
    let half_of = |cell: Cell| cell.cmp(&image(it, symmetry, cell));
    if !keeps_layout(it, symmetry) {
        return false;
    }
    let own = half_of(it.map.queen());
    let other = if own.is_gt() { Ordering::Less } else { Ordering::Greater };
    own == half_of(it.map.army())
        && own.is_eq() == is_on_axis
        && it.needs_cells_beyond(it.reach.iter().filter(|&cell| half_of(cell) != other).collect())
}

/// Whether the outcome changes when both starts move to their images.
fn turns_from_images(it: &Analysis, symmetry: Symmetry) -> bool {
    turns_from(&it.map, image(it, symmetry, it.map.queen()), image(it, symmetry, it.map.army()))
}

fn has_only_symmetric_walls(it: &Analysis, symmetry: Symmetry) -> bool {
    let walls = it.layout().walls();
    !walls.is_empty()
        && is_symmetric(symmetry, it.map.size(), &walls)
        && turns_from_images(it, symmetry)
}

/// A test for symmetry that stops one column early takes such a map for a symmetric one.
fn is_nearly_symmetric(it: &Analysis) -> bool {
    let (size, symmetry) = (it.map.size(), Symmetry::LEFT_RIGHT);
    let image = |cell| image(it, symmetry, cell);
    let is_matched = |set: &Cells| {
        set.iter().all(|cell| cell.x().abs_diff(image(cell).x()) <= 2 || set.contains(image(cell)))
    };
    it.map.queen().x() > size.width() / 2
        && [it.layout().open(), it.exits()].into_iter().all(is_matched)
        && turns_from_images(it, symmetry)
}

/// Whether the outcome changes when the exits of either half replace those of the other.
fn needs_the_exits_of_both_halves(it: &Analysis) -> bool {
    let (size, symmetry) = (it.map.size(), Symmetry::LEFT_RIGHT);
    let half_of = |cell: Cell| cell.cmp(&image(it, symmetry, cell));
    let turns_without = |half: Ordering| {
        let kept = it.exits().iter().filter(|&exit| half_of(exit) != half);
        let exits = kept.flat_map(|exit| [exit, image(it, symmetry, exit)]).collect();
        exact::rebuilt(&it.map, *it.layout().open(), exits)
            .is_some_and(|map| exact::outcome(&map) != it.solution.outcome())
    };
    is_symmetric(symmetry, size, it.layout().open())
        && turns_without(Ordering::Less)
        && turns_without(Ordering::Greater)
}

/// A solver that cuts off the margins may subtract the wrong one from a start.
fn turns_if_margins_are_confused(it: &Analysis) -> bool {
    let corner = Frame::around(it.layout().open()).first;
    let moved = it.map.army().offset(corner.x() as isize - corner.y() as isize, 0);
    corner.x() != corner.y() && moved.is_some_and(|army| turns_from(&it.map, it.map.queen(), army))
}

fn cannot_be_shifted(map: &Map) -> bool {
    period(map.size(), &[map.layout().open(), map.layout().exits()]).is_some_and(|period| {
        let first = |cell: Cell| Cell::new(cell.x(), cell.y() % period);
        turns_from(map, first(map.queen()), first(map.army()))
    })
}

/// Whether four copies of a block of two rows are needed, or three of a longer block.
fn needs_blocks(map: &Map, mut periods: RangeInclusive<usize>) -> bool {
    periods.any(|period| needed_repeats(map, period) > if period == 2 { 3 } else { 2 })
}

/// Whether the outcome changes when at most `most` identical rows of some sort may follow each other.
fn needs_a_run(map: &Map, most: usize, is_of_the_sort: fn(&[Tile]) -> bool) -> bool {
    let (size, layout, starts) = (map.size(), map.layout(), starts(map));
    let row = |y: usize| [layout.open(), layout.exits(), &starts].map(|cells| cells.row(y));
    let tiles = |y: usize| Vec::from_iter((0..size.width()).map(|x| map.tile(Cell::new(x, y))));
    let is_surplus = |y: usize| {
        y >= most && (y - most..y).all(|above| row(above) == row(y)) && is_of_the_sort(&tiles(y))
    };
    let rows: Vec<_> = (0..size.height()).filter(|&y| !is_surplus(y)).collect();
    cutting_turns(map, &rows)
}

pub(super) fn needs_a_row_of_walls(map: &Map) -> bool {
    let height = map.size().height();
    let rows: Vec<_> = (0..height).filter(|&y| map.layout().open().row(y) != 0).collect();
    cutting_turns(map, &rows)
}

/// Whether the outcome changes when only these rows remain.
fn cutting_turns(map: &Map, rows: &[usize]) -> bool {
    rows.len() < map.size().height()
        && with_rows(map, rows).is_some_and(|cut| exact::outcome(&cut) != exact::outcome(map))
}

fn has_walls_and_no_exit(row: &[Tile]) -> bool {
    row.contains(&Tile::Wall) && !row.contains(&Tile::Exit)
}

fn needs_its_walls(it: &Analysis) -> bool {
    exact::rebuilt(&it.map, it.map.size().cells(), *it.exits())
        .is_some_and(|bare| exact::outcome(&bare) != it.solution.outcome())
}

/// Whether there are several walls, each with open cells all round it.
fn has_only_pillars(it: &Analysis) -> bool {
    let walls = it.layout().walls().len();
    walls >= 4 && it.loops() == it.blocks() + walls
}

/// Whether the walls are made of 2×2 blocks, and the map with a cell for each block has another
/// outcome.
fn cannot_be_halved(it: &Analysis) -> bool {
    let has_doubled_rows = |map: &Map| {
        let (height, open) = (map.size().height(), map.layout().open());
        height % 2 == 0 && (0..height).all(|y| open.row(y) == open.row(y ^ 1))
    };
    let half = |cell: Cell| Cell::new(cell.x() / 2, cell.y() / 2);
    let halved = || {
        let size = Size::new(it.map.size().width() / 2, it.map.size().height() / 2).ok()?;
        MapBuilder::of(&it.map).moved(size, |cell| Some(half(cell)))?.build()
    };
    !it.layout().walls().is_empty()
        && has_doubled_rows(&it.map)
        && has_doubled_rows(&it.transposed)
        && halved().is_some_and(|map| exact::outcome(&map) != it.solution.outcome())
}

/// Whether the outcome depends on the cells that have only plain floor within 4 rows and columns.
fn needs_the_middle_of_a_room(it: &Analysis) -> bool {
    let plain = it.layout().floor() - starts(&it.map);
    let inner = |row: u32| (1..=4).fold(row, |inner, by| inner & row << by & row >> by);
    let middle = |y: usize| match (4..Size::MAX_SIDE - 4).contains(&y) {
        true => (y - 4..=y + 4).fold(u32::MAX, |all, y| all & inner(plain.row(y))),
        false => 0,
    };
    it.needs_cells_beyond(it.reach - Cells::from_rows((0..Size::MAX_SIDE).map(middle)))
}

fn has_a_lattice_that_matters(it: &Analysis) -> bool {
    let repeats_often = |map: &Map| {
        period(map.size(), &[map.layout().open()]).is_some_and(|it| 3 * it <= map.size().height())
    };
    repeats_often(&it.map) && repeats_often(&it.transposed) && needs_its_walls(it)
}

/// The exits around which, as far as `depth`, walls and exits lie as around no earlier exit.
fn exits_in_new_surroundings(it: &Analysis, depth: usize) -> Cells {
    let surroundings = |exit: &Cell| {
        let rows = (exit.y()..=exit.y() + 2 * depth).map(|y| y.checked_sub(depth));
        let rows = rows.map(|y| y.filter(|&y| y < it.map.size().height()));
        let window = |row: u32| (u64::from(row) << depth >> exit.x()) & ((2 << (2 * depth)) - 1);
        let both = |y| window(it.layout().open().row(y)) << 8 | window(it.exits().row(y));
        rows.fold(0u128, |all, y| all << 16 | u128::from(y.map_or(0, both)))
    };
    let mut seen = HashSet::new();
    it.exits().iter().filter(|exit| seen.insert(surroundings(exit))).collect()
}

fn narrowest_margin(it: &Analysis, Frame { first, last }: Frame) -> usize {
    let (right, bottom) = (it.map.size().width() - 1, it.map.size().height() - 1);
    first.x().min(first.y()).min(right - last.x()).min(bottom - last.y())
}

/// Whether the outcome changes both without the whole margin, and without as much on every side as
/// the narrowest side has.
fn needs_a_wide_frame(it: &Analysis) -> bool {
    let (width, size) = (narrowest_margin(it, drawn_part(&it.map)), it.map.size());
    let last = Cell::new(size.width() - 1 - width, size.height() - 1 - width);
    width >= WIDE
        && it.needs_cells_beyond(Frame { first: Cell::new(width, width), last }.cells(0))
        && needed_margin(it) > 0
}

/// The fewest lines of an empty margin that keep the outcome.
pub(super) fn needed_margin(it: &Analysis) -> usize {
    let drawn = drawn_part(&it.map);
    (0..).take_while(|&margin| it.needs_cells_beyond(drawn.cells(margin))).count()
}

#[cfg(test)]
mod tests {
    use super::super::structures::{clauses, has};

    #[test]
    fn a_regularity_counts_only_where_its_shortcut_is_wrong() {
        let is_folded = |first_row: &str| {
            let map = format!("11 10 {first_row}{}", " ...........".repeat(9));
            has(&map, "large map are symmetric, but folding")
        };
        assert!(!is_folded("E.Q...A...E"));
        // She wins the race to the left exit, but the army's image would be there first.
        assert!(is_folded("Q..E...E.A."));
        let swapped = "mirroring the map from left to right only swaps the players";
        assert!(clauses("5 1 EQ.AE").contains(&swapped));
    }

    #[test]
    fn margins_count_only_where_they_differ() {
        let counts = |map: &str| has(map, "by their difference");
        assert!(counts("6 1 #QEA..") && !counts("5 1 QEA..") && !counts("6 2 ###### #QEA.."));
    }

    #[test]
    fn a_run_counts_only_where_cutting_it_changes_the_answer() {
        let cut = "cutting each run of empty lines down to 12 changes the answer";
        let (twelve, thirteen) = (".".repeat(12), ".".repeat(13));
        assert!(clauses(&format!("28 1 Q{twelve}E{thirteen}A")).contains(&cut));
        assert!(!clauses(&format!("16 1 QE{thirteen}A")).contains(&cut));
    }
}
