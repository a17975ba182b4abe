//! What is asked of a search for tests against a setter's solutions, and what comes of it.

use std::fmt;
use std::time::Duration;

use maltius_work::words::{counted, duration};

use super::advice::LimitAdvice;
use super::standing::Standing;
use maltius_package::Limits;

/// What [`harden`](crate::grade::harden()) is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HardenOptions {
    /// How long to search against each solution that passes the suite. The default is 20 s.
    pub search_time: Duration,
    /// Whether the time limit is chosen from the solutions' times. The limit that is given then only
    /// bounds the first runs of the right ones.
    pub is_time_automatic: bool,
    /// No automatic time limit is lower than this. The default is 0.1 s.
    pub least_time: Duration,
    /// Whether every solution runs on every test. If not, each stops at its first clear failure.
    pub runs_all: bool,
}

/// How a setter's solutions do on a suite that was grown against them.
#[derive(Clone, Debug)]
pub struct Hardening {
    /// The limits that the verdicts hold under.
    pub limits: Limits,
    /// What the runs say about the time limit.
    pub advice: LimitAdvice,
    /// How each solution does. Its runs may end at its first clear failure.
    pub standings: Vec<Standing>,
    /// The searches against the wrong and slow solutions that the first tests let through.
    pub searches: Vec<SearchAgainst>,
}

/// A search for a test against one solution. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchAgainst {
    /// The solution's name.
    pub solution: String,
    /// What came of the search.
    pub result: SearchResult,
}

/// What came of a [`SearchAgainst`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SearchResult {
    /// The test with this index was added.
    Added(usize),
    /// The solution passed this many maps, and no test was added.
    NoFailure(u64),
    /// The slowest map that was found takes this long, and no test was added.
    NoSlowerMap(Duration),
}

impl Default for HardenOptions {
    fn default() -> HardenOptions {
        let search_time = Duration::from_secs(20);
        HardenOptions {
            search_time,
            is_time_automatic: false,
            least_time: Duration::from_millis(100),
            runs_all: false,
        }
    }
}

impl fmt::Display for SearchAgainst {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let solution = &self.solution;
        match self.result {
            SearchResult::Added(test) => write!(f, "added test {} against {solution}", test + 1),
            SearchResult::NoFailure(maps) => {
                write!(f, "found nothing against {solution} in {}", counted(maps, "map"))
            }
            SearchResult::NoSlowerMap(time) => {
                write!(f, "found nothing against {solution} that takes it over {}", duration(time))
            }
        }
    }
}
