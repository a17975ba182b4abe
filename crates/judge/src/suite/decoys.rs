//! Maps on which what is near the queen is the army's, and what saves her is far away.

use maltius_generator::{Random, edit};
use maltius_solver::{Cell, Map, Size, Symmetry, Tile};

/// The army holds the door to a hall of exits. Her own exit comes neither early nor late in reading
/// order, so a solver that keeps too few at either end loses it.
pub(super) fn far_exit(_: usize, random: &mut Random) -> Option<Map> {
    let door = Cell::new(random.between(12, 14), random.between(3, 26));
    let exit = Cell::new(random.between(27, 29), random.between(9, 18));
    let map = Map::from_fn(Size::MAX, |cell| match cell {
        _ if cell == door => Tile::Army,
        _ if cell == exit => Tile::Exit,
        _ if cell.offset(-2, 0) == Some(door) => Tile::Queen,
        _ if cell.x() < door.x() => Tile::Exit,
        _ if cell.x() == door.x() || random.below(16) == 0 => Tile::Wall,
        _ => Tile::Floor,
    });
    map.ok().filter(Map::is_valid)
}

/// A corridor from the army's loop to hers, which is round a pillar. Two sealed-off cells give it as
/// many edges as a tree has.
pub(super) fn far_loop(_: usize, random: &mut Random) -> Option<Map> {
    let len = random.between(11, 20);
    let (corridor, beside) = (".".repeat(len), "#".repeat(len));
    let width = len + 7;
    let text = format!("{width} 3  .A.Q{corridor}...  E.##{beside}.#.  ####{beside}...");
    let crumb = |map: Map, x: usize| edit::with_tile(&map, Cell::new(x, 2), Tile::Floor);
    let map = [3, random.between(5, len + 2)].into_iter().try_fold(text.parse().ok()?, crumb)?;
    Some(random.pick(&Symmetry::all().collect::<Vec<_>>()).map(&map))
}
