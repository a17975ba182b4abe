//! Building a source into a command that runs it.

mod cache;
mod compilation;
mod flags;
mod inputs;
mod java;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::PathBuf;

use cache::{Cache, Stored};
use compilation::Compilation;
use flags::Flags;
pub use flags::flags_in_comment;
use maltius_work::Watch;
use maltius_work::words::shown;
use tempfile::TempDir;

use crate::error::BuildError;
use crate::source::Source;
use crate::supervisor::Order;

/// Builds sources as a judge would.
///
/// Builds are kept in `$MALTIUS_CACHE`, or else in `maltius` in the user's folder for caches, and
/// are used again until a flag, the compiler or anything that the compiler reads changes.
#[derive(Clone, Debug, Default)]
pub struct Builder {
    /// Whether C and C++ are built with AddressSanitizer and UndefinedBehaviorSanitizer.
    pub is_sanitizing: bool,
    /// Whether builds and runs go without variables such as `CPATH`, which a judge does not have.
    pub is_isolated: bool,
    /// The flags that replace all of a language's own, by the name of the language.
    pub flags: BTreeMap<&'static str, Vec<String>>,
    /// The compilers and interpreters that replace a language's own, by the name of the language.
    pub tools: BTreeMap<&'static str, PathBuf>,
    /// A judge's flags, by the name of the language. They replace the language's own, and give way
    /// to `flags`. Where `|` joins alternatives, the first that the compiler knows is used.
    pub judge_flags: BTreeMap<&'static str, String>,
    /// A judge's compilers or interpreters, by the name of the language. They are tried before the
    /// language's own, and give way to `tools`.
    pub judge_tools: BTreeMap<&'static str, String>,
    /// Whether the flags in a source's comments are ignored, as they are by every judge.
    pub ignores_flag_comments: bool,
}

impl Builder {
    /// Builds the source, unless the cache has its build. Returns the command that runs the build,
    /// and the build's temporary folder if it could not be cached.
    pub(crate) fn build(
        &self,
        source: &Source,
        watch: &Watch,
    ) -> Result<(Order, Option<TempDir>), BuildError> {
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
        let (is_sanitized, is_isolated) = (compilation.is_sanitized, self.is_isolated);
        Ok((Order { is_sanitized, is_isolated, ..Order::new(command) }, folder))
    }

    /// The files that the words of a command name, with all that the compiler reads for a source
    /// among them. If the compiler cannot say, as when the source has an error, `known` stands in.
    pub fn files_of_command(&self, command: &[OsString], known: &[PathBuf]) -> Vec<PathBuf> {
        let files = |(place, word): (usize, &OsString)| {
            let path = PathBuf::from(word);
            match (place == 0 || path.is_file()).then(|| Source::open(&path)) {
                Some(Ok(source)) => {
                    let read = self.files_of(&source, &Watch::default()).ok().flatten();
                    [source.files(), read.as_deref().unwrap_or(known)].concat()
                }
                _ => path.is_file().then_some(path).into_iter().collect(),
            }
        };
        without_repeats(command.iter().enumerate().flat_map(files))
    }

    /// Asks the compiler which files the program is made of, other than the compiler's own. The
    /// program starts in the first. The answer is `None` if the compiler cannot say.
    pub(crate) fn files_of(
        &self,
        source: &Source,
        watch: &Watch,
    ) -> Result<Option<Vec<PathBuf>>, BuildError> {
        let files = self.compilation(source, watch)?.own_files()?;
        Ok(files.map(|files| without_repeats([source.units()[0].clone()].into_iter().chain(files))))
    }

    fn compilation<'a>(
        &'a self,
        source: &'a Source,
        watch: &'a Watch,
    ) -> Result<Compilation<'a>, BuildError> {
        let (language, name) = (source.language(), source.language().name());
        let usual = self.judge_flags.get(name).map_or(language.0.flags, String::as_str);
        let mut own = source.flags.clone();
        if !self.ignores_flag_comments {
            own.extend(source.flags_in_comments());
        }
        let flags = Flags::new(usual, &own, self.flags.get(name).map(Vec::as_slice));
        let is_sanitized = self.is_sanitizing && language.has_sanitizers();
        Ok(Compilation {
            source,
            tool: self.find_tool(source)?,
            flags: if is_sanitized { flags.with_sanitizers() } else { flags },
            is_sanitized,
            is_isolated: self.is_isolated,
            watch,
        })
    }

    pub(crate) fn find_tool(&self, source: &Source) -> Result<PathBuf, BuildError> {
        let language = source.language();
        let candidates = match self.tools.get(language.name()) {
            Some(own) => vec![own.clone()],
            None => {
                let judges = self.judge_tools.get(language.name()).map_or("", String::as_str);
                let names = judges.split_whitespace().chain(language.0.tools.split(' '));
                names.map(PathBuf::from).collect()
            }
        };
        let found = candidates.iter().find_map(|tool| which::which(tool).ok());
        let found = found.and_then(|tool| std::path::absolute(tool).ok());
        found.ok_or_else(|| missing(source, shown(&candidates[0])))
    }
}

fn without_repeats(files: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut seen = BTreeSet::new();
    files.filter(|file| seen.insert(std::path::absolute(file).ok())).collect()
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
