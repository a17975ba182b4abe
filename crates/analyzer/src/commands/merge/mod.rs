//! `maltius merge`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use maltius_sets::Inputs;
use maltius_stats::{Merger, Pool, Summary, read_summary};

use super::analyze::Paths;
use crate::Status;
use crate::options::Settings;

/// Join the summaries of shards, or of whole studies
///
/// Shards join into the summary that a single run would have written. Given one whole summary, it
/// only draws the report and the plots.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius analyze --exits 1..8 --shard 1/2 --summary part1.csv
  maltius analyze --exits 1..8 --shard 2/2 --summary part2.csv
  maltius merge part1.csv part2.csv --summary study.csv --report study.html
  maltius merge --pool study.csv other-seed.csv --summary pooled.csv")]
pub struct Args {
    /// The files from --summary, in any order; `-` is standard input
    #[arg(value_name = "CSV", required = true)]
    summaries: Vec<PathBuf>,
    /// Join whole studies: add their points to one sweep, and pool their seeds
    #[arg(long)]
    pool: bool,
    #[command(flatten)]
    paths: Paths,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    for path in &args.summaries {
        ensure!(
            !path.is_dir(),
            "{0} is a folder; name the summaries, as in {0}/*.csv",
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
