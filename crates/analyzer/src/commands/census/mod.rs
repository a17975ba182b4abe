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

/// Get exact rates for a small size, by solving every possible map
///
/// A census counts every map of the size in which all open cells are connected. Rotated and
/// mirrored maps count separately. Each extra cell nearly triples the work. For a larger size,
/// estimate the rates with `analyze --family uniform`.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  Count all 4x4 maps, with a row for each number of walls and exits:
    maltius census --size 4x4 --by walls,exits --summary census.csv

  Do one of 64 parts of a larger census:
    maltius census --size 5x5 --shard 3/64 --summary part3.csv")]
pub struct Args {
    /// The width and height, such as 4x3, or one number for a square. The limit is 32 cells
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
    let time = census.estimate();
    if time > WORTH_A_NOTE {
        message::note(format_args!(
            "The size {} has {} maps, and this run would take about {} on one core. Use --shard to split it.",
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
