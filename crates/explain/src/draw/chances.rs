//! A layout's chances, as a heat map for each choice.

use maud::{Markup, html};

use super::board::{Board, ring};
use crate::chances::{Chances, Choice};
use crate::svg::{BLUE, Font, INK, MUTED, Picture, Tint, key, legend};

const MARGIN: f64 = 20.0;
const GAP: f64 = 28.0;
const EXTENT: f64 = 390.0;
const BOARD_TOP: f64 = 94.0;
/// In smaller cells there is no room for a number.
const NUMBERED_FROM: f64 = 24.0;
/// If more cells than this tie for best, only the first gets a ring.
const MOST_RINGS: usize = 12;

impl Chances {
    /// An SVG file with a heat map for each [`Choice`], on which the best cells have rings.
    pub fn svg(&self) -> String {
        let board = Board::new(&self.layout, EXTENT);
        let frame = board.picture(html! {}, html! {});
        let column = frame.width.max(330.0);
        let bar_top = BOARD_TOP + frame.height + 8.0;
        let keys = legend(&[key(ring((9.0, 11.0), 7.0), 18.0, "the best")], column);
        let shapes = html! {
            (Font::new(19.0, INK).bold().put((MARGIN, 28.0), &self.headline()))
            @for (i, &choice) in Choice::ALL.iter().enumerate() {
                @let x = MARGIN + (column + GAP) * i as f64;
                @let percents = self.cells(choice).map(|(_, escapes)| 100.0 * escapes.share());
                @let tint = Tint::around(BLUE, percents);
                (Font::new(13.0, INK).bold().put((x, BOARD_TOP - 34.0), &format!("For each {}", choice.noun())))
                (Font::new(12.0, MUTED).put((x, BOARD_TOP - 15.0), &format!("Best: {}", self.best_in_words(choice))))
                (board.picture(self.heat(&board, choice, tint), self.rings(&board, choice)).at((x, BOARD_TOP)))
                (tint.bar("% escapes").at((x - 8.0, bar_top)))
            }
            (keys.at((MARGIN, bar_top + 36.0)))
            (Font::new(11.0, MUTED).put((MARGIN + 100.0, bar_top + 47.0), "Places are (column, row) from 1. Each map has a scale of its own."))
        };
        let width = 2.0 * (MARGIN + GAP) + 3.0 * column;
        Picture { width, height: bar_top + 72.0, shapes }.file(&self.headline())
    }

    fn heat(&self, board: &Board, choice: Choice, tint: Tint) -> Markup {
        html! {
            @for (cell, escapes) in self.cells(choice) {
                @let (percent, centre) = (100.0 * escapes.share(), board.centre(cell));
                (tint.patch(centre, board.cell_px, board.cell_px, percent))
                @if board.cell_px >= NUMBERED_FROM {
                    (tint.label(centre, percent, &(100 * escapes.count / escapes.pairs).to_string()))
                }
            }
        }
    }

    fn rings(&self, board: &Board, choice: Choice) -> Markup {
        let cells = self.best(choice).map(|(cells, _)| cells).unwrap_or_default();
        let ringed = cells.iter().take(if cells.len() > MOST_RINGS { 1 } else { MOST_RINGS });
        html! { @for cell in ringed { (ring(board.centre(cell), (0.44 * board.cell_px).clamp(8.0, 22.0))) } }
    }
}
