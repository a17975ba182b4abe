//! The edits that change only a few cells.

use maltius_solver::{Cell, Cells, Tile};

use super::builder::MapBuilder;
use crate::Random;

/// A length or a count up to `most`, as likely to be under 10 as to be over 100.
pub(super) fn amount(most: usize, random: &mut Random) -> usize {
    let scale = *random.pick(&[2, 4, 10, 30, 100, 300, 900]);
    random.between(1, scale.min(most))
}

fn beside(builder: &MapBuilder, cell: Cell, random: &mut Random) -> Option<Cell> {
    let next = cell.offset(random.below(3) as isize - 1, random.below(3) as isize - 1)?;
    builder.size.contains(next).then_some(next)
}

pub(super) fn near_play(builder: &MapBuilder, random: &mut Random) -> Option<Cell> {
    beside(builder, random.member(&builder.arena())?, random)
}

fn flip(cells: &mut Cells, cell: Cell) {
    if cells.contains(cell) { cells.remove(cell) } else { cells.insert(cell) }
}

/// Adds or removes a wall beside the floor that the queen can reach.
pub fn flip_near_play(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    near_play(builder, random).map(|cell| flip(&mut builder.open, cell))
}

/// Adds or removes a wall anywhere on the board.
pub fn flip_anywhere(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    flip(&mut builder.open, random.cell(builder.size));
    Some(())
}

/// Swaps a wall with a neighbouring cell that the queen can reach.
pub fn shift_wall(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let cell = random.member(&builder.arena())?;
    let wall = beside(builder, cell, random).filter(|&wall| !builder.open.contains(wall))?;
    builder.open.remove(cell);
    builder.open.insert(wall);
    Some(())
}

/// Adds or removes an exit.
pub fn toggle_exit(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let beside_exits = builder.exits.grow(&builder.open);
    let among = *random.pick(&[builder.exits & builder.arena(), beside_exits, builder.open]);
    random.member(&among).map(|cell| flip(&mut builder.exits, cell))
}

/// Moves an exit by a few steps.
pub fn move_exit(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let exit = random.member(&(builder.exits & builder.arena()))?;
    let near = (0..amount(8, random)).fold(Cells::from(exit), |near, _| near.grow(&builder.open));
    builder.exits.insert(random.member(&(near - builder.exits))?);
    builder.exits.remove(exit);
    Some(())
}

/// Leads a corridor round one of its cells, which makes it two steps longer.
pub fn bend(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let (cell, side) = (random.member(&builder.arena())?, *random.pick(&[-1, 1]));
    for dx in -1..=1 {
        builder.open.insert(cell.offset(dx, side).filter(|&next| builder.size.contains(next))?);
    }
    builder.open.remove(cell);
    Some(())
}

/// Moves the queen or the army, usually to a neighbouring cell.
pub fn move_start(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let is_queen = random.below(2) == 0;
    let last = Cell::new(builder.size.width() - 1, builder.size.height() - 1);
    let near = beside(builder, if is_queen { builder.queen } else { builder.army }, random)?;
    let anywhere = random.member(&builder.open)?;
    let to = *random.pick(&[near, near, near, anywhere, Cell::new(0, 0), last]);
    *if is_queen { &mut builder.queen } else { &mut builder.army } = to;
    Some(())
}

/// Replaces one `old` tile with a `new` one.
pub fn replace(builder: &mut MapBuilder, old: Tile, new: Tile, random: &mut Random) -> Option<()> {
    builder.set(random.member(&builder.cells_of(old))?, new)
}

/// Moves one such tile to any floor cell, so that the number of each kind of tile stays the same.
pub fn move_tile(builder: &mut MapBuilder, tile: Tile, random: &mut Random) -> Option<()> {
    let before = builder.cells_of(tile);
    replace(builder, Tile::Floor, tile, random)?;
    builder.set(random.member(&before)?, Tile::Floor)
}

/// Makes the queen and the army change places.
pub fn swap_starts(builder: &mut MapBuilder, _: &mut Random) -> Option<()> {
    (builder.queen, builder.army) = (builder.army, builder.queen);
    Some(())
}

/// Changes the first or the last cell, where a solution's loops are often off by one.
pub fn change_corner(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let last = Cell::new(builder.size.width() - 1, builder.size.height() - 1);
    let tile = *random.pick(&[Tile::Exit, Tile::Wall, Tile::Floor]);
    builder.set(*random.pick(&[Cell::new(0, 0), last]), tile)
}
