//! Putting inputs to a contestant, one at a time or in parallel.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use maltius_run::RunError;
use maltius_solver::Map;
use maltius_work::Watch;
use maltius_work::pipeline::{self, Flow};

use super::case::Case;
use super::contestant::{Attempt, Contestant};
use super::program::{Rules, answers};

/// A contestant, the rules that it is held to, and the caller's means to stop its runs.
#[derive(Clone, Copy)]
pub(crate) struct Referee<'a> {
    contestant: &'a dyn Contestant,
    pub rules: Rules,
    pub watch: &'a Watch,
}

impl<'a> Referee<'a> {
    pub fn new(contestant: &'a dyn Contestant, rules: &Rules, watch: &'a Watch) -> Referee<'a> {
        Referee { contestant, rules: *rules, watch }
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
        let input = self.rules.dialect.write(&maps);
        let answer = answers(&maps);
        let trial = self.contestant.attempt(&Attempt {
            maps: &maps,
            input: input.as_bytes(),
            answer: answer.as_bytes(),
            rules: &self.rules,
            is_alone,
            is_unwanted: &is_unwanted,
        })?;
        Ok(Case { maps, trial })
    }
}

/// Turns the error of cancelled work into `None`, for a caller that keeps what it has so far.
pub(crate) fn unless_cancelled<T>(result: Result<T, RunError>) -> Result<Option<T>, RunError> {
    match result {
        Err(RunError::Cancelled) => Ok(None),
        result => result.map(Some),
    }
}
