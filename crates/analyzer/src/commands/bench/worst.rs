//! `--worst`: climbing towards the map that a program is slowest on.

use std::time::{Duration, Instant};

use anyhow::Result;
use maltius_generator::{Random, Search, edit};
use maltius_solver::{Map, Symmetry};

use super::meter::{Cost, Meter};
use crate::commands::stress::subject::unless_interrupted;
use crate::commands::stress::units;
use crate::progress::Progress;

/// Timing is noisy, so a step makes up to this many edits.
const MOST_EDITS: usize = 12;

/// The slowest map found from `start` in this time, its cost, and the number of maps tried. A map
/// on which the program fails, as by using up its time, ends the search.
pub fn search(meter: &Meter, start: Map, seed: u64, time: Duration) -> Result<(Map, Cost, u64)> {
    let (started, progress) = (Instant::now(), Progress::share());
    let score = |cost: &Cost| cost.per_map.as_nanos() as u64;
    let mut best = (start, meter.of_map(start)?);
    let (mut search, mut random) = (Search::new(start, score(&best.1)), Random::new(seed, 0));
    // A program that scans the board in one order can be far slower on a mirror image.
    let mut images = Symmetry::all().map(|turn| turn.map(&start)).filter(|&map| map != start);
    let mut tried = 1;
    while started.elapsed() < time && best.1.failure.is_none() {
        let mut outcome = Ok(());
        search.step(&mut random, 0, |&map, random| {
            let map = images.next().unwrap_or_else(|| vary(map, random));
            let measured = challenge(meter, map, best.1.per_map);
            let cost = measured.map_err(|error| outcome = Err(error)).ok()?;
            let step = (map, score(&cost));
            if cost.failure.is_some() || cost.per_map > best.1.per_map {
                best = (map, cost);
            }
            Some(step)
        });
        if unless_interrupted(outcome)?.is_none() {
            break;
        }
        tried += 1;
        progress.set_share(started.elapsed().div_duration_f64(time));
        progress.set_message(format!("slowest so far: {}", units::time(best.1.per_map)));
    }
    Ok((best.0, best.1, tried))
}

/// A map that beats the best must do so twice, or the search would follow noise.
fn challenge(meter: &Meter, map: Map, best: Duration) -> Result<Cost> {
    let first = meter.of_map(map)?;
    if first.failure.is_some() || first.per_map <= best {
        return Ok(first);
    }
    let second = meter.of_map(map)?;
    Ok(if second.failure.is_some() || second.per_map < first.per_map { second } else { first })
}

fn vary(map: Map, random: &mut Random) -> Map {
    let edits = random.between(1, MOST_EDITS);
    (0..edits).fold(map, |map, _| edit::mutate(&map, random).unwrap_or(map))
}
