//! From a source to a command that runs it.

mod cache;
mod compilation;
mod error;
mod java;
mod source;

use std::collections::BTreeMap;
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
/// are used again until a file, a flag or the compiler changes.
#[derive(Clone, Debug, Default)]
pub struct Builder {
    supervisor: Supervisor,
    is_sanitizing: bool,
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
        let language = source.language();
        let compilation = Compilation {
            source,
            tool: self.find_tool(source)?,
            own_flags: self.flags.get(language.name()).map(Vec::as_slice),
            is_sanitized: self.is_sanitizing && language.has_sanitizers(),
            supervisor: &self.supervisor,
            watch,
        };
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
            .supervised_by(self.supervisor.clone()))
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
    let key = compilation.key()?;
    if let Some(folder) = cache.find(&key) {
        return Ok(Stored::Cached(folder));
    }
    let draft = cache.draft().map_err(BuildError::Write)?;
    compilation.compile(draft.path())?;
    // If a file was saved meanwhile, the key may not describe what was compiled.
    Ok(if compilation.key()? == key { cache.store(draft, &key) } else { Stored::Temporary(draft) })
}
