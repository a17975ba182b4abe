//! The steps of `maltius suite`, which the command line and Python share.

use std::fmt::Display;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use maltius_run::LimitOverrides;
use maltius_sets::{Input, Inputs, LoadError};
use maltius_solver::Dialect;
use maltius_suite::subtasks::Subtasks;
use maltius_suite::{Gap, IncludeError, Included, Suite, SuiteError, SuiteOptions};
use maltius_work::Watch;
use maltius_work::words::shown;

use crate::build::Package;
use crate::destination::{Destination, SaveError, Seed};
use crate::error::PackageError;
use crate::folder::Extras;
use crate::formats::Format;
use crate::options::PackageOptions;
use crate::settings;
use crate::statement::{LanguageCode, Statements};

/// No statement or list of subtasks comes near this size.
const MOST_BYTES: u64 = 1 << 20;

/// The options of `maltius suite` as the setter gave them. `None` leaves an option at its default.
#[allow(missing_docs, reason = "each field is the flag of the same name")]
pub struct SuiteRequest {
    pub format: Format,
    pub dialect: Dialect,
    pub tests: Option<usize>,
    pub seed: Option<u64>,
    pub title: Option<String>,
    pub author: Option<String>,
    pub limits: LimitOverrides,
    pub statement: Vec<PathBuf>,
    pub language: Option<LanguageCode>,
    /// A file, or one of the words `standard` and `none`.
    pub subtasks: Option<PathBuf>,
    pub samples: Vec<Input>,
    /// What a `problem.toml` adds to the flags.
    pub extras: Extras,
}

impl SuiteRequest {
    /// A request that leaves every other option at its default.
    pub fn new(format: Format, dialect: Dialect) -> SuiteRequest {
        SuiteRequest {
            format,
            dialect,
            tests: None,
            seed: None,
            title: None,
            author: None,
            limits: LimitOverrides::default(),
            statement: Vec::new(),
            language: None,
            subtasks: None,
            samples: Vec::new(),
            extras: Extras::default(),
        }
    }
}

/// A [`SuiteRequest`] whose files have been read and whose options have been checked.
pub struct SuiteJob {
    request: SuiteRequest,
    /// What the package holds beside the tests. A caller may still add solutions to it.
    pub options: PackageOptions,
    /// The seed of the tests.
    pub seed: Seed,
    /// The setter's own maps.
    pub included: Included,
    /// The setter's own samples, which replace the original ones if there are any.
    pub samples: Included,
    /// If the judge takes few tests, the default number leaves room for this many to be added.
    pub reserved_tests: usize,
}

/// The reason why a [`SuiteRequest`] cannot be carried out.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum JobError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("{file}: {cause}")]
    Malformed { file: String, cause: String },
    #[error(
        "there is no statement in the language {0}; the built-in statement is only in en, ru and zh, \
         so write statement.{0}.md"
    )]
    NoStatementIn(LanguageCode),
    #[error(transparent)]
    Package(#[from] PackageError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Include(#[from] IncludeError),
}

impl SuiteRequest {
    /// Reads the setter's files, checks the options and chooses the seed. The destination is told
    /// to protect every file that is read.
    pub fn resolve(
        self,
        include: &[Input],
        mut destination: Option<&mut Destination>,
    ) -> Result<SuiteJob, JobError> {
        let mut options = self.package_options()?;
        let pictures = options.statements.read(&self.statement)?;
        options.check(self.format, self.dialect, self.tests.unwrap_or(1))?;
        if let Some(destination) = &mut destination {
            let files =
                self.statement.iter().chain(&self.subtasks).chain(&pictures).map(PathBuf::as_path);
            for input in files.chain(include.iter().chain(&self.samples).map(Input::origin)) {
                destination.protect(input)?;
            }
        }
        let seed = Seed::choose(self.seed, destination.as_deref())?;
        let included = Included::read(include, self.dialect)?;
        let samples = Included::read(&self.samples, self.dialect)?;
        if let Some(empty) = samples.files.iter().position(Vec::is_empty) {
            let (file, cause) = (
                self.samples[empty].to_string(),
                "a sample file must hold at least one map".into(),
            );
            return Err(JobError::Malformed { file, cause });
        }
        for (name, maps) in [("include", &included), ("samples", &samples)] {
            options.recorded.insert(name.into(), settings::describe_maps(&maps.files));
        }
        Ok(SuiteJob { request: self, options, seed, included, samples, reserved_tests: 0 })
    }

