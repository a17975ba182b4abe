//! From a source to a command that runs it.

mod cache;
mod compilation;
mod error;
mod inputs;
mod java;
mod source;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use cache::{Cache, Stored};
use compilation::Compilation;
pub use error::BuildError;
use maltius_work::Watch;
use maltius_work::words::shown;
pub use source::Source;

use crate::executable::Executable;
use crate::language::Language;
use crate::supervisor::Supervisor;

/// Builds sources as a judge would.
///
/// Builds are kept in `$MALTIUS_CACHE`, or else in `maltius` in the user's folder for caches, and
/// are used again until a flag, the compiler or anything that the compiler reads changes.
#[derive(Clone, Debug, Default)]
pub struct Builder {
    supervisor: Supervisor,
    is_sanitizing: bool,
    is_isolated: bool,
    /// The user's flags, by the name of the language.
    flags: BTreeMap<&'static str, Vec<String>>,
    /// The user's compilers and interpreters, by the name of the language.
    tools: BTreeMap<&'static str, PathBuf>,
}

impl Builder {
    /// Names the executable that watches the compilers, and the runs of what they build.
    pub fn supervised_by(self, supervisor: Supervisor) -> Builder {
        Builder { supervisor, ..self }
    }

    /// Whether C and C++ are built with AddressSanitizer and UndefinedBehaviorSanitizer.
    pub fn sanitizing(self, is_sanitizing: bool) -> Builder {
        Builder { is_sanitizing, ..self }
    }

    /// Builds and runs without variables such as `CPATH` and `PYTHONPATH`, which a judge lacks.
    pub fn isolated(self) -> Builder {
        Builder { is_isolated: true, ..self }
    }

    /// Replaces all the flags of a language's compiler or interpreter.
    pub fn with_flags(
        mut self,
        language: Language,
        flags: impl IntoIterator<Item = impl Into<String>>,
    ) -> Builder {
        self.flags.insert(language.name(), flags.into_iter().map(Into::into).collect());
        self
    }

    /// Replaces a language's compiler or interpreter by a path, or by a name on the `PATH`.
    pub fn with_compiler(mut self, language: Language, compiler: impl Into<PathBuf>) -> Builder {
        self.tools.insert(language.name(), compiler.into());
        self
    }

    /// The executable that watches the compilers and the runs.
    pub fn supervisor(&self) -> &Supervisor {
        &self.supervisor
    }

    /// Builds the source, unless the cache has its build. The watch can cancel it.
    pub fn build(&self, source: &Source, watch: &Watch) -> Result<Executable, BuildError> {
        let compilation = self.compilation(source, watch)?;
        let stored = find_or_compile(&compilation)?;
        let mut command = compilation.command(stored.path())?;
        if command[0] == "java" {
            // The JVM beside the compiler is sure to read its classes.
            let beside = which::which(compilation.tool.with_file_name("java"));
            let java = beside.or_else(|_| which::which("java"));
            command[0] = java.map_err(|_| missing(source, "java".into()))?.into();
        }
        let folder = match stored {
            Stored::Temporary(folder) => Some(folder),
            Stored::Cached(_) => None,
        };
        Ok(Executable::built(command, compilation.is_sanitized, folder)
            .isolated(self.is_isolated)
            .supervised_by(self.supervisor.clone()))
    }

    /// Asks the compiler which files the program is made of, other than the compiler's own. The
    /// program starts in the first. The answer is `None` if the compiler cannot say.
    pub fn files_of(
        &self,
        source: &Source,
        watch: &Watch,
    ) -> Result<Option<Vec<PathBuf>>, BuildError> {
        let Some(mut files) = self.compilation(source, watch)?.own_files()? else {
            return Ok(None);
        };
        files.insert(0, source.units()[0].clone());
        let mut seen = BTreeSet::new();
        files.retain(|file| seen.insert(std::path::absolute(file).ok()));
        Ok(Some(files))
    }

    fn compilation<'a>(
        &'a self,
        source: &'a Source,
        watch: &'a Watch,
    ) -> Result<Compilation<'a>, BuildError> {
        let language = source.language();
        Ok(Compilation {
            source,
            tool: self.find_tool(source)?,
            own_flags: self.flags.get(language.name()).map(Vec::as_slice),
            is_sanitized: self.is_sanitizing && language.has_sanitizers(),
            is_isolated: self.is_isolated,
            supervisor: &self.supervisor,
            watch,
        })
    }

    fn find_tool(&self, source: &Source) -> Result<PathBuf, BuildError> {
        let language = source.language();
        let candidates = match self.tools.get(language.name()) {
            Some(own) => vec![own.clone()],
            None => language.0.tools.split(' ').map(PathBuf::from).collect(),
        };
        let found = candidates.iter().find_map(|tool| which::which(tool).ok());
        let found = found.and_then(|tool| std::path::absolute(tool).ok());
        found.ok_or_else(|| missing(source, shown(&candidates[0])))
    }
}

fn missing(source: &Source, tool: String) -> BuildError {
    BuildError::MissingTool { path: source.path().into(), language: source.language(), tool }
}

fn find_or_compile(compilation: &Compilation) -> Result<Stored, BuildError> {
    let cache = Cache::open();
    let before = compilation.fingerprint()?;
    if let Some(folder) = before.as_ref().and_then(|before| cache.find(&before.key)) {
        return Ok(Stored::Cached(folder));
    }
    let draft = cache.draft().map_err(BuildError::Write)?;
    compilation.compile(draft.path())?;
    Ok(match before {
        // If a file was saved meanwhile, the key may not describe what was compiled.
        Some(before) if compilation.fingerprint()?.as_ref() == Some(&before) => {
            cache.store(draft, &before.key)
        }
        _ => Stored::Temporary(draft),
    })
}
