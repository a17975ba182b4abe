//! `maltius census`.

use std::time::Duration;

use anyhow::Result;
use indicatif::HumanDuration;
use maltius_solver::Size;
use maltius_stats::Census;

use super::analyze::{Counting, Paths};
use crate::options::Settings;
use crate::progress::Progress;
use crate::{Status, message};

/// A run that is longer than this says so before it starts.
const WORTH_A_NOTE: Duration = Duration::from_secs(3600);

/// Count exactly how all connected maps of a small size end
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius census --size 4x4 --by walls,exits --summary census.csv
  maltius census --size 5x5 --shard 3/64 --summary part3.csv")]
pub struct Args {
    /// Width and height, or one number for a square; at most 32 cells
    #[arg(long, value_name = "WxH")]
    size: Size,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    paths: Paths,
}

pub fn run(args: Args, settings: &Settings) -> Result<Status> {
    let mut census = Census::new(args.size)?;
    let outputs = args.paths.open(None, std::iter::empty())?;
    census.by = args.counting.grouping();
    census.shard = args.counting.shard;
    census.engine = settings.engine;
    census.most_groups = outputs.most_rows();
    let time = census.estimate()?;
    if time > WORTH_A_NOTE {
        message::note(format_args!(
            "{} has {} maps, and this run is about {} of work for one core; --shard splits it",
            args.size,
            message::grouped(census.maps()),
            HumanDuration(time)
        ));
    }
    let progress = Progress::new(Some(census.maps()), "maps");
    let summary = census.run(&progress.watch())?;
    drop(progress);
    outputs.finish(&summary, &[])?;
    Ok(Status::Done)
}
