//! A contestant that only pretends to take time.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use maltius_judge::stress::{
    Attempt, Contestant, Ending, Execution, Rules, RunError, StressOptions, Trial,
};
use maltius_package::Judge;
use maltius_solver::{Map, Outcome, Solver};

/// Its clock moves only by what its runs are said to cost.
pub struct Mock {
    pub start_up: Duration,
    /// The seconds that the last of these maps costs, after the others.
    pub cost: fn(&[Map]) -> f64,
    /// Its answer, given the right one.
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

impl Contestant for Mock {
    fn attempt(&self, attempt: &Attempt<'_>) -> Result<Trial, RunError> {
        let maps: Vec<_> = attempt.test.maps().collect();
        let seconds: f64 = (1..=maps.len()).map(|len| (self.cost)(&maps[..len])).sum();
        let crowding = if attempt.is_alone { 1.0 } else { self.crowding };
        let time = self.start_up + Duration::from_secs_f64(seconds * crowding);
        let mut solver = Solver::default();
        let lines =
            maps.iter().flat_map(|map| [(self.play)(map, solver.outcome(map)).sentence(), "\n"]);
        let (ending, time, output) = match time > attempt.rules.time {
            true => (Ending::OutOfTime, attempt.rules.time, String::new()),
            false => (Ending::Exited(0), time, lines.collect()),
        };
        *self.clock.lock().unwrap() += time;
        self.runs.lock().unwrap().push(maps.to_vec());
        Ok(attempt.judge(Execution::new(ending, time, output.into_bytes(), Vec::new())))
    }

    fn now(&self) -> Instant {
        *self.clock.lock().unwrap()
    }
}

pub fn rules(judge: Judge) -> Rules {
    Rules::new(judge.dialect(), judge.limits())
}

pub fn options(judge: Judge, seconds: u64) -> StressOptions {
    let mut options = StressOptions::new(rules(judge));
    options.time = Some(Duration::from_secs(seconds));
    options
}

/// Does the work on one thread, so that the runs and the clock go the same way every time.
pub fn in_turn<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work)
}

pub fn open_cells(map: &Map) -> usize {
    map.layout().open().len()
}
