//! How the judges put maps into a file.

use std::fmt;

use crate::Map;

/// How a judge's input file holds its maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Maps until the end of input, as at HDU.
    Eof,
    /// Maps, then a line `0 0`, as at Aizu.
    Zero,
    /// One map, as at Baekjoon.
    Single,
}

impl Dialect {
    /// Every dialect.
    pub const ALL: &[Dialect] = &[Dialect::Eof, Dialect::Zero, Dialect::Single];

    /// `eof`, `zero` or `single`.
    pub fn name(self) -> &'static str {
        match self {
            Dialect::Eof => "eof",
            Dialect::Zero => "zero",
            Dialect::Single => "single",
        }
    }

    /// Whether a file may hold more than one map.
    pub fn holds_many(self) -> bool {
        self != Dialect::Single
    }

    /// What follows the last map.
    pub fn terminator(self) -> &'static str {
        if self == Dialect::Zero { "0 0\n" } else { "" }
    }

    /// A whole input file. It is valid if the maps are, and if the dialect holds that many.
    pub fn write(self, maps: &[Map]) -> String {
        maps.iter().map(Map::to_string).collect::<String>() + self.terminator()
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
