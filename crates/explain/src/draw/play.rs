//! A game under optimal play, as two trails on the board.

use maltius_solver::{Cell, Map, Position, Side};
use maud::{Markup, html};

use super::board::{self, Board, ring};
use crate::play::optimal_play;
use crate::svg::{Font, INK, Pen, Picture, Point, WALL, WHITE, group, key, rect, through};

/// In smaller cells there is no room to number the moves.
const NUMBERED_FROM: f64 = 36.0;

/// Draws the game to its end, or until a position repeats. The board is about `extent` pixels long.
pub fn game_picture(map: &Map, extent: f64) -> Picture {
    let board = Board::new(map.layout(), extent);
    let (mut positions, repeated) = optimal_play(map);
    positions.extend(repeated);
    let end = positions.last().map_or(map.queen(), |position| position.queen);
    let [queen, army] = [Side::Queen, Side::Army].map(|side| Trail::new(&board, side, &positions));
    let pieces = html! {
        (army.line()) (queen.line())
        @if repeated.is_none() { (ring(board.centre(end), (0.47 * board.cell_px).max(11.0))) }
        (board.piece(Side::Army, map.army())) (board.piece(Side::Queen, map.queen()))
        (army.stops()) (queen.stops())
    };
    board.picture(html! {}, pieces)
}

/// The entries of the legend for a [`game_picture`].
pub fn game_keys() -> Vec<Picture> {
    let trail = |side, meaning| {
        let line = pen(side, 2.4).line([(9.0, 11.0), (40.0, 11.0)]);
        key(html! { (line) (board::piece(side, (9.0, 11.0), 8.5)) }, 40.0, meaning)
    };
    vec![
        trail(Side::Queen, "queen"),
        trail(Side::Army, "army"),
        key(board::exit((8.0, 11.0), 15.0), 16.0, "exit"),
        key(rect((0.0, 4.0), 14.0, 14.0, WALL), 14.0, "wall"),
        key(ring((9.0, 11.0), 7.0), 18.0, "the end"),
    ]
}

struct Trail<'a> {
    board: &'a Board<'a>,
    side: Side,
    /// The start, then each cell that the side steps to, with the round.
    steps: Vec<(usize, Cell)>,
}

impl<'a> Trail<'a> {
    fn new(board: &'a Board, side: Side, positions: &[Position]) -> Trail<'a> {
        let cell = |at: &Position| if side == Side::Queen { at.queen } else { at.army };
        let turns = positions.iter().enumerate();
        let mut steps: Vec<_> = turns.map(|(turn, at)| (turn.div_ceil(2), cell(at))).collect();
        steps.dedup_by_key(|&mut (_, cell)| cell);
        Trail { board, side, steps }
    }

    /// Each side keeps to its own corner of a cell, so that a chase shows as two lines.
    fn point(&self, cell: Cell) -> Point {
        let (x, y) = self.board.centre(cell);
        let offset = if self.board.cell_px >= NUMBERED_FROM { 0.27 } else { 0.19 };
        let shift = self.board.cell_px * if self.side == Side::Queen { -offset } else { offset };
        (x + shift, y + shift)
    }

    fn line(&self) -> Markup {
        let pen = pen(self.side, (self.board.cell_px / 7.0).clamp(2.0, 3.0));
        let start = self.board.centre(self.steps[0].1);
        let points = self.steps.iter().map(|&(_, cell)| self.point(cell));
        pen.line([start].into_iter().chain(points).filter(|_| self.steps.len() > 1))
    }

    /// Marks each cell with the round in which the side last arrived there. A large board has no
    /// room for numbers, so it gets only an arrowhead.
    fn stops(&self) -> Markup {
        let (colour, shape) = board::look(self.side);
        if self.board.cell_px >= NUMBERED_FROM {
            let radius = (0.18 * self.board.cell_px).clamp(7.5, 9.5);
            return group(self.steps[1..].iter().map(|&(round, cell)| {
                let centre = self.point(cell);
                html! {
                    path d=(shape.outline(centre, radius)) fill=(WHITE) stroke=(colour) stroke-width="1.5" {}
                    (Font::new(1.2 * radius, INK).centred().put(centre, &round.to_string()))
                }
            }));
        }
        let [.., (_, before), (_, last)] = self.steps[..] else { return html! {} };
        let ((x0, y0), (x, y)) = (self.point(before), self.point(last));
        let (dx, dy) = ((x - x0) / self.board.cell_px * 4.5, (y - y0) / self.board.cell_px * 4.5);
        // The arrowhead stops short, to leave an exit's letter in view.
        let (x, y) = (x - 1.6 * dx, y - 1.6 * dy);
        let head = [(x + dx, y + dy), (x - dx - dy, y - dy + dx), (x - dx + dy, y - dy - dx)];
        html! { path d={ (through(head)) "z" } fill=(colour) {} }
    }
}

fn pen(side: Side, width: f64) -> Pen {
    Pen { colour: board::look(side).0, width, dashes: (side == Side::Army).then_some("5 2.5") }
}
