//! A contestant's answers on single maps, and the means to get more of them.

use std::collections::HashMap;
use std::iter::from_fn;
use std::sync::Mutex;
use std::time::Duration;

use maltius_run::RunError;
use maltius_solver::{Map, Outcome, Reason};
use maltius_work::pipeline::{Flow, lock};

use crate::stress::case::Case;
use crate::stress::options::StressOptions;
use crate::stress::pace::Pace;
use crate::stress::referee::Referee;
use maltius_solver::exact;

/// Shrinking can try tens of thousands of maps. Of one long file only this many right answers count,
const MOST_PASSES_OF_A_FILE: usize = 20;
/// and of all files this many.
const MOST_PASSES: usize = 1500;

/// One map, with the contestant's answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    pub map: Map,
    pub reason: Reason,
    pub given: Outcome,
    /// Whether the map was made by changing one that the contestant got wrong.
    pub is_near: bool,
}

impl Answer {
    pub fn is_wrong(&self) -> bool {
        self.given != self.reason.outcome()
    }
}

/// A contestant's answers, in the order in which they were seen.
#[derive(Debug, Default)]
pub(in crate::stress) struct Evidence {
    pub(super) answers: Vec<Answer>,
    places: HashMap<Map, usize>,
}

impl Evidence {
    /// Takes in a run of the search or of the shrinker.
    pub fn add(&mut self, case: &Case) {
        let room = MOST_PASSES.saturating_sub(self.answers.len()).min(MOST_PASSES_OF_A_FILE);
        self.add_up_to(case, room, case.maps.len() == 1);
    }

    fn add_up_to(&mut self, case: &Case, mut passes: usize, is_near: bool) {
        for (&map, given) in case.maps.iter().zip(case.given().unwrap_or_default()) {
            let answer = Answer { map, reason: exact::reason(&map), given, is_near };
            if (answer.is_wrong() || passes > 0) && !self.places.contains_key(&map) {
                passes -= usize::from(!answer.is_wrong());
                self.places.insert(map, self.answers.len());
                self.answers.push(answer);
            }
        }
    }

    pub(super) fn given(&self, map: &Map) -> Option<Outcome> {
        self.places.get(map).map(|&place| self.answers[place].given)
    }

    pub(super) fn wrong(&self) -> impl Iterator<Item = &Answer> + Clone {
        self.answers.iter().filter(|answer| answer.is_wrong())
    }
}

/// Asks a contestant about more maps.
pub(super) struct Examiner<'a> {
    referee: Referee<'a>,
    pace: Mutex<Pace>,
    pub options: &'a StressOptions,
    pub evidence: Evidence,
    /// The map that the diagnosis is about.
    pub failed_map: Map,
}

impl<'a> Examiner<'a> {
    /// `failure` is a run on one map that was given a wrong outcome.
    pub fn new(
        referee: Referee<'a>,
        options: &'a StressOptions,
        mut evidence: Evidence,
        failure: &Case,
    ) -> Examiner<'a> {
        let mut pace = Pace::new(referee.rules);
        pace.learn(failure);
        evidence.add(failure);
        Examiner { referee, pace: Mutex::new(pace), options, evidence, failed_map: failure.maps[0] }
    }

    pub fn holds_many(&self) -> bool {
        self.referee.rules.dialect.holds_many()
    }

    /// Asks about the first `fewest` of these maps, and about the others until `time` is up.
    pub fn ask(
        &mut self,
        mut maps: Vec<Map>,
        fewest: usize,
        time: Duration,
        is_near: bool,
    ) -> Result<(), RunError> {
        let Examiner { referee, pace, options, evidence, .. } = self;
        maps.retain(|map| options.fits(map) && evidence.given(map).is_none());
        let (started, mut asked) = (referee.now(), 0);
        let mut maps = maps.into_iter().peekable();
        let files = from_fn(|| {
            maps.peek().filter(|_| asked < fewest || referee.now() - started < time)?;
            let batch = lock(pace).batch(&mut maps);
            asked += batch.len();
            Some(((), batch))
        });
        referee.try_all(files, |(), case| {
            lock(pace).learn(&case);
            evidence.add_up_to(&case, usize::MAX, is_near);
            Ok(Flow::More)
        })
    }
}
