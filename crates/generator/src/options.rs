//! What to generate.

use maltius_solver::{Reason, Size, UnknownName};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::{ExitsOn, Family, Fraction};

/// A request for maps. The default is any 30×30 map, with seed 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    /// The family of the maps.
    pub family: Family,
    /// The board's size.
    pub size: Size,
    /// The exact share of walls, or else the family's natural one.
    pub walls: Option<Fraction>,
    /// The exact number of exits, or else one of 1, 2, 3, 5 and 8 for each map.
    pub exits: Option<usize>,
    /// Where the exits may lie.
    pub exits_on: ExitsOn,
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
            exits_on: ExitsOn::Anywhere,
            outcome: None,
            seed: 0,
        }
    }
}

/// An ending that can be asked for.
// The discriminants go into the key of each map's random stream, so they never change.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = Target::unknown)]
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
    pub const ALL: &[Target] = Target::VARIANTS;

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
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

    fn unknown(text: &str) -> UnknownName {
        UnknownName::new("outcome", text, Target::ALL)
    }
}
