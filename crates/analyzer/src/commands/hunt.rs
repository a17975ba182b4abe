//! `maltius hunt`.

use std::time::Duration;

use anyhow::{Context, Result};
use maltius_solver::Size;
use maltius_suite::{Budget, Goal, Hunt};
use maltius_work::words::counted;

use crate::options::{self, Settings, described};
use crate::output::Output;
use crate::progress::Progress;
use crate::{Status, interrupt, message};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Search for an extreme map, such as the one with the longest game
///
/// The search keeps changing maps and prints the best one that it finds. The map goes to standard
/// output, and its score goes to standard error. Press Ctrl-C to stop early and get the best map so
/// far.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  maltius hunt --goal longest-catch --size 30x30 --time 60 > long.txt"
)]
pub struct Args {
    /// The quantity to maximize
    #[arg(long, value_parser = described(Goal::ALL, Goal::name, about))]
    goal: Goal,
    /// The width and height of the map, or one number for a square
    #[arg(long, value_name = "WxH", default_value = "30")]
    size: Size,
    /// The random seed. With --steps, the same seed always gives the same map
    #[arg(long, value_name = "S", default_value = "0", help_heading = "Search")]
    seed: u64,
    /// Stop after trying about this many changes, instead of after a fixed time
    #[arg(long, value_name = "N", value_parser = options::count, conflicts_with = "time")]
    #[arg(help_heading = "Search")]
    steps: Option<u64>,
    /// Search for this many seconds [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, help_heading = "Search")]
    time: Option<Duration>,
}

fn about(goal: Goal) -> &'static str {
    match goal {
        Goal::LongestCatch => "The number of rounds until the army catches the queen",
        Goal::LongestEscape => "The number of rounds until the queen escapes",
        Goal::LongestFork => {
            "The number of rounds until the queen escapes by threatening several exits at once (a fork)"
        }
        Goal::MostSweeps => {
            "The work of a naive solver that updates all positions until nothing changes"
        }
        Goal::Slowest => "The work of Maltius's own solver",
        Goal::DeepestFork => {
            "The number of rounds in a fork until the queen is nearer to an exit than the army is"
        }
    }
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
            "the search found no {size} map for the goal {goal}; try a longer search or a larger --size"
        )
    })?;
    Output::stdout().write(map.to_string())?;
    let solution = settings.solver().solve(&map);
    message::result(format_args!("{goal} at {size}: {}; {solution}", counted(score, goal.unit())));
    Ok(Status::Done)
}
