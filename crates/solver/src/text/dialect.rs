//! How the judges put maps into a file.

use crate::{Map, UnknownName};

/// How a judge's input file holds its maps.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", parse_err_ty = UnknownName, parse_err_fn = unknown_dialect)]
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

    /// The dialect's name: `eof`, `zero` or `single`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a file may hold more than one map.
    pub fn holds_many(self) -> bool {
        self != Dialect::Single
    }

    /// The text that follows the last map of a file.
    pub fn terminator(self) -> &'static str {
        if self == Dialect::Zero { "0 0\n" } else { "" }
    }

    /// A whole input file. It is valid if the maps are valid and the dialect holds that many.
    pub fn write(self, maps: &[Map]) -> String {
        maps.iter().map(Map::to_string).collect::<String>() + self.terminator()
    }
}

fn unknown_dialect(text: &str) -> UnknownName {
    UnknownName::new("dialect", text, Dialect::ALL)
}
