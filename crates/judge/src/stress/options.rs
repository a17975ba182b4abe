//! The options of a stress test.

use std::time::Duration;

use maltius_solver::{Map, Size};

/// What a stress test tries, and what it does with a failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StressOptions {
    /// Another seed gives other maps.
    pub seed: u64,
    /// No run starts after this long, except on the sample. Without it, the search tries as many
    /// hard maps as a suite has, however long they take, and then goes on for 10 s.
    pub time: Option<Duration>,
    /// The longest that a failure is shrunk for. The default is 25 s, and zero keeps it as it is.
    pub shrink_time: Duration,
    /// No map is wider or higher than this.
    pub max_size: Size,
    /// Whether only a wrong answer ends the search. After any other failure it goes on with
    /// smaller maps, and reports that failure only if it finds no wrong answer.
    pub keeps_going: bool,
    /// Whether a failure is compared with the known flaws, which takes up to a few seconds.
    pub diagnoses: bool,
    /// Files to try before any other, such as earlier failures.
    pub first: Vec<Vec<Map>>,
}

impl StressOptions {
    /// Whether the map is within `max_size`.
    pub(super) fn fits(&self, map: &Map) -> bool {
        map.size().fits_in(self.max_size)
    }
}

impl Default for StressOptions {
    fn default() -> StressOptions {
        StressOptions {
            seed: 0,
            time: None,
            shrink_time: Duration::from_secs(25),
            max_size: Size::MAX,
            keeps_going: false,
            diagnoses: true,
            first: Vec::new(),
        }
    }
}
