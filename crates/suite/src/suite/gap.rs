//! What a suite had too few tests for.

use std::fmt;

use crate::corpus::MAPS_IN_A_SET;

/// Something that a [`Suite`](crate::Suite) leaves uncovered. The gravest sorts first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// The flaw with this name passes every test.
    Passes(&'static str),
    /// The subtask with this name has no test but the sample.
    BareSubtask(String),
    /// The flaw with this name fails, but on only this many maps.
    SeldomFails(&'static str, usize),
    /// There was room for only this many of the maps that cover the mistakes that no one has
    /// listed.
    FewHardMaps(usize),
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Gap::Passes(flaw) => write!(f, "the flaw {flaw} passes"),
            Gap::BareSubtask(name) => write!(f, "the subtask {name} has no test of its own"),
            Gap::SeldomFails(flaw, count) => {
                write!(f, "the flaw {flaw} fails on only {count} of the maps")
            }
            Gap::FewHardMaps(count) => write!(
                f,
                "only {count} hard maps fit in this many tests, where about {MAPS_IN_A_SET} are \
                 needed; `maltius audit` shows which kinds of map are missing"
            ),
        }
    }
}
