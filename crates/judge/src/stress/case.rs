//! A file of maps, with how a contestant did on it.

use maltius_solver::{Map, Outcome};

use super::program::{Trial, Verdict};
use maltius_solver::exact;

/// A file of maps, with how a contestant did on it.
#[derive(Clone, Debug)]
pub struct Case {
    /// The maps, in the order in which they were sent.
    pub maps: Vec<Map>,
    /// The run, and its verdict.
    pub trial: Trial,
}

impl Case {
    /// Whether the verdict is "accepted".
    pub fn has_passed(&self) -> bool {
        self.trial.verdict == Verdict::Accepted
    }

    /// Whether the run was stopped for its time or its memory.
    pub fn is_over_a_limit(&self) -> bool {
        matches!(self.trial.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
    }

    /// Whether the contestant named a wrong outcome, as opposed to misprinting the right one.
    pub fn is_misplay(&self) -> bool {
        let outcome = |line: &Option<String>| line.as_deref().and_then(outcome_of);
        let outcomes =
            self.trial.mismatch.as_ref().map(|at| [&at.expected, &at.given].map(outcome));
        self.trial.verdict == Verdict::WrongAnswer
            && matches!(outcomes, Some([Some(expected), Some(given)]) if expected != given)
    }

    /// Whether the output would be right without its lines that are no answers, such as debugging.
    pub fn has_only_stray_lines(&self) -> bool {
        let lines = self.trial.run.output.trim_ascii_end().split(|&byte| byte == b'\n').count();
        let is_right = |given: Vec<_>| given.into_iter().eq(self.maps.iter().map(exact::outcome));
        lines > self.maps.len() && self.given().is_some_and(is_right)
    }

    /// The number, from 0, of the first map whose line of output is wrong or missing.
    pub fn first_wrong_map(&self) -> usize {
        let line = self.trial.mismatch.as_ref().map_or(0, |at| at.line);
        line.min(self.maps.len().saturating_sub(1))
    }

    /// The outcome that the contestant gave each map, or `None` unless it gave exactly one each.
    pub(crate) fn given(&self) -> Option<Vec<Outcome>> {
        let output = String::from_utf8_lossy(&self.trial.run.output);
        let given: Vec<_> = output.lines().filter_map(outcome_of).collect();
        (given.len() == self.maps.len()).then_some(given)
    }
}

/// The outcome whose sentence this line is.
fn outcome_of(line: &str) -> Option<Outcome> {
    Outcome::ALL.into_iter().find(|outcome| outcome.sentence() == line.trim_end())
}
