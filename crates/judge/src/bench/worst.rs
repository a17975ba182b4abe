//! A local search for the map that a solution is slowest on.

use std::time::Duration;

use maltius_generator::{Random, Search, edit};
use maltius_run::RunError;
use maltius_solver::{Map, Symmetry};
use maltius_work::Progress;

use crate::runner::unless_cancelled;
use crate::timer::{Cost, Timer};

/// A step of the search makes up to this many edits, because timing is too noisy to show one.
const MOST_EDITS: usize = 12;

/// The slowest map that a search has found.
#[derive(Clone, Debug)]
pub struct Worst {
    /// The map.
    pub map: Map,
    /// What it costs. If the solution failed on it, as by using up its time, that ended the search.
    pub cost: Cost,
    /// The name of the row that the search started from.
    pub origin: &'static str,
    /// The number of maps that the search tried.
    pub tried: u64,
}

/// Looks for a slower map than `start` for this long, or until it is cancelled.
pub(super) fn climb(
    timer: &Timer,
    start: Worst,
    seed: u64,
    time: Duration,
) -> Result<Worst, RunError> {
    let (runner, first) = (timer.runner, start.map);
    let (started, mut best) = (runner.now(), start);
    if best.cost.failure.is_none() {
        best.cost = timer.cost_of(first)?;
    }
    let score = |cost: &Cost| cost.per_map.as_nanos() as u64;
    let (mut search, mut random) = (Search::new(first, score(&best.cost)), Random::new(seed, 0));
    // A program that scans the board in one order can be far slower on a mirror image.
    let mut images = Symmetry::all().map(|turn| turn.map(&first)).filter(|&map| map != first);
    while runner.now() - started < time && best.cost.failure.is_none() {
        let [done, total] = [runner.now() - started, time].map(|time| time.as_millis() as u64);
        let stage = format!("slowest so far: {:.1?}", best.cost.per_map);
        runner.watch.report(Progress::new(done, Some(total)).at(&stage));
        let mut outcome = Ok(());
        search.step(&mut random, 0, |&map, random| {
            let map = images.next().unwrap_or_else(|| vary(map, random));
            let measured = challenge(timer, map, best.cost.per_map);
            let cost = measured.map_err(|error| outcome = Err(error)).ok()?;
            let step = (map, score(&cost));
            if cost.failure.is_some() || cost.per_map > best.cost.per_map {
                (best.map, best.cost) = (map, cost);
            }
            Some(step)
        });
        if unless_cancelled(outcome)?.is_none() {
            break;
        }
        best.tried += 1;
    }
    Ok(best)
}

/// Times a map. One that beats the best must do so twice, or the search would follow noise.
fn challenge(timer: &Timer, map: Map, best: Duration) -> Result<Cost, RunError> {
    let first = timer.cost_of(map)?;
    if first.failure.is_some() || first.per_map <= best {
        return Ok(first);
    }
    let second = timer.cost_of(map)?;
    Ok(if second.failure.is_some() || second.per_map < first.per_map { second } else { first })
}

fn vary(map: Map, random: &mut Random) -> Map {
    let edits = random.between(1, MOST_EDITS);
    edit::mutate_locally(&map, edits, random)
}
