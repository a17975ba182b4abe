//! Building a source into a command that runs it.

mod cache;
mod classes;
mod compilation;
mod diagnostics;
mod dotnet;
mod flags;
mod header;
mod inputs;
mod java;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use cache::{Cache, Stored};
use compilation::Compilation;
use flags::Flags;
pub use flags::flags_in_comment;
use inputs::Inputs;
use maltius_work::Watch;
use maltius_work::words::{listed, shown};
use tempfile::TempDir;

use crate::error::BuildError;
use crate::language::Language;
use crate::listing::Listing;
use crate::shell;
use crate::source::{Source, real};
use crate::supervisor::Order;
use crate::survey::Survey;

/// The name of the file that holds all that a compiler printed.
const LOG: &str = "compiler.log";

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
    /// The file or class at which a program starts, where it could start at several.
    pub entry: Option<String>,
}

/// A source that has been built.
#[derive(Debug)]
pub(crate) struct Build {
    /// The command that runs it.
    pub order: Order,
    /// The compiler or interpreter.
    pub tool: PathBuf,
    /// The files of the program, if the compiler can say. The source's first unit comes first.
    pub files: Option<Vec<PathBuf>>,
    /// The class at which the program starts, if it runs on a JVM.
    pub class: Option<String>,
    /// The name of each Java source that was compiled under another name, and that other name.
    pub renamed: Vec<(String, String)>,
    /// The folder of the build, if it could not be cached. It must last as long as the program.
    pub _folder: Option<TempDir>,
}

impl Builder {
    /// Builds the source, unless the cache has its build.
    pub(crate) fn build(&self, source: &Source, watch: &Watch) -> Result<Build, BuildError> {
        let mut compilation = self.compilation(source, watch)?;
        let (stored, inputs) = match find_or_compile(&mut compilation) {
            Ok(found) => found,
            Err(error) => {
                let helpers = compilation.java_helpers(&error)?;
                let units = [&source.units[..], &helpers].concat();
                return if helpers.is_empty() {
                    Err(error)
                } else {
                    self.build(&Source { units, ..source.clone() }, watch)
                };
            }
        };
        let (mut command, renamed) =
            (compilation.command(stored.path())?, java::renamed_files(stored.path()));
        let mut class = None;
        if command[0] == "java" {
            let own = source.units[0].file_name().unwrap_or_default().to_string_lossy();
            let first_file = renamed.iter().find(|it| it.0 == own).map_or(&*own, |it| &it.1);
            let main = classes::main_class(stored.path(), source, first_file)?;
            command.extend(main.is_preview.then(|| "--enable-preview".into()));
            command.push(class.insert(main.name).clone().into());
        }
        if shell::is_bare(command[0].as_ref()) {
            // The runtime beside the compiler is sure to read what that has written.
            let beside = which::which(compilation.tool.with_file_name(&command[0]));
            let runtime = beside.or_else(|_| which::which(&command[0]));
            command[0] = runtime.map_err(|_| missing(source, shown(command[0].as_ref())))?.into();
        }
        let (is_sanitized, is_isolated) = (compilation.is_sanitized, self.is_isolated);
        Ok(Build {
            order: Order { is_sanitized, is_isolated, ..Order::new(command) },
            files: compilation.own_files(inputs)?.map(|files| starting_with_units(source, files)),
            tool: compilation.tool,
            class,
            renamed,
            _folder: stored.into_temporary(),
        })
    }

    /// The files that the words of a command name, with all that the compiler reads for a source
    /// among them. If the compiler cannot say, as when the source has an error, `known` stands in.
    pub fn files_of_command(&self, command: &[OsString], known: &[PathBuf]) -> Vec<PathBuf> {
        let watch = Watch::default();
        let files = |(place, word): (usize, &OsString)| {
            let path = Path::new(word);
            let mut files = match path.is_dir() && place == 0 {
                true => Listing::of(path).unwrap_or_default().sources,
                false => Vec::from_iter(path.is_file().then(|| path.into())),
            };
            if files.iter().any(|file| Language::of(file).is_some()) {
                let source = Survey::new(self, &watch).source(path).ok();
                let read = source.and_then(|source| self.files_of(&source, &watch).ok()?);
                files.extend(read.unwrap_or_else(|| known.into()));
            }
            files
        };
        without_repeats(command.iter().enumerate().flat_map(files))
    }

    /// The sources that the words of a command name, with the modules of those that are scripts.
    pub(crate) fn scripts_of_command(&self, command: &[OsString], watch: &Watch) -> Vec<PathBuf> {
        let survey = Survey::new(self, watch);
        let named = command.iter().map(Path::new).filter(|path| path.is_file());
        let files = named.filter_map(|path| survey.source(path).ok()).flat_map(|source| {
            let read =
                source.language.is_interpreted().then(|| self.files_of(&source, watch).ok()?);
            read.flatten().unwrap_or(source.units)
        });
        without_repeats(files)
    }

