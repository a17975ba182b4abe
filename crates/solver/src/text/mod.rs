//! The text form of maps.

mod clean;
mod dialect;
mod error;
mod preamble;
mod reader;
mod rows;
mod strict;
mod words;
mod write;

pub use dialect::Dialect;
pub use error::{Place, ReadError, Warning};
pub use reader::MapReader;
pub use strict::StrictReader;
