//! A hunt runs several local searches side by side, and restarts the worse ones from the better
//! ones.

use std::time::{Duration, Instant};

use maltius_generator::{GenerateError, Generator, Options, Random, Target};
use maltius_solver::{Map, Size};
use maltius_work::words::counted;
use maltius_work::{Progress, Watch};
use rayon::prelude::*;

use super::climber::Climber;
use super::goal::Goal;

/// The number of climbers is fixed, so that the result does not depend on the number of threads.
const CLIMBERS: usize = 16;
/// The steps of each climber between two looks at the clock.
const STEPS_IN_A_LAP: u64 = 50;
/// How often the better half of the climbers takes the place of the worse.
const LAPS_IN_A_GENERATION: u64 = 40;
/// A hunt reports its progress in this many parts of its budget.
const SHARES: u64 = 100_000;

/// How long a [`Hunt`] goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// About this many changes are tried. A seed then gives the same map on any number of threads.
    Steps(u64),
    /// The hunt lasts this long by the clock.
    Time(Duration),
}

/// A search for an extreme map, which runs on rayon's threads a lap at a time.
///
/// ```
/// use maltius_suite::{Budget, Goal, Hunt};
/// use maltius_work::Watch;
///
/// let mut hunt = Hunt::new(Goal::LongestCatch, "5x5".parse()?, 0, Budget::Steps(2000))?;
/// let (_map, rounds) = hunt.run(&Watch::default()).unwrap();
/// assert_eq!(rounds, 16);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hunt {
    goal: Goal,
    size: Size,
    budget: Budget,
    started: Instant,
    laps: u64,
    climbers: Vec<(Climber, Random)>,
    best: Option<(Map, u64)>,
}

impl Hunt {
    /// Starts a hunt. It fails if the board is known to have no map for the goal.
    pub fn new(goal: Goal, size: Size, seed: u64, budget: Budget) -> Result<Hunt, GenerateError> {
        let mut options = Options::default();
        (options.size, options.outcome) = (size, goal.needs_a_fork().then_some(Target::Fork));
        Generator::new(&options)?;

        let started = Instant::now();
        let new_climber = |number| {
            let mut random = Random::new(seed, number as u64);
            (Climber::new(goal, size, &mut random), random)
        };
        let climbers = (0..CLIMBERS).into_par_iter().map(new_climber).collect();
        Ok(Hunt { goal, size, budget, started, laps: 0, climbers, best: None })
    }

    /// Searches until the budget is spent or the watch is cancelled, and returns the best map with
    /// its [score](Goal::score). Progress counts parts of the budget.
    pub fn run(&mut self, watch: &Watch) -> Option<(Map, u64)> {
        while self.progress() < 1.0 {
            self.advance();
            let best = self.best.map(|(_, score)| counted(score, self.goal.unit()));
            let stage = best.map_or(String::new(), |best| format!("best so far: {best}"));
            let done = (self.progress().min(1.0) * SHARES as f64) as u64;
            watch.report(Progress::new(done, Some(SHARES)).at(&stage));
            if watch.is_cancelled() {
                break;
            }
        }
        self.best
    }

    /// The share of the budget that is spent. The hunt is over at 1.
    fn progress(&self) -> f64 {
        match self.budget {
            _ if self.laps == 0 => 0.0,
            Budget::Steps(steps) => {
                (self.laps * STEPS_IN_A_LAP * CLIMBERS as u64) as f64 / steps as f64
            }
            Budget::Time(time) => self.started.elapsed().div_duration_f64(time),
        }
    }

    /// Searches for a fraction of a second.
    fn advance(&mut self) {
        let (goal, size) = (self.goal, self.size);
        // The longest races and catches are plain corridors. The other goals only start from one.
        let tunes =
            self.progress() >= 0.5 && !matches!(goal, Goal::LongestCatch | Goal::LongestEscape);
        self.climbers.par_iter_mut().for_each(|(climber, random)| {
            if tunes {
                climber.start_tuning(goal, size);
            }
            (0..STEPS_IN_A_LAP).for_each(|_| climber.step(goal, size, random));
        });
        self.laps += 1;

        self.climbers.sort_by_key(|(climber, _)| std::cmp::Reverse(climber.merit()));
        if let Some(map) = self.climbers[0].0.best_map(goal, size) {
            let score = goal.score(&map);
            if score > self.best.map_or(0, |(_, best)| best) {
                self.best = Some((map, score));
            }
        }
        if self.laps.is_multiple_of(LAPS_IN_A_GENERATION) {
            let (better, worse) = self.climbers.split_at_mut(CLIMBERS / 2);
            for ((leader, _), (straggler, _)) in better.iter().zip(worse.iter_mut().rev()) {
                if straggler.merit() < leader.merit() {
                    *straggler = leader.clone();
                }
            }
        }
    }
}
