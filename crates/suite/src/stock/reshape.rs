//! Random changes to a map, from one cell to a whole wing of the palace.
//!
//! Several keep the game as it is while they change its measures, such as a hall behind an exit, or
//! a tail of one length for each side. That is how one map comes to do many jobs.

use maltius_generator::Random;
use maltius_solver::{Cell, Cells, Map, Reason, Size, Symmetry};

use super::sketch::Sketch;
use super::starts::{hard_starts, nudged};
use crate::coverage::study::{edges, parts};
use crate::coverage::terrain::Frame;
use maltius_solver::exact;

type Change = fn(&mut Sketch, &mut Random) -> Option<()>;

/// Each change, and how often it is picked. The first [`SMALL_CHANGES`] touch a few cells.
const CHANGES: [(Change, usize); 19] = [
    (flip_near_play, 10),
    (flip_anywhere, 3),
    (shift_wall, 6),
    (toggle_exit, 6),
    (move_exit, 6),
    (bend, 3),
    (refill_window, 4),
    (insert_rows, 6),
    (delete_row, 3),
    (move_start, 3),
    (tails, 6),
    (link, 4),
    (hall, 4),
    (paint_exits, 3),
    (sealed_floor, 2),
    (pare, 2),
    (frame, 3),
    (open_frame, 1),
    (turn, 2),
];
const SMALL_CHANGES: usize = 6;

/// The map with one random change of any size, and mostly with the same reason.
pub(crate) fn reshaped(map: &Map, random: &mut Random) -> Option<Map> {
    let reason = exact::reason(map);
    if random.below(16) == 0 {
        let reason = *random.pick(&[reason, reason, Reason::Fork, Reason::Standoff]);
        return hard_starts(map.layout(), reason, random);
    }
    let changed = changed(map, &CHANGES, random)?;
    match random.below(4) {
        _ if exact::reason(&changed) == reason => Some(changed),
        0 => hard_starts(changed.layout(), reason, random),
        _ => nudged(&changed, reason, random),
    }
}

/// The map with a change of a few cells, whatever that does to its outcome.
pub(crate) fn touched(map: &Map, random: &mut Random) -> Option<Map> {
    changed(map, &CHANGES[..SMALL_CHANGES], random)
}

/// The map without its dead ends and what lies behind one exit alone, on as small a board as fits.
pub(crate) fn pared(map: &Map) -> Option<Map> {
    let mut sketch = Sketch::of(map);
    let arena = sketch.arena();
    let is_hall = |part: &Cells| !part.contains(map.army()) && part.grow(&arena).len() <= 1;
    parts(sketch.open - arena).filter(is_hall).for_each(|hall| sketch.open -= hall);
    sketch.drop_dead_ends();
    sketch.cropped()?.finish()
}

fn changed(map: &Map, changes: &[(Change, usize)], random: &mut Random) -> Option<Map> {
    let mut ticket = random.below(changes.iter().map(|(_, odds)| odds).sum());
    let is_drawn = |odds: usize| ticket.checked_sub(odds).map(|rest| ticket = rest).is_none();
    let place = changes.iter().map(|&(_, odds)| odds).position(is_drawn)?;
    // The changes to rows serve for columns too.
    let is_transposed = random.below(2) == 0;
    let turned = |map: Map| if is_transposed { Symmetry::TRANSPOSE.map(&map) } else { map };
    let mut sketch = Sketch::of(&turned(*map));
    changes[place].0(&mut sketch, random)?;
    sketch.finish().map(turned).filter(|changed| changed != map)
}

/// A length or a count up to `most`, as likely to be under 10 as to be over 100.
fn amount(most: usize, random: &mut Random) -> usize {
    let scale = *random.pick(&[2, 4, 10, 30, 100, 300, 900]);
    random.between(1, scale.min(most))
}

fn beside(sketch: &Sketch, cell: Cell, random: &mut Random) -> Option<Cell> {
    let next = cell.offset(random.below(3) as isize - 1, random.below(3) as isize - 1)?;
    sketch.size.contains(next).then_some(next)
}

fn near_play(sketch: &Sketch, random: &mut Random) -> Option<Cell> {
    beside(sketch, random.member(&sketch.arena())?, random)
}

fn flip(cells: &mut Cells, cell: Cell) {
    if cells.contains(cell) { cells.remove(cell) } else { cells.insert(cell) }
}

