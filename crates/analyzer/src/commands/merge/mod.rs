//! `maltius merge`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use maltius_sets::Inputs;
use maltius_stats::{Merger, Pool, Summary, read_summary};

use super::analyze::Paths;
use crate::Status;
use crate::options::Settings;

/// Combine summary files, or draw the plots of a saved summary
///
/// A summary is the CSV file that `analyze` or `census` writes with --summary. Given the summaries
/// of all the shards of a study, this command writes exactly what a single run would have written.
/// Given one complete summary, it draws the report and the plots without solving the maps again.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  Run a study in two parts, and join them:
    maltius analyze --exits 1..8 --shard 1/2 --summary part1.csv
    maltius analyze --exits 1..8 --shard 2/2 --summary part2.csv
    maltius merge part1.csv part2.csv --summary study.csv

  Draw the report of a saved study:
    maltius merge study.csv --report study.html

  Add a run that used another seed:
    maltius merge --pool study.csv other-seed.csv --summary pooled.csv")]
pub struct Args {
    /// The summary files, in any order. `-` is standard input
    #[arg(value_name = "CSV", required = true)]
    summaries: Vec<PathBuf>,
    /// Combine complete studies instead of shards
    ///
    /// A new combination of options adds a row. Rows with the same options and different seeds are
    /// added up into one row. Censuses of different sizes can be combined too, and so can
    /// summaries of different files.
    ///
    /// The studies must agree in --all-starts, --outcome and --by. They are refused if the same
    /// maps would count twice, as when two runs have the same options and seed. Two input files
    /// that share only some of their maps are not detected.
    #[arg(long)]
    pool: bool,
    #[command(flatten)]
    paths: Paths,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    for path in &args.summaries {
        ensure!(
            !path.is_dir(),
            "{0} is a folder; give the summary files, as in {0}/*.csv",
            path.display()
        );
    }
    let inputs = Inputs::plain(&args.summaries)?;
    let outputs = args.paths.open(None, inputs.origins())?;
    let (mut merger, mut pool) = (Merger::default(), Pool::default());
    for input in inputs.iter() {
        let rows = read_summary(input.open()?).with_context(|| format!("cannot read {input}"))?;
        let name = &input.to_string();
        if args.pool { pool.add(name, rows) } else { merger.add(name, rows) }?;
    }
    let rows = if args.pool { pool.finish() } else { merger.finish() }?;
    outputs.check_rows(rows.len())?;
    outputs.finish(&Summary::from(rows), &[])?;
    Ok(Status::Done)
}
