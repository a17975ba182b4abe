//! A solution that is ready to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use maltius_work::Watch;
use tempfile::TempDir;

use crate::build::{self, Build, Builder};
use crate::caveat::Caveat;
use crate::error::{BuildError, RunError};
use crate::execution::{Ending, Execution};
use crate::language::Language;
use crate::limits::Limits;
use crate::private::private_folder;
use crate::source::{Source, names_a_source};
use crate::submission::Submission;
use crate::supervisor::{self, Order};
use crate::survey::Survey;
use crate::verdict::Expected;
use crate::{bare_tools, shell, system};

const SHELL_OPERATORS: [&str; 6] = ["|", "<", ">", "2>", "2>&1", "&&"];

/// A submission that has been built, or that needed no building. It can be run from many threads
/// at once.
#[derive(Debug)]
pub struct Program {
    /// What messages call the program. For a command, this is the command as it is typed in a shell.
    pub name: String,
    /// The solution that the program was made from.
    pub submission: Submission,
    /// The files of the program's source code, as far as they are known.
    pub sources: Vec<PathBuf>,
    /// The command as the user gave it. Its first word is the source if the program was built.
    typed: Vec<OsString>,
    /// The command that is really run, with its settings. Each run fills in its own limits.
    order: Order,
    /// How the program was built, if we built it.
    pub(crate) built: Option<Built>,
    /// The sources in the program's folder that are no part of it, by their paths in that folder.
    pub(crate) unused: Vec<PathBuf>,
    /// Whether AddressSanitizer has taken some run past its memory limit.
    was_spared: AtomicBool,
    /// The temporary folder that holds the source. It must last as long as this.
    pub(crate) folder: Option<TempDir>,
}

/// A build, with what it was made from.
#[derive(Debug)]
pub(crate) struct Built {
    pub source: Source,
    builder: Builder,
    pub build: Build,
}

impl Built {
    /// Makes the trace of a crash name the file and the line that the user would look for.
    fn correct_trace(
        &self,
        run: &mut Execution,
        mut order: Order,
        input: &[u8],
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<(), RunError> {
        for (own, copy) in &self.build.renamed {
            let errors = String::from_utf8_lossy(&run.errors);
            run.errors = errors.replace(&format!("({copy}:"), &format!("({own}:")).into();
        }
        // Mono blames the caller of a method that it has inlined. The verdict stays that of the
        // first run, because a program is slower without inlining.
        if shell::is_named(&order.command[0], "mono") && run.ending == Ending::Exited(1) {
            order.command.insert(1, "--optimize=-inline".into());
            let again = supervisor::run(order, input, is_unwanted)?;
            if again.ending == run.ending {
                run.errors = again.errors;
            }
        }
        Ok(())
    }
}

impl Program {
    /// Takes a program with its arguments. If the first word names a source file or a folder of
    /// them, that is built first. No shell sees the words, and runs take place in the current folder.
    pub fn open(
        command: &[OsString],
        builder: &Builder,
        watch: &Watch,
    ) -> Result<Program, BuildError> {
        match command.split_first() {
            Some((first, arguments)) if names_a_source(first) => {
                let source = Survey::new(builder, watch).source(first.as_ref())?;
                Program::of_source(source, arguments, builder, watch)
            }
            _ => {
                let mut program = Program::ready(command)?;
                program.sources = builder.scripts_of_command(command, watch);
                Ok(program)
            }
        }
    }

    /// Builds a submission. As at a judge, the program will run in an empty folder, so it cannot
    /// overwrite the user's files. A shell script or a ready program runs in the current folder.
    pub fn build(
        submission: &Submission,
        builder: &Builder,
        watch: &Watch,
    ) -> Result<Program, BuildError> {
        let mut program = match &submission.path {
            Some(path) => Program::build_at(path, submission, builder, watch)?,
            None => {
                let folder = private_folder().map_err(BuildError::Write)?;
                let path = submission
                    .unpack(folder.path())
                    .map_err(BuildError::reading(&submission.place()))?;
                let program = match path.is_file() && Language::of(&path).is_none() {
                    true => Err(BuildError::UnknownLanguage(path)),
                    false => Program::build_at(&path, submission, builder, watch),
                };
                let program = program.map_err(|error| error.without_folder(folder.path()))?;
                Program { folder: Some(folder), ..program }
            }
        };
        (program.name, program.submission) = (submission.label(), submission.clone());
        Ok(program)
    }

    /// Builds the file or folder at `path`, with the flags and the entry point of the submission.
    pub(crate) fn build_at(
        path: &Path,
        submission: &Submission,
        builder: &Builder,
        watch: &Watch,
    ) -> Result<Program, BuildError> {
        let ready = Path::new(".").join(path);
        if path.is_file() && Language::of(path).is_none() && !names_a_source(&ready) {
            return Ok(Program::ready(&[ready.into()])?);
        }
        let survey =
            Survey::new(builder, watch).stating(&submission.flags, submission.entry.as_deref());
        let source = survey.source(path)?;
        let has_empty_folder = source.language.name() != "shell";
        let mut program = Program::of_source(source, &[], builder, watch)?;
        program.order.has_empty_folder = has_empty_folder;
        Ok(program)
    }

