//! `maltius analyze`.

mod counting;
mod map_options;
mod outputs;
mod overview;

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::Result;
use maltius_sets::Inputs;
use maltius_stats::{Analysis, Column, MapInput, Rows, Sink, Warning};

use crate::options::Settings;
use crate::output::Output;
use crate::progress::Progress;
use crate::{Status, input, message};
pub use counting::Counting;
use map_options::MapOptions;
pub use outputs::Paths;

/// Solve files or generated maps in parallel, and count the outcomes
///
/// With no files and no map options, it reads piped input if there is any.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius analyze --count 1e5 --by family --out maps.csv --summary summary.csv
  maltius analyze --family rubble,caves --walls 0.05..0.45:0.05 --exits 1,2,4,8 --report study.html
  maltius analyze data/mix.txt data/tricky.txt --by lead")]
pub struct Args {
    /// Files, folders or archives of maps, in any dialect; `-` is standard input
    #[arg(value_name = "FILE", conflicts_with = "MapOptions")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    maps: Option<MapOptions>,
    #[command(flatten)]
    counting: Counting,
    /// Count every pair of starts on each layout, which needs no Q or A; gives no rounds
    #[arg(long)]
    all_starts: bool,
    #[command(flatten)]
    paths: Paths,
    /// Write a row for each map
    #[arg(long, value_name = "CSV")]
    out: Option<PathBuf>,
    /// Add columns to --out: the starts, the queen's lead, distances and counts of cells
    #[arg(long)]
    features: bool,
}

pub fn run(args: Args, settings: &Settings) -> Result<Status> {
    if args.features && args.out.is_none() {
        message::warning("--features adds columns to the rows of --out; add --out maps.csv");
    }

    let reads = !args.files.is_empty() || args.maps.is_none() && is_input_piped();
    let inputs = reads.then(|| input::find_each_once(&args.files)).transpose()?;
    let files = inputs.iter().flat_map(Inputs::origins);
    let mut outputs = args.paths.open(args.out.as_deref(), files)?;
    let analysis = Analysis {
        engine: settings.engine,
        all_starts: args.all_starts,
        features: args.features,
        by: args.counting.grouping(),
        shard: args.counting.shard,
        most_groups: outputs.most_rows(),
    };
    let sweep = args.maps.unwrap_or_default().sweep(&analysis)?;
    let maps = inputs.as_ref().map_or(MapInput::Sweep(&sweep), MapInput::Files);
    outputs.check_rows(analysis.sources(maps)?)?;

    let progress = match &inputs {
        _ if outputs.records.as_ref().is_some_and(Output::is_terminal) => Progress::hidden(),
        Some(inputs) => input::progress(inputs),
        None => Progress::new(Some(sweep.count), if args.all_starts { "layouts" } else { "maps" }),
    };
    let mut sink = RowFile { out: outputs.records.as_mut(), header: Some(analysis.columns()) };
    let summary = analysis.run_into(maps, &mut sink, &progress.watch())?;
    sink.take(Vec::new())?;
    drop(progress);
    outputs.finish(&summary, &args.files)?;
    Ok(Status::Done)
}

/// Writes the rows of `--out`, and shows warnings as they come.
struct RowFile<'a> {
    out: Option<&'a mut Output>,
    /// The header waits for the first rows, so that a refused study prints nothing.
    header: Option<Vec<Column>>,
}

impl Sink for RowFile<'_> {
    type Part = Vec<u8>;
    type Error = anyhow::Error;

    fn wants_rows(&self) -> bool {
        self.out.is_some()
    }

    fn prepare(rows: &Rows<'_>) -> Vec<u8> {
        rows.csv()
    }

    fn take(&mut self, lines: Vec<u8>) -> Result<()> {
        let Some(out) = &mut self.out else { return Ok(()) };
        if let Some(columns) = self.header.take() {
            out.write(Rows::csv_header(&columns))?;
        }
        out.write(lines)
    }

    fn warn(&mut self, warning: Warning) {
        outputs::show(&warning);
    }
}

/// A terminal is no input, and nor is the `/dev/null` that cron and CI give a program.
fn is_input_piped() -> bool {
    #[cfg(unix)]
    if let Ok(metadata) = std::fs::metadata("/dev/stdin") {
        return !std::os::unix::fs::FileTypeExt::is_char_device(&metadata.file_type());
    }
    !std::io::stdin().is_terminal()
}
