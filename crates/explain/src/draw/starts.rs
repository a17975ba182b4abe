//! The outcome from every cell where the queen might start.

use maltius_solver::{Cells, Map, Reason, Side};
use maud::{Markup, html};

use super::board::{self, Board};
use crate::play::solve_from;
use crate::svg::{MUTED, Picture, Point, Shape, WHITE, key};

/// For each of [`Reason::ALL`], the starts of the queen that lead to it. The army keeps its start.
pub(super) struct Starts([Cells; 4]);

impl Starts {
    pub(super) fn new(map: &Map) -> Starts {
        let mut cells = [Cells::EMPTY; 4];
        for queen in map.layout().floor().iter() {
            if let Some(solution) = solve_from(map, Side::Queen, queen) {
                cells[solution.reason as usize].insert(queen);
            }
        }
        Starts(cells)
    }

    pub(super) fn picture(&self, map: &Map, extent: f64) -> Picture {
        let board = Board::new(map.layout(), extent);
        let floor = html! {
            @for (reason, cells) in Reason::ALL.into_iter().zip(&self.0) {
                (board.fill(cells, look(reason).0))
                (marks(reason, cells.iter().map(|cell| board.centre(cell)), board.cell_px))
            }
        };
        // The queen's piece is small enough to leave the colour of its cell in view.
        let queen =
            board::piece(Side::Queen, board.centre(map.queen()), (0.27 * board.cell_px).max(6.0));
        board.picture(floor, html! { (board.piece(Side::Army, map.army())) (queen) })
    }

    pub(super) fn keys(&self) -> Vec<Picture> {
        let meanings = ["escape by a race", "escape by a fork", "catch", "draw"];
        let entry = |(reason, meaning): (Reason, &str)| {
            let symbol = html! {
                rect x="0.5" y="3.5" width="15" height="15" fill=(look(reason).0) stroke=(MUTED) stroke-width="0.6" {}
                (marks(reason, [(8.0, 11.0)].into_iter(), 15.0))
            };
            key(symbol, 16.0, &format!("{meaning} ({})", self.0[reason as usize].len()))
        };
        Reason::ALL.into_iter().zip(meanings).map(entry).collect()
    }
}

/// A cell's colour, and its mark's shape, colour and radius as a share of the cell.
fn look(reason: Reason) -> (&'static str, Option<(Shape, &'static str, f64)>) {
    match reason {
        Reason::Race => ("#b5dbf2", Some((Shape::Circle, "#0072b2", 0.11))),
        Reason::Fork => ("#009e73", Some((Shape::Diamond, WHITE, 0.2))),
        Reason::Cornered => ("#f3b083", Some((Shape::Triangle, "#8a3a00", 0.2))),
        Reason::Standoff => (WHITE, None),
    }
}

fn marks(reason: Reason, centres: impl Iterator<Item = Point>, cell_px: f64) -> Markup {
    let Some((shape, colour, radius)) = look(reason).1 else { return html! {} };
    let steps: String = centres.map(|at| shape.outline(at, radius * cell_px.min(40.0))).collect();
    html! { @if !steps.is_empty() { path d=(steps) fill=(colour) {} } }
}
