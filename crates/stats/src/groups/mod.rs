//! Splitting a study's maps into groups by the values of some columns.

pub(crate) mod bin;
pub(crate) mod group;
