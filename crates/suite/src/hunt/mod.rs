//! The search for extreme maps.

mod corridor;
mod goal;
mod reroute;
mod search;
mod walker;

pub use goal::Goal;
pub use search::{Budget, Hunt};
