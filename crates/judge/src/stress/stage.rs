//! The kinds of input that a search goes through.

/// Where an input came from. A search reaches these stages in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub enum Stage {
    /// The caller's own files, such as failures that were saved before.
    #[strum(to_string = "earlier failures")]
    Given,
    /// The maps of the problem statement.
    #[strum(to_string = "the problem's sample")]
    Sample,
    /// The smallest input that each known flaw gets wrong.
    #[strum(to_string = "maps that expose known mistakes")]
    Counterexamples,
    /// Random maps of at most [`SMALL_AREA`](crate::stress::SMALL_AREA) cells.
    #[strum(to_string = "small maps")]
    SmallMaps,
    /// The longest and slowest games that are known.
    #[strum(to_string = "the longest and slowest known games")]
    Records,
    /// Hard maps from the sources that a suite is chosen from.
    #[strum(to_string = "hard maps")]
    Suite,
    /// Files whose order exposes state that is left over from one map to the next.
    #[strum(to_string = "sequences that expose leftover state")]
    Sequences,
    /// Random maps of any size, on which one step of the army's start changes the outcome.
    #[strum(to_string = "random maps")]
    Fresh,
    /// The slowest maps of the search, which are run again to time them.
    #[strum(to_string = "the slowest maps a second time")]
    Timing,
}
