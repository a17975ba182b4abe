//! Running other people's solvers, and shrinking the inputs that break them.

mod check;
mod launch;
mod process;
mod program;

pub use check::Mismatch;
pub use launch::quoted;
pub use process::{Ending, Execution, UNMEASURED, supervise_if_asked};
pub use program::{Program, Rules, RunError, Trial, Verdict, answers};
