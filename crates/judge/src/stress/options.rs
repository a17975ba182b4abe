//! What a stress test is to be like.

use std::time::Duration;

use maltius_solver::{Dialect, Map, Size};

use super::program::Rules;
use maltius_package::Judge;

/// What a stress test is to be like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StressOptions {
    /// The dialect and the limits. The default is `Eof`, with 8 s and 512 MiB.
    pub rules: Rules,
    /// Another seed gives other maps.
    pub seed: u64,
    /// No run starts after this long, except on the sample. By default the search tries a suite's
    /// worth of hard maps however long they take, and then goes on for 10 s.
    pub time: Option<Duration>,
    /// The longest that a failure is shrunk for. The default is 25 s, and zero keeps it as it is.
    pub shrink_time: Duration,
    /// No map is wider or higher than this.
    pub max_size: Option<Size>,
    /// Whether only a wrong answer ends the search. After any other failure it goes on with
    /// smaller maps, and that failure is the finding if there is no wrong answer.
    pub keeps_going: bool,
    /// Whether a failure is compared with the known mistakes, which takes up to a few seconds.
    /// The default is true.
    pub diagnoses: bool,
    /// Files to try before any other, such as earlier failures.
    pub first: Vec<Vec<Map>>,
}

impl StressOptions {
    /// The defaults, under these rules.
    pub fn new(rules: Rules) -> StressOptions {
        StressOptions {
            rules,
            seed: 0,
            time: None,
            shrink_time: Duration::from_secs(25),
            max_size: None,
            keeps_going: false,
            diagnoses: true,
            first: Vec::new(),
        }
    }

    /// Whether the map is within `max_size`.
    pub(super) fn fits(&self, map: &Map) -> bool {
        fits(map, self.max_size)
    }
}

pub(super) fn fits(map: &Map, max_size: Option<Size>) -> bool {
    let most = max_size.unwrap_or(Size::MAX);
    map.size().width() <= most.width() && map.size().height() <= most.height()
}

impl Default for StressOptions {
    fn default() -> StressOptions {
        StressOptions::new(Rules::new(Dialect::Eof, Judge::Baekjoon.limits()))
    }
}
