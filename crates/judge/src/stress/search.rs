//! The search for a failure, which tries the likeliest inputs first.

use std::collections::HashSet;
use std::iter::from_fn;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use maltius_run::{RunError, Verdict};
use maltius_solver::{Map, Size};
use maltius_suite::{Flaw, Goal, sample};
use maltius_work::Progress;
use maltius_work::pipeline::{Flow, lock};

use super::batch_size::BatchSizer;
use super::diagnosis::{Evidence, Origin};
use super::failure::{Failure, History};
use super::fresh::SMALL_AREA;
use super::options::StressOptions;
use super::report::Report;
use super::source::{MapSource, SizeFilter};
use super::split::{BEYOND_LOAD, split};
use super::stage::Stage;
use crate::result::TestResult;
use crate::runner::{Repeat, Runner, run_all, unless_cancelled};

/// This many small maps come before any big one, because a slow solution answers a hundred small
/// maps in the time of one big map.
const FEWEST_SMALL_MAPS: usize = 100;
/// Where a file holds many maps, up to this many small ones are tried.
const MOST_SMALL_MAPS: usize = 3000;
/// Small maps beyond the fewest get this long, or a few starts of the solution if that is longer.
const SMALL_MAPS_TIME: Duration = Duration::from_secs(1);
/// Where the time is bounded, small maps get at most one part in this many of what is left. The
/// rest is needed for the big counterexamples, without which the result is inconclusive.
const SMALL_MAPS_SHARE: u32 = 4;
/// A search tries at least this many big maps from the suite's sources, as a default suite has.
const SUITE_LEN: usize = 60;
/// With no time given, the search goes on for this long after those maps.
const EXTRA_TIME: Duration = Duration::from_secs(10);
/// In the last stage, the suite's sources get this many times as long as fresh maps do.
const SUITE_SHARE: u32 = 4;
/// A search that keeps going never leaves out a map with this few open cells.
const LOWEST_CAP_ON_CELLS: usize = 12;

/// Searches for an input that the solution fails, and then shrinks and diagnoses it.
///
/// This is [`search`] followed by [`Failure::studied`]. If cancelled, it returns what it has so far.
pub fn run(runner: &Runner, options: &StressOptions) -> Result<Report, RunError> {
    let mut report = search(runner, options)?;
    report.failure = report.failure.map(|failure| failure.studied(runner, options)).transpose()?;
    Ok(report)
}

/// Searches for an input that the solution fails, and leaves it as it was found.
///
/// Progress counts the maps that have passed, and names the [`Stage`].
pub fn search(runner: &Runner, options: &StressOptions) -> Result<Report, RunError> {
    let state = Mutex::new(State {
        sizer: BatchSizer::new(runner.settings),
        filter: SizeFilter { max_size: options.max_size, most_open_cells: None },
        hard_time: Duration::ZERO,
        fresh_time: Duration::ZERO,
    });
    let mut search = Search {
        runner,
        options,
        deadline: None,
        state: &state,
        report: Report::default(),
        first_set_aside: None,
        evidence: Evidence::default(),
    };
    unless_cancelled(search.run_stages())?;
    let failure = search.report.failure.or(search.first_set_aside);
    Ok(Report {
        failure: failure.map(|failure| Failure { evidence: search.evidence, ..failure }),
        most_open_cells: lock(&state).filter.most_open_cells,
        was_cancelled: runner.watch.is_cancelled(),
        ..search.report
    })
}

struct Search<'a> {
    runner: &'a Runner<'a>,
    options: &'a StressOptions,
    deadline: Option<Instant>,
    state: &'a Mutex<State>,
    report: Report,
    /// The first failure that the search has gone past, because it keeps going.
    first_set_aside: Option<Failure>,
    evidence: Evidence,
}

/// What the results so far tell the thread that makes the next file.
#[derive(Clone, Copy)]
struct State {
    sizer: BatchSizer,
    filter: SizeFilter,
    /// The time spent in runs of every stage but [`Stage::Fresh`].
    hard_time: Duration,
    /// The time spent in runs of [`Stage::Fresh`].
    fresh_time: Duration,
}

