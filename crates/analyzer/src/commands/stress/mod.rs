//! `maltius stress`.

pub mod command_line;
mod failure;
mod own_tests;
mod search;
mod summary;
pub mod watch;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use maltius_judge::PreparedTests;
use maltius_judge::stress::StressOptions;
use maltius_run::Builder;
use maltius_solver::Size;
use maltius_work::Cancel;

use crate::Status;
use crate::options::{self, Settings};
use crate::solution::options::JudgeArgs;
use crate::solution::save::SaveFolder;
use crate::solution::screen::Screen;
use crate::solution::tested::{self, TestedProgram};
use crate::solution::{interruptibly, probe};

/// Test your solver, and find a small input on which it fails
///
/// Your program must read maps from standard input, and print one of the judge's three sentences
/// for each map. Give its source file, which is built for you, or the command that runs it.
///
/// The search tries failures that it saved earlier, the problem's sample, small maps, hard maps and
/// random maps. When the program fails, the input is shrunk and saved as failure.in, and the report
/// names the likely mistake.
///
/// The exit status is 0 if the program passes, 1 if it fails, and 2 if it could not be tested enough.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius stress solution.cpp
  maltius stress --watch --judge hdu Main.java
  maltius stress --max-size 6x6 --keep-going brute_force.py
  maltius stress --from tests.zip -- ./my_solution --fast")]
pub struct Args {
    /// A source file to build, or a program with its arguments (no shell is used)
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
    /// Test again whenever the source file or the program changes
    #[arg(long)]
    watch: bool,
    /// Build C or C++ with sanitizers for every run, and not only to examine a failure
    #[arg(long)]
    sanitize: bool,
    #[command(flatten)]
    screen: Screen,

    /// Search for this long [default: until the standard set of hard maps is done, and 10 s more]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, conflicts_with = "from", help_heading = TRIED)]
    time: Option<Duration>,
    /// Do not search, but run the tests in this file, folder or judge package (can be repeated)
    #[arg(long, value_name = "PATH", help_heading = TRIED)]
    from: Vec<PathBuf>,
    /// The seed for the random maps
    #[arg(long, default_value_t = 0, conflicts_with = "from", help_heading = TRIED)]
    seed: u64,
    /// Use only maps up to this size, for example to test a slow brute-force solver
    #[arg(long, value_name = "WxH", value_parser = max_size, help_heading = TRIED)]
    max_size: Option<Size>,
    /// After a time-out or a crash, keep looking for a wrong answer on smaller maps
    #[arg(long, help_heading = TRIED)]
    keep_going: bool,

    /// Save failure.in, failure.out and failure.log in this folder [default: the current folder,
    /// but with --from nothing is saved]
    #[arg(long, value_name = "DIR", help_heading = FAILED)]
    out: Option<PathBuf>,
    /// Spend at most this long on making the failing input smaller [default: 25, but 0 with --from
    /// unless --out is given]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, help_heading = FAILED)]
    shrink_time: Option<Duration>,
    #[command(flatten)]
    judge: JudgeArgs,
}

const TRIED: &str = "Which maps to test";
const FAILED: &str = "After a failure";

/// What `stress` runs the program on.
enum Mode {
    /// It searches for a failure, and saves that in this folder.
    Search(SaveFolder),
    /// It runs the user's own tests. A failure is shrunk and saved only if there is a folder.
    OwnTests(Box<PreparedTests>, Option<SaveFolder>),
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let (mode, options) = args.resolve()?;
    let builder = Builder { is_sanitizing: args.sanitize, ..args.judge.build.builder() };
    let round = |cancel: &Cancel| {
        let started = Instant::now();
        let program = tested::build(&args.command, &builder, cancel)?;
        let (conclusion, tested) = match &mode {
            Mode::Search(folder) => {
                let built = Instant::now();
                let (tested, probes) = probe::resolve(&program, &args.judge, cancel)?;
                (
                    search::run(&tested, &probes, &options, folder, args.screen, [started, built]),
                    tested,
                )
            }
            Mode::OwnTests(tests, folder) => {
                let tested = TestedProgram::new(
                    &program,
                    &args.judge,
                    tests.dialect,
                    tests.package.limits,
                    cancel,
                );
                (own_tests::run(&tested, tests, &options, folder.as_ref(), args.screen), tested)
            }
        };
        tested.show_caveats();
        conclusion?.print()
    };
    interruptibly(|cancel| match args.watch {
        true => watch::repeat(&args.command, &builder, cancel, round),
        false => round(cancel),
    })
}

impl Args {
    /// Reads the user's tests if there are any, checks the folder, and fills in the defaults.
    fn resolve(&self) -> Result<(Mode, StressOptions)> {
        let usual = StressOptions::default();
        let is_saved = self.from.is_empty() || self.out.is_some() || self.shrink_time.is_some();
        let options = StressOptions {
            seed: self.seed,
            time: self.time,
            max_size: self.max_size.unwrap_or(usual.max_size),
            keeps_going: self.keep_going,
            shrink_time: self.shrink_time.unwrap_or(if is_saved {
                usual.shrink_time
            } else {
                Duration::ZERO
            }),
            ..usual
        };
        let folder = || SaveFolder::new(self.out.clone().unwrap_or_default());
        if self.from.is_empty() {
            return Ok((Mode::Search(folder()?), options));
        }
        let dialect = self.judge.options().chosen_dialect();
        let tests = own_tests::load(&self.from, dialect, options.max_size, self.screen)?;
        Ok((Mode::OwnTests(tests.into(), is_saved.then(folder).transpose()?), options))
    }
}

fn max_size(text: &str) -> Result<Size, String> {
    match text.parse::<Size>().map_err(|error| error.to_string())? {
        size if size.area() < 3 => Err("a map needs at least 3 cells".into()),
        size => Ok(size),
    }
}
