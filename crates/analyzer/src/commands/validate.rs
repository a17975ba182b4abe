//! `maltius validate`.

use std::path::PathBuf;

use anyhow::Result;
use maltius_sets::Input;
use maltius_solver::{Dialect, ReadError, StrictReader};

use crate::options::{self, Settings};
use crate::pipeline::{self, Flow};
use crate::progress::Progress;
use crate::{Status, input, message};

/// Check that files are exactly what a judge's input may be, byte for byte
///
/// Exits with 1 if any is not, and names the first fault in each.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  maltius validate data/sample.txt --dialect eof")]
pub struct Args {
    /// Files, folders, archives or packages of maps [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How a file holds its maps: until its end, until `0 0`, or only one
    #[arg(long, default_value = "eof", value_parser = options::dialect())]
    dialect: Dialect,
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
                    message::error(fault);
                }
            }
            Ok(Flow::More)
        },
    )?;

    let (files, dialect) = (message::counted(inputs.len() as u64, "file"), args.dialect);
    if invalid_files > 0 {
        message::note(format_args!("invalid in the dialect {dialect}: {invalid_files} of {files}"));
        return Ok(Status::AtFault);
    }
    message::note(format_args!(
        "valid in the dialect {dialect}: {} in {files}",
        message::counted(maps, "map")
    ));
    Ok(Status::Done)
}
