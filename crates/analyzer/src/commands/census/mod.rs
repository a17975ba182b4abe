//! `maltius census`.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use indicatif::HumanDuration;
use maltius_generator::enumerate::{self, FloorPlan};
use maltius_solver::small::{Board, Counts, Palace};
use maltius_solver::{Map, Outcome, Size};
use maltius_stats::{Shard, Study, Subject, SummaryRow};

use super::analyze::{Paths, Shelf};
use crate::options::Settings;
use crate::pipeline::{self, Flow};
use crate::progress::Progress;
use crate::{Status, message};

/// Sets of exits in one piece of work: a few milliseconds' worth.
const PIECE: usize = 4096;
/// A rough figure for one core, which only decides what is refused and what is announced.
const SECONDS_A_LAYOUT: f64 = 1e-6;
const HOUR: f64 = 3600.0;
const YEAR: f64 = 365.0 * 24.0 * HOUR;
const FEASIBLE: &str = "on one core 4x4 takes seconds, 5x4 minutes, 5x5 and 6x4 hours, and 6x5 months, which --shard can spread out";

/// Count exactly how all connected maps of a small size end
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius census --size 4x4 --summary census.csv
  maltius census --size 5x5 --shard 3/64 --summary part3.csv")]
pub struct Args {
    /// Width and height, or one number for a square; at most 32 cells
    #[arg(long, value_name = "WxH")]
    size: Size,
    #[command(flatten)]
    paths: Paths,
    /// Do part I of N, for `merge` to join
    #[arg(long, value_name = "I/N", conflicts_with_all = ["report", "plots"])]
    shard: Option<Shard>,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let size = args.size;
    ensure!(size.area() >= 3, "a {size} board has no room for the queen, the army and an exit");
    let Some(board) = Board::new(size) else {
        bail!(
            "a census of {size} would take years: each cell nearly triples the work. The limit is {} cells; {FEASIBLE}. For a larger size, take a sample: maltius analyze --size {size} --all-starts",
            Board::MOST_CELLS
        );
    };
    let outputs = args.paths.open(None, std::iter::empty())?;
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let totals = enumerate::totals(board);
    let seconds = totals.layouts as f64 * SECONDS_A_LAYOUT / f64::from(shard.total());
    let time = HumanDuration(Duration::from_secs_f64(seconds));
    ensure!(seconds < YEAR, "this census of {size} would take a core about {time}; {FEASIBLE}");
    if seconds > HOUR {
        message::note(format_args!(
            "{size} has {} maps, and this run is about {time} of work for one core; --shard splits it",
            message::grouped(totals.maps)
        ));
    }

    let mut row = SummaryRow::new(Subject::Census(size));
    // Another release may cut the work up differently.
    let release = Study::of(env!("CARGO_PKG_VERSION").bytes().map(u64::from));
    row.shard = args.shard.map(|shard| (shard, release));
    let progress = Progress::new(Some(totals.maps / u64::from(shard.total())), "maps");
    let longest = count(board, shard, &mut row, &progress)?;
    drop(progress);

    let shown = |(outcome, longest): (Outcome, Option<(u32, Map)>)| {
        let (rounds, map) = longest?;
        Some(format!(
            "\nThe longest {outcome} takes {}:\n{map}",
            message::counted(rounds.into(), "round")
        ))
    };
    let games: String = Outcome::ALL.into_iter().zip(longest).filter_map(shown).collect();
    outputs.finish(&[row], &[], &Shelf::default(), &games)?;
    Ok(Status::Done)
}

/// Fills the row in, and returns the longest game of each outcome.
fn count(
    board: Board,
    shard: Shard,
    row: &mut SummaryRow,
    progress: &Progress,
) -> Result<[Option<(u32, Map)>; 3]> {
    let pieces = enumerate::floor_plans(board)
        .flat_map(|plan| pipeline::ranges(plan.subsets(), PIECE).map(move |exits| (plan, exits)));
    let own = pieces.zip(0..).filter(|&(_, number)| shard.holds(number));
    let solve = |(): &mut (), (plan, exits): (FloorPlan, Range<u64>)| {
        let (palace, mut counts) = (Palace::new(board, plan.open), Counts::default());
        plan.exits(exits).for_each(|exits| palace.count(exits, &mut counts));
        Ok((counts, plan.weight))
    };
    let mut longest = [None; 3];
    let add = |(counts, weight): (Counts, u64)| {
        let before = row.tally.maps();
        row.tally.add_counts(&counts, weight);
        progress.advance(row.tally.maps() - before);
        for (best, outcome) in longest.iter_mut().zip(Outcome::ALL) {
            let rounds = |game: Option<(u32, Map)>| game.map(|(rounds, _)| rounds);
            if rounds(counts.longest(outcome)) > rounds(*best) {
                *best = counts.longest(outcome);
            }
        }
        anyhow::Ok(Flow::More)
    };
    pipeline::run(own.map(|(piece, _)| Ok(piece)), || (), solve, add)?;
    Ok(longest)
}
