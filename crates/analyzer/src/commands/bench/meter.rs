//! Timing a program on maps, one run at a time.

use std::time::Duration;

use anyhow::Result;
use maltius_judge::stress::Verdict;
use maltius_solver::Map;

use crate::commands::stress::subject::{Case, Subject};

const TINY_MAP: &str = "3 1 AQE";
const START_UP_RUNS: usize = 5;
/// A run is long enough to time when it takes this long beyond starting, and as long as starting.
const ENOUGH: Duration = Duration::from_millis(20);
const MOST_MAPS: u64 = 8192;

pub struct Meter<'a> {
    pub subject: &'a Subject,
    /// The CPU time of a run that has next to nothing to solve.
    pub start_up: Duration,
}

/// What some maps cost.
#[derive(Default)]
pub struct Cost {
    /// The number that `per_map` is the mean of.
    pub maps: u64,
    /// CPU time beyond starting.
    pub per_map: Duration,
    /// The CPU time of the longest run on one map, and that map.
    pub longest: Option<(Duration, Map)>,
    /// The peak over the runs on one map.
    pub memory: Option<u64>,
    /// The run that ended the measuring.
    pub failure: Option<Case>,
}

impl Meter<'_> {
    pub fn new(subject: &Subject) -> Result<Meter<'_>> {
        let (map, mut times) = (TINY_MAP.parse()?, Vec::new());
        while times.len() < START_UP_RUNS && times.iter().sum::<Duration>() < Duration::from_secs(1)
        {
            times.push(subject.try_maps(vec![map])?.trial.run.time);
        }
        times.sort();
        Ok(Meter { subject, start_up: times[(times.len() - 1) / 2] })
    }

    pub fn of_map(&self, map: Map) -> Result<Cost> {
        self.of_maps(1, |_| Ok(map))
    }

    /// Runs the first `count` maps one by one. If that is too quick to time, and the dialect allows
    /// it, the time for a map comes from ever longer files of them.
    pub fn of_maps(&self, count: u64, map: impl Fn(u64) -> Result<Map>) -> Result<Cost> {
        let (mut cost, mut total) = (Cost::default(), Duration::ZERO);
        for index in 0..count {
            let case = self.subject.try_maps(vec![map(index)?])?;
            total += self.net(&case);
            cost.maps += 1;
            cost.per_map = total / cost.maps as u32;
            cost.longest = cost.longest.max(Some((case.trial.run.time, case.maps[0])));
            cost.memory = cost.memory.max(case.trial.run.memory);
            if !case.has_passed() {
                return Ok(Cost { failure: Some(case), ..cost });
            }
        }
        let enough = ENOUGH.max(self.start_up).min(self.subject.rules.time / 20);
        let (mut len, mut time) = (1, cost.per_map);
        while self.subject.rules.dialect.holds_many() && time < enough && len < MOST_MAPS {
            let growth = (1.5 * enough.div_duration_f64(time)).clamp(2.0, 16.0) as u64;
            len = (len * growth).clamp(count.min(MOST_MAPS), MOST_MAPS);
            let case = self.subject.try_maps((0..len).map(&map).collect::<Result<_>>()?)?;
            match case.trial.verdict {
                Verdict::Accepted => time = self.net(&case),
                // The file is as long as we made it, which is not the program's fault.
                Verdict::TimeLimit | Verdict::MemoryLimit => break,
                _ => return Ok(Cost { failure: Some(case), ..cost }),
            }
            (cost.maps, cost.per_map) = (len, time / len as u32);
        }
        Ok(cost)
    }

    fn net(&self, case: &Case) -> Duration {
        case.trial.run.time.saturating_sub(self.start_up)
    }
}

impl Cost {
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |case| case.trial.verdict)
    }

    /// A failure that is more than going over a limit, and so makes its speed mean nothing.
    pub fn fault(&self) -> Option<&Case> {
        let is_cost = matches!(self.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit);
        self.failure.as_ref().filter(|_| !is_cost)
    }
}
