//! The edits that may change a large part of a map.
//!
//! Several of them keep the game as it is and change only the map's features. A room behind an exit
//! is an example. This lets one map meet many coverage goals.

use maltius_solver::{Cell, Cells, Map, Size, Symmetry, Tile};

use super::builder::MapBuilder;
use super::small::{amount, near_play};
use crate::Random;
use crate::geometry::{Frame, edges, random_window};

/// Fills a square of 3×3 or 5×5 cells with new walls.
pub fn refill_window(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let window = Frame::around(&near_play(builder, random)?.into()).cells(random.between(1, 2));
    let walls_in_eight = random.between(0, 4);
    let filling =
        (window & builder.size.cells()).iter().filter(|_| random.below(8) >= walls_in_eight);
    builder.open = (builder.open - window) | filling.collect() | builder.starts() | builder.exits;
    Some(())
}

/// Inserts rows, which lengthen every corridor that crosses them.
pub fn insert_rows(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let count = amount(12, random);
    if builder.size.height() + count > Size::MAX_SIDE {
        *builder = builder.cropped()?;
    }
    let size = Size::new(builder.size.width(), builder.size.height() + count).ok()?;
    let y = random.below(builder.size.height());
    let crossing = builder.open.row(y) & builder.open.row(y + 1);
    let lowered = |cell: Cell| cell.offset(0, if cell.y() > y { count as isize } else { 0 });
    *builder = builder.moved(size, lowered)?;
    builder.open |= Cells::from_rows((0..=y + count).map(|row| if row > y { crossing } else { 0 }));
    Some(())
}

/// Deletes a row that holds neither side.
pub fn delete_row(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let size = Size::new(builder.size.width(), builder.size.height() - 1).ok()?;
    let y = random.below(builder.size.height());
    let raised = |cell: Cell| cell.offset(0, -isize::from(cell.y() > y)).filter(|_| cell.y() != y);
    *builder = builder.moved(size, raised)?;
    Some(())
}

/// Enlarges the board half of the time, if something long is about to be added.
fn maybe_widen(builder: &mut MapBuilder, length: usize, random: &mut Random) -> Option<()> {
    if length > 10 && random.below(2) == 0 {
        *builder = builder.cropped()?.framed(Size::MAX, random)?;
    }
    Some(())
}

/// Puts an exit, one side or both at the end of a new dead end, or leaves it empty.
pub fn tails(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let length = amount(400, random);
    maybe_widen(builder, length, random)?;
    let (door, anywhere) =
        (random.member(&(builder.exits & builder.arena()))?, random.member(&builder.open)?);
    match random.below(8) {
        0 => builder.queen = *builder.dig(builder.queen, length, random).last()?,
        1 => builder.army = *builder.dig(builder.army, length, random).last()?,
        2..5 => {
            let queen_tail = builder.dig(builder.queen, length, random);
            let army_tail = builder.dig(builder.army, queen_tail.len(), random);
            (builder.queen, builder.army) = queen_tail.into_iter().zip(army_tail).next_back()?;
        }
        5..7 => {
            let end = *builder.dig(door, length, random).last()?;
            builder.exits = (builder.exits - door.into()) | end.into();
        }
        _ => _ = builder.dig(anywhere, length, random),
    }
    Some(())
}

/// Digs a new corridor between two places, and half the time closes an old one where it starts.
pub fn link(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let length = amount(400, random);
    maybe_widen(builder, length, random)?;
    let (before, from) = (*builder, random.member(&builder.arena())?);
    let mut path = builder.dig(from, length, random);
    let beside_old = before.reach().grow(&builder.size.cells()) - before.open;
    while let Some(end) = path.pop() {
        let is_gate = |&cell: &Cell| beside_old.contains(cell) && !builder.open.contains(cell);
        if let Some(gate) = end.neighbours().find(is_gate) {
            builder.open.insert(gate);
            if random.below(2) == 0 {
                builder.open.remove(random.member(&Cells::from(from).grow(&before.open))?);
            }
            return Some(());
        }
        builder.open.remove(end);
    }
    None
}

