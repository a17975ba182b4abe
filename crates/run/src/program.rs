//! A solution that is ready to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use maltius_work::Watch;
use tempfile::TempDir;

use crate::build::Builder;
use crate::caveat::Caveat;
use crate::error::{BuildError, RunError};
use crate::execution::Execution;
use crate::language::Language;
use crate::limits::Limits;
use crate::private::private_folder;
use crate::source::{Source, names_a_source};
use crate::submission::Submission;
use crate::supervisor::{self, Order};
use crate::verdict::Expected;
use crate::{shell, system};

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
    /// The language and the builder, if the program was built.
    built_with: Option<(Language, Builder)>,
    /// The compiler or interpreter, if the program was built.
    tool: Option<PathBuf>,
    /// The flags in the source's comments, if the build went without them.
    ignored_flags: Vec<String>,
    /// Whether AddressSanitizer has taken some run past its memory limit.
    was_spared: AtomicBool,
    /// The temporary folders that hold the source or the build. They must last as long as this.
    pub(crate) folders: Vec<TempDir>,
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
                Program::of_source(&Source::open(first)?, arguments, builder, watch)
            }
            _ => Ok(Program::ready(command)?),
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
                let mut program = Program::build_at(&path, submission, builder, watch)?;
                program.folders.push(folder);
                program
            }
        };
        (program.name, program.submission) = (submission.label(), submission.clone());
        Ok(program)
    }

    pub(crate) fn build_at(
        path: &Path,
        submission: &Submission,
        builder: &Builder,
        watch: &Watch,
    ) -> Result<Program, BuildError> {
        let ready = Path::new(".").join(path);
        let mut source = match Source::open(path) {
            Err(_) if which::which(&ready).is_ok() => return Ok(Program::ready(&[ready.into()])?),
            source => source?,
        };
        source.flags.clone_from(&submission.flags);
        let mut program = Program::of_source(&source, &[], builder, watch)?;
        program.order.has_empty_folder = source.language().name() != "shell";
        Ok(program)
    }

    fn of_source(
        source: &Source,
        arguments: &[OsString],
        builder: &Builder,
        watch: &Watch,
    ) -> Result<Program, BuildError> {
        let (mut order, folder) = builder.build(source, watch)?;
        order.command.extend_from_slice(arguments);
        Ok(Program {
            sources: source.files().to_vec(),
            built_with: Some((source.language(), builder.clone())),
            tool: Some(builder.find_tool(source)?),
            ignored_flags: match builder.ignores_flag_comments {
                true => source.flags_in_comments(),
                false => Vec::new(),
            },
            folders: folder.into_iter().collect(),
            ..Program::new(&[&[source.path().into()], arguments].concat(), order)
        })
    }

    fn ready(command: &[OsString]) -> Result<Program, RunError> {
        let order = Order::checked(command)?;
        let is_source = |path: &PathBuf| Language::of(path).is_some() && path.is_file();
        let sources = command.iter().map(PathBuf::from).filter(is_source).collect();
        Ok(Program { sources, ..Program::new(command, order) })
    }

    fn new(typed: &[OsString], order: Order) -> Program {
        Program {
            name: shell::typed(typed),
            submission: Submission::at(typed[0].as_ref(), Expected::Undeclared),
            sources: Vec::new(),
            typed: typed.into(),
            order,
            built_with: None,
            tool: None,
            ignored_flags: Vec::new(),
            was_spared: AtomicBool::new(false),
            folders: Vec::new(),
        }
    }

    /// Builds the same source with sanitizers. Returns `None` unless the program is C or C++ that
    /// we built without them.
    pub fn sanitized(&self, watch: &Watch) -> Option<Result<Program, BuildError>> {
        let (language, builder) = self.built_with.as_ref()?;
        let builder = Builder { is_sanitizing: true, ..builder.clone() };
        (language.has_sanitizers() && !self.is_sanitized())
            .then(|| Program::open(&self.typed, &builder, watch))
    }

    /// The language of the program, if we built it.
    pub fn language(&self) -> Option<Language> {
        self.built_with.as_ref().map(|(language, _)| *language)
    }

    /// The compiler or interpreter, if we built the program.
    pub fn tool(&self) -> Option<&Path> {
        self.tool.as_deref()
    }

    /// The full name of the class at which the program starts, if we built it from Java.
    pub fn main_class(&self) -> Option<&str> {
        self.language().filter(|language| language.name() == "java")?;
        self.order.command.iter().skip_while(|word| *word != "-cp").nth(2)?.to_str()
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
        let execution =
            supervisor::run(Order { limits: allowed, ..self.order.clone() }, input, is_unwanted)?;
        if execution.is_sanitized && execution.memory > Some(limits.memory_bytes()) {
            self.was_spared.store(true, Ordering::Relaxed);
        }
        Ok(execution)
    }

    /// The ways in which runs differ from these limits. [`Caveat::SanitizerMemory`] is known only
    /// after a run has met it.
    pub fn caveats(&self, limits: Limits) -> Vec<Caveat> {
        let mut caveats = Vec::from_iter(system::UNMEASURED.map(Caveat::Unmeasured));
        // A JVM makes its stacks by itself, whatever the system's limit is.
        let ceiling = system::stack_ceiling().filter(|&real| real < limits.stack_bytes());
        if let Some(real) = ceiling.filter(|_| !self.is_java()) {
            caveats.push(Caveat::SmallStack { wanted: limits.stack_bytes(), real });
        }
        let allowed = limits.sanitized_memory();
        if self.is_sanitized() {
            let time = limits.for_sanitizers().time;
            caveats.push(Caveat::BuiltWithSanitizers { time, memory: allowed });
        } else if self.was_spared.load(Ordering::Relaxed) {
            caveats.push(Caveat::SanitizerMemory { limit: limits.memory_bytes(), allowed });
        }
        if !self.ignored_flags.is_empty() {
            let (name, flags) = (self.name.clone(), self.ignored_flags.join(" "));
            caveats.push(Caveat::IgnoredFlags { name, flags });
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
