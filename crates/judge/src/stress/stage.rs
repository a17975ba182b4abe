//! The kinds of input that a search goes through.

/// Where an input came from. A search reaches these stages in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub enum Stage {
    /// The caller's own files, such as failures that were saved before.
    #[strum(to_string = "the given files")]
    Given,
    /// The maps of the problem statement.
    #[strum(to_string = "the sample")]
    Sample,
    /// The smallest input that each known flaw gets wrong.
    #[strum(to_string = "the flaws' witnesses")]
    Counterexamples,
    /// Random maps of at most [`SMALL_AREA`](crate::stress::SMALL_AREA) cells.
    #[strum(to_string = "small maps")]
    SmallMaps,
    /// The longest and slowest games that are known.
    #[strum(to_string = "the records")]
    Records,
    /// Hard maps from the sources that a suite is chosen from.
    #[strum(to_string = "the suite's maps")]
    Suite,
    /// Files whose order exposes state that is left over from one map to the next.
    #[strum(to_string = "the suite's sequences")]
    Sequences,
    /// Random maps of any size, on which one step of the army's start changes the outcome.
    #[strum(to_string = "fresh maps")]
    Fresh,
    /// The slowest maps of the search, which are run again to time them.
    #[strum(to_string = "the slowest maps, when they were timed again")]
    Timing,
}
