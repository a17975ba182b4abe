//! `maltius analyze`.

mod map_options;
mod overview;
mod work;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::Result;
use maltius_stats::{RecordWriter, write_summary};

use crate::input::{Input, Inputs};
use crate::options::Settings;
use crate::output::{self, Output};
use crate::{Status, message};
use map_options::MapOptions;

/// Solve files or generated maps in parallel, and count the outcomes
///
/// With no files and no map options, it reads piped input if there is any.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius analyze --count 100000 --size 30x30 --out maps.csv --summary summary.csv
  maltius analyze data/mix.txt data/tricky.txt")]
pub struct Args {
    /// Files or folders of maps, in any dialect; `-` is standard input
    #[arg(value_name = "FILE", conflicts_with = "MapOptions")]
    files: Vec<PathBuf>,
    /// Write a row for each map
    #[arg(long, value_name = "CSV")]
    out: Option<PathBuf>,
    /// Write a row for each file or combination of options
    #[arg(long, value_name = "CSV")]
    summary: Option<PathBuf>,
    #[command(flatten)]
    maps: Option<MapOptions>,
}

pub fn run(args: Args, settings: &Settings) -> Result<Status> {
    let reads = !args.files.is_empty() || args.maps.is_none() && is_input_piped();
    let inputs = reads.then(|| Inputs::new(&args.files)).transpose()?;
    let paths: Vec<&Path> =
        [&args.out, &args.summary].into_iter().flatten().map(PathBuf::as_path).collect();
    output::check_distinct(
        &paths,
        inputs.iter().flat_map(|inputs| inputs.iter().filter_map(Input::file)),
    )?;
    let mut out = args.out.as_deref().map(Output::create).transpose()?;
    let mut summary = args.summary.as_deref().map(Output::create).transpose()?;

    if let Some(out) = &mut out {
        out.write(RecordWriter::HEADER)?;
    }
    let rows = match &inputs {
        Some(inputs) => work::read(inputs, out.as_mut(), settings)?,
        None => {
            let maps = args.maps.unwrap_or_default();
            work::generate(maps.options(), maps.count(), out.as_mut(), settings)?
        }
    };
    if let Some(summary) = &mut summary {
        let mut csv = Vec::new();
        write_summary(&rows, &mut csv)?;
        summary.write(csv)?;
    }

    let stdout_is_taken = out.iter().chain(&summary).any(Output::is_stdout);
    output::commit(out.into_iter().chain(summary))?;
    let overview = overview::render(&rows);
    if stdout_is_taken {
        message::note(overview.trim_end())
    } else {
        output::print(overview)?
    }
    Ok(Status::Done)
}

/// A terminal is no input, and nor is the `/dev/null` that cron and CI give a program.
fn is_input_piped() -> bool {
    #[cfg(unix)]
    if let Ok(metadata) = std::fs::metadata("/dev/stdin") {
        return !std::os::unix::fs::FileTypeExt::is_char_device(&metadata.file_type());
    }
    !std::io::stdin().is_terminal()
}