    fn of_source(
        source: Source,
        arguments: &[OsString],
        builder: &Builder,
        watch: &Watch,
    ) -> Result<Program, BuildError> {
        let build = builder.build(&source, watch).map_err(|mut error| {
            build::shorten(&mut error, &source);
            error
        })?;
        let mut order = build.order.clone();
        order.command.extend_from_slice(arguments);
        let typed = [&[source.path.clone().into()], arguments].concat();
        Ok(Program {
            sources: build.files.clone().unwrap_or_else(|| source.units.clone()),
            unused: build.files.as_ref().map_or(Ok(Vec::new()), |files| source.unused(files))?,
            built: Some(Built { source, builder: builder.clone(), build }),
            ..Program::new(&typed, order)
        })
    }

    fn ready(command: &[OsString]) -> Result<Program, RunError> {
        let order = Order::checked(command)?;
        bare_tools::check(command).map_err(|cause| supervisor::unstarted(command, cause))?;
        Ok(Program::new(command, order))
    }

    fn new(typed: &[OsString], order: Order) -> Program {
        Program {
            name: shell::typed(typed),
            submission: Submission::at(typed[0].as_ref(), Expected::Undeclared),
            sources: Vec::new(),
            typed: typed.into(),
            order,
            built: None,
            unused: Vec::new(),
            was_spared: AtomicBool::new(false),
            folder: None,
        }
    }

    /// Builds the same source with sanitizers. Returns `None` unless the program is C or C++ that
    /// we built without them.
    pub fn sanitized(&self, watch: &Watch) -> Option<Result<Program, BuildError>> {
        let Built { source, builder, .. } = self.built.as_ref()?;
        let builder = Builder { is_sanitizing: true, ..builder.clone() };
        (source.language.has_sanitizers() && !self.is_sanitized())
            .then(|| Program::of_source(source.clone(), &self.typed[1..], &builder, watch))
    }

    /// The language of the program, if we built it.
    pub fn language(&self) -> Option<Language> {
        Some(self.built.as_ref()?.source.language)
    }

    /// The compiler or interpreter, if we built the program.
    pub fn tool(&self) -> Option<&Path> {
        Some(&self.built.as_ref()?.build.tool)
    }

    /// The full name of the class at which the program starts, if we built it from Java.
    pub fn main_class(&self) -> Option<&str> {
        let built = self.built.as_ref().filter(|built| built.source.language.name() == "java")?;
        built.build.class.as_deref()
    }

    /// Whether we built the program with sanitizers.
    pub fn is_sanitized(&self) -> bool {
        self.order.is_sanitized
    }

    /// Whether the command is `java` or a script that starts it. Some judges give Java other limits.
    pub fn is_java(&self) -> bool {
        shell::starts(&self.order.command, "java")
    }

    /// Runs the program on this input. `is_unwanted` is asked every 10 ms, and once it returns true
    /// the run ends with [`RunError::Cancelled`]. When this returns, none of the run's processes is left.
    pub fn run(
        &self,
        input: &[u8],
        limits: Limits,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Execution, RunError> {
        let allowed = if self.is_sanitized() { limits.for_sanitizers() } else { limits };
        let mut order = Order { limits: allowed, ..self.order.clone() };
        if self.language().is_some_and(|language| language.name() == "haskell") {
            order.command.splice(1..1, supervisor::haskell_stack(limits));
        }
        let mut execution = supervisor::run(order.clone(), input, is_unwanted)?;
        if let Some(built) = &self.built {
            built.correct_trace(&mut execution, order, input, is_unwanted)?;
        }
        if execution.is_sanitized && execution.memory > Some(limits.memory_bytes()) {
            self.was_spared.store(true, Ordering::Relaxed);
        }
        Ok(execution)
    }

    /// The ways in which runs differ from these limits. [`Caveat::SanitizerMemory`] is known only
    /// after a run has met it.
    pub fn caveats(&self, limits: Limits) -> Vec<Caveat> {
        let mut caveats = Vec::from_iter(system::UNMEASURED.map(Caveat::Unmeasured));
        // Some runtimes make their stacks by themselves, whatever the system's limit is.
        let has_own_stack = self.is_java()
            || self.language().is_some_and(|it| matches!(it.name(), "go" | "haskell"));
        let ceiling = system::stack_ceiling().filter(|&real| real < limits.stack_bytes());
        if let Some(real) = ceiling.filter(|_| !has_own_stack) {
            caveats.push(Caveat::SmallStack { wanted: limits.stack_bytes(), real });
        }
        let allowed = limits.sanitized_memory();
        if self.is_sanitized() {
            let time = limits.for_sanitizers().time;
            caveats.push(Caveat::BuiltWithSanitizers { time, memory: allowed });
        } else if self.was_spared.load(Ordering::Relaxed) {
            caveats.push(Caveat::SanitizerMemory { limit: limits.memory_bytes(), allowed });
        }
        let built = self.built.as_ref().filter(|built| built.builder.ignores_flag_comments);
        let flags = built.map(|built| built.source.flags_in_comments()).unwrap_or_default();
        if !flags.is_empty() {
            caveats.push(Caveat::IgnoredFlags(flags.join(" ")));
        }
        if !self.unused.is_empty() {
            caveats.push(Caveat::UnusedSources(self.unused.clone()));
        }
        let is_given = |operator: &&str| self.typed.iter().any(|word| word == operator);
        caveats.extend(SHELL_OPERATORS.into_iter().find(is_given).map(Caveat::ShellOperator));
        caveats
    }
}

#[test]
fn a_program_is_not_run_without_a_supervisor() {
    let program = Program::ready(&[std::env::current_exe().unwrap().into()]).unwrap();
    let error = program.run(b"", Limits::new(Default::default(), 1), &|| false).unwrap_err();
    assert!(error.to_string().contains("supervise_if_asked"), "{error}");
    assert!(Program::ready(&[]).is_err());
}
