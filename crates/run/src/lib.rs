//! Building contest solutions, and running them within a judge's limits. This crate knows nothing
//! of maps or of right answers.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use maltius_run::{Builder, Expected, Limits, Program, Submission};
//!
//! maltius_run::supervise_if_asked();
//!
//! let submission = Submission::at("solution.cpp".as_ref(), Expected::Accepted);
//! let program = Program::build(&submission, &Builder::default(), &Default::default())?;
//! let limits = Limits::new(Duration::from_secs(2), 256);
//! let execution = program.run(b"3 1\nAQE\n", limits, &|| false)?;
//! println!("{:?} after {:?}", execution.ending, execution.time);
//! # Ok::<(), maltius_run::BuildError>(())
//! ```
//!
//! A [`Submission`] is a solution's source code, and a [`Program`] is a submission that has been
//! built. Each [`Language`] is one row of the table in `language.rs`. The compilers themselves
//! say which files make a program, as `survey.rs` explains.
//!
//! Each run is watched by a supervisor, which is a small process of its own. It guards against
//! accidents, and is no sandbox.

mod advice;
mod bare_tools;
mod build;
mod bundle;
mod caveat;
mod error;
mod excerpt;
mod executable;
mod execution;
mod find;
mod language;
mod limits;
mod listing;
mod other_languages;
mod private;
mod program;
mod sanitizer;
mod shell;
mod source;
mod standalone;
mod submission;
mod supervisor;
mod survey;
mod system;
mod verdict;

pub use build::{Builder, flags_in_comment};
pub use caveat::Caveat;
pub use error::{BuildError, RunError};
pub use excerpt::Excerpt;
pub use execution::{Ending, Execution};
pub use find::Found;
pub use language::{Language, UnknownLanguage};
pub use limits::{LimitOverrides, Limits};
pub use listing::is_leftover;
pub use other_languages::OtherLanguage;
pub use program::Program;
pub use sanitizer::SanitizerReport;
pub use source::names_a_source;
pub use submission::{Submission, stays_inside};
pub use supervisor::supervise_if_asked;
pub use verdict::{Expected, Verdict};