    /// Asks the compiler which files the program is made of, other than the compiler's own. The
    /// source's first unit comes first. The answer is `None` if the compiler cannot say.
    pub(crate) fn files_of(
        &self,
        source: &Source,
        watch: &Watch,
    ) -> Result<Option<Vec<PathBuf>>, BuildError> {
        let mut compilation = self.compilation(source, watch)?;
        let files = match source.language.name() {
            "java" => match find_or_compile(&mut compilation) {
                Ok(_) => Some(Vec::new()),
                Err(error) => Some(compilation.java_helpers(&error)?),
            },
            _ => compilation.own_files(compilation.inputs()?)?,
        };
        Ok(files.map(|files| starting_with_units(source, files)))
    }

    fn compilation<'a>(
        &'a self,
        source: &'a Source,
        watch: &'a Watch,
    ) -> Result<Compilation<'a>, BuildError> {
        let (language, name) = (source.language, source.language.name());
        let usual = self.judge_flags.get(name).map_or(language.0.flags, String::as_str);
        let mut own = source.flags.clone();
        if !self.ignores_flag_comments {
            own.extend(source.flags_in_comments());
        }
        let flags = Flags::new(usual, &own, self.flags.get(name).map(Vec::as_slice));
        let is_sanitized = self.is_sanitizing && language.has_sanitizers();
        let compilation = Compilation {
            source,
            tool: self.find_tool(source)?,
            flags: if is_sanitized { flags.with_sanitizers() } else { flags },
            is_sanitized,
            is_isolated: self.is_isolated,
            header: None,
            watch,
        };
        Ok(Compilation { header: compilation.find_header(), ..compilation })
    }

    fn find_tool(&self, source: &Source) -> Result<PathBuf, BuildError> {
        let language = source.language;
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
        let names = if language.name() == "csharp" { &candidates[..] } else { &candidates[..1] };
        found.ok_or_else(|| missing(source, listed(names.iter().map(|it| shown(it)), "or")))
    }
}

/// Shortens a compiler's error to a screenful, and saves all of it in a file that the error names.
pub(crate) fn shorten(error: &mut BuildError, source: &Source) {
    let BuildError::Compile { output, .. } = error else { return };
    let (shown_part, is_cut) = diagnostics::first_error(output, &source.units);
    let save = |text: &str| {
        let cache = Cache::logs();
        let draft = cache.draft()?;
        fs::write(draft.path().join(LOG), format!("{text}\n"))?;
        std::io::Result::Ok(match cache.store(draft, &cache::key([text.as_bytes()])) {
            Stored::Cached(folder) => folder.join(LOG),
            Stored::Temporary(folder) => folder.keep().join(LOG),
        })
    };
    *output = match is_cut.then(|| save(output)) {
        None => shown_part,
        Some(Ok(log)) => format!("{shown_part}\nThe compiler's whole output is in {}", shown(&log)),
        Some(Err(cause)) => format!("{shown_part}\nThe rest could not be saved: {cause}"),
    };
}

fn starting_with_units(source: &Source, files: Vec<PathBuf>) -> Vec<PathBuf> {
    without_repeats(source.units.iter().cloned().chain(files))
}

fn without_repeats(files: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut seen = BTreeSet::new();
    files.filter(|file| seen.insert(real(file))).collect()
}

fn missing(source: &Source, tool: String) -> BuildError {
    BuildError::MissingTool { path: source.path.clone(), language: source.language, tool }
}

/// Returns the folder of the build, and what the compiler reads for it.
fn find_or_compile(compilation: &mut Compilation) -> Result<(Stored, Option<Inputs>), BuildError> {
    let cache = Cache::builds();
    let mut inputs = compilation.inputs()?;
    if let Some(header) =
        inputs.as_ref().map(|it| compilation.make_header(it)).transpose()?.flatten()
    {
        compilation.header = Some(header);
        inputs = compilation.inputs()?;
    }
    let before = compilation.fingerprint(inputs.as_ref());
    if let Some(folder) = before.as_ref().and_then(|before| cache.find(&before.key)) {
        return Ok((Stored::Cached(folder), inputs));
    }
    let draft = cache.draft().map_err(BuildError::Write)?;
    compilation.compile(draft.path())?;
    let stored = match before {
        // If a file was saved meanwhile, the key may not describe what was compiled.
        Some(before)
            if compilation.fingerprint(compilation.inputs()?.as_ref()).as_ref()
                == Some(&before) =>
        {
            cache.store(draft, &before.key)
        }
        _ => Stored::Temporary(draft),
    };
    Ok((stored, inputs))
}
