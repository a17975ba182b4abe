//! `maltius suite`.

mod destination;
mod included;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use maltius_judge::package::{Format, Package, PackageOptions, Statement};
use maltius_judge::subtasks::Subtasks;
use maltius_judge::{Suite, SuiteOptions};
use maltius_solver::Dialect;
use maltius_work::words::shown;

use crate::options::{self, Settings};
use crate::progress::Progress;
use crate::{Status, message, paths};
use destination::Target;
use included::Included;

/// Far more than any statement or list of subtasks.
const MOST_TEXT_BYTES: u64 = 1 << 20;

/// Write a judge's whole test set, ready to upload
///
/// It starts with the sample, is chosen to fail every known wrong solution, and is the same for the
/// same seed. Its manifest tells what each test is for.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius suite --out tests
  maltius suite --format domjudge --seed 40917 --time-limit 2 --out queenscase.zip
  maltius suite --format kattis --subtasks subtasks.txt --statement story.md --out queenscase

A subtasks file has a line for each: its name, its points (100 in all), and a promise that
bounds size, width, height, exits, walls or loops:
  small    30  size<=10
  trees    20  loops=0 exits<=3
  general  50")]
pub struct Args {
    /// A folder, or an archive if it ends in .zip; for fps, the XML file. An earlier suite there is
    /// replaced, and files that you edited or added in a folder are kept
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// The layout that your judge imports
    #[arg(long, default_value = "plain", value_parser = options::one_of(Format::ALL, Format::name))]
    format: Format,

    /// How a file holds its maps: until its end, until `0 0`, or only one
    #[arg(long, help_heading = "Tests", default_value = "single", value_parser = options::dialect())]
    dialect: Dialect,
    /// The number of test files [default: at most 60]
    #[arg(long, help_heading = "Tests", value_name = "N")]
    tests: Option<usize>,
    /// Chooses the maps; keep it secret for a real contest
    #[arg(long, help_heading = "Tests", value_name = "S", default_value_t = SuiteOptions::default().seed)]
    seed: u64,
    /// Add your own maps, from a file, a folder or an archive; may be repeated
    #[arg(long, help_heading = "Tests", value_name = "FILE", num_args = 1..)]
    include: Vec<PathBuf>,
    /// A file of subtasks (see below), `standard` or `none` [default: standard for dmoj, hydro,
    /// hydro-problem, luogu and polygon]
    #[arg(long, help_heading = "Tests", value_name = "FILE")]
    subtasks: Option<PathBuf>,

    /// The problem's name [default: the statement's heading, or Queen's Case]
    #[arg(long, help_heading = "Problem", value_name = "TEXT")]
    title: Option<String>,
    /// Your name, for the statement and the judge
    #[arg(long, help_heading = "Problem", value_name = "TEXT")]
    author: Option<String>,
    /// Your statement in Markdown; the limits, subtasks and sample are filled in
    #[arg(long, help_heading = "Problem", value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Time for one test [default: 8, but 5 in the dialect eof, and at most 1 for Hydro and fps]
    #[arg(long, help_heading = "Problem", value_name = "SECONDS", value_parser = time_limit)]
    time_limit: Option<Duration>,
    /// Memory in MiB [default: 512, but 256 in the dialect eof]
    #[arg(long, help_heading = "Problem", value_name = "MIB", value_parser = options::megabytes)]
    memory_limit: Option<u64>,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let package_options = args.package_options()?;
    let mut options = package_options.suite_options(args.format, args.dialect);
    (options.seed, options.tests) = (args.seed, args.tests);
    package_options.check(args.format, args.dialect, options.tests.unwrap_or(1))?;

    let inputs = args.include.iter().chain(&args.statement).chain(&args.subtasks);
    let target = Target::open(&args.out, args.format, inputs.map(PathBuf::as_path))?;
    let included = Included::read(&args.include, args.dialect.holds_many())?;
    options.include_files = included.files.clone();

    let progress = Progress::share();
    let suite = Suite::build_watched(&options, &progress.watch())?;
    drop(progress);
    let package = Package::new(&suite, args.format, &package_options)?;
    let (places, warnings) = target.write(&package)?;

    let maps: usize = suite.tests.iter().map(|test| test.maps.len()).sum();
    message::note(format_args!(
        "wrote {} with {} in the dialect {} to {places}",
        message::counted(suite.tests.len() as u64, "test"),
        message::counted(maps as u64, "map"),
        suite.dialect,
    ));
    if !suite.uncovered.is_empty() {
        let gaps = suite.uncovered.join("\n  ");
        message::warning(format_args!("these tests leave uncovered:\n  {gaps}"));
    }
    included.report(&suite);
    package.warnings.iter().chain(&warnings).for_each(message::warning);
    if suite.seed == SuiteOptions::default().seed {
        message::warning(
            "anyone can make these same tests from the default seed; for a contest, give a secret --seed",
        );
    }
    Ok(Status::Done)
}

impl Args {
    fn package_options(&self) -> Result<PackageOptions> {
        let mut options = PackageOptions::default();
        options.statement = self.statement.as_deref().map(parse_file::<Statement>).transpose()?;
        let heading = options.statement.as_ref().and_then(Statement::title);
        if let Some(title) = self.title.as_deref().or(heading) {
            options.title = title.into();
        }
        options.subtasks = match self.subtasks.as_deref() {
            None => None,
            Some(word) if word == "none" => Some(Subtasks::none()),
            Some(word) if word == "standard" => Some(Subtasks::standard()),
            Some(path) => Some(parse_file(path)?),
        };
        options.author = self.author.clone();
        options.time_limit = self.time_limit;
        options.memory_limit_mib = self.memory_limit;
        Ok(options)
    }
}

/// Reads and parses a text file of the setter's. `-` is standard input.
fn parse_file<T: std::str::FromStr<Err: std::fmt::Display>>(path: &Path) -> Result<T> {
    let name = shown(path);
    let read = || -> Result<Vec<u8>> {
        let file: Box<dyn Read> = match paths::is_standard_stream(path) {
            true => Box::new(std::io::stdin()),
            false => Box::new(File::open(path)?),
        };
        let mut bytes = Vec::new();
        let length = file.take(MOST_TEXT_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(length as u64 <= MOST_TEXT_BYTES, "it is over {} MiB", MOST_TEXT_BYTES >> 20);
        Ok(bytes)
    };
    let bytes = read().with_context(|| format!("cannot read {name}"))?;
    maltius_sets::text(&bytes).parse().map_err(|error| anyhow!("{name}: {error}"))
}

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    options::seconds(text).map_err(|_| "expected seconds, from 0.1 to 60")
}
