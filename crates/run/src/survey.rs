//! Finding out which files make a program, and where it starts.
//!
//! No source is parsed here. The compilers and interpreters are asked two things about a file:
//! which other files it brings in, and what happens when it is built alone. A build that succeeds
//! is cached, so that question costs little.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use maltius_work::Watch;
use maltius_work::pipeline::lock;
use maltius_work::words::shown;
use rayon::prelude::*;

use crate::build::Builder;
use crate::error::BuildError;
use crate::language::Language;
use crate::listing::Listing;
use crate::source::{Source, is_named_main, is_stated, real};

/// What compilers and linkers say of a source that has no entry point.
const NO_MAIN: [&str; 10] = [
    "undefined reference to `main'",
    "undefined reference to 'main'",
    "undefined symbol: main\n",
    "\"_main\", referenced from",
    "undefined reference to `WinMain",
    "error[E0601]",
    "function main is undeclared",
    "error CS5001",
    "there is no Main module",
    "is not defined in module",
];
/// What linkers say of a function that no file defines.
const UNDEFINED: [&str; 3] = ["undefined reference to", "undefined symbol: ", "Undefined symbols"];

/// What a source file turns out to be when it is built alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is a whole program.
    Program,
    /// It has an entry point, but calls functions of other files.
    Caller,
    /// It has no entry point.
    Library,
    /// It does not compile. It has an error, or it needs the declarations of other files.
    Unknown,
}

/// A file at which a program starts, or may start.
#[derive(Clone, Debug)]
pub struct Start {
    pub file: PathBuf,
    /// Whether this file was chosen, and does not merely stand for the files that are built with it.
    is_certain: bool,
    /// Whether the compiler must be given other files too.
    pub needs_others: bool,
}

/// Asks the tools about source files, and remembers their answers.
pub struct Survey<'a> {
    builder: &'a Builder,
    watch: &'a Watch,
    flags: &'a [String],
    entry: Option<&'a str>,
    reads: Mutex<HashMap<PathBuf, Arc<BTreeSet<PathBuf>>>>,
    roles: Mutex<HashMap<PathBuf, Role>>,
}