fn flip_near_play(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    near_play(sketch, random).map(|cell| flip(&mut sketch.open, cell))
}

fn flip_anywhere(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    flip(&mut sketch.open, random.cell(sketch.size));
    Some(())
}

fn shift_wall(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    let cell = random.member(&sketch.arena())?;
    let wall = beside(sketch, cell, random).filter(|&wall| !sketch.open.contains(wall))?;
    sketch.open.remove(cell);
    sketch.open.insert(wall);
    Some(())
}

fn toggle_exit(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    let beside_exits = sketch.exits.grow(&sketch.open);
    let among = *random.pick(&[sketch.exits & sketch.arena(), beside_exits, sketch.open]);
    random.member(&among).map(|cell| flip(&mut sketch.exits, cell))
}

fn move_exit(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    let exit = random.member(&(sketch.exits & sketch.arena()))?;
    let near = (0..amount(8, random)).fold(Cells::from(exit), |near, _| near.grow(&sketch.open));
    sketch.exits.insert(random.member(&(near - sketch.exits))?);
    sketch.exits.remove(exit);
    Some(())
}

/// Leads a corridor round one of its cells, which makes it two steps longer.
fn bend(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    let (cell, side) = (random.member(&sketch.arena())?, *random.pick(&[-1, 1]));
    for dx in -1..=1 {
        sketch.open.insert(cell.offset(dx, side).filter(|&next| sketch.size.contains(next))?);
    }
    sketch.open.remove(cell);
    Some(())
}

fn refill_window(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    let window = Frame::around(&near_play(sketch, random)?.into()).cells(random.between(1, 2));
    let walls_in_eight = random.between(0, 4);
    let filling =
        (window & sketch.size.cells()).iter().filter(|_| random.below(8) >= walls_in_eight);
    sketch.open = (sketch.open - window) | filling.collect() | sketch.starts() | sketch.exits;
    Some(())
}

/// Draws out every corridor that crosses from one row to the next.
fn insert_rows(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    let count = amount(12, random);
    if sketch.size.height() + count > Size::MAX_SIDE {
        *sketch = sketch.cropped()?;
    }
    let size = Size::new(sketch.size.width(), sketch.size.height() + count).ok()?;
    let y = random.below(sketch.size.height());
    let crossing = sketch.open.row(y) & sketch.open.row(y + 1);
    let lowered = |cell: Cell| cell.offset(0, if cell.y() > y { count as isize } else { 0 });
    *sketch = sketch.moved(size, lowered)?;
    sketch.open |= Cells::from_rows((0..=y + count).map(|row| if row > y { crossing } else { 0 }));
    Some(())
}

fn delete_row(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    let size = Size::new(sketch.size.width(), sketch.size.height() - 1).ok()?;
    let y = random.below(sketch.size.height());
    let raised = |cell: Cell| cell.offset(0, -isize::from(cell.y() > y)).filter(|_| cell.y() != y);
    *sketch = sketch.moved(size, raised)?;
    Some(())
}

fn move_start(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    let is_queen = random.below(2) == 0;
    let last = Cell::new(sketch.size.width() - 1, sketch.size.height() - 1);
    let near = beside(sketch, if is_queen { sketch.queen } else { sketch.army }, random)?;
    let anywhere = random.member(&sketch.open)?;
    let to = *random.pick(&[near, near, near, anywhere, Cell::new(0, 0), last]);
    *if is_queen { &mut sketch.queen } else { &mut sketch.army } = to;
    Some(())
}

/// Makes room for a long piece, half the time.
fn maybe_widen(sketch: &mut Sketch, length: usize, random: &mut Random) -> Option<()> {
    if length > 10 && random.below(2) == 0 {
        *sketch = sketch.cropped()?.framed(Size::MAX, random)?;
    }
    Some(())
}

/// Puts an exit, one side or both at the end of a new dead end, or leaves it empty.
fn tails(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    let length = amount(400, random);
    maybe_widen(sketch, length, random)?;
    let (door, anywhere) =
        (random.member(&(sketch.exits & sketch.arena()))?, random.member(&sketch.open)?);
    match random.below(8) {
        0 => sketch.queen = *sketch.dig(sketch.queen, length, random).last()?,
        1 => sketch.army = *sketch.dig(sketch.army, length, random).last()?,
        2..5 => {
            let hers = sketch.dig(sketch.queen, length, random);
            let its = sketch.dig(sketch.army, hers.len(), random);
            (sketch.queen, sketch.army) = hers.into_iter().zip(its).next_back()?;
        }
        5..7 => {
            let end = *sketch.dig(door, length, random).last()?;
            sketch.exits = (sketch.exits - door.into()) | end.into();
        }
        _ => _ = sketch.dig(anywhere, length, random),
    }
    Some(())
}

