//! The table with a row for each map.

pub(crate) mod record;
pub(crate) mod rows;
