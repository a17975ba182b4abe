//! Why a game of Queen's Case ends as it does, in words and pictures.
//!
//! Start reading at [`explain`], which describes one game in text. [`draw_game`] draws the same game
//! as SVG, and [`Chances`] compares all the starts of one layout. The module [`svg`] has the shapes
//! that these pictures and the plots of a study are made of.

mod chances;
mod draw;
mod grid;
mod play;
pub mod svg;
mod text;

pub use chances::{Chances, Choice, Escapes, NoStarts};
pub use draw::play::{game_keys, game_picture};
pub use draw::{draw_game, verdict};
pub use play::optimal_play;
pub use text::{ExplainOptions, describe_play, explain, why};
