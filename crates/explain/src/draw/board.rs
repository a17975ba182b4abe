//! Draws a map's board and its pieces.

use maltius_solver::{Cell, Cells, Layout, Side};
use maud::{Markup, html};

use crate::svg::{
    Font, GRID, INK, PURPLE, Pen, Picture, Point, Shape, WALL, WHITE, group, rect, rounded,
};

const EXIT: &str = "#f0e442";
const EXIT_EDGE: &str = "#4a4500";
/// The outer wall's thickness.
const RIM: f64 = 4.0;

pub(super) struct Board<'a> {
    layout: &'a Layout,
    /// A cell's width, in whole pixels so that edges are sharp.
    pub(super) cell_px: f64,
}

impl<'a> Board<'a> {
    /// A board whose width and height are at most about `extent`.
    pub(super) fn new(layout: &'a Layout, extent: f64) -> Board<'a> {
        let cells = layout.size().width().max(layout.size().height());
        Board { layout, cell_px: (extent / cells as f64).floor().min(64.0) }
    }

    pub(super) fn centre(&self, cell: Cell) -> Point {
        (RIM + (cell.x() as f64 + 0.5) * self.cell_px, RIM + (cell.y() as f64 + 0.5) * self.cell_px)
    }

    /// Draws the board, with `floor` under its walls and exits, and `pieces` on top.
    pub(super) fn picture(&self, floor: Markup, pieces: Markup) -> Picture {
        let size = self.layout.size();
        let [width, height] =
            [size.width(), size.height()].map(|cells| cells as f64 * self.cell_px);
        let at = |line: usize| RIM + line as f64 * self.cell_px;
        let columns = (1..size.width()).map(|x| format!("M{} {RIM}v{height}", at(x)));
        let rows = (1..size.height()).map(|y| format!("M{RIM} {}h{width}", at(y)));
        let shapes = html! {
            rect width=(width + 2.0 * RIM) height=(height + 2.0 * RIM) rx="3" fill=(WALL) {}
            (rect((RIM, RIM), width, height, WHITE))
            (floor)
            (Pen::new(GRID, 0.7).path(&columns.chain(rows).collect::<String>()))
            (self.fill(&self.layout.walls(), WALL))
            (group(self.layout.exits().iter().map(|cell| exit(self.centre(cell), self.cell_px))))
            (pieces)
        };
        Picture { width: width + 2.0 * RIM, height: height + 2.0 * RIM, shapes }
    }

    /// Paints cells as one path, which leaves no seams between them.
    pub(super) fn fill(&self, cells: &Cells, colour: &str) -> Markup {
        let px = self.cell_px;
        let square = |cell: Cell| {
            let (x, y) = (RIM + cell.x() as f64 * px, RIM + cell.y() as f64 * px);
            format!("M{x} {y}h{px}v{px}h-{px}z")
        };
        html! { @if !cells.is_empty() { path d=(cells.iter().map(square).collect::<String>()) fill=(colour) {} } }
    }

    /// A side's piece on its cell. On a large board it overlaps the neighbours, to stay legible.
    pub(super) fn piece(&self, side: Side, cell: Cell) -> Markup {
        piece(side, self.centre(cell), (0.27 * self.cell_px).max(8.5))
    }
}

pub(super) fn exit((x, y): Point, cell_px: f64) -> Markup {
    let inner = cell_px - 1.0;
    html! {
        rect x=(rounded(x - inner / 2.0)) y=(rounded(y - inner / 2.0)) width=(inner) height=(inner) fill=(EXIT) stroke=(EXIT_EDGE) {}
        (Font::new((0.75 * cell_px).min(15.0), EXIT_EDGE).bold().centred().put((x, y), "E"))
    }
}

/// A side's colour and shape. No outcome uses either colour.
pub(super) fn look(side: Side) -> (&'static str, Shape) {
    match side {
        Side::Queen => (PURPLE, Shape::Circle),
        Side::Army => (INK, Shape::Square),
    }
}

pub(super) fn piece(side: Side, centre: Point, radius: f64) -> Markup {
    let (colour, shape) = look(side);
    let letter = if side == Side::Queen { "Q" } else { "A" };
    html! {
        path d=(shape.outline(centre, radius)) fill=(colour) stroke=(WHITE) stroke-width="1.5" {}
        (Font::new(1.25 * radius, WHITE).bold().centred().put(centre, letter))
    }
}

/// A ring that stands out on any floor.
pub(super) fn ring((x, y): Point, radius: f64) -> Markup {
    html! {
        @for (colour, width) in [(WHITE, 4), (INK, 2)] {
            circle cx=(rounded(x)) cy=(rounded(y)) r=(rounded(radius)) fill="none" stroke=(colour) stroke-width=(width) {}
        }
    }
}
