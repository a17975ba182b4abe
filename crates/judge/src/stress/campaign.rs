//! The search for a failure, likeliest inputs first.

use std::collections::HashSet;
use std::iter::from_fn;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use maltius_run::RunError;
use maltius_solver::{Map, Size};
use maltius_work::pipeline::{Flow, lock};
use maltius_work::{Progress, Watch};

use super::case::Case;
use super::confirm::{Confirmation, confirm};
use super::contestant::Contestant;
use super::finding::{Finding, History};
use super::fresh::SMALL_AREA;
use super::options::StressOptions;
use super::pace::Pace;
use super::program::Verdict;
use super::referee::{Referee, unless_cancelled};
use super::report::Report;
use super::stage::Stage;
use super::supply::{Sieve, Supply};
use maltius_suite::Flaw;
use maltius_suite::Goal;
use maltius_suite::sample;

/// Small maps come before any big one, since a slow program does a hundred in the time of one.
const FEWEST_SMALL_MAPS: usize = 100;
/// Where a file holds many maps, up to this many small ones are tried.
const MOST_SMALL_MAPS: usize = 3000;
/// Small maps beyond the fewest get this long, or a few starts of the program if that is longer.
const SMALL_MAPS_TIME: Duration = Duration::from_secs(1);
/// Where the time is bounded, small maps get at most one part in this many of what is left. The
/// rest is needed for the big witnesses, without which the result is inconclusive.
const SMALL_MAPS_SHARE: u32 = 4;
/// A search tries at least as many big maps from [`Supply`]'s hard ones as a suite has.
const SUITE_LEN: usize = 60;
/// With no time given, the search goes on for this long after those maps.
const EXTRA_TIME: Duration = Duration::from_secs(10);
/// The suite's sources get this many times as long as fresh maps do.
const SUITE_SHARE: u32 = 4;
/// A search that keeps going never leaves out a map with this few open cells.
const LOWEST_CAP_ON_CELLS: usize = 12;

/// Searches for an input that the contestant fails, and then shrinks and diagnoses it.
///
/// It is [`search`] followed by [`Finding::studied`]. Cancelling it gives what it has so far.
pub fn run(
    contestant: &dyn Contestant,
    options: &StressOptions,
    watch: &Watch,
) -> Result<Report, RunError> {
    let started = contestant.now();
    let mut report = search(contestant, options, watch)?;
    if let Some(finding) = report.finding.take() {
        report.finding = Some(finding.studied(contestant, options, watch)?);
    }
    report.elapsed = contestant.now() - started;
    report.was_cancelled = watch.is_cancelled();
    Ok(report)
}

/// Searches for an input that the contestant fails, and leaves it as it was found.
///
/// Progress counts the maps that have passed, and names the [`Stage`].
pub fn search(
    contestant: &dyn Contestant,
    options: &StressOptions,
    watch: &Watch,
) -> Result<Report, RunError> {
    let referee = Referee::new(contestant, &options.rules, watch);
    let started = referee.now();
    let mut campaign = Campaign {
        referee,
        deadline: None,
        steering: Mutex::new(Steering {
            pace: Pace::new(options.rules),
            sieve: Sieve { options, most_open_cells: None },
            hard_time: Duration::ZERO,
            fresh_time: Duration::ZERO,
        }),
        results: Results::default(),
    };
    unless_cancelled(campaign.run_stages(options))?;
    let Results { mut report, first_set_aside } = campaign.results;
    report.finding = report.finding.or(first_set_aside);
    report.most_open_cells = lock(&campaign.steering).sieve.most_open_cells;
    report.elapsed = referee.now() - started;
    report.was_cancelled = watch.is_cancelled();
    Ok(report)
}

struct Campaign<'a> {
    referee: Referee<'a>,
    deadline: Option<Instant>,
    steering: Mutex<Steering<'a>>,
    results: Results,
}

/// What the results so far tell the threads that make the next files.
#[derive(Clone, Copy)]
struct Steering<'a> {
    pace: Pace,
    sieve: Sieve<'a>,
    /// The time spent in runs of every stage but [`Stage::Fresh`].
    hard_time: Duration,
    fresh_time: Duration,
}

#[derive(Default)]
struct Results {
    report: Report,
    /// The first failure that the search has gone past.
    first_set_aside: Option<Finding>,
}

