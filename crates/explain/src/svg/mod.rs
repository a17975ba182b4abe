//! The shapes, colours and scales that every SVG picture is made of.

mod scale;
mod shapes;
mod tint;

pub use scale::Scale;
pub use shapes::*;
pub use tint::Tint;
