//! The interface to whatever answers a test: a process, a closure or a mock.

use std::time::Instant;

use maltius_run::{Caveat, Ending, Execution, Limits, Program, RunError};
use maltius_sets::Test;
use maltius_solver::{Map, Outcome};

/// Something that answers tests. Several threads may call it at once.
pub trait Executor: Sync {
    /// Runs the solution on one test, and reports what it printed and what it used.
    fn execute(&self, request: &Request<'_>) -> Result<Execution, RunError>;

    /// The clock for every deadline. A mock that only pretends to take time keeps its own.
    fn now(&self) -> Instant {
        Instant::now()
    }

    /// The ways in which the runs so far have differed from these limits.
    fn caveats(&self, _limits: Limits) -> Vec<Caveat> {
        Vec::new()
    }
}

/// One run that an [`Executor`] is asked to make.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The test to answer.
    pub test: &'a Test,
    /// The limits of the run.
    pub limits: Limits,
    /// Whether the runner holds back all other runs meanwhile.
    pub is_alone: bool,
    /// Returns true once the result is no longer needed. The run should then end soon, with
    /// [`RunError::Cancelled`].
    pub is_unwanted: &'a dyn Fn() -> bool,
}

impl Executor for Program {
    fn execute(&self, request: &Request<'_>) -> Result<Execution, RunError> {
        self.run(request.test.input().as_bytes(), request.limits, request.is_unwanted)
    }

    fn caveats(&self, limits: Limits) -> Vec<Caveat> {
        Program::caveats(self, limits)
    }
}

/// Makes an executor of a closure that gives the outcome of one map.
///
/// An error of the closure is a run-time error, and its text takes the place of standard error. The
/// time limit is checked between maps, by the wall clock. Memory is not measured.
pub fn from_fn(solve: impl Fn(&Map) -> Result<Outcome, String> + Sync) -> impl Executor {
    Closure(solve)
}

struct Closure<F>(F);

impl<F: Fn(&Map) -> Result<Outcome, String> + Sync> Executor for Closure<F> {
    fn execute(&self, request: &Request<'_>) -> Result<Execution, RunError> {
        let started = Instant::now();
        let (mut output, mut ending, mut errors) =
            (String::new(), Ending::Exited(0), String::new());
        for map in request.test.maps() {
            let answer = self.0(&map);
            if (request.is_unwanted)() {
                return Err(RunError::Cancelled);
            }
            match answer {
                Ok(_) if started.elapsed() > request.limits.time => ending = Ending::OutOfTime,
                Ok(outcome) => output.extend([outcome.sentence(), "\n"]),
                Err(error) => (ending, errors) = (Ending::Exited(1), error),
            }
            if ending != Ending::Exited(0) {
                break;
            }
        }
        Ok(Execution::new(ending, started.elapsed(), output.into(), errors.into()))
    }
}