impl Campaign<'_> {
    fn run_stages(&mut self, options: &StressOptions) -> Result<(), RunError> {
        let (started, dialect) = (self.referee.now(), options.rules.dialect);
        let flaws = Flaw::all().iter().filter(|flaw| flaw.applies_to(dialect));
        let mut seen = HashSet::new();
        let witnesses = flaws.map(Flaw::counterexample).filter(|maps| seen.insert(maps.clone()));
        let allowed = witnesses.filter(|maps| maps.iter().all(|map| options.fits(map)));
        let (sequences, singles): (Vec<_>, Vec<_>) = allowed.partition(|maps| maps.len() > 1);
        self.results.report.witness_maps =
            sequences.iter().chain(&singles).flatten().count() as u64;
        let mut singles = singles.concat();
        singles.sort_by_key(|map| map.size().area());
        let (small, big) =
            singles.split_at(singles.partition_point(|map| map.size().area() <= 2 * SMALL_AREA));
        let given = options.first.iter().flat_map(|maps| {
            maps.chunks(if dialect.holds_many() { usize::MAX } else { 1 }).map(<[Map]>::to_vec)
        });

        self.files(Stage::Given, given)?;
        // One map runs alone, so that `Pace` learns how long the program takes to start.
        let sample: Vec<_> = sample().into_iter().filter(|map| options.fits(map)).collect();
        let (first, rest) = sample.split_at(sample.len().min(1));
        self.batched(Stage::Sample, first)?;
        self.batched(Stage::Sample, rest)?;
        self.deadline = options.time.and_then(|time| started.checked_add(time));

        let mut supply = Supply::new(options);
        self.batched(Stage::Witnesses, small)?;
        self.files(Stage::Witnesses, sequences.into_iter())?;
        self.small_maps(&mut supply)?;
        self.batched(Stage::Witnesses, big)?;
        self.files(Stage::Records, Goal::ALL.iter().map(|goal| vec![goal.record()]))?;
        self.feed(|steering| {
            (supply.big_maps_drawn < SUITE_LEN).then(|| supply.hard(&steering.pace, steering.sieve))
        })?;
        self.results.report.is_suite_done = supply.big_maps_drawn >= SUITE_LEN;
        if options.time.is_none() {
            self.deadline = Some(self.referee.now() + EXTRA_TIME);
        }
        self.mixed(&mut supply)
    }

    fn small_maps(&mut self, supply: &mut Supply) -> Result<(), RunError> {
        let (referee, mut count) = (self.referee, 0);
        let started = referee.now();
        let share = self.deadline.map_or(Duration::MAX, |end| (end - started) / SMALL_MAPS_SHARE);
        self.feed(|Steering { pace, sieve, .. }| {
            let spent = Some(referee.now() - started).filter(|&spent| spent < share)?;
            let has_time = spent < SMALL_MAPS_TIME.max(pace.start_up.saturating_mul(8));
            let is_cheap = referee.rules.dialect.holds_many() && has_time;
            let wanted = if is_cheap { MOST_SMALL_MAPS } else { FEWEST_SMALL_MAPS };
            let batch = (count < wanted).then(|| supply.fresh(SMALL_AREA, &pace, sieve))?;
            count += batch.len();
            (!batch.is_empty()).then_some((Stage::SmallMaps, batch))
        })
    }

    /// Shares the rest of the time between the suite's sources and fresh maps.
    fn mixed(&mut self, supply: &mut Supply) -> Result<(), RunError> {
        lock(&self.steering).hard_time = Duration::ZERO;
        self.feed(|Steering { pace, sieve, hard_time, fresh_time }| {
            let is_due = hard_time < fresh_time * SUITE_SHARE;
            let hard = is_due.then(|| supply.hard(&pace, sieve));
            let fresh = || (Stage::Fresh, supply.fresh(Size::MAX.area(), &pace, sieve));
            Some(hard.filter(|(_, maps)| !maps.is_empty()).unwrap_or_else(fresh))
                .filter(|(_, maps)| !maps.is_empty())
        })
    }

    /// Sends the maps in as few files as the pace allows.
    fn batched(&mut self, stage: Stage, maps: &[Map]) -> Result<(), RunError> {
        let mut maps = maps.iter().copied().peekable();
        self.feed(|Steering { pace, sieve, .. }| {
            maps.peek()?;
            let mut room = pace.room();
            let taken = from_fn(|| maps.next_if(|map| !sieve.admits(map) || room.admit(map)));
            Some((stage, taken.filter(|map| sieve.admits(map)).collect()))
        })
    }

    /// Sends each file as it is.
    fn files(
        &mut self,
        stage: Stage,
        mut files: impl Iterator<Item = Vec<Map>> + Send,
    ) -> Result<(), RunError> {
        self.feed(|Steering { sieve, .. }| {
            Some((stage, files.find(|maps| maps.iter().all(|map| sieve.admits(map)))?))
        })
    }

    /// Runs files until they or the time run out, or there is a finding. Empty files are skipped.
    fn feed(
        &mut self,
        mut next_file: impl FnMut(Steering) -> Option<(Stage, Vec<Map>)> + Send,
    ) -> Result<(), RunError> {
        if self.results.report.finding.is_some() {
            return Ok(());
        }
        let Campaign { referee, deadline, steering, results } = self;
        let files = from_fn(|| {
            let steering = *lock(steering);
            let is_late = deadline.is_some_and(|deadline| referee.now() >= deadline);
            if is_late || referee.watch.is_cancelled() { None } else { next_file(steering) }
        });
        referee.try_all(files.filter(|(_, maps)| !maps.is_empty()), |stage, case| {
            let snapshot = lock(steering).learn(stage, &case);
            let confirmation = results.settle(referee, &snapshot, case)?;
            if let Some(open_cells) = results.add(stage, confirmation, snapshot.sieve.options) {
                lock(steering).keep_under(open_cells);
            }
            let report = &results.report;
            referee.watch.report(Progress::new(report.maps(), None).at(&stage.to_string()));
            Ok(if report.finding.is_some() { Flow::Enough } else { Flow::More })
        })?;
        referee.watch.check().map_err(|_| RunError::Cancelled)
    }
}