/// Digs a new corridor between two places, and half the time closes an old one where it starts.
fn link(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    let length = amount(400, random);
    maybe_widen(sketch, length, random)?;
    let (before, from) = (*sketch, random.member(&sketch.arena())?);
    let mut path = sketch.dig(from, length, random);
    let beside_old = before.reach().grow(&sketch.size.cells()) - before.open;
    while let Some(end) = path.pop() {
        let is_gate = |&cell: &Cell| beside_old.contains(cell) && !sketch.open.contains(cell);
        if let Some(gate) = end.neighbours().find(is_gate) {
            sketch.open.insert(gate);
            if random.below(2) == 0 {
                sketch.open.remove(random.member(&Cells::from(from).grow(&before.open))?);
            }
            return Some(());
        }
        sketch.open.remove(end);
    }
    None
}

/// Opens a room that has one door, which is mostly an exit, and may fill it with exits.
fn hall(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    let cells = amount(900, random).max(amount(900, random));
    maybe_widen(sketch, cells, random)?;
    let (board, reach) = (sketch.size.cells(), sketch.reach());
    let beside_free = (board - reach.grow(&board)).grow(&board).grow(&reach);
    let among = if random.below(4) > 0 { sketch.exits } else { reach };
    let door = random.member(&(beside_free & among))?;
    let free = board - (reach - door.into()).grow(&board);
    let mut room = Cells::from(door);
    while room.len() <= cells && !(room.grow(&free) - room).is_empty() {
        room |= room.grow(&free);
    }
    sketch.open |= room;
    let exits_in_four = *random.pick(&[0, 1, 4, 4]);
    sketch.exits |=
        (room - door.into()).iter().filter(|_| random.below(4) < exits_in_four).collect();
    Some(())
}

/// Turns the cells around some place into exits, or into floor.
fn paint_exits(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    let behind = sketch.open - sketch.arena();
    let among = *random.pick(&[behind, sketch.exits, sketch.army.into(), sketch.open]);
    let within = if among == behind { behind } else { sketch.open };
    let centre = Cells::from(random.member(&among)?);
    let patch = (0..amount(60, random)).fold(centre, |patch, _| patch.grow(&within));
    sketch.exits = if random.below(3) > 0 { sketch.exits | patch } else { sketch.exits - patch };
    Some(())
}

/// Opens cells out of reach: many, or just enough single ones to give the edges of a tree.
fn sealed_floor(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    maybe_widen(sketch, Size::MAX.area(), random)?;
    sketch.open = sketch.reach();
    let (board, loops) = (sketch.size.cells(), edges(&sketch.open) + 1 - sketch.open.len());
    let free = board - sketch.open.grow(&board);
    let crumbs = free.iter().filter(|cell| (cell.x() + cell.y()) % 2 == 0);
    sketch.open |= match random.below(4) {
        0 => free,
        1 => free.iter().filter(|_| random.below(2) == 0).collect(),
        2 => crumbs.take(loops).collect(),
        _ => crumbs.collect(),
    };
    Some(())
}

fn pare(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    match random.below(3) {
        0 => *sketch = sketch.cropped()?,
        1 => sketch.drop_dead_ends(),
        _ => *sketch = Sketch::of(&pared(&sketch.finish()?)?),
    }
    Some(())
}

fn frame(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    let cropped = sketch.cropped()?;
    let mut side = |least: usize| [Size::MAX_SIDE, least + 2, least][random.below(5) % 3];
    let size = Size::new(side(cropped.size.width()), side(cropped.size.height())).ok()?;
    *sketch = cropped.framed(size, random)?;
    Some(())
}

/// Opens all that lies outside the box around the arena, on the biggest board.
fn open_frame(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    *sketch = sketch.framed(Size::MAX, random)?;
    let outside = Size::MAX.cells() - Frame::around(&sketch.arena()).cells(0);
    sketch.open |= outside;
    Some(())
}

fn turn(sketch: &mut Sketch, random: &mut Random) -> Option<()> {
    *sketch = Sketch::of(&Symmetry::all().nth(random.below(8))?.map(&sketch.finish()?));
    Some(())
}
