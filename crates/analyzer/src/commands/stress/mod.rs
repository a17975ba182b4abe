//! `maltius stress`.

mod campaign;
pub mod dialects;
mod failure;
mod lookalikes;
mod own_tests;
mod pace;
pub mod report;
pub mod save;
mod slowest;
pub mod subject;
pub mod units;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use self::campaign::Campaign;
use self::failure::Failure;
use self::save::SaveFolder;
use self::subject::{Subject, Terms};
use crate::options::{self, Settings};
use crate::{Status, input, message, output};

/// Find an input that breaks a solver of yours, and shrink it
///
/// Tries the sample, the smallest maps that expose known mistakes, the whole suite, and then fresh
/// maps. Exits with 1 if the program fails. It reads maps from standard input, and is run without a
/// shell.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius stress -- ./my_solution
  maltius stress --judge hdu --time 60 -- java -cp build Main
  maltius stress --from tests.zip -- python3 solution.py")]
pub struct Args {
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
    /// Look for a failure for this long [default: the whole suite, and then 10 s]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, conflicts_with = "from")]
    time: Option<Duration>,
    /// Run exactly the tests in this file, folder or judge's package; may be repeated
    #[arg(long, value_name = "PATH")]
    from: Vec<PathBuf>,
    /// The folder for failure.in and failure.out [default: the current one; with --from, none]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Another seed gives another suite and other fresh maps
    #[arg(long, default_value_t = 0, conflicts_with = "from")]
    seed: u64,
    /// Shrink a failure for at most this long
    #[arg(long, value_name = "SECONDS", default_value = "25", value_parser = options::seconds, conflicts_with = "from")]
    shrink_time: Duration,
    #[command(flatten)]
    terms: Terms,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let tests = (!args.from.is_empty()).then(|| input::test_set(&args.from)).transpose()?;
    let subject = Subject::new(args.command.clone(), args.terms)?;
    subject::interruptibly(|| match tests {
        Some(tests) => {
            let save_folder = args.out.as_deref().map(SaveFolder::new).transpose()?;
            own_tests::run(subject, tests.tests, save_folder)
        }
        None => search(subject, &args),
    })
}

fn search(mut subject: Subject, args: &Args) -> Result<Status> {
    let save_folder = SaveFolder::new(args.out.as_deref().unwrap_or(Path::new("")))?;
    let readings = dialects::settle(&mut subject)?;
    if let Some(reading) = readings.refusal(subject.rules.dialect) {
        save_folder.keep_maps(
            &subject,
            &reading.maps,
            readings.explain_refusal(reading, &subject),
        )?;
        return Ok(Status::AtFault);
    }
    message::note(format_args!("Testing as at {subject}"));

    let mut campaign = Campaign::new(&subject, args.seed, args.time);
    let Some(found) = campaign.run()? else {
        output::print(campaign.tally().describe(&subject)? + &readings.closing_words(&subject))?;
        return Ok(Status::Done);
    };
    let stage = found.stage;
    message::note(format_args!(
        "Found: {} in {stage}. Looking closer...",
        found.case.trial.verdict
    ));
    let failure = Failure::study(&subject, found, args.shrink_time)?;
    save_folder.keep_maps(&subject, &failure.case.maps, failure.describe(&subject, stage))?;
    output::print(readings.closing_words(&subject))?;
    Ok(Status::AtFault)
}
