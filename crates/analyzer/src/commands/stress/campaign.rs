//! The search for a failure, likeliest inputs first.

use std::collections::HashSet;
use std::iter::{from_fn, repeat_with};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use maltius_generator::Random;
use maltius_judge::stress::{SMALL_AREA, Verdict, fresh_map};
use maltius_judge::{Flaw, Goal, hard_maps, sample};
use maltius_solver::{Map, Outcome, Size, Solver};

use super::failure::confirm_time_out;
use super::pace::Pace;
use super::slowest::Slowest;
use super::subject::{Case, Subject, unless_interrupted};
use super::units;
use crate::interrupt::is_interrupted;
use crate::message::{counted, grouped};
use crate::pipeline::{Flow, lock};
use crate::progress::Progress;
use crate::table;

const FRESH_TIME: Duration = Duration::from_secs(10);
/// Tried before any big map, since a slow program does these in the time of one.
const SMALL_MAPS: usize = 100;

pub struct Campaign<'a> {
    subject: &'a Subject,
    seed: u64,
    deadline: Option<Instant>,
    pace: Mutex<Pace>,
    tally: Tally,
    found: Option<Found>,
}

/// The first failure.
pub struct Found {
    pub case: Case,
    pub stage: &'static str,
    /// How many other runs on the same input have passed.
    pub passes: u64,
}

/// What has passed so far.
pub struct Tally {
    started: Instant,
    runs: u64,
    /// Maps by `Outcome as usize`, for each stage in turn.
    stages: Vec<(&'static str, [u64; 3])>,
    is_suite_done: bool,
    slowest: Slowest,
    solver: Solver,
}

impl Campaign<'_> {
    pub fn new(subject: &Subject, seed: u64, time: Option<Duration>) -> Campaign<'_> {
        let started = Instant::now();
        let (slowest, solver) = (Slowest::default(), Solver::default());
        let tally =
            Tally { started, runs: 0, stages: Vec::new(), is_suite_done: false, slowest, solver };
        let (deadline, pace) = (time.map(|time| started + time), Pace::new(subject.rules).into());
        Campaign { subject, seed, deadline, pace, tally, found: None }
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn run(&mut self) -> Result<Option<Found>> {
        unless_interrupted(self.run_stages())?;
        Ok(self.found.take())
    }

    fn run_stages(&mut self) -> Result<()> {
        let (dialect, mut random) = (self.subject.rules.dialect, Random::new(self.seed, 0));
        let flaws = Flaw::all().iter().filter(|flaw| flaw.applies_to(dialect));
        let mut seen = HashSet::new();
        let witnesses = flaws.map(Flaw::witness).filter(|maps| seen.insert(maps.clone()));
        let (sequences, singles): (Vec<_>, Vec<_>) = witnesses.partition(|maps| maps.len() > 1);
        let mut singles = singles.concat();
        singles.sort_by_key(|map| map.size().area());
        let (small, big) =
            singles.split_at(singles.partition_point(|map| map.size().area() <= 2 * SMALL_AREA));
        let records: Vec<_> = Goal::ALL.iter().map(|goal| goal.record()).collect();

        // The sample is tried however little time there is.
        let deadline = self.deadline.take();
        self.batched("the sample", sample().into_iter())?;
        self.deadline = deadline;
        self.batched("the flaws' witnesses", small.iter().copied())?;
        self.files("the flaws' witnesses", sequences.into_iter())?;
        self.batched("small maps", (0..SMALL_MAPS).map(|_| fresh_map(SMALL_AREA, &mut random)))?;
        self.files("the flaws' witnesses", big.iter().map(|&map| vec![map]))?;
        self.files("the records", records.iter().map(|&map| vec![map]))?;
        let suite = self.suite()?;
        self.batched("the suite", suite.into_iter().filter(|map| !records.contains(map)))?;
        self.tally.is_suite_done = !self.is_over();
        self.deadline.get_or_insert(Instant::now() + FRESH_TIME);
        self.batched("fresh maps", repeat_with(|| fresh_map(Size::MAX.area(), &mut random)))
    }

