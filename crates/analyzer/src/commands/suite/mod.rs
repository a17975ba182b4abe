//! `maltius suite`.

mod destination;
mod solutions;

use std::path::PathBuf;

use anyhow::Result;
use maltius_package::{Format, SuiteRequest};
use maltius_run::LimitOverrides;
use maltius_solver::Dialect;
use maltius_work::words::listed;

use crate::options::{self, Settings};
use crate::progress::Progress;
use crate::{Status, input, message};
use destination::Target;
use solutions::{SolutionArgs, TimeLimit};

/// Write a judge's whole test set, ready to upload
///
/// It starts with the sample, is chosen to fail every known wrong solution, and is the same for the
/// same seed. Its manifest tells what each test is for.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius suite --out tests
  maltius suite --format domjudge --time-limit 2 --out queenscase.zip
  maltius suite --format polygon --solutions mine --time-limit auto --out queenscase
  maltius suite --format kattis --subtasks subtasks.txt --statement story.md --out queenscase

A subtasks file has a line for each: its name, its points (100 in all), and a promise that
bounds size, width, height, exits, walls or loops:
  small    30  size<=10
  trees    20  loops=0 exits<=3
  general  50")]
pub struct Args {
    /// A folder, or an archive if it ends in .zip; for fps, the XML file. An earlier suite there is
    /// replaced, and files that you edited are set aside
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
    /// Chooses the maps; anyone who knows or guesses it can make the same tests [default: that of
    /// the earlier suite at --out, or else a secret one, which the manifest records]
    #[arg(long, help_heading = "Tests", value_name = "S")]
    seed: Option<u64>,
    /// Add your own maps, from a file, a folder or an archive; may be repeated
    #[arg(long, help_heading = "Tests", value_name = "FILE", num_args = 1..)]
    include: Vec<PathBuf>,
    #[arg(long, help_heading = "Tests", value_name = "FILE", help = format!(
        "A file of subtasks (see below), `standard` or `none` [default: standard for {}]",
        listed(Format::ALL.iter().filter(|format| format.is_scored_by_default()), "and")))]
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
    /// Time for one test, or `auto` to take it from your solutions [default: 8, but 5 in the
    /// dialect eof, and at most 1 for Hydro and fps]
    #[arg(long, help_heading = "Problem", value_name = "SECONDS", value_parser = TimeLimit::parse)]
    time_limit: Option<TimeLimit>,
    /// Memory in MiB [default: 512, but 256 in the dialect eof]
    #[arg(long, help_heading = "Problem", value_name = "MIB", value_parser = options::megabytes)]
    memory_limit: Option<u64>,

    #[command(flatten)]
    own: SolutionArgs,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let request = SuiteRequest {
        format: args.format,
        dialect: args.dialect,
        tests: args.tests,
        seed: args.seed,
        title: args.title,
        author: args.author,
        limits: LimitOverrides {
            time: args.time_limit.and_then(TimeLimit::given),
            memory_mib: args.memory_limit,
            stack_mib: None,
        },
        statement: args.statement,
        subtasks: args.subtasks,
    };
    let mut target = Target::open(&args.out, args.format)?;
    let include = (!args.include.is_empty()).then(|| input::find(&args.include)).transpose()?;
    let mut job = request.resolve(include.as_deref().unwrap_or_default(), target.on_disk())?;
    message::warnings(&job.included.notes);
    if let (Some(destination), Some(folder)) = (target.on_disk(), &args.own.solutions) {
        destination.protect(folder)?;
    }
    let solutions = args.own.build(args.time_limit, args.dialect, &mut job.options)?;

    let mut suite = job.build(&Progress::share().watch())?;
    if let Some(solutions) = solutions
        && solutions.fit(&mut suite, args.format, &mut job.options)? == Status::AtFault
    {
        return Ok(Status::AtFault);
    }
    let package = job.package(&suite)?;
    let is_seed_recorded = target.on_disk().is_some() || args.format.manifest_path().is_some();
    let (places, warnings) = target.write(&package)?;

    let maps: usize = suite.tests.iter().map(|test| test.outcomes().len()).sum();
    message::note(format_args!(
        "wrote {} with {} in the dialect {} to {places}",
        message::counted(suite.tests.len() as u64, "test"),
        message::counted(maps as u64, "map"),
        suite.dialect,
    ));
    job.warnings(&suite).iter().for_each(message::warning);
    package.warnings.iter().chain(&warnings).chain(&job.seed.warning).for_each(message::warning);
    if args.seed.is_none() && !is_seed_recorded {
        let seed = job.seed.value;
        message::warning(format_args!("no manifest records the seed, {seed}; keep it secret"));
    }
    Ok(Status::Done)
}
