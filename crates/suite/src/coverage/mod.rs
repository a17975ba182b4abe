//! Coverage goals, which catch the mistakes that no one has listed.
//!
//! A wrong solution is nearly always the right one under some assumption. These tables list what a
//! solution might assume:
//! - `features.rs`: some number about the map is small, or large.
//! - `moves.rs`: some kind of move is never needed.
//! - `needless_exits.rs`: some exit can be dropped.
//! - `critical_cells.rs`: some part of the map never matters.
//! - `cell_kinds.rs`: some kind of cell never decides the game.
//! - `properties.rs`: some yes-or-no fact about the map settles the answer.
//! - `false_signs.rs`: a map that looks like one outcome has that outcome.
//! - `first_rounds.rs`: the cells around the starts decide the game.
//! - `wrong_distances.rs`: a faulty search still tells who wins each race.
//! - `simplifications.rs`: a small edit of the walls keeps the answer.
//! - `regularities.rs`: a symmetric or repetitive map can be made smaller.
//!
//! Each row gives several goals, which `goal.rs` numbers. A [`MapCoverage`] lists the goals that one
//! map meets, and [`CoverageCounts`] counts them for a whole set.

mod analysis;
mod annealing;
mod cell_kinds;
mod combinations;
mod conditions;
pub(crate) mod counts;
mod critical_cells;
mod exits;
mod false_signs;
mod features;
mod first_rounds;
pub(crate) mod goal;
mod loops;
pub(crate) mod map_coverage;
mod moves;
mod needless_exits;
mod passes;
pub(crate) mod positions;
mod properties;
mod regularities;
mod required_moves;
mod simplifications;
mod special_cases;
mod stopping_rules;
mod structures;
pub(crate) mod study;
pub(crate) mod terrain;
mod wrong_distances;

pub use annealing::Annealing;
pub use combinations::{Combinations, Traits};
pub use conditions::{Condition, Facts};
pub use counts::CoverageCounts;
pub use map_coverage::{Attainment, MapCoverage};
