//! The CSV with a row for each file, combination of options or group.

pub(crate) mod check;
pub(crate) mod combine;
mod parse;
pub(crate) mod read;
pub(crate) mod row;
pub(crate) mod seeds;
pub(crate) mod write;
