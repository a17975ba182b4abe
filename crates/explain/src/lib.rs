//! Why a game of Queen's Case ends as it does, in words and pictures.
//!
//! Start reading at [`explain`], which describes one game in text. [`draw_game`] draws the same game
//! as SVG, and [`Chances`] compares all the starts of one layout. [`describe_moves`] lists the moves
//! of any position. The module [`svg`] has the shapes that these pictures and the plots of a study
//! are made of.

mod chances;
mod draw;
mod grid;
mod play;
pub mod svg;
mod text;

pub use chances::{Chances, Choice, Escapes, NoStarts};
pub use draw::play::{game_keys, game_picture};
pub use draw::{draw_game, verdict};
pub use grid::place;
pub use play::optimal_play;
pub use text::attempt::{IllegalMove, describe_attempt};
pub use text::moves::{MOVES_CSV_HEADER, best_directions, describe_moves, moves_csv};
pub use text::{ExplainOptions, describe_play, explain, why};