/// Opens a room that has one door, which is mostly an exit, and may fill it with exits.
pub fn hall(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let cells = amount(900, random).max(amount(900, random));
    maybe_widen(builder, cells, random)?;
    let (board, reach) = (builder.size.cells(), builder.reach());
    let beside_free = (board - reach.grow(&board)).grow(&board).grow(&reach);
    let among = if random.below(4) > 0 { builder.exits } else { reach };
    let door = random.member(&(beside_free & among))?;
    let free = board - (reach - door.into()).grow(&board);
    let mut room = Cells::from(door);
    while room.len() <= cells && !(room.grow(&free) - room).is_empty() {
        room |= room.grow(&free);
    }
    builder.open |= room;
    let exits_in_four = *random.pick(&[0, 1, 4, 4]);
    builder.exits |=
        (room - door.into()).iter().filter(|_| random.below(4) < exits_in_four).collect();
    Some(())
}

/// Turns the cells around some place into exits, or into floor.
pub fn paint_exits(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let behind = builder.open - builder.arena();
    let among = *random.pick(&[behind, builder.exits, builder.army.into(), builder.open]);
    let within = if among == behind { behind } else { builder.open };
    let centre = Cells::from(random.member(&among)?);
    let patch = (0..amount(60, random)).fold(centre, |patch, _| patch.grow(&within));
    builder.exits = if random.below(3) > 0 { builder.exits | patch } else { builder.exits - patch };
    Some(())
}

/// Opens cells that no side can reach. Sometimes it opens just enough single cells for the map to
/// have one edge fewer than cells, as a tree has.
pub fn sealed_floor(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    maybe_widen(builder, Size::MAX.area(), random)?;
    builder.open = builder.reach();
    let (board, loops) = (builder.size.cells(), edges(&builder.open) + 1 - builder.open.len());
    let free = board - builder.open.grow(&board);
    let crumbs = free.iter().filter(|cell| (cell.x() + cell.y()) % 2 == 0);
    builder.open |= match random.below(4) {
        0 => free,
        1 => free.iter().filter(|_| random.below(2) == 0).collect(),
        2 => crumbs.take(loops).collect(),
        _ => crumbs.collect(),
    };
    Some(())
}

/// Crops the board, removes the dead ends, or [trims](MapBuilder::trimmed) the map.
pub fn trim(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    match random.below(3) {
        0 => *builder = builder.cropped()?,
        1 => builder.drop_dead_ends(),
        _ => *builder = MapBuilder::of(&MapBuilder::of(&builder.finish()?).trimmed()?.finish()?),
    }
    Some(())
}

/// Crops the board, and then surrounds the map with new walls.
pub fn frame(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let cropped = builder.cropped()?;
    let mut side = |least: usize| [Size::MAX_SIDE, least + 2, least][random.below(5) % 3];
    let size = Size::new(side(cropped.size.width()), side(cropped.size.height())).ok()?;
    *builder = cropped.framed(size, random)?;
    Some(())
}

/// Moves the map to a 30×30 board, and opens every cell outside the box around the play area.
pub fn open_frame(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    *builder = builder.framed(Size::MAX, random)?;
    let outside = Size::MAX.cells() - Frame::around(&builder.arena()).cells(0);
    builder.open |= outside;
    Some(())
}

/// Rotates or reflects the map.
pub fn turn(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    *builder = MapBuilder::of(&Symmetry::all().nth(random.below(8))?.map(&builder.finish()?));
    Some(())
}

/// Keeps the tiles in the same order, but puts them in rows of another length.
pub fn change_width(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let (map, area) = (builder.build()?, builder.size.area());
    let widths: Vec<_> = (1..=Size::MAX_SIDE).filter(|&width| area.is_multiple_of(width)).collect();
    let width = *random.pick(&widths);
    let mut tiles = map.size().cells().iter().map(|cell| map.tile(cell));
    let size = Size::new(width, area / width).ok()?;
    *builder = MapBuilder::of(&Map::from_fn(size, |_| tiles.next().unwrap_or(Tile::Wall)).ok()?);
    Some(())
}

/// Deletes the last row or the last column.
pub fn delete_last_line(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let columns = random.below(2);
    let size =
        Size::new(builder.size.width() - columns, builder.size.height() + columns - 1).ok()?;
    *builder = MapBuilder::of(&builder.moved(size, Some)?.finish()?);
    Some(())
}

/// Fills a small rectangle around the queen with new walls and up to four new exits.
pub fn refill_around_queen(builder: &mut MapBuilder, random: &mut Random) -> Option<()> {
    let window = random_window(builder.size, builder.queen, (2, 5), random);
    let filling: Cells = window.iter().filter(|_| random.below(4) > 0).collect();
    let new_exits = (0..random.between(1, 4)).filter_map(|_| random.member(&filling)).collect();
    builder.open = (builder.open - window) | filling;
    builder.exits = (builder.exits - window) | new_exits;
    Some(())
}
