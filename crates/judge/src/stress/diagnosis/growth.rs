//! The smallest size at which a solution exceeds the time limit, and how its time grows up to there.

use std::fmt;
use std::iter::successors;
use std::time::Duration;

use maltius_generator::geometry::parts;
use maltius_run::{RunError, Verdict};
use maltius_solver::{Cells, Layout, Map, Size};
use maltius_work::words::duration;

use super::evidence::{Evidence, Origin};
use crate::bench::slope;
use crate::runner::Runner;
use crate::stress::shrink::nearest;

/// A run can be timed once it takes this long beyond starting, and at least as long as starting.
const LONG_ENOUGH: Duration = Duration::from_millis(5);
/// The power is fitted to the times of at most this many of the largest maps, and they are shown.
const MOST_TIMES_SHOWN: usize = 6;
/// The largest map of a fit has at least this many times the cells of the smallest.
const LEAST_SPAN: f64 = 1.5;
/// The time has jumped if one more line of the map makes it this many times as long.
const JUMP: u32 = 10;

/// How a solution does on the map that timed out, when that is cut down line by line.
#[derive(Clone, Debug, PartialEq)]
pub struct TimeGrowth {
    /// The smallest of those maps that was seen to exceed the time limit.
    pub smallest: Map,
    /// The CPU time of each smaller map that was answered, smallest first.
    pub times: Vec<(Size, Duration)>,
    /// Whether the time for this work ran out, so that a size in between may exceed the limit too.
    pub is_cut_short: bool,
    limit: Duration,
}

/// Times ever larger parts of the map, and then halves the range of sizes in which the limit is
/// exceeded. No run starts after `time`.
pub(super) fn measure(
    runner: &Runner,
    map: &Map,
    time: Duration,
    evidence: &mut Evidence,
) -> Result<TimeGrowth, RunError> {
    let mut maps: Vec<_> = successors(Some(*map), smaller).collect();
    maps.reverse();
    let area = |number: usize| maps[number].size().area();
    // The maps before `first` have ended within the limit, and map `last` has not.
    let (mut first, mut last, mut times) = (0, maps.len() - 1, Vec::new());
    let started = runner.now();
    while first < last && runner.now() - started < time {
        let twice = first.checked_sub(1).map_or(0, |before| 2 * area(before));
        let middle = (first + last) / 2;
        let number = (first..middle).find(|&number| area(number) >= twice).unwrap_or(middle);
        let result = runner.run_alone(runner.test(&[maps[number]]))?;
        if result.verdict == Verdict::TimeLimit {
            last = number;
            continue;
        }
        first = number + 1;
        evidence.add(&result, Origin::Diagnosis);
        if result.answers_each_map() {
            times.push((maps[number].size(), result.execution.time));
        }
    }
    Ok(TimeGrowth {
        smallest: maps[last],
        times,
        is_cut_short: first < last,
        limit: runner.time_limit(),
    })
}

/// The map without the last line of its longer side. Long corridors are often what takes time, so
/// walls are opened to join what the cut has parted. The starts and exits go to the nearest cells.
fn smaller(map: &Map) -> Option<Map> {
    let (width, height) = (map.size().width(), map.size().height());
    let size =
        if width > height { Size::new(width - 1, height) } else { Size::new(width, height - 1) };
    let size = size.ok()?;
    let mut open = *map.layout().open() & size.cells();
    for wall in size.cells() - open {
        let beside = Cells::from(wall).grow(&open);
        let reach = Cells::from_iter(beside.nth(0)).flood(&open);
        open.extend((!(beside - reach).is_empty()).then_some(wall));
    }
    let area = parts(open).max_by_key(Cells::len)?;
    let queen = nearest(&area, map.queen())?;
    let army = nearest(&(area - queen.into()), map.army())?;
    let free = area - Cells::from_iter([queen, army]);
    let exits = map.layout().exits().iter().filter_map(|exit| nearest(&free, exit)).collect();
    Map::new(Layout::new(size, open, exits).ok()?, queen, army).ok()
}

impl TimeGrowth {
    fn largest_times(&self) -> &[(Size, Duration)] {
        &self.times[self.times.len().saturating_sub(MOST_TIMES_SHOWN)..]
    }

    /// Whether the map that is one line smaller takes far less than the limit.
    fn is_sudden(&self) -> bool {
        !self.is_cut_short && self.times.last().is_some_and(|&(_, time)| time * JUMP < self.limit)
    }

    /// The power of the number of cells by which the time grows, if enough runs could be timed.
    pub fn exponent(&self) -> Option<f64> {
        let start_up = self.times.iter().map(|&(_, time)| time).min()?;
        let timed =
            self.largest_times().iter().map(|&(size, time)| (size.area() as f64, time - start_up));
        let timed = timed.filter(|&(_, time)| time >= LONG_ENOUGH.max(start_up));
        let logs: Vec<_> =
            timed.map(|(cells, time)| (cells.ln(), time.as_secs_f64().ln())).collect();
        (logs.last()?.0 - logs.first()?.0 >= LEAST_SPAN.ln()).then(|| slope(&logs))
    }
}

impl fmt::Display for TimeGrowth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "The program was timed on smaller parts of this map. The smallest size that exceeds the limit is {}",
            self.smallest.size()
        )?;
        match self.is_cut_short {
            true => writeln!(f, ".\nThere was no time to try every size.")?,
            false => writeln!(f, ".")?,
        }
        let times =
            self.largest_times().iter().map(|&(size, time)| format!("{size} {}", duration(time)));
        if !self.times.is_empty() {
            writeln!(f, "    CPU time on smaller sizes: {}", times.collect::<Vec<_>>().join(", "))?;
            match self.exponent() {
                Some(exponent) => {
                    writeln!(f, "The time grows as cells^{exponent:.1} over those sizes.")?
                }
                None if self.is_sudden() => writeln!(
                    f,
                    "The time jumps at that size, which suggests an endless loop or an exponential search."
                )?,
                None => writeln!(f, "Those runs are too short to estimate how the time grows.")?,
            }
        }
        Ok(())
    }
}
