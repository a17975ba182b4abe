//! `maltius analyze`.

mod map_options;
mod outputs;
mod overview;
mod span;
mod specimens;
mod work;

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::Result;
use maltius_sets::Input;
use maltius_stats::{RecordWriter, Shard};

use crate::options::Settings;
use crate::{Status, input};
use map_options::MapOptions;
pub use outputs::Paths;
pub use specimens::Shelf;
use work::Job;

/// Solve files or generated maps in parallel, and count the outcomes
///
/// With no files and no map options, it reads piped input if there is any.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius analyze --count 100000 --size 30x30 --out maps.csv --summary summary.csv
  maltius analyze --family rubble,caves --walls 0.05..0.45:0.05 --exits 1,2,4,8 --report study.html
  maltius analyze data/mix.txt data/tricky.txt")]
pub struct Args {
    /// Files or folders of maps, in any dialect; `-` is standard input
    #[arg(value_name = "FILE", conflicts_with = "MapOptions")]
    files: Vec<PathBuf>,
    /// Write a row for each map
    #[arg(long, value_name = "CSV")]
    out: Option<PathBuf>,
    #[command(flatten)]
    paths: Paths,
    /// Count every pair of starts on each map's layout, without rounds
    #[arg(long)]
    all_starts: bool,
    /// Do part I of N, for `merge` to join
    #[arg(long, value_name = "I/N", conflicts_with_all = ["report", "plots"])]
    shard: Option<Shard>,
    #[command(flatten)]
    maps: Option<MapOptions>,
}

pub fn run(args: Args, settings: &Settings) -> Result<Status> {
    let reads = !args.files.is_empty() || args.maps.is_none() && is_input_piped();
    let inputs = reads.then(|| input::find(&args.files)).transpose()?;
    let maps = args.maps.unwrap_or_default();
    let combinations = maps.combinations()?;
    let files = inputs.iter().flat_map(|inputs| inputs.iter().map(Input::origin));
    let mut outputs = args.paths.open(args.out.as_deref(), files)?;
    outputs.check_rows(inputs.as_ref().map_or(combinations.len(), |inputs| inputs.len()))?;
    map_options::check(&combinations)?;

    if let Some(out) = &mut outputs.records {
        out.write(if args.all_starts {
            RecordWriter::LAYOUT_HEADER
        } else {
            RecordWriter::HEADER
        })?;
    }
    let job = Job { all_starts: args.all_starts, shard: args.shard, settings };
    let mut shelf = Shelf::default();
    let rows = match &inputs {
        Some(inputs) => job.read(inputs, outputs.records.as_mut(), &mut shelf)?,
        None => job.generate(&combinations, maps.count(), outputs.records.as_mut())?,
    };
    outputs.finish(&rows, &args.files, &shelf, "")?;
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
