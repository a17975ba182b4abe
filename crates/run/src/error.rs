//! Why a solution cannot be built or run.

use std::io;
use std::path::{Path, PathBuf};

use maltius_work::Cancelled;
use maltius_work::words::{listed, quoted, shown};

use crate::language::Language;
use crate::other_languages::OtherLanguage;

/// An error names at most this many of the places at which a program could start.
const MOST_CHOICES: usize = 5;

/// Why a run has no verdict.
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

/// Why a solution cannot be found or built.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum BuildError {
    #[error("cannot read {}: {cause}", shown(path))]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot build {}: {cause}", shown(path))]
    NoProgram { path: PathBuf, cause: String },
    #[error("cannot build {}: {language} needs {tool}, which is not on the PATH; install it, or name it with --compiler {}=PROGRAM", shown(path), language.name())]
    MissingTool { path: PathBuf, language: Language, tool: String },
    /// The compiler refused the source. `output` has its first error, and says where the rest is.
    #[error("cannot build {}, because this command failed:\n  {command}\n{output}", shown(path))]
    Compile { path: PathBuf, command: String, output: String },
    #[error("cannot build {}: {}", shown(.0), unknown_language(.0))]
    UnknownLanguage(PathBuf),
    #[error("cannot build {}: none of its classes has a `main` that Java can start", shown(.0))]
    NoMain(PathBuf),
    /// The program could start at several files or classes. Not every compiler names them.
    #[error(
        "cannot build {}: its entry point is ambiguous. {}",
        shown(path),
        ask_for_entry(choices)
    )]
    Ambiguous { path: PathBuf, choices: Vec<String> },
    #[error("there is no solution in {}{}", shown(path), why.iter().map(|why| format!("; {why}")).collect::<String>())]
    NoSolutionIn { path: PathBuf, why: Option<String> },
    #[error("{name} would not work once it is copied into the package: {cause}")]
    NotStandalone { name: String, cause: String },
    #[error("cannot write the build files: {0}")]
    Write(io::Error),
    #[error(transparent)]
    Run(#[from] RunError),
}

impl BuildError {
    /// Adds the path to an error in reading it.
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> BuildError {
        move |cause| BuildError::Read { path: path.into(), cause }
    }

    /// Takes the temporary folder that a package's solution was built in out of the message.
    pub(crate) fn without_folder(mut self, folder: &Path) -> BuildError {
        if let BuildError::Compile { command, output, .. } = &mut self {
            let prefix = format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR);
            (*command, *output) = (command.replace(&prefix, ""), output.replace(&prefix, ""));
        }
        if let BuildError::Compile { path, .. }
        | BuildError::NoProgram { path, .. }
        | BuildError::MissingTool { path, .. }
        | BuildError::Ambiguous { path, .. }
        | BuildError::UnknownLanguage(path)
        | BuildError::NoMain(path) = &mut self
        {
            *path = path.strip_prefix(folder).unwrap_or(path).into();
        }
        self
    }

    /// Whether the build was cancelled. Such an error says nothing about the source.
    pub fn is_cancelled(&self) -> bool {
        matches!(self, BuildError::Run(RunError::Cancelled))
    }
}

fn unknown_language(file: &Path) -> String {
    let endings = Language::all().flat_map(|language| language.endings().next());
    let endings = listed(endings.map(|ending| format!(".{ending}")), "or");
    match OtherLanguage::title_of(file) {
        Some(title) => format!("{title} is not among the languages that Maltius can build"),
        None => format!("its language is unknown, since its name does not end in {endings}"),
    }
}

fn ask_for_entry(choices: &[String]) -> String {
    let Some(first) = choices.first() else {
        return "Several classes have `Main`; choose one with --entry CLASS".into();
    };
    let mut named: Vec<_> = choices.iter().take(MOST_CHOICES).cloned().collect();
    named.extend((choices.len() > MOST_CHOICES).then(|| "others".into()));
    format!(
        "It could start at {}. Choose one with an option such as --entry {}, or name it `Main`",
        listed(named, "or"),
        quoted(first)
    )
}

impl From<Cancelled> for BuildError {
    fn from(cancelled: Cancelled) -> BuildError {
        BuildError::Run(cancelled.into())
    }
}

impl From<Cancelled> for RunError {
    fn from(_: Cancelled) -> RunError {
        RunError::Cancelled
    }
}
