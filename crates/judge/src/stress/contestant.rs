//! Whatever answers an input: a process, a flaw or a closure.

use std::convert::Infallible;
use std::fmt::{self, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{PoisonError, RwLock};
use std::time::Instant;

use maltius_run::{Ending, Execution, RunError};
use maltius_sets::Test;
use maltius_solver::{Map, Outcome};

use super::program::{Program, Rules, Trial};
use maltius_suite::Flaw;

/// Something that answers files of maps, and can be judged on them.
///
/// [`Program`] and [`Flaw`] are contestants, and [`from_fn`] makes one of a closure. Several
/// threads make attempts at once.
pub trait Contestant: Sync {
    /// Answers one input, and says what a judge would make of that.
    fn attempt(&self, attempt: &Attempt<'_>) -> Result<Trial, RunError>;

    /// The clock for every deadline. A mock that only pretends to take time keeps its own.
    fn now(&self) -> Instant {
        Instant::now()
    }
}

/// One input, as a [`Contestant`] is asked to answer it.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    /// The input and its right answer.
    pub test: &'a Test,
    /// The limits that apply.
    pub rules: &'a Rules,
    /// Whether this attempt confirms a time-out, so that no other may run beside it.
    pub is_alone: bool,
    pub(crate) is_unwanted: &'a (dyn Fn() -> bool + Sync),
}

impl Attempt<'_> {
    /// Whether the result is no longer needed. The attempt should then end soon, with
    /// [`RunError::Cancelled`].
    pub fn is_unwanted(&self) -> bool {
        (self.is_unwanted)()
    }

    /// The verdict on a run that was given this input.
    pub fn judge(&self, run: Execution) -> Trial {
        Trial::judge(run, self.test.answer().as_bytes(), self.rules.is_strict)
    }
}

impl fmt::Debug for Attempt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Attempt")
            .field("test", self.test)
            .field("rules", self.rules)
            .field("is_alone", &self.is_alone)
            .finish_non_exhaustive()
    }
}

impl Contestant for Program {
    fn attempt(&self, attempt: &Attempt<'_>) -> Result<Trial, RunError> {
        let Attempt { test, rules, is_alone, is_unwanted } = *attempt;
        self.try_until(
            test.input().as_bytes(),
            test.answer().as_bytes(),
            rules,
            is_alone,
            is_unwanted,
        )
    }
}

impl Contestant for Flaw {
    fn attempt(&self, attempt: &Attempt<'_>) -> Result<Trial, RunError> {
        let started = Instant::now();
        let maps: Vec<_> = attempt.test.maps().collect();
        let answers: Vec<_> = self.answers(&maps).into_iter().map_while(|it| it).collect();
        let (ending, time) = match answers.len() < maps.len() {
            true => (Ending::OutOfTime, attempt.rules.time),
            false => (Ending::Exited(0), started.elapsed()),
        };
        Ok(attempt.judge(Execution::new(ending, time, printed(&answers), Vec::new())))
    }
}

/// A contestant that asks a closure for the outcome of each map. A panic is a run-time error.
///
/// The time limit is checked between maps, by the clock on the wall. Memory is not measured.
pub fn from_fn(solve: impl Fn(&Map) -> Outcome + Sync) -> impl Contestant {
    try_from_fn(move |map| Ok::<_, Infallible>(solve(map)))
}

/// Like [`from_fn`], for a closure that can fail. Its error is a run-time error, with the error's
/// text in place of standard error.
pub fn try_from_fn<E: Display>(
    solve: impl Fn(&Map) -> Result<Outcome, E> + Sync,
) -> impl Contestant {
    let solve = move |map: &Map| solve(map).map_err(|error| error.to_string());
    Closure { solve, machine: RwLock::default() }
}

struct Closure<F> {
    solve: F,
    /// Attempts share this lock, except one that must run alone.
    machine: RwLock<()>,
}

impl<F: Fn(&Map) -> Result<Outcome, String> + Sync> Contestant for Closure<F> {
    fn attempt(&self, attempt: &Attempt<'_>) -> Result<Trial, RunError> {
        let (_alone, _shared);
        match attempt.is_alone {
            true => _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner),
            false => _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner),
        }
        let started = Instant::now();
        let (mut answers, mut ending, mut errors) = (Vec::new(), Ending::Exited(0), String::new());
        for map in attempt.test.maps() {
            let result = catch_unwind(AssertUnwindSafe(|| (self.solve)(&map)));
            if attempt.is_unwanted() {
                return Err(RunError::Cancelled);
            }
            match result.unwrap_or_else(|panic| Err(panic_message(&*panic))) {
                Ok(_) if started.elapsed() > attempt.rules.time => ending = Ending::OutOfTime,
                Ok(outcome) => answers.push(outcome),
                Err(error) => (ending, errors) = (Ending::Exited(1), error),
            }
            if ending != Ending::Exited(0) {
                break;
            }
        }
        let run = Execution::new(ending, started.elapsed(), printed(&answers), errors.into_bytes());
        Ok(attempt.judge(run))
    }
}

fn printed(answers: &[Outcome]) -> Vec<u8> {
    answers.iter().flat_map(|outcome| [outcome.sentence(), "\n"]).collect::<String>().into_bytes()
}

fn panic_message(panic: &(dyn std::any::Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    format!("panicked: {}", text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message"))
}
