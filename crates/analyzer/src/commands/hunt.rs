//! `maltius hunt`.

use std::time::Duration;

use anyhow::{Context, Result};
use maltius_solver::Size;
use maltius_suite::{Budget, Goal, Hunt};
use maltius_work::words::counted;

use crate::options::{self, Settings, one_of};
use crate::output::Output;
use crate::progress::Progress;
use crate::{Status, interrupt, message};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Search for an extreme map, and print the best
///
/// The map goes to standard output and its score to standard error. Ctrl-C prints the best so far.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  maltius hunt --goal longest-catch --size 30x30 --time 60 > long.txt"
)]
pub struct Args {
    /// What to look for: a long game, a deep fork, or the worst case of a solver that sweeps or of ours
    #[arg(long, value_parser = one_of(Goal::ALL, Goal::name))]
    goal: Goal,
    /// Width and height, or one number for a square
    #[arg(long, value_name = "WxH", default_value = "30")]
    size: Size,
    /// With --steps, the same seed gives the same map on any number of threads
    #[arg(long, value_name = "S", default_value = "0", help_heading = "Search")]
    seed: u64,
    /// Try about this many changes
    #[arg(long, value_name = "N", value_parser = options::count, conflicts_with = "time")]
    #[arg(help_heading = "Search")]
    steps: Option<u64>,
    /// Search for this long [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, help_heading = "Search")]
    time: Option<Duration>,
}

pub fn run(args: Args, settings: &Settings) -> Result<Status> {
    let Args { goal, size, seed, steps, time } = args;
    let budget = steps.map_or(Budget::Time(time.unwrap_or(DEFAULT_TIME)), Budget::Steps);
    let cancel = interrupt::wind_down();
    let mut hunt = Hunt::new(goal, size, seed, budget)?;

    let progress = Progress::share();
    let best = hunt.run(&progress.watch().cancelled_by(cancel));
    drop(progress);

    let (map, score) = best.with_context(|| {
        format!(
            "none found: no {size} map for {goal} turned up; try a longer search or a wider board"
        )
    })?;
    Output::stdout().write(map.to_string())?;
    let solution = settings.solver().solve(&map);
    message::result(format_args!("{goal} at {size}: {}; {solution}", counted(score, goal.unit())));
    Ok(Status::Done)
}
