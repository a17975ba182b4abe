//! The search for extreme maps.
//!
//! A long game needs a long corridor. For the goals that need one, sixteen searches start from
//! diagonal staircases. Each step replaces a small window of the map with the longest corridor that
//! fits there. Now and then, copies of the better searches replace the worse ones. No search starts
//! from a stored best map.
//!
//! The longest catch on an n×n map is one round less than the longest chordless path in that grid
//! (OEIS A331968), which gives known optima to check the search against.

mod climber;
mod corridor;
mod goal;
mod reroute;
mod search;

pub use goal::Goal;
pub use search::{Budget, Hunt};
