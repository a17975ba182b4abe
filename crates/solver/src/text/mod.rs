//! The text form of maps.

mod clean;
mod decode;
mod dialect;
mod error;
mod preamble;
mod reader;
mod rows;
mod strict;
mod words;
mod write;

pub use decode::{decoded, is_stray};
pub use dialect::Dialect;
pub use error::{Place, ReadError, Warning};
pub use reader::MapReader;
pub use strict::StrictReader;