    fn is_over(&self) -> bool {
        self.found.is_some() || is_interrupted() || is_past(self.deadline)
    }

    /// The suite's maps, or none if the time runs out while they are chosen.
    fn suite(&self) -> Result<Vec<Map>> {
        if self.is_over() {
            return Ok(Vec::new());
        }
        let _progress = Progress::waiting("choosing the suite");
        let ((sender, receiver), seed) = (mpsc::channel(), self.seed);
        // In a pool of its own, the work that we may walk away from holds up nothing else.
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build()?;
        pool.spawn(move || _ = sender.send(hard_maps(seed)));
        while !self.is_over() {
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Ok(maps) => return Ok(maps),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => bail!("the suite could not be chosen"),
            }
        }
        Ok(Vec::new())
    }

    fn batched(
        &mut self,
        stage: &'static str,
        maps: impl Iterator<Item = Map> + Send,
    ) -> Result<()> {
        let mut maps = maps.peekable();
        self.stage(stage, |pace| Some(pace.batch(&mut maps)).filter(|batch| !batch.is_empty()))
    }

    fn files(
        &mut self,
        stage: &'static str,
        mut files: impl Iterator<Item = Vec<Map>> + Send,
    ) -> Result<()> {
        self.stage(stage, |_| files.next())
    }

    fn stage(
        &mut self,
        stage: &'static str,
        mut next_file: impl FnMut(Pace) -> Option<Vec<Map>> + Send,
    ) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        let Campaign { subject, deadline, pace, tally, found, .. } = self;
        let progress = Progress::new(None, "maps");
        progress.set_message(stage.into());
        let files = from_fn(|| {
            let pace = *lock(pace);
            if is_past(*deadline) { None } else { next_file(pace) }
        });
        subject.try_all(files, |case| {
            lock(pace).learn(&case.maps, case.trial.run.wall_time);
            progress.advance(case.maps.len() as u64);
            let cases = match case.trial.verdict {
                Verdict::TimeLimit => confirm_time_out(subject, case)?,
                _ => vec![case],
            };
            let (passed, mut failed): (Vec<_>, Vec<_>) =
                cases.into_iter().partition(Case::has_passed);
            *found = failed.pop().map(|case| Found { case, stage, passes: passed.len() as u64 });
            passed.into_iter().for_each(|case| tally.add(stage, case));
            Ok(if found.is_some() { Flow::Enough } else { Flow::More })
        })
    }
}

fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

impl Tally {
    fn add(&mut self, stage: &'static str, case: Case) {
        let place = self.stages.iter().position(|&(name, _)| name == stage).unwrap_or_else(|| {
            self.stages.push((stage, [0; 3]));
            self.stages.len() - 1
        });
        for map in &case.maps {
            self.stages[place].1[self.solver.outcome(map) as usize] += 1;
        }
        self.runs += 1;
        self.slowest.add(case);
    }

    /// The report on a program that has not failed.
    pub fn describe(&self, subject: &Subject) -> Result<String> {
        let maps = self.stages.iter().flat_map(|(_, counts)| counts).sum();
        let mut text = format!(
            "No failure{}: {} in {} and {}.\n\n",
            if is_interrupted() { " so far" } else { "" },
            counted(maps, "map"),
            counted(self.runs, "run"),
            units::time(self.started.elapsed())
        );
        let row = |&(stage, counts): &(&str, [u64; 3])| {
            let numbers = [counts.iter().sum()].into_iter().chain(counts).map(grouped);
            [stage.to_string()].into_iter().chain(numbers).collect()
        };
        let header = [&["tried", "maps"][..], &Outcome::ALL.map(Outcome::name)].concat();
        text += &table::render(&header, 1, self.stages.iter().map(row));
        if !self.is_suite_done && !is_interrupted() {
            text += "\nThe time ran out before the end of the suite. Leave out --time to run all of it.\n";
        }
        Ok(text + &unless_interrupted(self.slowest.describe(subject))?.unwrap_or_default())
    }
}
