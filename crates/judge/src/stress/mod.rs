//! Running other people's solvers, and shrinking the inputs that break them.
//!
//! ```no_run
//! use maltius_judge::stress::{self, Program, Rules, Verdict};
//! use maltius_judge::{Judge, sample};
//!
//! stress::supervise_if_asked();
//!
//! let program = Program::new(["python3", "solution.py"])?;
//! let rules = Rules::of(Judge::Hdu, &program);
//! let trial = program.try_maps(&sample(), &rules)?;
//! if trial.verdict != Verdict::Accepted {
//!     let fails = |maps: &[_]| program.try_maps(maps, &rules).is_ok_and(|it| it.is_like(&trial));
//!     let smallest = stress::shrink(sample(), true, fails, || false);
//!     print!("{}:\n{}", trial.verdict, rules.dialect.write(&smallest));
//! }
//! # Ok::<(), stress::RunError>(())
//! ```

mod check;
mod dialects;
mod fresh;
mod program;
mod shrink;

pub use check::Mismatch;
pub use dialects::Reading;
pub use fresh::{SMALL_AREA, fresh_map};
pub use maltius_run::{
    BuildError, Builder, Caveat, Ending, Execution, Language, RunError, SanitizerReport, Source,
    Supervisor, UNMEASURED, quoted, supervise_if_asked,
};
pub use program::{Program, Rules, Trial, Verdict, answers};
pub use shrink::shrink;
