//! Someone's solution, and its verdict on an input.

use std::ffi::OsString;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use maltius_run::{
    Bounds, BuildError, Builder, Caveat, Ending, Executable, Execution, RunError, Source,
    Supervisor, quoted,
};
use maltius_solver::{Dialect, Map};
use maltius_work::Watch;

use maltius_package::{Judge, Limits};
use maltius_sets::{Checker, Mismatch};
use maltius_solver::exact;

const MIB: u64 = 1 << 20;

/// A command that solves maps. It can be run from many threads at once.
///
/// Each run is watched by a [`Supervisor`]. Unless another is named, that is the current executable,
/// whose `main` must then call [`supervise_if_asked`](maltius_run::supervise_if_asked).
#[derive(Debug)]
pub struct Program {
    executable: Executable,
    origin: Option<Origin>,
    /// Runs share this lock, but for one that must have the machine to itself.
    machine: RwLock<()>,
    /// How often [`Program::cancel`] was called. A run ends when it sees the number change.
    cancellations: AtomicU64,
}

/// How a program was built, so that it can be built again.
#[derive(Clone, Debug)]
struct Origin {
    source: Source,
    arguments: Vec<OsString>,
    builder: Builder,
}

/// What a program is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// How maps are put into the program's input.
    pub dialect: Dialect,
    /// CPU time for one input. The program may also wait idle for this long, and a second more.
    pub time: Duration,
    /// How much longer a program that is over its time is left to run, so that its real time is
    /// known. The verdict is the same. By default there is none.
    pub grace: Duration,
    /// Resident memory, in MiB.
    pub memory_mib: u64,
    /// The stack, in MiB, if that is not to be as large as the memory.
    pub stack_mib: Option<u64>,
    /// Whether the output must be right byte for byte.
    pub is_strict: bool,
}

/// What a judge would say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
pub struct Trial {
    /// What a judge would say.
    pub verdict: Verdict,
    /// Where the output is first wrong, whatever the verdict.
    pub mismatch: Option<Mismatch>,
    /// What the program did.
    pub run: Execution,
}

impl Rules {
    /// These limits, with a stack as large as the memory and no strictness about white space.
    pub fn new(dialect: Dialect, limits: Limits) -> Rules {
        let Limits { time, memory_mib } = limits;
        Rules {
            dialect,
            time,
            grace: Duration::ZERO,
            memory_mib,
            stack_mib: None,
            is_strict: false,
        }
    }

    /// A judge's dialect, and its limits for this program's language.
    pub fn of(judge: Judge, program: &Program) -> Rules {
        let limits = if program.is_java() { judge.java_limits() } else { judge.limits() };
        Rules::new(judge.dialect(), limits)
    }

    fn bounds(&self, answer: &[u8]) -> Bounds {
        let mut bounds = Bounds::new(self.time, self.memory_mib.saturating_mul(MIB));
        bounds.grace = self.grace;
        bounds.stack = self.stack_mib.unwrap_or(self.memory_mib).saturating_mul(MIB);
        bounds.output = MIB + 2 * answer.len() as u64;
        bounds
    }
}

