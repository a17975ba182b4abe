//! `maltius merge`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use maltius_sets::{Input, Inputs};
use maltius_stats::{Merger, read_summary};

use super::analyze::{Paths, Shelf};
use crate::Status;
use crate::options::Settings;

/// Join the summaries of shards into the one that a single run would have written
///
/// Given the summary of a whole study instead, it only draws the report and the plots.
#[derive(clap::Args)]
#[command(after_help = "Example:
  maltius analyze --exits 1..8 --shard 1/2 --summary part1.csv
  maltius analyze --exits 1..8 --shard 2/2 --summary part2.csv
  maltius merge part1.csv part2.csv --summary study.csv --report study.html")]
pub struct Args {
    /// Each shard's --summary, in any order; `-` is standard input
    #[arg(value_name = "CSV", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    paths: Paths,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    for path in &args.shards {
        ensure!(
            !path.is_dir(),
            "{0} is a folder; name the summaries, as in {0}/*.csv",
            path.display()
        );
    }
    let inputs = Inputs::plain(&args.shards)?;
    let outputs = args.paths.open(None, inputs.iter().map(Input::origin))?;
    let mut merger = Merger::default();
    for input in inputs.iter() {
        let rows = read_summary(input.open()?).with_context(|| format!("cannot read {input}"))?;
        merger.add(&input.to_string(), rows)?;
    }
    let rows = merger.finish()?;
    outputs.check_rows(rows.len())?;
    outputs.finish(&rows, &[], &Shelf::default(), "")?;
    Ok(Status::Done)
}
