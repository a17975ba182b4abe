//! The released items of `maltius_solver`.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Read;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};
use std::str::FromStr;

use maltius_solver::small::{Board, Counts, Palace, bits};
use maltius_solver::{
    AllStarts, Cell, Cells, Dialect, Engine, Layout, Map, MapError, MapReader, Outcome, Place,
    Position, ReadError, Reason, Side, Size, SizeError, Solution, Solver, Strategy, StrictReader,
    Survey, Symmetry, Tile, UnavailableEngine, Warning,
};

implements!(AllStarts: Send + Sync);
const _: fn(&AllStarts) -> &Cells = AllStarts::starts;
const _: fn(&AllStarts) -> u64 = AllStarts::pairs;
const _: fn(&AllStarts, Reason) -> u64 = AllStarts::count;
const _: fn(&AllStarts, Cell, Reason) -> Cells = AllStarts::armies;
const _: fn(&AllStarts, Cell, Cell) -> Option<Reason> = AllStarts::reason;

implements!(Cell: Copy + Debug + Hash + Ord + Send + Sync);
const _: usize = Cell::TABLE_LEN;
const _: fn(Cell, isize, isize) -> Option<Cell> = Cell::offset;
const fn _cell_new(x: usize, y: usize) -> Cell {
    Cell::new(x, y)
}
const fn _cell_x(it: Cell) -> usize {
    Cell::x(it)
}
const fn _cell_y(it: Cell) -> usize {
    Cell::y(it)
}
const fn _cell_index(it: Cell) -> usize {
    Cell::index(it)
}
fn _cell_neighbours(it: Cell) -> impl Iterator<Item = Cell> + Clone {
    Cell::neighbours(it)
}

implements!(Cells: BitAnd + BitAndAssign + BitOr + BitOrAssign + Copy + Debug + Default + From<Cell> + FromIterator<Cell> + Hash + Ord + Send + Sub + SubAssign + Sync);
const _: Cells = Cells::EMPTY;
const _: fn(&Cells, usize) -> u32 = Cells::row;
const _: fn(&Cells, Cell) -> bool = Cells::contains;
const _: fn(&mut Cells, Cell) = Cells::insert;
const _: fn(&mut Cells, Cell) = Cells::remove;
const _: fn(&Cells) -> usize = Cells::len;
const _: fn(&Cells) -> bool = Cells::is_empty;
const _: fn(&Cells, usize) -> Option<Cell> = Cells::nth;
const _: fn(&Cells, &Cells) -> Cells = Cells::grow;
const _: fn(&Cells, &Cells) -> Cells = Cells::flood;
fn _cells_from_rows(rows: impl IntoIterator<Item = u32>) -> Cells {
    Cells::from_rows(rows)
}
fn _cells_iter(it: &Cells) -> impl Iterator<Item = Cell> + Clone + use<> {
    Cells::iter(it)
}

implements!(Dialect: Copy + Debug + Display + Eq + Hash + Send + Sync);
const _: fn(Dialect) -> bool = |it| matches!(it, Dialect::Eof | Dialect::Zero | Dialect::Single);
const _: &[Dialect] = Dialect::ALL;
const _: fn(Dialect) -> &'static str = Dialect::name;
const _: fn(Dialect) -> bool = Dialect::holds_many;
const _: fn(Dialect) -> &'static str = Dialect::terminator;
const _: fn(Dialect, &[Map]) -> String = Dialect::write;

implements!(Engine: Copy + Debug + Default + Display + Eq + Hash + Send + Sync);
const _: fn(Engine) -> bool = |it| {
    matches!(
        it,
        Engine::Auto | Engine::Reference | Engine::Portable | Engine::Avx2 | Engine::Avx512
    )
};
const _: &[Engine] = Engine::ALL;
const _: fn(Engine) -> &'static str = Engine::name;
const _: fn(Engine) -> Result<Engine, UnavailableEngine> = Engine::resolve;
fn _engine_available() -> impl Iterator<Item = Engine> {
    Engine::available()
}

