//! An exact solver for Queen's Case: a queen runs for an exit while an army hunts her. Start
//! reading at [`Map`] and [`Solver`].
//!
//! ```
//! use maltius_solver::{Map, Outcome, Reason, Solver};
//!
//! let map: Map = "4 3
//!                 E..Q
//!                 .#E.
//!                 .AEE".parse()?;
//!
//! let mut solver = Solver::default();
//! let solution = solver.solve(&map);
//! assert_eq!(solution.outcome(), Outcome::Escape);
//! assert_eq!(solution.reason, Reason::Fork);
//! assert_eq!(solution.rounds, Some(3));
//!
//! // The same walls and exits, for every pair of starts at once.
//! assert_eq!(solver.all_starts(map.layout()).pairs(), 7 * 6);
//!
//! // The value of every position and every move.
//! assert_eq!(solver.values(map.layout()).moves(map.start()).len(), 3);
//! # Ok::<(), maltius_solver::ReadError>(())
//! ```
//!
//! [`MapReader`] streams maps from any [`std::io::Read`], and [`StrictReader`] holds them to a
//! judge's exact format.

#![warn(missing_debug_implementations)]

mod cell;
mod cells;
mod direction;
mod engine;
pub mod exact;
mod fast;
mod features;
mod halves;
mod layout;
mod map;
mod map_error;
mod name;
mod outcome;
mod position;
mod reference;
mod reference_features;
mod size;
pub mod small;
mod solver;
mod starts;
mod symmetry;
mod text;
mod values;
mod vector;
mod walls;
mod word_rows;

pub use cell::Cell;
pub use cells::{Cells, CellsIter};
pub use direction::Direction;
pub use engine::{Engine, UnavailableEngine};
pub use features::{FeatureSet, Features, MapFeature};
pub use layout::Layout;
pub use map::{Map, Tile};
pub use map_error::MapError;
pub use name::UnknownName;
pub use outcome::{Outcome, Reason, Solution};
pub use position::{Position, Side};
pub use size::{Size, SizeError};
pub use solver::Solver;
pub use starts::AllStarts;
pub use symmetry::Symmetry;
pub use text::{Dialect, MapReader, Place, ReadError, StrictReader, Warning, decoded, is_stray};
pub use values::{Move, Value, Values};
pub use walls::WallChange;
