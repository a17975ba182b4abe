//! Asking for generated maps: lists of options, their combinations, and how many maps of each.

pub(crate) mod flags;
pub(crate) mod grid;
pub(crate) mod list;
pub(crate) mod precision;
