//! What to generate.

use std::fmt;

use maltius_solver::{Reason, Size};

use crate::{Family, Fraction};

/// A request for maps. The default is any 30×30 map, with seed 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// The kind of palace.
    pub family: Family,
    /// The board's size.
    pub size: Size,
    /// The exact share of walls, or else the family's natural one.
    pub walls: Option<Fraction>,
    /// The exact number of exits, or else one of 1, 2, 3, 5 and 8 for each map.
    pub exits: Option<usize>,
    /// Only maps that end this way.
    pub outcome: Option<Target>,
    /// Another seed gives other maps.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            family: Family::Mixed,
            size: Size::MAX,
            walls: None,
            exits: None,
            outcome: None,
            seed: 0,
        }
    }
}

/// An ending that can be asked for.
// The discriminants go into the key of each map's random stream, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// A race or a fork.
    Escape = 1,
    /// The army wins.
    Catch = 2,
    /// Play goes on for ever.
    Draw = 3,
    /// An escape that is no race.
    Fork = 4,
}

impl Target {
    /// Every target.
    pub const ALL: &[Target] = &[Target::Escape, Target::Catch, Target::Draw, Target::Fork];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Target::Escape => "escape",
            Target::Catch => "catch",
            Target::Draw => "draw",
            Target::Fork => "fork",
        }
    }

    /// The reasons that count as this ending.
    pub fn reasons(self) -> &'static [Reason] {
        match self {
            Target::Escape => &[Reason::Race, Reason::Fork],
            Target::Catch => &[Reason::Cornered],
            Target::Draw => &[Reason::Standoff],
            Target::Fork => &[Reason::Fork],
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
