//! What solving a map finds.

use std::fmt;

use crate::UnknownName;

/// How the game ends under perfect play.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    /// The queen wins.
    Escape,
    /// The army wins.
    Catch,
    /// Play goes on for ever.
    Draw,
}

impl Outcome {
    /// Every outcome.
    pub const ALL: [Outcome; 3] = [Outcome::Escape, Outcome::Catch, Outcome::Draw];

    /// The outcome's name: `escape`, `catch` or `draw`.
    #[inline]
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The line that a judge expects, without its line end.
    #[inline]
    pub fn sentence(self) -> &'static str {
        match self {
            Outcome::Escape => "Queen can escape.",
            Outcome::Catch => "Army can catch Queen.",
            Outcome::Draw => "Queen can not escape and Army can not catch Queen.",
        }
    }
}

/// Why the game ends as it does. The reason decides the [`Outcome`].
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", parse_err_ty = UnknownName, parse_err_fn = unknown_reason)]
pub enum Reason {
    /// An escape: the queen is strictly nearer to some exit than the army is.
    Race,
    /// An escape: the army is at least as near to every exit, but cannot guard them all.
    Fork,
    /// A catch: the queen can get to no exit and no loop before the army does.
    Cornered,
    /// A draw: the army holds the exits, and the queen keeps out of its reach.
    Standoff,
}

impl Reason {
    /// Every reason.
    pub const ALL: [Reason; 4] = [Reason::Race, Reason::Fork, Reason::Cornered, Reason::Standoff];

    /// The outcome that follows from this reason.
    #[inline]
    pub fn outcome(self) -> Outcome {
        match self {
            Reason::Race | Reason::Fork => Outcome::Escape,
            Reason::Cornered => Outcome::Catch,
            Reason::Standoff => Outcome::Draw,
        }
    }

    /// The reason's name: `race`, `fork`, `cornered` or `standoff`.
    #[inline]
    pub fn name(self) -> &'static str {
        self.into()
    }
}

fn unknown_reason(text: &str) -> UnknownName {
    UnknownName::new("reason", text, Reason::ALL)
}

/// A solved map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    /// Why the game ends as it does.
    pub reason: Reason,
    /// The game's length when the winner hurries and the loser delays. A draw has none.
    pub rounds: Option<u32>,
}

impl Solution {
    /// How the game ends.
    #[inline]
    pub fn outcome(self) -> Outcome {
        self.reason.outcome()
    }
}

impl fmt::Display for Solution {
    /// For example `escape (fork) in 3 rounds`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.outcome(), self.reason)?;
        match self.rounds {
            Some(1) => write!(f, " in 1 round"),
            Some(rounds) => write!(f, " in {rounds} rounds"),
            None => Ok(()),
        }
    }
}
