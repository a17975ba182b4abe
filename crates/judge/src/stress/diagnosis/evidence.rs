//! A solution's answers on single maps, and the means to get more of them.

use std::collections::HashMap;
use std::iter::from_fn;
use std::sync::Mutex;
use std::time::Duration;

use maltius_run::RunError;
use maltius_solver::{Map, Outcome, Reason, exact};
use maltius_work::pipeline::{Flow, lock};

use crate::result::TestResult;
use crate::runner::{Runner, run_all};
use crate::stress::batch_size::BatchSizer;
use crate::stress::options::StressOptions;

/// Shrinking can try tens of thousands of maps, so at most this many right answers of one file are kept.
const MOST_PASSES_OF_A_FILE: usize = 20;
/// At most this many right answers of all files are kept.
const MOST_PASSES: usize = 1500;
const REQUEST_TIME: Duration = Duration::from_millis(400);

/// One map, with the solution's answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    pub map: Map,
    pub reason: Reason,
    pub given: Outcome,
    /// Whether the map was made by changing one that the solution got wrong.
    pub is_near: bool,
}

impl Answer {
    pub fn is_wrong(&self) -> bool {
        self.given != self.reason.outcome()
    }
}

/// A solution's answers, in the order in which they were seen.
#[derive(Debug, Default)]
pub(in crate::stress) struct Evidence {
    pub(super) answers: Vec<Answer>,
    places: HashMap<Map, usize>,
}

impl Evidence {
    /// Takes in a run of the search or of the shrinker.
    pub fn add(&mut self, result: &TestResult) {
        let room = MOST_PASSES.saturating_sub(self.answers.len()).min(MOST_PASSES_OF_A_FILE);
        self.add_up_to(result, room, result.map_count() == 1);
    }

    fn add_up_to(&mut self, result: &TestResult, mut passes: usize, is_near: bool) {
        for (map, given) in result.test.maps().zip(result.given().unwrap_or_default()) {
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

/// Maps to ask about: the first `at_least` in any case, and the others for [`REQUEST_TIME`].
pub(super) struct Request<'a> {
    pub maps: &'a [Map],
    pub at_least: usize,
    pub is_near: bool,
}

/// Asks a solution about more maps.
pub(super) struct Inquiry<'a> {
    runner: &'a Runner<'a>,
    sizer: Mutex<BatchSizer>,
    pub options: &'a StressOptions,
    pub evidence: Evidence,
    /// The map that the diagnosis is about.
    pub failed_map: Map,
}

impl<'a> Inquiry<'a> {
    /// `failure` is a run on one map that was given a wrong outcome.
    pub fn new(
        runner: &'a Runner<'a>,
        options: &'a StressOptions,
        mut evidence: Evidence,
        failure: &TestResult,
    ) -> Inquiry<'a> {
        let mut sizer = BatchSizer::new(runner.settings);
        sizer.learn(failure);
        evidence.add(failure);
        let failed_map = failure.wrong_map();
        Inquiry { runner, sizer: Mutex::new(sizer), options, evidence, failed_map }
    }

    pub fn holds_many(&self) -> bool {
        self.runner.settings.dialect.holds_many()
    }

    pub fn ask(&mut self, Request { maps, at_least, is_near }: Request) -> Result<(), RunError> {
        let Inquiry { runner, sizer, options, evidence, .. } = self;
        let is_new = |map: &Map| options.fits(map) && evidence.given(map).is_none();
        let mut maps = Vec::from_iter(maps.iter().copied().filter(is_new)).into_iter().peekable();
        let (started, mut asked) = (runner.now(), 0);
        let files = from_fn(|| {
            maps.peek().filter(|_| asked < at_least || runner.now() - started < REQUEST_TIME)?;
            let batch = lock(sizer).batch(&mut maps);
            asked += batch.len();
            Some(((), *runner, runner.test(&batch)))
        });
        run_all(files, |(), result| {
            lock(sizer).learn(&result);
            evidence.add_up_to(&result, usize::MAX, is_near);
            Ok(Flow::More)
        })
    }
}
