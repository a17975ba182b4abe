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

/// Measure how often the queen escapes, is caught or draws
///
/// This command solves many maps, and prints the rate of each outcome with its 95% confidence
/// interval. It reads the maps from files or from a pipe. Without either, it generates 10,000
/// random maps of 30x30 cells.
///
/// To compare settings, give an option a list of values. Each combination of the values gets its
/// own maps and its own row. The same command always gives the same results, on any machine.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  See how the escape rate depends on walls and exits, as a CSV file and as plots:
    maltius analyze --family rubble --walls 0.1..0.5:0.1 --exits 1,4 --summary out.csv --plots plots

  Compare the families of maps, and also save a row for each map:
    maltius analyze --count 100000 --by family --out maps.csv

  Count the outcomes in your own files:
    maltius analyze tests/")]
pub struct Args {
    /// Files, folders or archives to read maps from. `-` is standard input
    #[arg(value_name = "FILE", conflicts_with = "MapOptions")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    maps: Option<MapOptions>,
    #[command(flatten)]
    counting: Counting,
    /// Solve each map for every pair of starting cells of the queen and the army
    ///
    /// Each pair counts as one map, which gives much narrower intervals for rare outcomes. The
    /// input may be layouts, which are maps without Q and A. The lengths of games are not measured.
    #[arg(long)]
    all_starts: bool,
    #[command(flatten)]
    paths: Paths,
    /// Write a CSV file with a row for each map
    ///
    /// A row gives the map's size, walls, exits, outcome and rounds. A generated map also has an
    /// id, which you can pass to `generate --id` or `explain --id`.
    #[arg(long, value_name = "CSV")]
    out: Option<PathBuf>,
    /// Add more columns to --out, such as the starting cells and the number of dead ends
    ///
    /// These are the columns from queen_x to sealed_off in the list under --by.
    #[arg(long)]
    features: bool,
}

pub fn run(args: Args, settings: &Settings) -> Result<Status> {
    if args.features && args.out.is_none() {
        message::warning("--features has no effect without --out; add --out maps.csv");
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

/// A terminal does not count as piped input. Nor does `/dev/null`, which cron and CI supply.
fn is_input_piped() -> bool {
    #[cfg(unix)]
    if let Ok(metadata) = std::fs::metadata("/dev/stdin") {
        return !std::os::unix::fs::FileTypeExt::is_char_device(&metadata.file_type());
    }
    !std::io::stdin().is_terminal()
}
