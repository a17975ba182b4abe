//! Putting inputs to a contestant, one at a time or in parallel.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use maltius_run::RunError;
use maltius_sets::Test;
use maltius_solver::Map;
use maltius_work::Watch;
use maltius_work::pipeline::{self, Flow};

use super::case::Case;
use super::contestant::{Attempt, Contestant};
use super::program::Rules;

/// A contestant, the rules that it is held to, and the caller's means to stop its runs.
#[derive(Clone, Copy)]
pub(crate) struct Referee<'a> {
    pub contestant: &'a dyn Contestant,
    pub rules: Rules,
    pub watch: &'a Watch,
    /// Where the first wrong answer or crash is kept, for a caller that only looks at times.
    pub first_fault: Option<&'a OnceLock<Case>>,
}

impl<'a> Referee<'a> {
    pub fn new(contestant: &'a dyn Contestant, rules: &Rules, watch: &'a Watch) -> Referee<'a> {
        Referee { contestant, rules: *rules, watch, first_fault: None }
    }

    /// The same referee with a time limit that is at most this.
    pub fn hurried(mut self, time: Duration) -> Referee<'a> {
        self.rules.time = self.rules.time.min(time);
        self
    }

    pub fn now(&self) -> Instant {
        self.contestant.now()
    }

    pub fn try_maps(&self, maps: Vec<Map>) -> Result<Case, RunError> {
        self.attempt(maps, false, &|| false)
    }

    /// Runs the maps with no other run beside them.
    pub fn try_alone(&self, maps: Vec<Map>) -> Result<Case, RunError> {
        self.attempt(maps, true, &|| false)
    }

    /// Runs files in parallel, and gives `sink` each result in order, with its file's label. Once
    /// the sink has had enough, the runs under way are dropped.
    pub fn try_all<Label: Send>(
        &self,
        files: impl Iterator<Item = (Label, Vec<Map>)> + Send,
        mut sink: impl FnMut(Label, Case) -> Result<Flow, RunError> + Send,
    ) -> Result<(), RunError> {
        let is_halted = AtomicBool::new(false);
        let work = |(): &mut (), (label, maps)| {
            Ok((label, self.attempt(maps, false, &|| is_halted.load(Ordering::Relaxed))?))
        };
        pipeline::run(
            files.map(Ok),
            || (),
            work,
            |(label, case)| {
                let flow = sink(label, case);
                is_halted.store(!matches!(flow, Ok(Flow::More)), Ordering::Relaxed);
                flow
            },
        )
    }

    fn attempt(
        &self,
        maps: Vec<Map>,
        is_alone: bool,
        is_halted: &(dyn Fn() -> bool + Sync),
    ) -> Result<Case, RunError> {
        let is_unwanted = || self.watch.is_cancelled() || is_halted();
        if is_unwanted() {
            return Err(RunError::Cancelled);
        }
        let trial = self.contestant.attempt(&Attempt {
            test: &Test::new("", &maps, self.rules.dialect),
            rules: &self.rules,
            is_alone,
            is_unwanted: &is_unwanted,
        })?;
        let case = Case { maps, trial };
        if let Some(first) =
            self.first_fault.filter(|_| !case.has_passed() && !case.is_over_a_limit())
        {
            first.get_or_init(|| case.clone());
        }
        Ok(case)
    }
}

/// Turns the error of cancelled work into `None`, for a caller that keeps what it has so far.
pub(crate) fn unless_cancelled<T>(result: Result<T, RunError>) -> Result<Option<T>, RunError> {
    match result {
        Err(RunError::Cancelled) => Ok(None),
        result => result.map(Some),
    }
}
