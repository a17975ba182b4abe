//! Near-identical pairs, which are two maps that differ by one edit and in their answer.
//!
//! A solver that keeps anything from one map to the next, or caches by a part of the map, gives the
//! second map the answer of the first.

use maltius_generator::Random;
use maltius_generator::edit::{self, Edit, MapBuilder};
use maltius_solver::{Cell, Cells, Layout, Map, Size, Symmetry, Tile};

use maltius_solver::exact;

use super::mutation::{in_any_order, is_distinctive};
use crate::corpus::SMALL_MAPS;
use crate::subtasks::Constraints;

/// The first so many of the [`PAIR_EDITS`] add or remove one exit or wall.
pub(super) const ONE_TILE_EDITS: usize = 4;
/// The edits by which the maps of a pair differ.
pub(super) const PAIR_EDITS: [Edit; 13] = [
    |map, random| edit::replace(map, Tile::Floor, Tile::Exit, random),
    |map, random| edit::replace(map, Tile::Exit, Tile::Floor, random),
    |map, random| edit::replace(map, Tile::Floor, Tile::Wall, random),
    |map, random| edit::replace(map, Tile::Wall, Tile::Floor, random),
    |map, random| edit::replace(map, Tile::Floor, Tile::Queen, random),
    |map, random| edit::replace(map, Tile::Floor, Tile::Army, random),
    edit::swap_starts,
    |map, random| edit::move_tile(map, Tile::Exit, random),
    |map, random| edit::move_tile(map, Tile::Wall, random),
    |map, random| edit::replace(map, Tile::Exit, Tile::Wall, random),
    edit::change_width,
    edit::delete_last_line,
    edit::change_corner,
];

/// The map and another that differs by this edit and in its answer, in a random order.
pub(super) fn by_edit(map: &Map, edit: Edit, random: &mut Random) -> Option<[Map; 2]> {
    let outcome = exact::outcome(map);
    let edited = |_| {
        let mut builder = MapBuilder::of(map);
        edit(&mut builder, random)?;
        builder.build().filter(|other| exact::outcome(other) != outcome)
    };
    let mut pair = [*map, (0..12).find_map(edited)?];
    random.shuffle(&mut pair);
    Some(pair)
}

/// A pair within the constraints that differs in one tile, if some stored small map gives one.
pub(crate) fn new_pair(constraints: &Constraints, random: &mut Random) -> Option<[Map; 2]> {
    let mut maps = in_any_order(&SMALL_MAPS, random);
    maps.retain(|map| constraints.admits(map));
    maps.sort_by_key(|map| !is_distinctive(map));
    let pair = |map| by_edit(map, *random.pick(&PAIR_EDITS[..ONE_TILE_EDITS]), random);
    maps.iter().filter_map(pair).find(|pair| constraints.admits_all(pair))
}

/// Puts both maps at the same place on a 30×30 board, if they have the same size.
pub(super) fn framed(pair: [Map; 2], corner: Cell) -> Option<[Map; 2]> {
    let [first, second] = pair.map(|map| edit::framed(&map, Size::MAX, corner, Tile::Wall));
    Some([first?, second?]).filter(|_| pair[0].size() == pair[1].size())
}

/// A pair of 30×30 maps that differ only in this corner, which is an exit in the first.
pub(super) fn by_an_exit_in(corner: Cell, map: &Map) -> Option<[Map; 2]> {
    Symmetry::all().find_map(|symmetry| {
        let map = symmetry.map(map);
        let (width, height) = (map.size().width(), map.size().height());
        let place =
            Cell::new(corner.x().saturating_sub(width - 1), corner.y().saturating_sub(height - 1));
        let second = edit::framed(&map, Size::MAX, place, Tile::Wall)?;
        let first = edit::with_tile(&second, corner, Tile::Exit)?;
        let differs = exact::outcome(&first) != exact::outcome(&second);
        (differs && second.tile(corner) == Tile::Floor).then_some([first, second])
    })
}

/// A map of this width, and then the same without its last column, which holds only floor and wall.
pub(super) fn by_a_last_column(width: usize, map: &Map) -> Option<[Map; 2]> {
    Symmetry::all().find_map(|symmetry| {
        let map = symmetry.map(map);
        let (height, corner) = (map.size().height(), width.checked_sub(map.size().width())?);
        let first =
            edit::framed(&map, Size::new(width, height).ok()?, Cell::new(corner, 0), Tile::Wall)?;
        let second =
            MapBuilder::of(&first).moved(Size::new(width - 1, height).ok()?, Some)?.finish()?;
        let keeps_exits = first.layout().exits() == second.layout().exits();
        (keeps_exits && exact::outcome(&first) != exact::outcome(&second))
            .then_some([first, second])
    })
}

/// Boards without walls that follow one full of exits, so that any exit left over frees the queen.
pub(super) fn after_a_full_board(random: &mut Random) -> Option<Vec<Map>> {
    let (board, last) = (Size::MAX.cells(), Cell::new(29, 29));
    let mut inner = || Cell::new(random.between(10, 19), random.between(10, 19));
    let (queen, army, exit) = (inner(), inner(), inner());
    let full = Layout::new(Size::MAX, board, board - Cells::from_iter([queen, army])).ok()?;
    // The army holds one exit from beside it, and the queen is nearer to nearly every other cell.
    let in_corner = |exit: Cell, army: Cell, queen: Cell| {
        Map::new(Layout::new(Size::MAX, board, exit.into()).ok()?, queen, army).ok()
    };
    Some(vec![
        Map::new(full, queen, army).ok()?,
        in_corner(Cell::new(0, 0), Cell::new(1, 0), Cell::new(random.between(1, 3), 1))?,
        in_corner(last, queen, exit)?,
        in_corner(Cell::new(28, 29), last, Cell::new(random.between(24, 27), 28))?,
    ])
}

#[test]
fn each_seed_has_its_own_new_pair_within_a_subtask() {
    for subtask in crate::subtasks::Subtasks::standard().iter() {
        let pair = |seed| new_pair(&subtask.constraints, &mut Random::new(seed, 0)).unwrap();
        let [one, other] = pair(1);
        assert!(subtask.constraints.admits_all([one, other]));
        assert_ne!(exact::outcome(&one), exact::outcome(&other));
        assert_eq!(
            one.size().cells().iter().filter(|&it| one.tile(it) != other.tile(it)).count(),
            1
        );
        assert!(!pair(2).contains(&one));
    }
}