implements!(Layout: Copy + Debug + Hash + Ord + Send + Sync);
const _: fn(Size, Cells, Cells) -> Result<Layout, MapError> = Layout::new;
const _: fn(&Layout) -> Size = Layout::size;
const _: fn(&Layout) -> &Cells = Layout::open;
const _: fn(&Layout) -> &Cells = Layout::exits;
const _: fn(&Layout) -> Cells = Layout::floor;
const _: fn(&Layout) -> Cells = Layout::walls;
const _: fn(&Layout) -> Cells = Layout::core;
const _: fn(&Layout) -> bool = Layout::is_connected;
const _: fn(&Layout, &Cells) -> [Option<u16>; 1024] = Layout::distances;
fn _layout_moves(it: &Layout, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
    Layout::moves(it, cell)
}

implements!(Map: Copy + Debug + Display + FromStr + Hash + Ord + Send + Sync);
const _: fn(Layout, Cell, Cell) -> Result<Map, MapError> = Map::new;
const _: fn(&Map) -> &Layout = Map::layout;
const _: fn(&Map) -> Size = Map::size;
const _: fn(&Map) -> Cell = Map::queen;
const _: fn(&Map) -> Cell = Map::army;
const _: fn(&Map) -> Position = Map::start;
const _: fn(&Map, Cell) -> Tile = Map::tile;
const _: fn(&Map) -> bool = Map::is_valid;
const _: fn(&Map, Side) -> Cells = Map::territory;
const _: fn(&Map) -> Map = Map::canonical;
fn _map_from_fn(size: Size, tile: impl FnMut(Cell) -> Tile) -> Result<Map, MapError> {
    Map::from_fn(size, tile)
}

implements!(MapError: Copy + Eq + Send + Sync + std::error::Error);
const _: fn(MapError) -> bool = |it| {
    matches!(
        it,
        MapError::OffBoard
            | MapError::ExitInWall
            | MapError::NoExit
            | MapError::NoQueen
            | MapError::NoArmy
            | MapError::TwoQueens
            | MapError::TwoArmies
            | MapError::BadStart
    )
};

implements!(MapReader<'static>: Iterator + Send);
fn _map_reader_new<'a>(input: impl Read + Send + 'a) -> MapReader<'a> {
    MapReader::new(input)
}
fn _map_reader_place<'a>(it: &MapReader<'a>) -> Place {
    MapReader::place(it)
}
fn _map_reader_take_warnings<'a>(it: &mut MapReader<'a>) -> Vec<Warning> {
    MapReader::take_warnings(it)
}
fn _map_reader_is_drained<'a>(it: &mut MapReader<'a>) -> bool {
    MapReader::is_drained(it)
}

implements!(Outcome: Copy + Debug + Display + Hash + Ord + Send + Sync);
const _: fn(Outcome) = |(Outcome::Escape | Outcome::Catch | Outcome::Draw)| ();
const _: [Outcome; 3] = Outcome::ALL;
const _: fn(Outcome) -> &'static str = Outcome::name;
const _: fn(Outcome) -> &'static str = Outcome::sentence;

implements!(Place: Copy + Debug + Display + Eq + Send + Sync);
fields!(Place { line: u64, column: u64 });

implements!(Position: Copy + Debug + Eq + Hash + Send + Sync);
fields!(Position { queen: Cell, army: Cell, turn: Side });
const _: fn(Position) = |Position { queen: _, army: _, turn: _ }| ();
const _: fn(Position, Cell) -> Position = Position::after;

implements!(ReadError: From<std::io::Error> + Send + Sync + std::error::Error);
const _: fn(std::io::Error) -> ReadError = ReadError::Io;
const _: fn(ReadError) -> bool =
    |it| matches!(it, ReadError::Io(..) | ReadError::Malformed { place: _, map: _, cause: _, .. });

implements!(Reason: Copy + Debug + Display + Hash + Ord + Send + Sync);
const _: fn(Reason) = |(Reason::Race | Reason::Fork | Reason::Cornered | Reason::Standoff)| ();
const _: [Reason; 4] = Reason::ALL;
const _: fn(Reason) -> Outcome = Reason::outcome;
const _: fn(Reason) -> &'static str = Reason::name;

implements!(Side: Copy + Debug + Eq + Hash + Send + Sync);
const _: fn(Side) = |(Side::Queen | Side::Army)| ();

implements!(Size: Copy + Debug + Display + FromStr + Hash + Ord + Send + Sync);
const _: usize = Size::MAX_SIDE;
const _: Size = Size::MAX;
const _: fn(usize, usize) -> Result<Size, SizeError> = Size::new;
const _: fn(Size) -> usize = Size::width;
const _: fn(Size) -> usize = Size::height;
const _: fn(Size) -> usize = Size::area;
const _: fn(Size) -> Cells = Size::cells;
const _: fn(Size, Cell) -> bool = Size::contains;

