//! The search for extreme maps.

mod climber;
mod corridor;
mod goal;
mod reroute;
mod search;

pub use goal::Goal;
pub use search::{Budget, Hunt};
