//! A command that is ready to run.

use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fmt, io};

use maltius_work::Cancelled;
use tempfile::TempDir;

use crate::bounds::Bounds;
use crate::caveat::Caveat;
use crate::execution::Execution;
use crate::supervisor::{Fault, Order, Supervisor};
use crate::{advice, shell, system};

const SHELL_OPERATORS: [&str; 6] = ["|", "<", ">", "2>", "2>&1", "&&"];

/// A command that is ready to run. It can be run from many threads at once.
#[derive(Debug)]
pub struct Executable {
    command: Vec<OsString>,
    supervisor: Supervisor,
    has_empty_folder: bool,
    is_isolated: bool,
    is_sanitized: bool,
    /// Whether AddressSanitizer has taken some run past its limit on memory.
    was_spared: AtomicBool,
    /// The folder of a build that could not be cached. It must last as long as the command.
    _build_folder: Option<TempDir>,
}

/// Why a program has no verdict.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum RunError {
    #[error("cannot start {program}: {cause}")]
    Start { program: String, cause: String },
    #[error("the run was cancelled")]
    Cancelled,
    #[error("cannot run the program: {0}")]
    System(io::Error),
}

impl From<Cancelled> for RunError {
    fn from(_: Cancelled) -> RunError {
        RunError::Cancelled
    }
}

impl Executable {
    /// A program and its arguments. No shell sees them.
    pub fn new(
        command: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Executable, RunError> {
        let command = command.into_iter().map(Into::into).collect();
        let executable = Executable::built(command, false, None);
        if executable.command.is_empty() {
            return Err(executable.unstarted("the command is empty".into()));
        }
        advice::check(executable.path()).map_err(|cause| executable.unstarted(cause))?;
        Ok(executable)
    }

    pub(crate) fn built(
        command: Vec<OsString>,
        is_sanitized: bool,
        build_folder: Option<TempDir>,
    ) -> Executable {
        Executable {
            command,
            supervisor: Supervisor::default(),
            has_empty_folder: false,
            is_isolated: false,
            is_sanitized,
            was_spared: AtomicBool::new(false),
            _build_folder: build_folder,
        }
    }

    /// Names the executable that watches the runs.
    pub fn supervised_by(self, supervisor: Supervisor) -> Executable {
        Executable { supervisor, ..self }
    }

    /// Adds arguments to the command.
    pub fn with_arguments(mut self, arguments: &[OsString]) -> Executable {
        self.command.extend_from_slice(arguments);
        self
    }

    /// Gives each run an empty folder of its own in place of the current one, as a judge does.
    pub fn in_empty_folder(self) -> Executable {
        Executable { has_empty_folder: true, ..self }
    }

    pub(crate) fn isolated(self, is_isolated: bool) -> Executable {
        Executable { is_isolated, ..self }
    }

    /// Whether the command is `java`, or a script that starts it.
    pub fn is_java(&self) -> bool {
        shell::starts(&self.command, "java")
    }

    /// Whether a [`Builder`](crate::Builder) made this with sanitizers.
    pub fn is_sanitized(&self) -> bool {
        self.is_sanitized
    }

    /// Runs the command on this input. `is_unwanted` is asked every 10 ms, and once it says so the
    /// run ends with [`RunError::Cancelled`]. When this returns, none of the run's processes is left.
    pub fn run(
        &self,
        input: &[u8],
        bounds: Bounds,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Execution, RunError> {
        let order = Order {
            command: self.command.clone(),
            bounds: if self.is_sanitized { bounds.for_sanitizers() } else { bounds },
            is_sanitized: self.is_sanitized,
            has_empty_folder: self.has_empty_folder,
            is_isolated: self.is_isolated,
            input_len: input.len() as u64,
        };
        let run = match self.supervisor.run(&order, input, is_unwanted) {
            Ok(run) => run,
            Err(Fault::Start(error)) => {
                return Err(self.unstarted(advice::explain(&self.command, &error)));
            }
            Err(Fault::Cancelled) => return Err(RunError::Cancelled),
            Err(Fault::Supervisor(error)) => return Err(RunError::System(error)),
        };
        if run.is_sanitized && run.memory > Some(bounds.memory) {
            self.was_spared.store(true, Ordering::Relaxed);
        }
        match advice::complaint(&run) {
            Some(complaint) => Err(self.unstarted(complaint)),
            None => Ok(run),
        }
    }

    /// How runs within these bounds differ from what they ask for. [`Caveat::SanitizerMemory`] is
    /// known only after a run has met it.
    pub fn caveats(&self, bounds: Bounds) -> Vec<Caveat> {
        let mut caveats = Vec::from_iter(system::UNMEASURED.map(Caveat::Unmeasured));
        // A JVM makes its stacks by itself, whatever the system's limit is.
        let ceiling = system::stack_ceiling().filter(|&real| real < bounds.stack);
        if let Some(real) = ceiling.filter(|_| !self.is_java()) {
            caveats.push(Caveat::SmallStack { wanted: bounds.stack, real });
        }
        let allowed = bounds.sanitized_memory();
        if self.is_sanitized {
            let time = bounds.for_sanitizers().time;
            caveats.push(Caveat::BuiltWithSanitizers { time, memory: allowed });
        } else if self.was_spared.load(Ordering::Relaxed) {
            caveats.push(Caveat::SanitizerMemory { limit: bounds.memory, allowed });
        }
        let is_given = |operator: &&str| self.command.iter().any(|word| word == operator);
        caveats.extend(SHELL_OPERATORS.into_iter().find(is_given).map(Caveat::ShellOperator));
        caveats
    }

    fn path(&self) -> &Path {
        self.command.first().map_or(Path::new(""), Path::new)
    }

    fn unstarted(&self, cause: String) -> RunError {
        RunError::Start { program: shell::quoted(&self.path().to_string_lossy()), cause }
    }
}

impl fmt::Display for Executable {
    /// The command, as it would be typed into a shell.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&shell::typed(&self.command))
    }
}
