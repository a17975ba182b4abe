//! Subtasks: the constraints of each on its maps, and how passed tests become points.
//!
//! ```
//! use maltius_suite::sample;
//! use maltius_suite::subtasks::{Scoring, Subtasks};
//!
//! let subtasks: Subtasks = "corridors 40 height=1 \n general 60".parse()?;
//! let maps = sample();
//! let scoring = Scoring::by_constraints(&subtasks, maps.chunks(1));
//!
//! // The first map of the sample is 2x2, so a solution that fails it keeps only the corridors.
//! assert_eq!(scoring.score(|test| test != 0).by_subtask, [40.0, 0.0]);
//! # Ok::<(), maltius_suite::subtasks::SubtasksError>(())
//! ```

mod constraints;
mod list;
mod scoring;
#[cfg(test)]
mod tests;

pub use constraints::{Constraints, ConstraintsError};
pub use list::{Subtask, Subtasks, SubtasksError};
pub use scoring::{Group, Score, Scoring};