impl<'a> Survey<'a> {
    pub fn new(builder: &'a Builder, watch: &'a Watch) -> Survey<'a> {
        let (reads, roles) = Default::default();
        Survey { builder, watch, flags: &[], entry: builder.entry.as_deref(), reads, roles }
    }

    /// Takes the flags and the entry point that a package states for a solution.
    pub fn stating(self, flags: &'a [String], entry: Option<&'a str>) -> Survey<'a> {
        Survey { flags, entry: entry.or(self.entry), ..self }
    }

    /// The program in this file or folder.
    pub fn source(&self, path: &Path) -> Result<Source, BuildError> {
        let no_program =
            |cause: &str| BuildError::NoProgram { path: path.into(), cause: cause.into() };
        let metadata = fs::metadata(path).map_err(BuildError::reading(path))?;
        if metadata.is_file() {
            Language::of(path).ok_or_else(|| BuildError::UnknownLanguage(path.into()))?;
            return Ok(self.alone(path));
        } else if !metadata.is_dir() {
            return Err(no_program("it is a pipe, a socket or a device, and not an ordinary file"));
        }
        let sources = Listing::of(path)?.sources;
        let starts = match self.named_start(path, &sources, true) {
            Some(start) => vec![start],
            None => self.starts(&sources)?,
        };
        match &starts[..] {
            [] => Err(no_program(
                "it is a folder with no source file in a language that Maltius can build",
            )),
            [start] => Ok(Source { path: path.into(), ..self.assemble(start, &sources)? }),
            _ => {
                let name = |it: &Start| shown(it.file.strip_prefix(path).unwrap_or(&it.file));
                let choices = starts.iter().map(name).collect();
                Err(BuildError::Ambiguous { path: path.into(), choices })
            }
        }
    }

    /// The start that was stated, or else the folder's one file named `main` if that `is_wanted`.
    pub fn named_start(
        &self,
        folder: &Path,
        sources: &[PathBuf],
        is_wanted: bool,
    ) -> Option<Start> {
        let start = |file: &PathBuf, is_certain| Start {
            file: file.clone(),
            is_certain,
            needs_others: false,
        };
        let stated = sources.iter().filter(|file| is_stated(file, self.entry));
        if let Some(file) = stated.min_by_key(|file| file.iter().count()) {
            return Some(start(file, true));
        }
        // An entry point that is no file can be a class, which only the whole build will show.
        let with_classes = sources.iter().find(|file| language_of(file).has_classes());
        let is_main = |file: &&PathBuf| is_named_main(file) && file.parent() == Some(folder);
        match (&sources.iter().filter(is_main).collect::<Vec<_>>()[..], with_classes) {
            _ if !is_wanted => None,
            ([main], _) => Some(start(main, true)),
            (_, Some(file)) if self.entry.is_some() => Some(start(file, false)),
            _ => None,
        }
    }

    /// The start of each program that these sources make.
    pub fn starts(&self, sources: &[PathBuf]) -> Result<Vec<Start>, BuildError> {
        let roots = self.roots(sources)?;
        let mut starts = Vec::new();
        if roots.len() > 1 {
            self.ask_each(&roots, |file| self.role(file).map(drop))?;
            for language in Language::all() {
                let own = roots.iter().filter(|file| language_of(file) == language);
                starts.extend(self.starts_in_one_language(own.collect(), sources)?);
            }
        }
        if starts.is_empty() {
            // If there is no entry point, the compiler will report that.
            let start = |file: &PathBuf| Start {
                file: file.clone(),
                is_certain: true,
                needs_others: false,
            };
            starts.extend(roots.first().map(start));
        }
        Ok(starts)
    }

    /// Whether `reader` brings in `file`, directly or not.
    pub fn brings_in(&self, reader: &Path, file: &Path) -> Result<bool, BuildError> {
        Ok(reader != file && self.reads(reader)?.contains(&real(file)))
    }

    /// The real paths of the other files that this one brings in, as far as its compiler can say.
    pub fn reads(&self, file: &Path) -> Result<Arc<BTreeSet<PathBuf>>, BuildError> {
        if let Some(known) = lock(&self.reads).get(file) {
            return Ok(known.clone());
        }
        // An error of the file's own is reported when the file is built.
        let files = self.builder.files_of(&self.alone(file), self.watch).ok().flatten();
        self.watch.check()?;
        let mut files: BTreeSet<_> = files.iter().flatten().map(|file| real(file)).collect();
        files.remove(&real(file));
        Ok(lock(&self.reads).entry(file.into()).or_insert(files.into()).clone())
    }

    pub fn role(&self, file: &Path) -> Result<Role, BuildError> {
        if let Some(&known) = lock(&self.roles).get(file) {
            return Ok(known);
        } else if language_of(file).is_interpreted() {
            return Ok(if file.ends_with("__init__.py") { Role::Library } else { Role::Program });
        }
        let says = |output: &str, phrases: &[&str]| phrases.iter().any(|it| output.contains(it));
        let role = match self.builder.build(&self.alone(file), self.watch) {
            Ok(_) | Err(BuildError::Ambiguous { .. }) => Role::Program,
            Err(BuildError::NoMain(_)) => Role::Library,
            Err(BuildError::Compile { output, .. }) if says(&output, &NO_MAIN) => Role::Library,
            Err(BuildError::Compile { output, .. }) if says(&output, &UNDEFINED) => Role::Caller,
            Err(_) => Role::Unknown,
        };
        self.watch.check()?;
        lock(&self.roles).insert(file.into(), role);
        Ok(role)
    }

    /// Asks about many files in parallel, so that later questions find the answers ready.
    pub fn ask_each(
        &self,
        files: &[PathBuf],
        ask: impl Fn(&Path) -> Result<(), BuildError> + Sync,
    ) -> Result<(), BuildError> {
        files.par_iter().with_max_len(1).try_for_each(|file| ask(file))
    }

    fn alone(&self, file: &Path) -> Source {
        Source {
            path: file.into(),
            language: language_of(file),
            units: vec![file.into()],
            starts_in_first: true,
            flags: self.flags.into(),
            entry: self.entry.map(String::from),
        }
    }

    /// The sources that no other brings in, or that bring in each other.
    fn roots(&self, sources: &[PathBuf]) -> Result<Vec<PathBuf>, BuildError> {
        let readers: Vec<_> = sources.iter().filter(|it| has_kin(it, sources)).cloned().collect();
        self.ask_each(&readers, |file| self.reads(file).map(drop))?;
        let mut roots = Vec::new();
        for file in sources {
            let mut is_root = true;
            for reader in &readers {
                is_root &= !self.brings_in(reader, file)? || self.brings_in(file, reader)?;
            }
            roots.extend(is_root.then(|| file.clone()));
        }
        Ok(roots)
    }

    fn starts_in_one_language(
        &self,
        roots: Vec<&PathBuf>,
        sources: &[PathBuf],
    ) -> Result<Vec<Start>, BuildError> {
        let roles: Vec<_> = roots.iter().map(|file| self.role(file)).collect::<Result<_, _>>()?;
        let with = |wanted: Role| -> Vec<&PathBuf> {
            roots.iter().zip(&roles).filter(|it| *it.1 == wanted).map(|it| *it.0).collect()
        };
        let [programs, callers, unknown] = [Role::Program, Role::Caller, Role::Unknown].map(with);
        let has_libraries = roles.contains(&Role::Library);
        if let Some(&first) = unknown.first().filter(|file| language_of(file).takes_all_files()) {
            let file = callers.first().copied().unwrap_or(first).clone();
            let all = Start { file, is_certain: false, needs_others: roots.len() > 1 };
            let is_one_folder = unknown.iter().all(|file| file.parent() == first.parent());
            if programs.is_empty() && callers.len() <= 1 && is_one_folder
                || self.builds(&self.with_all_files(&all, sources)?)?
            {
                return Ok(vec![all]);
            }
        }
        let start = |file: &PathBuf| Start {
            file: file.clone(),
            is_certain: true,
            needs_others: has_libraries && callers.contains(&file),
        };
        Ok(programs.iter().chain(&callers).chain(&unknown).map(|file| start(file)).collect())
    }

    /// The program that has this start. As at a judge, the compiler gets all the sources in its
    /// language. If that fails, it goes without those that are programs of their own.
    fn assemble(&self, start: &Start, sources: &[PathBuf]) -> Result<Source, BuildError> {
        let mut source = self.with_all_files(start, sources)?;
        if source.units.len() > 1 && start.is_certain && !self.builds(&source)? {
            let roots = self.roots(&source.units)?;
            for file in roots.iter().filter(|file| **file != start.file) {
                let is_needed = self.brings_in(&start.file, file)?;
                if !is_needed && matches!(self.role(file)?, Role::Program | Role::Caller) {
                    source.units.retain(|unit| unit != file);
                }
            }
        }
        Ok(source)
    }

    fn with_all_files(&self, start: &Start, sources: &[PathBuf]) -> Result<Source, BuildError> {
        let mut source = Source { starts_in_first: start.is_certain, ..self.alone(&start.file) };
        let language = source.language;
        if language.takes_all_files() {
            let mut own = sources.to_vec();
            own.retain(|file| language_of(file) == language);
            // An `#include` has already put one source into another.
            let own = if language.is_c_family() { self.roots(&own)? } else { own };
            source.units.extend(own.into_iter().filter(|file| *file != start.file));
        }
        Ok(source)
    }

    /// Whether the compiler takes these files together, even if it finds several entry points.
    fn builds(&self, source: &Source) -> Result<bool, BuildError> {
        let result = self.builder.build(source, self.watch);
        self.watch.check()?;
        Ok(matches!(result, Ok(_) | Err(BuildError::Ambiguous { .. })))
    }
}

/// Whether another of these sources is in a language that this file could bring in.
pub fn has_kin(file: &Path, sources: &[PathBuf]) -> bool {
    let own = language_of(file);
    let is_kin = |other: Language| other == own || other.is_c_family() && own.is_c_family();
    sources.iter().any(|other| other != file && is_kin(language_of(other)))
}

pub fn language_of(source: &Path) -> Language {
    Language::of(source).expect("only sources are surveyed")
}
