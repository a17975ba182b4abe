//! Drawings of maps and games.

mod board;
mod chances;
pub(crate) mod play;
mod starts;

use maltius_solver::{Map, Reason, Solution, exact};
use maltius_work::words::counted;
use maud::html;

use crate::svg::{Font, INK, MUTED, Picture, legend};
use starts::Starts;

/// An SVG file: the game under optimal play and, beside it, the outcome from every cell where the
/// queen might start against this army.
///
/// ```
/// let svg = maltius_explain::draw_game(&"4 3 E..Q .#E. .AEE".parse()?);
/// assert!(svg.starts_with("<svg") && svg.contains("escapes by a fork in 3 rounds"));
/// # Ok::<(), maltius_solver::ReadError>(())
/// ```
pub fn draw_game(map: &Map) -> String {
    const MARGIN: f64 = 20.0;
    const GAP: f64 = 32.0;
    const EXTENT: f64 = 450.0;
    const BOARD_TOP: f64 = 76.0;

    let solution = exact::solve(map);
    let starts = Starts::new(map);
    let (game, field) = (play::game_picture(map, EXTENT), starts.picture(map, EXTENT));
    let column = game.width.max(290.0);
    let mut game_keys = play::game_keys();
    let heading = match solution.rounds {
        Some(_) => "Optimal play",
        None => {
            game_keys.pop();
            "Optimal play, until it repeats"
        }
    };
    let halves = [
        (MARGIN, heading, &game, legend(&game_keys, column)),
        (
            MARGIN + column + GAP,
            "The outcome from each start of the queen",
            &field,
            legend(&starts.keys(), column),
        ),
    ];

    let (title, legend_top) = (verdict(solution), BOARD_TOP + game.height + 10.0);
    let legend_height = halves[0].3.height.max(halves[1].3.height);
    let shapes = html! {
        (Font::new(19.0, INK).bold().put((MARGIN, 28.0), &title))
        @for (x, heading, board, legend) in &halves {
            (Font::new(13.0, MUTED).put((*x, BOARD_TOP - 15.0), heading))
            (board.at((*x, BOARD_TOP)))
            (legend.at((*x, legend_top)))
        }
    };
    let (width, height) = (2.0 * (MARGIN + column) + GAP, legend_top + legend_height + 14.0);
    Picture { width, height, shapes }.file(&title)
}

/// How the game ends, in a sentence without its full stop.
pub fn verdict(solution: Solution) -> String {
    let rounds = counted(solution.rounds.unwrap_or(0).into(), "round");
    match solution.reason {
        Reason::Race => format!("The queen escapes by a race in {rounds}"),
        Reason::Fork => format!("The queen escapes by a fork in {rounds}"),
        Reason::Cornered => format!("The army catches the queen in {rounds}"),
        Reason::Standoff => "A draw: she can neither escape nor be caught".into(),
    }
}
