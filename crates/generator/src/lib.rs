//! Seeded random maps for Queen's Case, and random edits of maps.
//!
//! Start at [`Generator`], which makes the maps of a [`Family`]. The module [`edit`] changes maps.
//!
//! Map number `i` depends only on the seed, the options and `i`, on every platform and in every
//! release.
//!
//! ```
//! use maltius_generator::{Family, Generator, Options, Target};
//! use maltius_solver::{Reason, Solver};
//!
//! let mut options = Options::default();
//! options.family = Family::Rubble;
//! options.size = "12x8".parse()?;
//! options.walls = Some("0.25".parse()?);
//! options.outcome = Some(Target::Fork);
//!
//! let generator = Generator::new(&options)?;
//! let map = generator.generate(7)?.map;
//! assert_eq!(map.layout().walls().len(), 24);
//! assert_eq!(Solver::default().reason(&map), Reason::Fork);
//!
//! // A short text is enough to get the map back.
//! assert_eq!(generator.id(7), "rubble-12x8-w24-fork-s0-n7");
//! assert_eq!(Generator::map_of_id(&generator.id(7))?, map);
//!
//! // Many maps are made in parallel.
//! let maps = generator.series(20).unique(true).to_vec(&Default::default())?;
//! assert_eq!(maps[7], map);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod edit;
pub mod enumerate;
mod error;
mod exits_on;
mod family;
mod fraction;
mod generator;
pub mod geometry;
mod id;
mod options;
mod plan;
mod random;
mod search;
mod series;
mod starts;
mod unique;

pub use error::GenerateError;
pub use exits_on::ExitsOn;
pub use family::Family;
pub use fraction::{Fraction, FractionError};
pub use generator::{Generated, Generator};
pub use options::{Options, Target};
pub use random::Random;
pub use search::Search;
pub use series::Series;
pub use starts::choose_starts;
pub use unique::{Fingerprint, Unique};
