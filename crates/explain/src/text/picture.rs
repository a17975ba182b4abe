//! Maps drawn in text.

use maltius_solver::{Cell, Layout, Map, Position};

/// Pictures are set side by side until they fill this many columns.
const PAGE_WIDTH: usize = 80;
const GAP: usize = 4;

/// A titled block of text.
pub(super) struct Picture(Vec<String>);

impl Picture {
    /// The map with the sides at `position`. `mark` may draw something on a floor cell or a wall.
    pub(super) fn new(
        title: &str,
        map: &Map,
        position: Position,
        mark: impl Fn(Cell) -> Option<char>,
    ) -> Picture {
        Picture::of_layout(title, map.layout(), position, mark)
    }

    /// Does as [`Picture::new`] for a layout.
    pub(super) fn of_layout(
        title: &str,
        layout: &Layout,
        position: Position,
        mark: impl Fn(Cell) -> Option<char>,
    ) -> Picture {
        let symbol = |cell: Cell| match () {
            _ if cell == position.queen && cell == position.army => 'X',
            _ if cell == position.queen => 'Q',
            _ if cell == position.army => 'A',
            _ if layout.exits().contains(cell) => 'E',
            _ => mark(cell).unwrap_or(if layout.open().contains(cell) { '.' } else { '#' }),
        };
        let row = |y| (0..layout.size().width()).map(|x| symbol(Cell::new(x, y))).collect();
        let rows = (0..layout.size().height()).map(row);
        Picture([title.to_string()].into_iter().chain(rows).collect())
    }

    fn width(&self) -> usize {
        self.0.iter().map(|line| line.chars().count()).max().unwrap_or(0)
    }
}

/// Arranges pictures of one map in indented rows, with a blank line after each row.
pub(super) fn side_by_side(pictures: &[Picture]) -> String {
    let width = pictures.iter().map(Picture::width).max().unwrap_or(0) + GAP;
    let mut text = String::new();
    for row in pictures.chunks((PAGE_WIDTH / width).max(1)) {
        for line in 0..row[0].0.len() {
            let line: String =
                row.iter().map(|picture| format!("{:width$}", picture.0[line])).collect();
            text += &format!("  {}\n", line.trim_end());
        }
        text += "\n";
    }
    text
}
