//! Maps as arrays, with one byte for each cell.

use maltius_solver::{Cell, Cells, Layout, Map, MapError, Size, Tile};
use numpy::ndarray::ArrayView2;
use wide::u8x32;

/// The tiles in the order of their numbers, which `maltius.Tile` has too.
const TILES: [Tile; 5] = [Tile::Floor, Tile::Wall, Tile::Exit, Tile::Queen, Tile::Army];
const LANES: usize = 32;

/// The cells of each tile but floor.
struct Board {
    size: Size,
    walls: Cells,
    exits: Cells,
    queens: Cells,
    armies: Cells,
}

impl Board {
    /// Compares a whole row at once, since cell by cell it would take longer than solving the map.
    fn of(array: ArrayView2<u8>) -> Result<Board, String> {
        let (height, width) = array.dim();
        let size =
            Size::new(width, height).map_err(|error| format!("{width}x{height}: {error}"))?;
        let mut bytes = [0; Size::MAX_SIDE * Size::MAX_SIDE + LANES];
        match array.as_slice() {
            Some(cells) => bytes[..cells.len()].copy_from_slice(cells),
            None => bytes.iter_mut().zip(&array).for_each(|(byte, &cell)| *byte = cell),
        }
        let mut rows = [[0; Size::MAX_SIDE]; TILES.len()];
        let whole_row = (1 << width) - 1;
        for y in 0..height {
            let row =
                u8x32::from_array(bytes[y * width..][..LANES].try_into().expect("it has 32 bytes"));
            let mut unknown = whole_row;
            for (number, rows) in (0..).zip(&mut rows) {
                rows[y] = row.simd_eq(u8x32::splat(number)).to_bitmask() & whole_row;
                unknown &= !rows[y];
            }
            if unknown != 0 {
                let x = unknown.trailing_zeros();
                return Err(format!(
                    "row {y}, column {x} is no tile: expected 0 for floor, 1 for a wall, 2 for an \
                     exit, 3 for the queen or 4 for the army"
                ));
            }
        }
        let [walls, exits, queens, armies] = [1, 2, 3, 4].map(|tile| Cells::from_rows(rows[tile]));
        Ok(Board { size, walls, exits, queens, armies })
    }

    fn layout(&self) -> Result<Layout, MapError> {
        Layout::new(self.size, self.size.cells() - self.walls, self.exits)
    }

    fn map(&self) -> Result<Map, MapError> {
        let only = |cells: &Cells, none, several| {
            let cell = cells.iter().next().ok_or(none)?;
            if *cells == Cells::from(cell) { Ok(cell) } else { Err(several) }
        };
        let queen = only(&self.queens, MapError::NoQueen, MapError::TwoQueens)?;
        let army = only(&self.armies, MapError::NoArmy, MapError::TwoArmies)?;
        Map::new(self.layout()?, queen, army)
    }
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
