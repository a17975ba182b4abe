//! Writes a package to disk completely or not at all, without losing any file of the setter's.
//!
//! After a run, every file of the new package is in its place. A file of the earlier package is
//! deleted only if the earlier manifest shows that nobody has changed it. Any other file that must
//! give way is set aside. If an input of the run would have to give way, nothing is written.

mod change;
mod error;
mod existing;
mod inventory;
mod location;
mod permissions;
mod save;
mod scratch;
mod seed;

pub use error::SaveError;
pub(crate) use location::beside;
pub use save::{Destination, Written};
pub use seed::Seed;