    fn package_options(&self) -> Result<PackageOptions, JobError> {
        let extras = self.extras.clone();
        let (subtasks, sample_group) = match &self.subtasks {
            Some(path) => (Some(read_subtasks(path)?), None),
            None => (extras.subtasks, extras.sample_group),
        };
        Ok(PackageOptions {
            title: self.title.clone(),
            limits: self.limits,
            author: self.author.clone(),
            statements: Statements {
                language: self.language.clone(),
                words: extras.words,
                credits_source: extras.credits_source,
                ..Statements::default()
            },
            typst: which::which("typst").ok(),
            subtasks,
            sample_group,
            ..PackageOptions::default()
        })
    }
}

impl SuiteJob {
    /// The dialect of the tests.
    pub fn dialect(&self) -> Dialect {
        self.request.dialect
    }

    /// Chooses the tests.
    pub fn build(&self, watch: &Watch) -> Result<Suite, SuiteError> {
        let SuiteRequest { format, dialect, tests, .. } = self.request;
        let mut options = SuiteOptions {
            seed: self.seed.value,
            tests,
            include_files: self.included.files.clone(),
            ..self.options.suite_options(format, dialect, self.reserved_tests)
        };
        if !self.samples.files.is_empty() {
            options.sample_files.clone_from(&self.samples.files);
        }
        Suite::build(&options, watch)
    }

    /// Lays the tests out for the judge.
    pub fn package(&self, suite: &Suite) -> Result<Package, PackageError> {
        Package::new(suite, self.request.format, &self.options)
    }

    /// Tells what the tests do not cover, and which of the setter's maps were split or left out.
    ///
    /// The tests are chosen for the standard subtasks unless the setter names others, so that all
    /// formats agree. A subtask is named here only if the package has it.
    pub fn warnings(&self, suite: &Suite, package: Option<&Package>) -> Vec<String> {
        let has =
            |name| package.map_or(self.options.subtasks.is_some(), |it| it.subtasks.contains(name));
        let gaps =
            suite.gaps.iter().filter(|gap| !matches!(gap, Gap::BareSubtask(name) if !has(name)));
        let told = Suite { gaps: gaps.cloned().collect(), ..suite.clone() };
        told.gap_warning().into_iter().chain(self.included.warnings(suite)).collect()
    }
}

/// Reads the value of `--subtasks`, which is a file or one of the words `standard` and `none`.
pub fn read_subtasks(path: &Path) -> Result<Subtasks, JobError> {
    match path.to_str() {
        Some("standard") => Ok(Subtasks::standard()),
        Some("none") => Ok(Subtasks::none()),
        _ => parse_file(path),
    }
}

fn parse_file<T: FromStr<Err: Display>>(path: &Path) -> Result<T, JobError> {
    read_text(path)?.parse().map_err(|cause| JobError::at(path, cause))
}

/// Reads a file of text, or standard input if the path is `-`.
pub(crate) fn read_text(path: &Path) -> Result<String, JobError> {
    let input = &Inputs::plain(&[path.into()])?[0];
    let mut bytes = Vec::new();
    let read = input.open()?.take(MOST_BYTES + 1).read_to_end(&mut bytes);
    if read.map_err(|cause| input.blame(cause.into()))? as u64 > MOST_BYTES {
        let cause = format!("the file is over {} MiB, which is the limit", MOST_BYTES >> 20);
        return Err(JobError::at(path, cause));
    }
    Ok(maltius_sets::text(&bytes))
}

impl JobError {
    /// Blames a fault on the file at this path.
    pub(crate) fn at(path: &Path, cause: impl Display) -> JobError {
        let file = if path == Path::new("-") { "standard input".into() } else { shown(path) };
        JobError::Malformed { file, cause: cause.to_string() }
    }
}
