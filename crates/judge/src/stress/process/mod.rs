//! Running a command on an input, within limits.
//!
//! Each run has a supervisor: a fresh copy of this executable, which starts the command, watches it
//! and writes back a report. Being small, it passes on no peak of memory to its child. Having no
//! other children, it can count and end all the descendants. And since it does so as soon as its
//! standard input closes, nothing outlives us, however we die.

mod report;
mod supervisor;

#[cfg(target_os = "linux")]
mod linux;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod system;

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use supervisor::supervise_if_asked;
pub use system::UNMEASURED;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// By itself, with this status.
    Exited(i32),
    /// By this signal.
    Signalled(i32),
    /// It used up its time.
    OutOfTime,
    /// It waited for too long, without using the CPU.
    Blocked,
    /// It used up its memory.
    OutOfMemory,
    /// It printed too much.
    TooMuchOutput,
}

impl Ending {
    /// A signal's name, such as `SIGSEGV`, and its usual cause.
    pub fn signal(self) -> Option<(&'static str, &'static str)> {
        match self {
            Ending::Signalled(signal) => system::describe_signal(signal),
            _ => None,
        }
    }
}

/// What a program did on one input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Execution {
    /// How it ended.
    pub ending: Ending,
    /// The CPU time of it and its descendants, or the wall-clock time where that is not measured.
    pub time: Duration,
    /// From its start to its end.
    pub wall_time: Duration,
    /// Its peak of resident memory in bytes, where that is measured.
    pub memory: Option<u64>,
    /// Its standard output, up to the limit.
    pub output: Vec<u8>,
    /// The end of its standard error.
    pub errors: Vec<u8>,
}

/// What one run may use. Sizes are in bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub time: Duration,
    pub memory: u64,
    pub stack: u64,
    pub output: u64,
}

/// What a running program and its descendants have used so far.
struct Usage {
    time: Duration,
    memory: u64,
    /// Some thread runs, or waits only for a core.
    is_busy: bool,
}

/// Why there is no [`Execution`].
#[derive(Debug)]
pub(super) enum Fault {
    /// The system refused to start the command.
    Start(io::Error),
    Cancelled,
    /// Our side failed.
    Supervisor(io::Error),
}

/// Starts runs from any number of threads, and can cancel them.
#[derive(Debug, Default)]
pub(super) struct Runner {
    /// Each supervisor's standard input, by its process id.
    lifelines: Mutex<HashMap<u32, ChildStdin>>,
}

impl Runner {
    pub fn run(
        &self,
        command: &[OsString],
        environment: [(&str, OsString); 2],
        input: &[u8],
        bounds: Bounds,
    ) -> Result<Execution, Fault> {
        if !supervisor::IS_AVAILABLE.load(Ordering::Relaxed) {
            let cause = "`main` must first call `supervise_if_asked`";
            return Err(Fault::Supervisor(io::Error::other(cause)));
        }
        let mut launch = Command::new(system::this_executable().map_err(Fault::Supervisor)?);
        launch.args(supervisor::arguments(bounds, input.len())).args(command).envs(environment);
        launch.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        system::shield_from_terminal(&mut launch);
        let mut supervisor = launch.spawn().map_err(Fault::Supervisor)?;

        let id = supervisor.id();
        let mut lifeline = supervisor.stdin.take().expect("its input is piped");
        // A supervisor that stops reading says why in its report.
        let _ = lifeline.write_all(input);
        self.lifelines().insert(id, lifeline);
        let finished = supervisor.wait_with_output();
        match self.lifelines().remove(&id) {
            Some(_) => report::read(&finished.map_err(Fault::Supervisor)?.stdout),
            None => Err(Fault::Cancelled),
        }
    }

    /// Ends the runs that are under way.
    pub fn cancel(&self) {
        self.lifelines().clear();
    }

    fn lifelines(&self) -> MutexGuard<'_, HashMap<u32, ChildStdin>> {
        self.lifelines.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
