//! What solving a map finds.

use std::fmt;

/// How the game ends under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The queen wins.
    Escape,
    /// The army wins.
    Catch,
    /// Play goes on for ever.
    Draw,
}

impl Outcome {
    /// All three.
    pub const ALL: [Outcome; 3] = [Outcome::Escape, Outcome::Catch, Outcome::Draw];

    /// `escape`, `catch` or `draw`.
    #[inline]
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Escape => "escape",
            Outcome::Catch => "catch",
            Outcome::Draw => "draw",
        }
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    /// An escape: she is strictly nearer to some exit than the army is.
    Race,
    /// An escape: the army is at least as near to every exit, but cannot guard them all.
    Fork,
    /// A catch: she can get to no exit and no loop before the army does.
    Cornered,
    /// A draw: the army holds the exits, and she keeps out of its reach.
    Standoff,
}

impl Reason {
    /// All four.
    pub const ALL: [Reason; 4] = [Reason::Race, Reason::Fork, Reason::Cornered, Reason::Standoff];

    /// The outcome that follows.
    #[inline]
    pub fn outcome(self) -> Outcome {
        match self {
            Reason::Race | Reason::Fork => Outcome::Escape,
            Reason::Cornered => Outcome::Catch,
            Reason::Standoff => Outcome::Draw,
        }
    }

    /// `race`, `fork`, `cornered` or `standoff`.
    #[inline]
    pub fn name(self) -> &'static str {
        match self {
            Reason::Race => "race",
            Reason::Fork => "fork",
            Reason::Cornered => "cornered",
            Reason::Standoff => "standoff",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A solved map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Solution {
    /// Why it ends as it does.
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

/// Measurements of a map's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// The number of walls.
    pub walls: u32,
    /// The number of exits.
    pub exits: u32,
    /// The number of independent cycles among the open cells, sealed-off ones included.
    pub loops: u32,
    /// The queen's steps to her nearest exit, if she can reach one.
    pub queen_distance: Option<u32>,
    /// The army's steps to its nearest exit, if it can reach one.
    pub army_distance: Option<u32>,
    /// Whether both sides can reach every exit.
    pub is_valid: bool,
}
