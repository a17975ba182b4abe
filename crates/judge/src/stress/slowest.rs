//! Finding the slowest map among those that a solution passed in a search.

use std::time::Duration;

use maltius_run::RunError;
use maltius_solver::Map;
use maltius_work::Progress;

use super::failure::Failure;
use super::report::Report;
use super::stage::Stage;
use crate::result::TestResult;
use crate::runner::Runner;
use crate::timer::Timer;

/// The slowest map that a solution has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slowest {
    /// The map.
    pub map: Map,
    /// The CPU time that the map takes, beyond that of starting.
    pub time: Duration,
    /// The CPU time of a run that has next to nothing to solve.
    pub start_up: Duration,
}

/// Times the slowest runs of a search again, one at a time, for about `time`. If they would not fit
/// in that time, the figures of the search itself are used.
///
/// If the solution gives a wrong answer or crashes in one of these runs, that run becomes the
/// report's failure.
pub fn slowest(
    runner: &Runner,
    report: &mut Report,
    time: Duration,
) -> Result<Option<Slowest>, RunError> {
    let (Some(quickest), Some(&(longest, map))) = (report.quickest, report.slow_maps.first())
    else {
        return Ok(None);
    };
    if longest + quickest > time / 2 {
        return Ok(Some(Slowest { map, time: longest - quickest, start_up: quickest }));
    }
    runner.watch.report(Progress::new(0, None).at("the slowest maps"));
    let deadline = runner.now().checked_add(time);
    let (timer, failure) = Timer::new(runner, time / 4)?;
    let (timer, mut results) = (Timer { deadline, ..timer }, Vec::from_iter(failure));
    let timed = |map, results: &mut Vec<TestResult>| {
        let cost = timer.cost_of(map)?;
        results.extend(cost.failure);
        Ok::<_, RunError>((cost.per_map, map))
    };

    let mut slowest = timed(map, &mut results)?;
    for &(_, map) in report.slow_maps[1..].iter().take_while(|_| timer.has_time()) {
        slowest = slowest.max(timed(map, &mut results)?);
    }
    // The slowest batch is halved again and again, and its slower half is kept.
    let mut maps = Vec::from_iter(report.slow_batch.iter().flat_map(|(_, batch)| batch.maps()));
    while maps.len() > 1 && timer.has_time() {
        let (front, back) = maps.split_at(maps.len() / 2);
        let halves = [timer.run(front)?, timer.run(back)?];
        maps =
            if halves[0].execution.time > halves[1].execution.time { front } else { back }.into();
        results.extend(halves);
    }
    if let Some(&map) = maps.first().filter(|_| timer.has_time()) {
        slowest = slowest.max(timed(map, &mut results)?);
    }

    if let Some(fault) = results.into_iter().find(|it| !it.has_passed() && !it.is_over_a_limit()) {
        report.failure = Some(Failure::new(fault, Stage::Timing));
    }
    Ok(Some(Slowest { map: slowest.1, time: slowest.0, start_up: timer.start_up }))
}
