//! Requests that cannot be met.

use maltius_work::Cancelled;

use crate::Target;

/// Why no map could be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// No map fits the options, for the reason given.
    #[error("{0}")]
    Impossible(String),
    /// No map with the outcome turned up in a fixed number of tries.
    #[error("none found: {tries} random layouts were tried, and no starting cells on them give the outcome {target}; {}", hint(*target))]
    NoneFound {
        /// The outcome asked for.
        target: Target,
        /// The layouts that were tried.
        tries: u32,
    },
    /// Only repeats turned up in a fixed number of tries.
    #[error(
        "none found: after {found} unique maps, {tries} more tries gave only repeats, so there are probably no other maps; lower --count"
    )]
    OnlyRepeats {
        /// The unique maps so far.
        found: u64,
        /// The layouts that were tried since the last of them.
        tries: u64,
    },
    /// No layout had enough open cells on its border, in a fixed number of tries.
    #[error(
        "none found: {tries} random layouts all had too few open cells on the border for the exits; try fewer walls or fewer exits"
    )]
    BorderWalledUp {
        /// The layouts that were tried.
        tries: u32,
    },
    /// The work was asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// The text is not the id of a map.
    #[error("this is not the id of a map; an id looks like rubble-30x30-w180-e3-s0-n17")]
    BadId,
}

fn hint(target: Target) -> &'static str {
    match target {
        Target::Escape => "try fewer walls or a larger size",
        Target::Catch => {
            "a catch needs a dead end without an exit, so try more walls or another family"
        }
        Target::Draw => "a draw needs a loop, so try fewer walls or fewer exits",
        Target::Fork => {
            "a fork needs exits around a wall, so try a larger size, or other numbers of walls and exits"
        }
    }
}
