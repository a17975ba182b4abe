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
use crate::solution::tested::{self, TestedProgram};
use crate::solution::{interruptibly, probe};

/// Find an input that breaks a solver of yours, and shrink it
///
/// Tries the failures saved before, the sample, small maps, and then hard and fresh ones. Exits with
/// 1 if the program fails, and with 2 if too little could be tried to tell. The program reads maps from standard input, and is run without a shell.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius stress solution.cpp
  maltius stress --watch --judge hdu Main.java
  maltius stress --max-size 6x6 --keep-going brute_force.py
  maltius stress --from tests.zip -- ./my_solution --fast")]
pub struct Args {
    /// A source file to build, or a program with its arguments
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
    /// Run again each time that the source or the program is saved
    #[arg(long)]
    watch: bool,
    /// Build C or C++ with sanitizers from the start, not only after a crash
    #[arg(long)]
    sanitize: bool,

    /// Look for a failure for this long [default: a suite's worth of maps, and then 10 s]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, conflicts_with = "from", help_heading = TRIED)]
    time: Option<Duration>,
    /// Run exactly the tests in this file, folder or judge's package; may be repeated
    #[arg(long, value_name = "PATH", help_heading = TRIED)]
    from: Vec<PathBuf>,
    /// Another seed gives other maps
    #[arg(long, default_value_t = 0, conflicts_with = "from", help_heading = TRIED)]
    seed: u64,
    /// Send no map that is wider or higher than this, as for a brute force
    #[arg(long, value_name = "WxH", value_parser = max_size, help_heading = TRIED)]
    max_size: Option<Size>,
    /// Stop only for a wrong answer; after a time-out or a crash, go on with smaller maps
    #[arg(long, help_heading = TRIED)]
    keep_going: bool,

    /// The folder for failure.in, .out and .log [default: the current one; with --from, none]
    #[arg(long, value_name = "DIR", help_heading = FAILED)]
    out: Option<PathBuf>,
    /// Shrink a failure for at most this long [default: 25; with --from, only if --out is given]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, help_heading = FAILED)]
    shrink_time: Option<Duration>,
    #[command(flatten)]
    judge: JudgeArgs,
}

const TRIED: &str = "What is tried";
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
        let (status, tested) = match &mode {
            Mode::Search(folder) => {
                let built = Instant::now();
                let (tested, probes) = probe::resolve(&program, &args.judge, cancel)?;
                (search::run(&tested, &probes, &options, folder, [started, built]), tested)
            }
            Mode::OwnTests(tests, folder) => {
                let tested = TestedProgram::new(
                    &program,
                    &args.judge,
                    tests.dialect,
                    tests.package.limits,
                    cancel,
                );
                (own_tests::run(&tested, tests, &options, folder.as_ref()), tested)
            }
        };
        tested.show_caveats();
        status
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
        let tests =
            own_tests::load(&self.from, self.judge.options().chosen_dialect(), options.max_size)?;
        Ok((Mode::OwnTests(tests.into(), is_saved.then(folder).transpose()?), options))
    }
}

fn max_size(text: &str) -> Result<Size, String> {
    match text.parse::<Size>().map_err(|error| error.to_string())? {
        size if size.area() < 3 => Err("the smallest map has 3 cells".into()),
        size => Ok(size),
    }
}
