//! Editing maps. [`MapBuilder`] is the editable map, and an [`Edit`] is one random change to it.
//!
//! Each caller of [`mutate`] chooses its own edits from this module, and gives them weights.

mod builder;
mod large;
mod small;

use maltius_solver::{Cell, Map, Size, Symmetry, Tile};

pub use self::builder::MapBuilder;
pub use self::large::*;
pub use self::small::*;
use crate::Random;

/// Makes one random change to a map. Returns `None` if it found no place for the change.
pub type Edit = fn(&mut MapBuilder, &mut Random) -> Option<()>;

/// Weights for a local search that changes one wall, exit or start at a time.
pub const LOCAL: &[(Edit, usize)] =
    &[(flip_anywhere, 6), (shift_wall, 5), (move_start, 3), (toggle_exit, 1), (move_exit, 1)];

/// Applies one of the edits, drawn by its weight. Returns `None` unless that gives another valid map.
pub fn mutate(map: &Map, edits: &[(Edit, usize)], random: &mut Random) -> Option<Map> {
    let mut ticket = random.below(edits.iter().map(|(_, weight)| weight).sum());
    let is_drawn = |weight: usize| ticket.checked_sub(weight).map(|rest| ticket = rest).is_none();
    let place = edits.iter().map(|&(_, weight)| weight).position(is_drawn)?;
    // Half of the edits are made on the transposed map, so an edit of rows serves for columns too.
    let is_transposed = random.below(2) == 0;
    let turned = |map: Map| if is_transposed { Symmetry::TRANSPOSE.map(&map) } else { map };
    let mut builder = MapBuilder::of(&turned(*map));
    edits[place].0(&mut builder, random)?;
    builder.finish().map(turned).filter(|changed| changed != map)
}

/// Tries `count` of the [`LOCAL`] edits in a row, and keeps those that give a valid map.
pub fn mutate_locally(map: &Map, count: usize, random: &mut Random) -> Map {
    (0..count).fold(*map, |map, _| mutate(&map, LOCAL, random).unwrap_or(map))
}

/// The map with another tile in one cell, if that is a valid map. See [`MapBuilder::set`].
pub fn with_tile(map: &Map, cell: Cell, tile: Tile) -> Option<Map> {
    let mut builder = MapBuilder::of(map);
    builder.set(cell, tile)?;
    builder.build()
}

/// The map inside a bigger board, with its top left cell at `corner` and `filler` all around it.
pub fn framed(map: &Map, size: Size, corner: Cell, filler: Tile) -> Option<Map> {
    let far_corner =
        corner.offset(map.size().width() as isize - 1, map.size().height() as isize - 1)?;
    let inner = |cell: Cell| cell.offset(-(corner.x() as isize), -(corner.y() as isize));
    let tile = |cell| {
        inner(cell).filter(|&cell| map.size().contains(cell)).map_or(filler, |cell| map.tile(cell))
    };
    Map::from_fn(size, tile).ok().filter(|map| size.contains(far_corner) && map.is_valid())
}
