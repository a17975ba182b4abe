//! What a suite had too few tests for.

use std::fmt;

/// Something that a [`Suite`](crate::Suite) leaves uncovered. The gravest sorts first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Gap {
    /// The flaw with this name passes every test.
    Passes(&'static str),
    /// The subtask with this name has no test but the sample.
    BareSubtask(String),
    /// The flaw with this name fails, but on only so many maps.
    SeldomFails(&'static str, usize),
    /// No map is of the kind that this phrase describes.
    NoMap(String),
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Gap::Passes(flaw) => write!(f, "the flaw {flaw} passes"),
            Gap::BareSubtask(name) => write!(f, "the subtask {name} has no test of its own"),
            Gap::SeldomFails(flaw, count) => {
                write!(f, "the flaw {flaw} fails on only {count} of the maps")
            }
            Gap::NoMap(kind) => write!(f, "no map of the kind: {kind}"),
        }
    }
}
