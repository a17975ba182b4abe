//! `maltius suite`.

mod destination;
mod keys;
mod plan;
mod solutions;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ArgGroup;
use maltius_package::{Format, Judge, LanguageCode};
use maltius_solver::Dialect;
use maltius_work::words::listed;

use crate::options::{self, Settings};
use crate::{Status, message};
use destination::Target;
pub use keys::add_keys;
pub use plan::Plan;
use solutions::{SolutionArgs, TimeLimit};

/// Write a judge's whole test set, ready to upload
///
/// It starts with the sample, is chosen to fail every known wrong solution, and is the same for the
/// same seed. Its manifest tells what each test is for.
#[derive(clap::Args)]
#[command(group(ArgGroup::new("setters").args(["problem", "solutions"]).multiple(true)))]
#[command(after_help = "Examples:
  maltius suite --out tests
  maltius suite --problem queen --format cms --out queenscase
  maltius suite --format domjudge --time-limit 2 --out queenscase.zip
  maltius suite --format polygon --solutions mine --time-limit auto --out queenscase
  maltius suite --format kattis --subtasks subtasks.txt --statement story.md --out queenscase

A subtasks file has a line for each: its name, its points (100 in all), and constraints
on size, width, height, exits, walls or loops:
  small    30  size<=10
  trees    20  loops=0 exits<=3
  general  50")]
pub struct Args {
    /// A problem's folder. Each key of its problem.toml is a flag, unless the flag itself is given
    #[arg(long, value_name = "DIR")]
    problem: Option<PathBuf>,
    /// A folder, or an archive if it ends in .zip; for fps, the XML file. An earlier suite there is
    /// replaced, and files that you edited are set aside
    #[arg(long, value_name = "PATH", required_unless_present = "problem")]
    out: Option<PathBuf>,
    /// The layout that your judge imports
    #[arg(long, default_value = "plain", value_parser = options::one_of(Format::ALL, Format::name))]
    format: Format,

    /// Take this judge's dialect and limits
    #[arg(long, help_heading = "Tests", value_parser = options::one_of(Judge::ALL, Judge::name))]
    judge: Option<Judge>,
    /// How a file holds its maps: until its end, until `0 0`, or only one [default: single]
    #[arg(long, help_heading = "Tests", value_parser = options::dialect())]
    dialect: Option<Dialect>,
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
    /// Show your own maps in the statement, in place of the original sample; may be repeated
    #[arg(long, help_heading = "Tests", value_name = "FILE", num_args = 1..)]
    samples: Vec<PathBuf>,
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
    /// Your statement in Markdown or PDF. A name such as statement.ru.md gives its language; may be
    /// repeated
    #[arg(long, help_heading = "Problem", value_name = "FILE", num_args = 1..)]
    statement: Vec<PathBuf>,
    /// The main language, for a judge that takes one statement. Ours comes in en, ru and zh
    /// [default: that of the first statement]
    #[arg(long, help_heading = "Problem", value_name = "CODE")]
    language: Option<LanguageCode>,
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
    let out = args.out.as_deref().context("give --out, or a key `out` in problem.toml")?;
    let (mut target, is_seed_given) = (Target::open(out, args.format)?, args.seed.is_some());
    let mut plan = Plan::new(args, target.on_disk())?;
    plan.build_solutions()?;
    let mut suite = plan.tests()?;
    if plan.fit(&mut suite)? == Status::AtFault {
        return Ok(Status::AtFault);
    }
    let job = &plan.job;
    let package = job.package(&suite)?;
    let is_seed_recorded = target.on_disk().is_some() || plan.format.manifest_path().is_some();
    let written = target.write(&package)?;

    let maps: usize = suite.tests.iter().map(|test| test.outcomes().len()).sum();
    message::note(format_args!(
        "wrote {} with {} in the dialect {} to {}",
        message::counted(suite.tests.len() as u64, "test"),
        message::counted(maps as u64, "map"),
        suite.dialect,
        written.places,
    ));
    written.notes.iter().chain(&package.notes).for_each(message::note);
    job.warnings(&suite, Some(&package)).iter().for_each(message::warning);
    package
        .warnings
        .iter()
        .chain(&written.warnings)
        .chain(&job.seed.warning)
        .for_each(message::warning);
    if !is_seed_given && !is_seed_recorded {
        let seed = job.seed.value;
        message::warning(format_args!("no manifest records the seed, {seed}; keep it secret"));
    }
    Ok(Status::Done)
}
