//! `maltius validate`.

use std::path::PathBuf;

use anyhow::Result;
use maltius_sets::Input;
use maltius_solver::{Dialect, ReadError, StrictReader};

use crate::options::{self, Settings};
use crate::pipeline::{self, Flow};
use crate::progress::Progress;
use crate::{Status, input, message};

/// Without `--verbose`, only this many invalid files are named.
const MOST_ERRORS: u64 = 20;

/// Check that input files follow the problem's input format exactly
///
/// The check is as strict as a judge's validator: even a trailing space or a Windows line ending is
/// an error. The first error in each file is shown with its line and column. The exit status is 1 if
/// any file is invalid.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius validate data/sample.txt
  maltius validate tests --dialect single")]
pub struct Args {
    /// Input files, or folders, archives or judge packages of them [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The input format that the files must follow
    #[arg(long, default_value = "eof", value_parser = options::dialect())]
    dialect: Dialect,
    /// Name every invalid file, and not only the first 20
    #[arg(long, short)]
    verbose: bool,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let inputs = input::find(&args.files)?;
    let progress = if inputs.iter().any(Input::is_terminal) {
        Progress::hidden()
    } else {
        Progress::new(None, "maps")
    };
    let (mut maps, mut invalid_files) = (0, 0);

    let check = |(): &mut (), input: &Input| {
        let mut reader =
            StrictReader::new(input.open()?, args.dialect).inspect(|_| progress.advance(1));
        match reader.try_fold(0, |count, map| map.map(|_| count + 1)) {
            Err(error @ ReadError::Io(_)) => Err(input.blame(error)),
            verdict => Ok(verdict.map_err(|error| input.blame(error))),
        }
    };
    pipeline::run(
        inputs.iter().map(Ok),
        || (),
        check,
        |verdict| {
            match verdict {
                Ok(count) => maps += count,
                Err(fault) => {
                    invalid_files += 1;
                    if args.verbose || invalid_files <= MOST_ERRORS {
                        message::error(fault);
                    }
                }
            }
            Ok(Flow::More)
        },
    )?;

    let (files, dialect) = (message::counted(inputs.len() as u64, "file"), args.dialect);
    if invalid_files > 0 {
        let remedy = match args.verbose || invalid_files <= MOST_ERRORS {
            true => "Correct the errors above",
            false => "Add --verbose to see all the errors. Correct them",
        };
        message::result(format_args!(
            "FAILED: {invalid_files} of {files} did not follow the input format `{dialect}`. \
             {remedy}, or choose another format with --dialect."
        ));
        return Ok(Status::AtFault);
    }
    message::note(format_args!(
        "PASSED: {} in {files} followed the input format `{dialect}`. \
         Next, check how strong the tests are with `maltius audit`.",
        message::counted(maps, "map")
    ));
    Ok(Status::Done)
}
