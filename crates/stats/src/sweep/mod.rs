//! The options of a parameter sweep: lists of values, their flags, and the precision to reach.

pub(crate) mod flags;
pub(crate) mod list;
pub(crate) mod precision;