implements!(SizeError: Clone + Eq + Send + Sync + std::error::Error);
const _: fn(SizeError) -> bool = |it| matches!(it, SizeError::OutOfRange | SizeError::Malformed);

implements!(Solution: Copy + Debug + Display + Eq + Hash + Send + Sync);
fields!(Solution { reason: Reason, rounds: Option<u32> });
const _: fn(Solution) -> Outcome = Solution::outcome;

implements!(Solver: Default + Send + Sync);
const _: fn(Engine) -> Result<Solver, UnavailableEngine> = Solver::new;
const _: fn(&Solver) -> Engine = Solver::engine;
const _: fn(&mut Solver, &Map) -> Outcome = Solver::outcome;
const _: fn(&mut Solver, &Map) -> Reason = Solver::reason;
const _: fn(&mut Solver, &Map) -> Solution = Solver::solve;
const _: fn(&Solver, &Map) -> Survey = Solver::survey;
const _: fn(&Solver, &Map) -> bool = Solver::is_valid;
const _: fn(&Solver) -> u64 = Solver::work;
fn _solver_all_starts<'s>(it: &'s mut Solver, layout: &Layout) -> &'s AllStarts {
    Solver::all_starts(it, layout)
}

implements!(Strategy: Send + Sync);
const _: fn(&Layout) -> Strategy = Strategy::new;
const _: fn(&Strategy, Position) -> Option<Outcome> = Strategy::outcome;
const _: fn(&Strategy, Position) -> Option<Cell> = Strategy::best_move;
fn _strategy_play(it: &Strategy, start: Position) -> impl Iterator<Item = Position> {
    Strategy::play(it, start)
}

implements!(StrictReader<&'static [u8]>: Iterator + Send + Sync);
fn _strict_reader_new<R: Read>(input: R, dialect: Dialect) -> StrictReader<R> {
    StrictReader::new(input, dialect)
}

implements!(Survey: Copy + Debug + Eq + Send + Sync);
fields!(Survey { walls: u32, exits: u32, loops: u32, queen_distance: Option<u32>, army_distance: Option<u32>, is_valid: bool });

implements!(Symmetry: Copy + Debug + Eq + Send + Sync);
const _: Symmetry = Symmetry::TRANSPOSE;
const _: fn(Symmetry, Size) -> Size = Symmetry::size;
const _: fn(Symmetry, Size, Cell) -> Cell = Symmetry::cell;
const _: fn(Symmetry, &Map) -> Map = Symmetry::map;
fn _symmetry_all() -> impl Iterator<Item = Symmetry> {
    Symmetry::all()
}

implements!(Tile: Copy + Debug + Eq + Hash + Send + Sync);
const _: fn(Tile) = |(Tile::Floor | Tile::Wall | Tile::Exit | Tile::Queen | Tile::Army)| ();
const _: fn(Tile) -> char = Tile::symbol;
const _: fn(char) -> Option<Tile> = Tile::from_symbol;

implements!(UnavailableEngine: Clone + Eq + Send + Sync + std::error::Error);

implements!(Warning: Clone + Debug + Display + Eq + Send + Sync);
fields!(Warning { place: Place, message: String });

implements!(Board: Copy + Debug + Eq + Send + Sync);
const _: usize = Board::MOST_CELLS;
const _: fn(Size) -> Option<Board> = Board::new;
const _: fn(Board) -> Size = Board::size;
const _: fn(Board) -> u32 = Board::all;
const _: fn(Board, u32, u32) -> u32 = Board::grow;
const _: fn(Board, u32) -> Cells = Board::cells;

implements!(Counts: Clone + Debug + Default + Send + Sync);
const _: fn(&Counts, Reason) -> u64 = Counts::count;
const _: fn(&Counts, Outcome) -> Option<(u32, Map)> = Counts::longest;
fn _counts_rounds(it: &Counts, outcome: Outcome) -> impl Iterator<Item = (u32, u64)> {
    Counts::rounds(it, outcome)
}

implements!(Palace: Send + Sync);
const _: fn(Board, u32) -> Palace = Palace::new;
const _: fn(&Palace, u32, &mut Counts) = Palace::count;

fn _bits(set: u32) -> impl Iterator<Item = usize> {
    bits(set)
}
