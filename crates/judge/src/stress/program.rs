//! Someone's solution, and its verdict on an input.

use std::ffi::OsString;
use std::path::Path;
use std::sync::{PoisonError, RwLock};
use std::time::Duration;
use std::{fmt, io};

use maltius_solver::{Dialect, Map};

use super::process::{Bounds, Fault, Runner};
use super::{Ending, Execution, Mismatch, java, launch};
use crate::{Judge, exact};

pub(super) const MIB: u64 = 1 << 20;

/// A command that solves maps. It can be run from many threads at once.
///
/// The executable that uses it must call [`supervise_if_asked`](super::supervise_if_asked).
#[derive(Debug)]
pub struct Program {
    command: Vec<OsString>,
    runner: Runner,
    /// Runs share this, but for one that must have the machine to itself.
    machine: RwLock<()>,
}

/// What a program is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// How maps are put into its input.
    pub dialect: Dialect,
    /// CPU time for one input. It may also wait for this long, and a second more.
    pub time: Duration,
    /// Resident memory, in MiB.
    pub memory_mib: u64,
    /// The stack, in MiB, if that is not to be as large as the memory.
    pub stack_mib: Option<u64>,
    /// Whether the output must be right byte for byte.
    pub is_strict: bool,
}

/// What a judge would say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "these are the judges' own terms")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
}

/// A run, judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// What a judge would say.
    pub verdict: Verdict,
    /// Where the output is first wrong, whatever the verdict.
    pub mismatch: Option<Mismatch>,
    /// What the program did.
    pub run: Execution,
}

/// Why a program has no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum RunError {
    #[error("cannot start {program}: {cause}")]
    #[non_exhaustive]
    Start { program: String, cause: String },
    #[error("the run was cancelled")]
    Cancelled,
    #[error("cannot run the program: {0}")]
    System(io::Error),
}

impl Rules {
    /// A judge's dialect, and its limits for this program's language.
    pub fn of(judge: Judge, program: &Program) -> Rules {
        let limits = if program.is_java() { judge.java_limits() } else { judge.limits() };
        let (dialect, time, memory_mib) = (judge.dialect(), limits.time, limits.memory_mib);
        Rules { dialect, time, memory_mib, stack_mib: None, is_strict: false }
    }
}

impl Program {
    /// A program and its arguments. No shell sees them.
    pub fn new(
        command: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Program, RunError> {
        let command: Vec<OsString> = command.into_iter().map(Into::into).collect();
        let program = Program { command, runner: Runner::default(), machine: RwLock::default() };
        if program.command.is_empty() {
            return Err(program.unstarted("the command is empty".into()));
        }
        launch::check(program.path()).map_err(|cause| program.unstarted(cause))?;
        Ok(program)
    }

    /// Whether the command is `java`, for which some judges have other limits.
    fn is_java(&self) -> bool {
        self.path().file_stem().is_some_and(|name| name == "java")
    }

    /// Runs it on one file of these maps.
    pub fn try_maps(&self, maps: &[Map], rules: &Rules) -> Result<Trial, RunError> {
        self.try_file(rules.dialect.write(maps).as_bytes(), answers(maps).as_bytes(), rules)
    }

    /// Runs it on exactly this input.
    pub fn try_file(&self, input: &[u8], answer: &[u8], rules: &Rules) -> Result<Trial, RunError> {
        let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        self.judge(input, answer, rules)
    }

    /// Waits for its other runs to end, and runs it with none beside it. A busy machine makes even
    /// CPU time longer, so only this can confirm a time-out.
    pub fn try_alone(&self, input: &[u8], answer: &[u8], rules: &Rules) -> Result<Trial, RunError> {
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        self.judge(input, answer, rules)
    }

    /// Makes the runs that are under way end with [`RunError::Cancelled`].
    pub fn cancel(&self) {
        self.runner.cancel();
    }

    fn judge(&self, input: &[u8], answer: &[u8], rules: &Rules) -> Result<Trial, RunError> {
        let bounds = Bounds {
            time: rules.time,
            memory: rules.memory_mib.saturating_mul(MIB),
            stack: rules.stack_mib.unwrap_or(rules.memory_mib).saturating_mul(MIB),
            output: MIB + 2 * answer.len() as u64,
        };
        let environment = java::environment(&self.command, bounds);
        let mut run = match self.runner.run(&self.command, environment, input, bounds) {
            Ok(run) => run,
            Err(Fault::Start(error)) => {
                return Err(self.unstarted(launch::explain(self.path(), &error)));
            }
            Err(Fault::Cancelled) => return Err(RunError::Cancelled),
            Err(Fault::Supervisor(error)) => return Err(RunError::System(error)),
        };
        java::drop_notices(&mut run.errors);
        if let Some(complaint) = launch::complaint(&run) {
            return Err(self.unstarted(complaint));
        }
        let mismatch = Mismatch::find(answer, &run.output, rules.is_strict);
        let is_heap_full =
            || String::from_utf8_lossy(&run.errors).contains("java.lang.OutOfMemoryError");
        let verdict = match run.ending {
            Ending::Exited(0) if mismatch.is_none() => Verdict::Accepted,
            Ending::Exited(_) if is_heap_full() => Verdict::MemoryLimit,
            Ending::Exited(0) => Verdict::WrongAnswer,
            Ending::Exited(_) | Ending::Signalled(_) => Verdict::RuntimeError,
            Ending::OutOfTime | Ending::Blocked => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            Ending::TooMuchOutput => Verdict::OutputLimit,
        };
        Ok(Trial { verdict, mismatch, run })
    }

    fn path(&self) -> &Path {
        self.command.first().map_or(Path::new(""), Path::new)
    }

    fn unstarted(&self, cause: String) -> RunError {
        RunError::Start { program: launch::quoted(&self.path().to_string_lossy()), cause }
    }
}

impl fmt::Display for Program {
    /// The command, as it would be typed into a shell.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.command.iter().map(|word| launch::quoted(&word.to_string_lossy()));
        f.pad(&words.collect::<Vec<_>>().join(" "))
    }
}

impl Trial {
    /// Whether both have one verdict, and for a run-time error one signal or status.
    pub fn is_like(&self, other: &Trial) -> bool {
        self.verdict == other.verdict
            && (self.verdict != Verdict::RuntimeError || self.run.ending == other.run.ending)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Accepted => "accepted",
            Verdict::WrongAnswer => "wrong answer",
            Verdict::TimeLimit => "time limit",
            Verdict::MemoryLimit => "memory limit",
            Verdict::RuntimeError => "run-time error",
            Verdict::OutputLimit => "output limit",
        })
    }
}

/// The right output for a file of these maps.
pub fn answers(maps: &[Map]) -> String {
    maps.iter().flat_map(|map| [exact::outcome(map).sentence(), "\n"]).collect()
}