impl Steering<'_> {
    /// Takes in how long a run took, and gives a copy of the new state.
    fn learn(&mut self, stage: Stage, case: &Case) -> Self {
        self.pace.learn(case);
        let spent = if stage == Stage::Fresh { &mut self.fresh_time } else { &mut self.hard_time };
        // The floor keeps the shares fair for a contestant that takes no time at all.
        *spent += case.trial.run.wall_time.max(Duration::from_micros(1));
        *self
    }

    /// Leaves out maps that are nearly as large as one that the contestant could not finish.
    fn keep_under(&mut self, open_cells: usize) {
        let most = (open_cells * 3 / 4).max(LOWEST_CAP_ON_CELLS);
        self.sieve.most_open_cells = Some(self.sieve.most_open_cells.unwrap_or(most).min(most));
    }
}

impl Results {
    /// Decides whether a verdict can be taken as it is, and confirms it if not.
    fn settle(
        &self,
        referee: &Referee,
        steering: &Steering,
        case: Case,
    ) -> Result<Confirmation, RunError> {
        let is_in_doubt = match case.trial.verdict {
            Verdict::Accepted | Verdict::WrongAnswer => false,
            // Only the first failure that is set aside is reported, so later ones are just counted.
            _ if case.maps.len() == 1 && self.first_set_aside.is_some() => false,
            Verdict::TimeLimit => true,
            _ => steering.sieve.options.keeps_going,
        };
        if is_in_doubt { confirm(referee, &steering.pace, case) } else { Ok(case.into()) }
    }

    /// Adds the runs to the report. If a failure is set aside, gives the number of open cells on
    /// its largest map.
    fn add(&mut self, stage: Stage, runs: Confirmation, options: &StressOptions) -> Option<usize> {
        runs.passed.into_iter().for_each(|case| self.report.add_pass(stage, case));
        self.report.close_calls.extend(runs.close_call);
        let mut finding = Finding::new(runs.failed?, stage);
        if runs.is_flaky {
            finding.history = History::Flaky { failures: 1, runs: 2 };
        }
        if !options.keeps_going || finding.case.trial.verdict == Verdict::WrongAnswer {
            self.report.finding = Some(finding);
            return None;
        }
        let open_cells = finding.case.maps.iter().map(|map| map.layout().open().len()).max();
        self.report.set_aside += 1;
        self.first_set_aside.get_or_insert(finding);
        open_cells
    }
}