impl Search<'_> {
    fn run_stages(&mut self) -> Result<(), RunError> {
        let (options, dialect) = (self.options, self.runner.settings.dialect);
        let started = self.runner.now();
        let mut seen = HashSet::new();
        let flaws = Flaw::all().iter().filter(|flaw| flaw.applies_to(dialect));
        let inputs = flaws.map(Flaw::counterexample).filter(|maps| seen.insert(maps.clone()));
        let allowed = inputs.filter(|maps| maps.iter().all(|map| options.fits(map)));
        let (sequences, singles): (Vec<_>, Vec<_>) = allowed.partition(|maps| maps.len() > 1);
        self.report.counterexample_maps = sequences.iter().chain(&singles).flatten().count() as u64;
        let mut singles = singles.concat();
        singles.sort_by_key(|map| map.size().area());
        let (small, big) =
            singles.split_at(singles.partition_point(|map| map.size().area() <= 2 * SMALL_AREA));
        let given = options.first.iter().flat_map(|maps| {
            maps.chunks(if dialect.holds_many() { usize::MAX } else { 1 }).map(<[Map]>::to_vec)
        });

        self.send_files(Stage::Given, given)?;
        // The first map runs by itself, so that the batch sizer learns how long starting takes.
        let sample: Vec<_> = sample().into_iter().filter(|map| options.fits(map)).collect();
        let (first, rest) = sample.split_at(sample.len().min(1));
        self.send_in_batches(Stage::Sample, first)?;
        self.send_in_batches(Stage::Sample, rest)?;
        self.deadline = options.time.and_then(|time| started.checked_add(time));

        let mut source = MapSource::new(options.seed, dialect);
        self.send_in_batches(Stage::Counterexamples, small)?;
        self.send_files(Stage::Counterexamples, sequences.into_iter())?;
        self.send_small_maps(&mut source)?;
        self.send_in_batches(Stage::Counterexamples, big)?;
        self.send_files(Stage::Records, Goal::ALL.iter().map(|goal| vec![goal.record()]))?;
        self.send(|state| {
            (source.big_maps_drawn < SUITE_LEN).then(|| source.hard(&state.sizer, state.filter))
        })?;
        self.report.is_suite_done = source.big_maps_drawn >= SUITE_LEN;
        if options.time.is_none() {
            self.deadline = Some(self.runner.now() + EXTRA_TIME);
        }
        self.send_hard_and_fresh_maps(&mut source)
    }

    fn send_small_maps(&mut self, source: &mut MapSource) -> Result<(), RunError> {
        let (runner, started, mut count) = (self.runner, self.runner.now(), 0);
        let share = self.deadline.map_or(Duration::MAX, |end| (end - started) / SMALL_MAPS_SHARE);
        self.send(|State { sizer, filter, .. }| {
            let spent = Some(runner.now() - started).filter(|&spent| spent < share)?;
            let has_time = spent < SMALL_MAPS_TIME.max(sizer.start_up.saturating_mul(8));
            let is_cheap = runner.settings.dialect.holds_many() && has_time;
            let wanted = if is_cheap { MOST_SMALL_MAPS } else { FEWEST_SMALL_MAPS };
            let batch = (count < wanted).then(|| source.fresh(SMALL_AREA, &sizer, filter))?;
            count += batch.len();
            (!batch.is_empty()).then_some((Stage::SmallMaps, batch))
        })
    }

    /// Shares the rest of the time between the suite's sources and fresh maps.
    fn send_hard_and_fresh_maps(&mut self, source: &mut MapSource) -> Result<(), RunError> {
        lock(self.state).hard_time = Duration::ZERO;
        self.send(|State { sizer, filter, hard_time, fresh_time }| {
            let hard = (hard_time < fresh_time * SUITE_SHARE).then(|| source.hard(&sizer, filter));
            let fresh = || (Stage::Fresh, source.fresh(Size::MAX.area(), &sizer, filter));
            Some(hard.filter(|(_, maps)| !maps.is_empty()).unwrap_or_else(fresh))
                .filter(|(_, maps)| !maps.is_empty())
        })
    }

    /// Sends the maps in as few files as the solution's speed allows.
    fn send_in_batches(&mut self, stage: Stage, maps: &[Map]) -> Result<(), RunError> {
        let mut maps = maps.iter().copied().peekable();
        self.send(|State { sizer, filter, .. }| {
            maps.peek()?;
            let mut capacity = sizer.capacity();
            let taken = from_fn(|| maps.next_if(|map| !filter.admits(map) || capacity.take(map)));
            Some((stage, taken.filter(|map| filter.admits(map)).collect()))
        })
    }

    /// Sends each file as it is.
    fn send_files(
        &mut self,
        stage: Stage,
        mut files: impl Iterator<Item = Vec<Map>> + Send,
    ) -> Result<(), RunError> {
        self.send(|State { filter, .. }| {
            Some((stage, files.find(|maps| maps.iter().all(|map| filter.admits(map)))?))
        })
    }

    /// Runs files until there are no more, the time is up, or one fails. Empty files are skipped.
    fn send(
        &mut self,
        mut next_file: impl FnMut(State) -> Option<(Stage, Vec<Map>)> + Send,
    ) -> Result<(), RunError> {
        if self.report.failure.is_some() {
            return Ok(());
        }
        let Search { runner, deadline, state, .. } = *self;
        let [confirming, trusting] = [Repeat::Always, Repeat::Never].map(|it| runner.repeating(it));
        let files = from_fn(|| {
            let state = *lock(state);
            let is_late = deadline.is_some_and(|deadline| runner.now() >= deadline);
            if is_late || runner.watch.is_cancelled() { None } else { next_file(state) }
        });
        let jobs = files.filter(|(_, maps)| !maps.is_empty()).map(|(stage, maps)| {
            // A batch that times out is split instead. Once a failure has been set aside, later
            // ones are only counted, and are not worth a second run.
            let is_repeated = maps.len() == 1 && lock(state).filter.most_open_cells.is_none();
            (stage, if is_repeated { &confirming } else { &trusting }, runner.test(&maps))
        });
        run_all(jobs, |stage, result| {
            let sizer = lock(state).learn(stage, &result);
            let is_split = match result.verdict {
                _ if result.map_count() == 1 => false,
                Verdict::Accepted | Verdict::WrongAnswer => false,
                Verdict::TimeLimit => true,
                _ => self.options.keeps_going,
            };
            let results = if is_split { split(runner, &sizer, result)? } else { vec![result] };
            results.into_iter().for_each(|result| self.add(stage, result));
            runner.watch.report(Progress::new(self.report.maps(), None).at(&stage.to_string()));
            Ok(if self.report.failure.is_some() { Flow::Enough } else { Flow::More })
        })?;
        Ok(runner.watch.check()?)
    }

    /// Adds a result to the report.
    fn add(&mut self, stage: Stage, mut result: TestResult) {
        if self.options.diagnoses {
            self.evidence.add(&result, Origin::Search);
        }
        let is_quick = result.execution.wall_time < self.runner.time_limit() / BEYOND_LOAD;
        let failure = match (result.has_passed(), result.first_try.take()) {
            (false, _) => Failure::new(result, stage),
            // No load explains a time-out on an input that the solution then answers so quickly.
            (true, Some(time_out)) if is_quick => Failure {
                history: History::Flaky { failures: 1, runs: 2 },
                ..Failure::new(*time_out, stage)
            },
            (true, time_out) => {
                self.report.close_calls.extend(time_out.map(|_| result.execution.time));
                return self.report.add_pass(stage, &result);
            }
        };
        if !self.options.keeps_going || failure.result.verdict == Verdict::WrongAnswer {
            self.report.failure.get_or_insert(failure);
            return;
        }
        let open_cells = failure.result.test.maps().map(|map| map.layout().open().len()).max();
        lock(self.state).keep_under(open_cells.unwrap_or(0));
        self.report.set_aside += 1;
        self.first_set_aside.get_or_insert(failure);
    }
}

impl State {
    /// Takes in how long a run took, and returns the batch sizer as it is then.
    fn learn(&mut self, stage: Stage, result: &TestResult) -> BatchSizer {
        self.sizer.learn(result);
        let spent = if stage == Stage::Fresh { &mut self.fresh_time } else { &mut self.hard_time };
        // The least microsecond keeps the shares fair for a solution that takes no time at all.
        *spent += result.execution.wall_time.max(Duration::from_micros(1));
        self.sizer
    }

    /// Leaves out maps that are nearly as large as one that the solution could not finish.
    fn keep_under(&mut self, open_cells: usize) {
        let most = (open_cells * 3 / 4).max(LOWEST_CAP_ON_CELLS);
        self.filter.most_open_cells = Some(self.filter.most_open_cells.unwrap_or(most).min(most));
    }
}
