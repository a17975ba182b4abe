//! Loads maps and test sets of Queen's Case from files, gzip, folders, zip, tar and judges'
//! packages. A file's content shows whether it is an input or an answer. The names of the files
//! then show which answer belongs to which input.
//!
//! ```
//! use maltius_sets::TestSet;
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//!
//! std::fs::write(folder.join("in1.txt"), "3 1\nAQE\n")?;
//! std::fs::write(folder.join("ans1.txt"), "Queen can escape.\n")?;
//! std::fs::write(folder.join("in2.txt"), "3 1\nQAE\n")?;
//!
//! let set = TestSet::load(&[folder.into()])?;
//! assert_eq!(set.tests[0].maps().count(), 1);
//! assert_eq!(set.tests[0].answer.as_deref(), Some(&b"Queen can escape.\n"[..]));
//! assert!(set.tests[1].lacks_answer);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`TestSet`] holds a whole set in memory. [`Inputs`] finds the same input files, and [`Batches`]
//! streams their maps in bounded memory.

mod archive;
mod batches;
mod checker;
mod content;
mod error;
mod fps;
mod input;
mod listed;
mod names;
mod note;
mod out_of_reach;
mod pairing;
mod parts;
mod scan;
mod select;
mod source;
mod test;
mod test_set;
#[cfg(test)]
mod tests;
mod tree;
pub mod xml;

pub use batches::{Batch, Batches, next_map, with_any_starts};
pub use checker::{Checker, Mismatch};
pub use content::text;
pub use error::LoadError;
pub use input::Input;
pub use listed::{Listed, ListedFiles};
pub use note::Note;
pub use out_of_reach::OutOfReach;
pub use scan::Inputs;
pub use test::Test;
pub use test_set::{TestFile, TestSet};
pub use tree::Tree;
