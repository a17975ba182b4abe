//! Ways to make a map simpler. Each gives a valid map, or none.

use maltius_generator::edit;
use maltius_solver::{Cell, Cells, Layout, Map, Reason, Side, Size, Symmetry, Tile};

use maltius_solver::exact;

const SCALES: [usize; 5] = [16, 8, 4, 2, 1];

/// A change, described by places on the board, so that it can still be tried after other changes.
#[derive(Clone, Copy)]
pub enum Move {
    Cut(Cut),
    DropExits(Cells),
    /// Turns the floor among these cells into wall.
    Fill(Cells),
    /// Turns the walls among these cells into floor.
    Clear(Cells),
    Step(Side, isize, isize),
    ShiftExit(Cell, Cell),
}

/// Takes out a band of rows or columns. A side that stood in it goes to the nearest floor.
#[derive(Clone, Copy)]
pub struct Cut {
    is_columns: bool,
    first: usize,
    len: usize,
    /// The exits in the band go to the seam, and the starts go as far as they must for the game to
    /// end for the same reason.
    keeps_game: bool,
}

impl Move {
    pub fn apply(self, map: &Map) -> Option<Map> {
        let (open, exits) = (*map.layout().open(), *map.layout().exits());
        let rebuilt = |open, exits| exact::rebuilt(map, open, exits).filter(Map::is_valid);
        match self {
            Move::Cut(cut) if cut.is_columns => {
                cut.rows(&Symmetry::TRANSPOSE.map(map)).map(|map| Symmetry::TRANSPOSE.map(&map))
            }
            Move::Cut(cut) => cut.rows(map),
            Move::DropExits(cells) => rebuilt(open, exits - cells),
            Move::Fill(cells) => {
                let starts: Cells = [map.queen(), map.army()].into_iter().collect();
                rebuilt(open - (cells - exits - starts), exits)
            }
            Move::Clear(cells) => rebuilt(open | (cells & map.size().cells()), exits),
            Move::Step(Side::Queen, dx, dy) => {
                Map::new(*map.layout(), map.queen().offset(dx, dy)?, map.army()).ok()
            }
            Move::Step(Side::Army, dx, dy) => {
                Map::new(*map.layout(), map.queen(), map.army().offset(dx, dy)?).ok()
            }
            Move::ShiftExit(from, to) if exits.contains(from) && open.contains(to) => {
                edit::with_tile(&edit::with_tile(map, to, Tile::Exit)?, from, Tile::Floor)
            }
            Move::ShiftExit(..) => None,
        }
    }
}

impl Cut {
    fn rows(self, map: &Map) -> Option<Map> {
        let height =
            map.size().height().checked_sub(self.len).filter(|&left| self.first <= left)?;
        let size = Size::new(map.size().width(), height).ok()?;
        let is_kept = |cell: &Cell| !(self.first..self.first + self.len).contains(&cell.y());
        let moved = |cell: Cell| {
            let y = cell.y().min(self.first).max(cell.y().saturating_sub(self.len));
            Cell::new(cell.x(), y.min(height - 1))
        };
        let exits = map.layout().exits().iter().filter(|exit| self.keeps_game || is_kept(exit));
        let exits: Cells = exits.map(moved).collect();
        let open = map.layout().open().iter().filter(is_kept).map(moved).collect::<Cells>() | exits;

        let (queen, army) = (moved(map.queen()), moved(map.army()));
        let reach = Cells::from(nearest(&open, queen)?).flood(&open);
        let layout = Layout::new(size, open, exits & reach).ok()?;
        if self.keeps_game {
            return with_reason(&layout, queen, army, exact::reason(map));
        }
        let floor = layout.floor() & reach;
        let queen = nearest(&floor, queen)?;
        Map::new(layout, queen, nearest(&(floor - Cells::from(queen)), army)?).ok()
    }
}

/// The map on this layout that ends for this reason, with its starts as near to these as can be.
pub fn with_reason(layout: &Layout, queen: Cell, army: Cell, reason: Reason) -> Option<Map> {
    exact::with_solver(|solver| {
        let solved = solver.all_starts(layout);
        let queens = solved.starts().iter().filter(|&cell| !solved.armies(cell, reason).is_empty());
        let queen = nearest(&queens.collect(), queen)?;
        Map::new(*layout, queen, nearest(&solved.armies(queen, reason), army)?).ok()
    })
}

fn nearest(cells: &Cells, to: Cell) -> Option<Cell> {
    cells.iter().min_by_key(|&cell| distance(cell, to))
}

pub fn distance(a: Cell, b: Cell) -> usize {
    a.x().abs_diff(b.x()) + a.y().abs_diff(b.y())
}

/// Wide bands first, and from the far end, so that one cut does not shift the next.
pub fn cuts(map: &Map) -> Vec<Move> {
    let mut cuts = Vec::new();
    for len in SCALES {
        for (is_columns, side) in [(false, map.size().height()), (true, map.size().width())] {
            let inner = (1..(side + 1).saturating_sub(len)).rev().step_by(len);
            for first in inner.chain([0]) {
                let cut = |keeps_game| Move::Cut(Cut { is_columns, first, len, keeps_game });
                cuts.extend([true, false].map(cut));
            }
        }
    }
    cuts
}

pub fn exit_drops(map: &Map) -> Vec<Move> {
    blocks(map).map(Move::DropExits).collect()
}

pub fn fills(map: &Map) -> Vec<Move> {
    blocks(map).map(Move::Fill).collect()
}

pub fn clearings(map: &Map) -> Vec<Move> {
    blocks(map).map(Move::Clear).collect()
}

pub fn steps(map: &Map) -> Vec<Move> {
    let exits = map.layout().exits().iter();
    let shifts = exits.flat_map(|exit| exit.neighbours().map(move |to| Move::ShiftExit(exit, to)));
    let sides = [(0, -1), (-1, 0), (1, 0), (0, 1)]
        .into_iter()
        .flat_map(|(dx, dy)| [Side::Queen, Side::Army].map(|side| Move::Step(side, dx, dy)));
    sides.chain(shifts).collect()
}

/// The board in squares, from large ones to single cells.
fn blocks(map: &Map) -> impl Iterator<Item = Cells> {
    let board = map.size().cells();
    SCALES.into_iter().flat_map(move |side| {
        let corners = board.iter().filter(move |cell| cell.x() % side == 0 && cell.y() % side == 0);
        corners.map(move |corner| {
            let row = (((1u64 << side) - 1) << corner.x()) as u32 & board.row(0);
            let rows = corner.y()..corner.y() + side;
            board
                & Cells::from_rows((0..Size::MAX_SIDE).map(|y| row * u32::from(rows.contains(&y))))
        })
    })
}
