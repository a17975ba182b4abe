//! A solution that only pretends to take time.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use maltius_judge::stress::{Failure, Stage, StressOptions};
use maltius_judge::{Executor, JudgeSettings, Request, Runner};
use maltius_package::Judge;
use maltius_run::{Ending, Execution, RunError};
use maltius_sets::Test;
use maltius_solver::{Map, Outcome, exact};
use maltius_work::Watch;

/// A solution whose clock moves only by what its runs are said to cost.
pub struct Mock {
    pub start_up: Duration,
    /// The seconds that the last of these maps costs, after the others.
    pub cost: fn(&[Map]) -> f64,
    /// Gives the solution's answer to a map, from the right answer.
    pub play: fn(&Map, Outcome) -> Outcome,
    /// How many times longer a run takes unless it is alone.
    pub crowding: f64,
    pub clock: Mutex<Instant>,
    /// The maps of each run so far.
    pub runs: Mutex<Vec<Vec<Map>>>,
}

impl Default for Mock {
    fn default() -> Mock {
        Mock {
            start_up: Duration::from_millis(10),
            cost: |_| 0.002,
            play: |_, right| right,
            crowding: 1.0,
            clock: Mutex::new(Instant::now()),
            runs: Mutex::default(),
        }
    }
}

impl Executor for Mock {
    fn execute(&self, request: &Request<'_>) -> Result<Execution, RunError> {
        let maps: Vec<_> = request.test.maps().collect();
        let seconds: f64 = (1..=maps.len()).map(|len| (self.cost)(&maps[..len])).sum();
        let crowding = if request.is_alone { 1.0 } else { self.crowding };
        let time = self.start_up + Duration::from_secs_f64(seconds * crowding);
        let lines =
            maps.iter().flat_map(|map| [(self.play)(map, exact::outcome(map)).sentence(), "\n"]);
        let (ending, time, output) = match time > request.limits.time {
            true => (Ending::OutOfTime, time.min(request.limits.longest_time()), String::new()),
            false => (Ending::Exited(0), time, lines.collect()),
        };
        *self.clock.lock().unwrap() += time;
        self.runs.lock().unwrap().push(maps);
        Ok(Execution::new(ending, time, output.into_bytes(), Vec::new()))
    }

    fn now(&self) -> Instant {
        *self.clock.lock().unwrap()
    }
}

pub fn settings(judge: Judge) -> JudgeSettings {
    JudgeSettings::new(judge.dialect(), judge.limits())
}

pub fn runner(executor: &dyn Executor, judge: Judge) -> Runner<'_> {
    Runner::new(executor, settings(judge), &Watch::default())
}

pub fn options(seconds: u64) -> StressOptions {
    StressOptions { time: Some(Duration::from_secs(seconds)), ..StressOptions::default() }
}

/// Runs the maps as one test, which must fail, and studies that failure.
pub fn study(executor: &dyn Executor, maps: Vec<Map>, options: &StressOptions) -> Failure {
    let runner = runner(executor, Judge::Hdu);
    let result = runner.run_alone(Test::new("", maps, runner.settings.dialect).into()).unwrap();
    assert!(!result.has_passed());
    in_turn(|| Failure::new(result, Stage::Given).studied(&runner, options)).unwrap()
}

/// Does the work on one thread, so that the runs and the clock go the same way every time.
pub fn in_turn<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work)
}

pub fn open_cells(map: &Map) -> usize {
    map.layout().open().len()
}
