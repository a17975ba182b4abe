//! Writing a package so that it appears whole, and costs the setter no file of their own.

mod change;
mod error;
mod save;
mod scratch;
mod site;
mod survey;

pub use error::SaveError;
pub use save::{Destination, Written};
