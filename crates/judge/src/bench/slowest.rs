//! The slowest map among those that a contestant passed in a stress test.

use std::sync::OnceLock;
use std::time::Duration;

use maltius_run::RunError;
use maltius_solver::Map;
use maltius_work::{Progress, Watch};

use super::meter::Meter;
use crate::stress::referee::Referee;
use crate::stress::{Contestant, Finding, Report, Rules, Stage, Times};

/// The slowest map that a contestant has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slowest {
    /// The map.
    pub map: Map,
    /// The CPU time that it takes, beyond that of starting.
    pub time: Duration,
    /// The CPU time of a run that has next to nothing to solve.
    pub start_up: Duration,
}

/// Finds the slowest map among the slowest runs of a stress test, by timing them again with nothing
/// beside them. What does not fit in about `time` keeps the figure that the stress test measured.
///
/// If the contestant gives a wrong answer or crashes in one of these runs, that failure becomes the
/// report's finding.
pub fn slowest(
    contestant: &dyn Contestant,
    rules: &Rules,
    report: &mut Report,
    time: Duration,
    watch: &Watch,
) -> Result<Option<Slowest>, RunError> {
    let first_fault = OnceLock::new();
    let referee =
        Referee { first_fault: Some(&first_fault), ..Referee::new(contestant, rules, watch) };
    let slowest = time_again(referee, &report.times, time)?;
    if let Some(case) = first_fault.into_inner() {
        report.finding = Some(Finding::new(case, Stage::Timing));
    }
    Ok(slowest)
}

fn time_again(
    referee: Referee,
    times: &Times,
    time: Duration,
) -> Result<Option<Slowest>, RunError> {
    let (Some(quickest), Some(&(longest, map))) = (times.quickest, times.slow_maps.first()) else {
        return Ok(None);
    };
    if longest + quickest > time / 2 {
        return Ok(Some(Slowest { map, time: longest - quickest, start_up: quickest }));
    }
    referee.watch.report(Progress::new(0, None).at("the slowest maps"));
    let deadline = referee.now().checked_add(time);
    let meter = Meter { deadline, ..Meter::new(referee, time / 4)?.0 };
    let timed = |map| Ok::<_, RunError>((meter.of_map(map)?.per_map, map));

    let mut slowest = timed(map)?;
    for &(_, map) in times.slow_maps[1..].iter().take_while(|_| meter.has_time()) {
        slowest = slowest.max(timed(map)?);
    }
    if let Some((_, batch)) = &times.slow_batch
        && let Some(map) = slowest_of(&meter, batch)?
    {
        slowest = slowest.max(timed(map)?);
    }
    Ok(Some(Slowest { map: slowest.1, time: slowest.0, start_up: meter.start_up }))
}

/// Follows the slower half of a batch down to one map, unless the time runs out.
fn slowest_of(meter: &Meter, mut maps: &[Map]) -> Result<Option<Map>, RunError> {
    let time = |maps: &[Map]| meter.referee.try_maps(maps.to_vec()).map(|case| case.trial.run.time);
    while maps.len() > 1 && meter.has_time() {
        let (front, back) = maps.split_at(maps.len() / 2);
        maps = if time(front)? > time(back)? { front } else { back };
    }
    Ok(meter.has_time().then_some(maps[0]))
}