impl Program {
    /// A program and its arguments. No shell sees them.
    pub fn new(
        command: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Program, RunError> {
        Ok(Program::of(Executable::new(command)?, None))
    }

    /// As [`Program::new`], but if the first word names a source file or a folder of them, that is
    /// built first. The program gets the builder's supervisor.
    pub fn open(
        command: impl IntoIterator<Item = impl Into<OsString>>,
        builder: &Builder,
        watch: &Watch,
    ) -> Result<Program, BuildError> {
        let command: Vec<OsString> = command.into_iter().map(Into::into).collect();
        match command.split_first() {
            Some((first, arguments)) if Source::is_at(first) => {
                let source = Source::open(first)?;
                Origin { source, arguments: arguments.into(), builder: builder.clone() }
                    .build(watch)
            }
            _ => Ok(Program::new(command)?.supervised_by(builder.supervisor().clone())),
        }
    }

    /// Builds a source. The program gets the builder's supervisor.
    pub fn build(source: Source, builder: &Builder, watch: &Watch) -> Result<Program, BuildError> {
        Origin { source, arguments: Vec::new(), builder: builder.clone() }.build(watch)
    }

    fn of(executable: Executable, origin: Option<Origin>) -> Program {
        Program { executable, origin, machine: RwLock::default(), cancellations: AtomicU64::new(0) }
    }

    /// Names the executable that watches the runs.
    pub fn supervised_by(mut self, supervisor: Supervisor) -> Program {
        if let Some(origin) = &mut self.origin {
            origin.builder = origin.builder.clone().supervised_by(supervisor.clone());
        }
        Program { executable: self.executable.supervised_by(supervisor), ..self }
    }

    /// Gives each run an empty folder of its own in place of the current one, as a judge does.
    pub fn in_empty_folder(self) -> Program {
        Program { executable: self.executable.in_empty_folder(), ..self }
    }

    /// The source that [`Program::open`] built the program from.
    pub fn source(&self) -> Option<&Source> {
        self.origin.as_ref().map(|origin| &origin.source)
    }

    /// Whether the program runs on a JVM, for which some judges have other limits.
    pub fn is_java(&self) -> bool {
        self.executable.is_java()
    }

    /// Whether [`Program::open`] built the program with sanitizers.
    pub fn is_sanitized(&self) -> bool {
        self.executable.is_sanitized()
    }

    /// The same source built with sanitizers, or `None` unless it is C or C++ built without them.
    pub fn sanitized(&self, watch: &Watch) -> Option<Result<Program, BuildError>> {
        let origin = self.origin.clone().filter(|it| it.source.language().has_sanitizers())?;
        let origin = Origin { builder: origin.builder.sanitizing(true), ..origin };
        (!self.is_sanitized()).then(|| origin.build(watch))
    }

    /// How the runs differ from what these rules ask for. Some caveats are known only after a run.
    pub fn caveats(&self, rules: &Rules) -> Vec<Caveat> {
        self.executable.caveats(rules.bounds(b""))
    }

    /// Runs the program on one file of these maps.
    pub fn try_maps(&self, maps: &[Map], rules: &Rules) -> Result<Trial, RunError> {
        self.try_file(rules.dialect.write(maps).as_bytes(), answers(maps).as_bytes(), rules)
    }

    /// Runs the program on exactly this input.
    pub fn try_file(&self, input: &[u8], answer: &[u8], rules: &Rules) -> Result<Trial, RunError> {
        self.try_until(input, answer, rules, false, &|| false)
    }

    /// Waits for the program's other runs to end, and runs it with none beside it. A busy machine
    /// makes even CPU time longer, so only this can confirm a time-out.
    pub fn try_alone(&self, input: &[u8], answer: &[u8], rules: &Rules) -> Result<Trial, RunError> {
        self.try_until(input, answer, rules, true, &|| false)
    }

    /// As [`Program::try_file`], or as [`Program::try_alone`] if `is_alone`. The run ends with
    /// [`RunError::Cancelled`] within about 10 ms of `is_unwanted` saying so; to have a token stop
    /// it, pass `&|| watch.is_cancelled()`.
    pub fn try_until(
        &self,
        input: &[u8],
        answer: &[u8],
        rules: &Rules,
        is_alone: bool,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Trial, RunError> {
        let machine = &self.machine;
        let _alone = is_alone.then(|| machine.write().unwrap_or_else(PoisonError::into_inner));
        let _shared = (!is_alone).then(|| machine.read().unwrap_or_else(PoisonError::into_inner));
        let cancellations = || self.cancellations.load(Ordering::Relaxed);
        let at_start = cancellations();
        let must_end = || is_unwanted() || cancellations() != at_start;
        let run = self.executable.run(input, rules.bounds(answer), &must_end)?;
        Ok(Trial::judge(run, answer, rules.is_strict))
    }

    /// Makes the runs that are under way end with [`RunError::Cancelled`].
    pub fn cancel(&self) {
        self.cancellations.fetch_add(1, Ordering::Relaxed);
    }
}

impl Origin {
    fn build(self, watch: &Watch) -> Result<Program, BuildError> {
        let executable = self.builder.build(&self.source, watch)?.with_arguments(&self.arguments);
        Ok(Program::of(executable, Some(self)))
    }
}

impl fmt::Display for Program {
    /// The command, or the source with its arguments, as it would be typed into a shell.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Origin { source, arguments, .. }) = &self.origin else {
            return self.executable.fmt(f);
        };
        let words = arguments.iter().map(|word| word.to_string_lossy());
        let words = [source.path().to_string_lossy()].into_iter().chain(words);
        f.pad(&words.map(|word| quoted(&word)).collect::<Vec<_>>().join(" "))
    }
}

impl Trial {
    /// Judges a run against the right answer. An error that a sanitizer reports is a run-time error,
    /// even if the program goes on to end well.
    pub fn judge(run: Execution, answer: &[u8], is_strict: bool) -> Trial {
        let outcome =
            |line| maltius_solver::Outcome::ALL.into_iter().find(|it| it.sentence() == line);
        let answer = String::from_utf8_lossy(answer);
        let checker = if is_strict { Checker::Strict } else { Checker::Lines };
        let mismatch =
            checker.check(&Vec::from_iter(answer.lines().filter_map(outcome)), &run.output);
        let is_heap_full =
            || String::from_utf8_lossy(&run.errors).contains("java.lang.OutOfMemoryError");
        let verdict = match run.ending {
            Ending::Exited(0) if run.sanitizer_report().is_some() => Verdict::RuntimeError,
            Ending::Exited(0) if mismatch.is_none() => Verdict::Accepted,
            Ending::Exited(_) if is_heap_full() => Verdict::MemoryLimit,
            Ending::Exited(0) => Verdict::WrongAnswer,
            Ending::OutOfTime | Ending::Blocked => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            Ending::TooMuchOutput => Verdict::OutputLimit,
            _ => Verdict::RuntimeError,
        };
        Trial { verdict, mismatch, run }
    }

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
