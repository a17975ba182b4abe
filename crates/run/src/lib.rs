//! Building contest solutions, and running them within a judge's limits. This crate knows nothing
//! of maps or of right answers.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use maltius_run::{Bounds, Builder, Source};
//! use maltius_work::Watch;
//!
//! maltius_run::supervise_if_asked();
//!
//! let source = Source::open("solution.cpp")?;
//! let executable = Builder::default().build(&source, &Watch::default())?;
//! let bounds = Bounds::new(Duration::from_secs(2), 256 << 20);
//! let run = executable.run(b"3 1\nAQE\n", bounds, &|| false)?;
//! println!("{:?} after {:?}", run.ending, run.time);
//! # Ok::<(), maltius_run::BuildError>(())
//! ```
//!
//! Each run is watched by a [`Supervisor`], a small process of its own. It guards against
//! accidents, and is no sandbox.

mod advice;
mod bounds;
mod build;
mod caveat;
mod executable;
mod execution;
mod language;
mod private;
mod sanitizer;
mod shell;
mod supervisor;
mod system;

pub use bounds::Bounds;
pub use build::{BuildError, Builder, Source};
pub use caveat::Caveat;
pub use executable::{Executable, RunError};
pub use execution::{Ending, Execution};
pub use language::{Language, UnknownLanguage};
pub use private::private_folder;
pub use sanitizer::SanitizerReport;
pub use shell::quoted;
pub use supervisor::{Supervisor, supervise_if_asked};
pub use system::UNMEASURED;
