//! Maps as arrays, with one byte for each cell.

use maltius_solver::{Cell, Cells, Layout, Map, MapError, Size, Tile};
use numpy::ndarray::ArrayView2;
use wide::u8x32;

/// The tiles in the order of their numbers, which `maltius.Tile` has too.
const TILES: [Tile; 5] = [Tile::Floor, Tile::Wall, Tile::Exit, Tile::Queen, Tile::Army];
const LANES: usize = 32;

/// What an array holds, before it is checked for a map.
struct Board {
    size: Size,
    walls: Cells,
    exits: Cells,
    queen: Result<Cell, MapError>,
    army: Result<Cell, MapError>,
}

impl Board {
    /// Compares a whole row at once, since cell by cell it would take longer than solving the map.
    #[inline(always)]
    fn of(array: ArrayView2<u8>) -> Result<Board, String> {
        let (height, width) = array.dim();
        let size =
            Size::new(width, height).map_err(|error| format!("{width}x{height}: {error}"))?;
        let array = array.as_standard_layout();
        let bytes = array.as_slice().expect("the standard layout has no gaps");
        let (mut walls, mut exits) = ([0; Size::MAX_SIDE], [0; Size::MAX_SIDE]);
        let (mut queen, mut army) = (Err(MapError::NoQueen), Err(MapError::NoArmy));
        let whole_row = (1 << width) - 1;
        for y in 0..height {
            let row = lanes(&bytes[y * width..]);
            let equal_to = |other: u8x32| row.simd_eq(other).to_bitmask() & whole_row;
            (walls[y], exits[y]) = (equal_to(u8x32::splat(1)), equal_to(u8x32::splat(2)));
            let mut others = !equal_to(row.min(u8x32::splat(2))) & whole_row;
            while others != 0 {
                let x = others.trailing_zeros() as usize;
                others &= others - 1;
                match TILES.get(usize::from(bytes[y * width + x])) {
                    Some(Tile::Queen) if queen == Err(MapError::NoQueen) => {
                        queen = Ok(Cell::new(x, y))
                    }
                    Some(Tile::Queen) => queen = Err(MapError::TwoQueens),
                    Some(_) if army == Err(MapError::NoArmy) => army = Ok(Cell::new(x, y)),
                    Some(_) => army = Err(MapError::TwoArmies),
                    None => return Err(no_tile(x, y)),
                }
            }
        }
        let (walls, exits) = (Cells::from_rows(walls), Cells::from_rows(exits));
        Ok(Board { size, walls, exits, queen, army })
    }

    fn layout(&self) -> Result<Layout, MapError> {
        Layout::new(self.size, self.size.cells() - self.walls, self.exits)
    }

    fn map(self) -> Result<Map, MapError> {
        let layout = self.layout();
        let (queen, army) = (self.queen?, self.army?);
        Map::new(layout?, queen, army)
    }
}

/// The first bytes, with zeros after them if there are too few.
#[inline(always)]
fn lanes(bytes: &[u8]) -> u8x32 {
    u8x32::from_array(bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; LANES];
        padded[..bytes.len()].copy_from_slice(bytes);
        padded
    }))
}

fn no_tile(x: usize, y: usize) -> String {
    format!(
        "row {y}, column {x} is not a tile: expected 0 for floor, 1 for a wall, 2 for an exit, 3 for \
         the queen or 4 for the army"
    )
}

pub fn map(array: ArrayView2<u8>) -> Result<Map, String> {
    Board::of(array)?.map().map_err(|error| error.to_string())
}

/// The board's walls and exits. It need have no starts, and any that it has count as floor.
pub fn layout(array: ArrayView2<u8>) -> Result<Layout, String> {
    Board::of(array)?.layout().map_err(|error| error.to_string())
}

/// Writes a map into the cells of a board that is `width` wide, with walls beyond the map's edges.
pub fn write(map: &Map, width: usize, cells: &mut [u8]) {
    let number = |tile| TILES.iter().position(|own| *own == tile).expect("all are listed") as u8;
    let layout = map.layout();
    for (y, row) in cells.chunks_mut(width).enumerate() {
        let open = layout.open().row(y);
        for (x, cell) in row.iter_mut().enumerate() {
            *cell = number(if open >> x & 1 == 1 { Tile::Floor } else { Tile::Wall });
        }
    }
    let mut put = |cell: Cell, tile| cells[cell.y() * width + cell.x()] = number(tile);
    layout.exits().iter().for_each(|exit| put(exit, Tile::Exit));
    put(map.queen(), Tile::Queen);
    put(map.army(), Tile::Army);
}
