//! `maltius stress`.

pub mod command_line;
pub mod dialects;
pub mod entry;
pub mod evidence;
mod failure;
pub mod herald;
pub mod lines;
mod own_tests;
pub mod save;
mod search;
mod source_lines;
mod summary;
pub mod terms;
mod watch;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use maltius_judge::stress::StressOptions;
use maltius_solver::Size;
use maltius_work::Cancel;

use self::entry::Entry;
use self::own_tests::OwnTests;
use self::save::SaveFolder;
use self::terms::TermArgs;
use crate::options::{self, Settings};
use crate::{Status, interrupt};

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
    terms: TermArgs,
}

const TRIED: &str = "What is tried";
const FAILED: &str = "After a failure";

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let tests = (!args.from.is_empty())
        .then(|| OwnTests::load(&args.from, &args.terms.terms(), args.max_size))
        .transpose()?;
    let is_saved = tests.is_none() || args.out.is_some() || args.shrink_time.is_some();
    let folder = is_saved.then(|| SaveFolder::new(args.out.clone().unwrap_or_default()));
    let folder = folder.transpose()?;
    let round = |cancel: &Cancel| {
        let started = Instant::now();
        let mut entry = Entry::open(&args.command, &args.terms, args.sanitize, cancel)?;
        let options = args.options(folder.is_some());
        let status = match (&tests, &folder) {
            (Some(tests), _) => tests.run(&mut entry, options, folder.as_ref()),
            (None, Some(folder)) => search::run(&mut entry, options, folder, started),
            (None, None) => unreachable!("a search always saves its failure"),
        };
        entry.show_caveats();
        status
    };
    interruptibly(|cancel| match args.watch {
        true => watch::repeat(&args.command, &args.terms.building.builder(), cancel, round),
        false => round(cancel),
    })
}

impl Args {
    /// The library's options, but for the rules, which wait for the program's dialect.
    fn options(&self, is_shrunk: bool) -> StressOptions {
        let mut options = StressOptions::default();
        options.seed = self.seed;
        options.time = self.time;
        options.max_size = self.max_size;
        options.keeps_going = self.keep_going;
        let usual = if is_shrunk { options.shrink_time } else { Duration::ZERO };
        options.shrink_time = self.shrink_time.unwrap_or(usual);
        options
    }
}

/// Does work that runs programs. Ctrl-C cancels the token, and lets it say what it has so far.
pub fn interruptibly(work: impl FnOnce(&Cancel) -> Result<Status>) -> Result<Status> {
    let cancel = interrupt::wind_down();
    let result = work(&cancel);
    if cancel.is_cancelled() {
        interrupt::exit();
    }
    result
}

fn max_size(text: &str) -> Result<Size, String> {
    match text.parse::<Size>().map_err(|error| error.to_string())? {
        size if size.area() < 3 => Err("the smallest map has 3 cells".into()),
        size => Ok(size),
    }
}
