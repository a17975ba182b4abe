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
use crate::solution::conclusion::Conclusion;
use crate::{Status, message};
use destination::Target;
pub use keys::add_keys;
pub use plan::Plan;
use solutions::{SolutionArgs, TimeLimit};

/// Generate hard tests, and package them for an online judge
///
/// The tests start with the sample. The others are chosen so that every wrong solution that Maltius
/// knows fails. The package includes the answers and a file manifest.csv, which says what each test
/// is for. Keep the manifest private, because it records the seed that generates the tests.
///
/// To make sure that your own wrong solutions fail too, put them in DIR/wrong_answer and pass
/// --solutions DIR. If one of them passes the tests, Maltius searches for a test that it fails.
#[derive(clap::Args)]
#[command(group(ArgGroup::new("setters").args(["problem", "solutions"]).multiple(true)))]
#[command(after_help = "Examples:
  maltius suite --out tests
  maltius suite --problem queen --format cms --out queenscase
  maltius suite --format domjudge --time-limit 2 --out queenscase.zip
  maltius suite --format polygon --solutions mine --time-limit auto --out queenscase
  maltius suite --format kattis --subtasks subtasks.txt --statement story.md --out queenscase

A file for --subtasks has one line for each subtask, with its name, points and constraints.
In this file the points must total 100, but in problem.toml they may have any total.
A constraint limits size, width, height, exits, walls or loops:
  small    30  size<=10
  trees    20  loops=0 exits<=3
  general  50")]
pub struct Args {
    /// Use the settings, statements and solutions in this folder, which `maltius new` creates.
    /// Options on the command line override the settings
    #[arg(long, value_name = "DIR")]
    problem: Option<PathBuf>,
    /// Where to write the package: a folder, a .zip archive, or an XML file for the format fps. An
    /// earlier package there is replaced, and any files that you edited are moved to a backup folder
    #[arg(long, value_name = "PATH", required_unless_present = "problem")]
    out: Option<PathBuf>,
    /// The package format that your judge imports. `plain` is a folder of .in and .out files
    #[arg(long, default_value = "plain", value_parser = options::one_of(Format::ALL, Format::name))]
    format: Format,

    /// Use the input format, time limit and memory limit that this judge has for the original problem
    #[arg(long, help_heading = "Tests", value_parser = options::one_of(Judge::ALL, Judge::name))]
    judge: Option<Judge>,
    /// The input format of the tests [default: single]
    #[arg(long, help_heading = "Tests", value_parser = options::dialect())]
    dialect: Option<Dialect>,
    /// The number of tests, up to 500 [default: 60, or 30 if a test holds many maps, or fewer if the
    /// judge requires it]
    #[arg(long, help_heading = "Tests", value_name = "N")]
    tests: Option<usize>,
    /// The random seed. Anyone who knows or guesses it can generate the same tests [default: the seed
    /// of the package that is already at --out, or else a new secret seed]
    #[arg(long, help_heading = "Tests", value_name = "S")]
    seed: Option<u64>,
    /// Add your own maps as tests, from files, folders or archives
    #[arg(long, help_heading = "Tests", value_name = "FILE", num_args = 1..)]
    include: Vec<PathBuf>,
    /// Use the maps in these files as the sample, instead of the original problem's sample
    #[arg(long, help_heading = "Tests", value_name = "FILE", num_args = 1..)]
    samples: Vec<PathBuf>,
    #[arg(long, help_heading = "Tests", value_name = "FILE", help = format!(
        "The subtasks: a file (see below), `none`, or `standard` for small maps, maps with one exit \
         and all maps [default: standard for {}]",
        listed(Format::ALL.iter().filter(|format| format.is_scored_by_default()), "and")))]
    subtasks: Option<PathBuf>,

    /// The problem's title [default: the statement's heading, or Queen's Case]
    #[arg(long, help_heading = "Problem", value_name = "TEXT")]
    title: Option<String>,
    /// The author's name, which the statement and the judge show
    #[arg(long, help_heading = "Problem", value_name = "TEXT")]
    author: Option<String>,
    /// Use your own statement, in Markdown or PDF. Give one file for each language, with the
    /// language in its name, as in statement.ru.md
    #[arg(long, help_heading = "Problem", value_name = "FILE", num_args = 1..)]
    statement: Vec<PathBuf>,
    /// The language to use if the judge takes only one statement. The built-in statement comes in
    /// en, ru and zh [default: the language of the first statement]
    #[arg(long, help_heading = "Problem", value_name = "CODE")]
    language: Option<LanguageCode>,
    /// The time limit for one test, or `auto` to derive it from your solutions' running times
    /// [default: 8, or 5 with --dialect eof, and at most 1 for the formats hydro, hydro-problem and fps]
    #[arg(long, help_heading = "Problem", value_name = "SECONDS", value_parser = TimeLimit::parse)]
    time_limit: Option<TimeLimit>,
    /// The memory limit in MiB [default: 512, or 256 with --dialect eof]
    #[arg(long, help_heading = "Problem", value_name = "MIB", value_parser = options::megabytes)]
    memory_limit: Option<u64>,

    #[command(flatten)]
    own: SolutionArgs,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let out = args.out.as_deref().context(
        "say where to write the package with --out, or with a key `out` in problem.toml",
    )?;
    let (mut target, is_seed_given) = (Target::open(out, args.format)?, args.seed.is_some());
    let mut plan = Plan::new(args, target.on_disk())?;
    plan.build_solutions()?;
    let mut suite = plan.tests()?;
    if plan.fit(&mut suite)? == Status::AtFault {
        return Conclusion::failed(
            "a solution that is declared accepted does not pass the tests. Nothing was written. \
             Fix that solution or move it to another folder, and run this command again.",
        )
        .print();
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
        message::warning(format_args!(
            "no manifest records the seed, so note it down and keep it secret: {seed}"
        ));
    }
    Ok(Status::Done)
}
