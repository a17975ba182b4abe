//! Timing a solution on each family and size, on open boards and on the records.

use std::time::Duration;

use maltius_generator::{Family, Fraction, Generator, Options};
use maltius_run::RunError;
use maltius_solver::Size;
use maltius_work::Progress;

use super::results::{Kind, Measurements, Row};
use super::worst::{Worst, climb};
use crate::result::TestResult;
use crate::runner::Runner;
use crate::timer::Timer;
use maltius_suite::Goal;

const SIDES: [usize; 4] = [5, 10, 20, 30];
/// The names of the rows for boards without walls, and their numbers of exits.
const OPEN: [(&str, usize); 2] = [("no-walls", 1), ("half-exits", 450)];
/// The time that is spent on measuring how long the solution takes to start.
const START_UP_TIME: Duration = Duration::from_secs(1);

/// The options of [`measure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BenchOptions {
    /// Another seed gives other maps.
    pub seed: u64,
    /// How many maps of each family and size are run one by one.
    pub count: u64,
    /// If this is set, only 30x30 maps are timed, and the slowest of them starts a search of this
    /// length for a slower one. The first map that goes over a limit ends both.
    pub worst_time: Option<Duration>,
}

/// Times the solution on each family and size, up to its first [fault](Measurements::fault).
///
/// Progress counts rows, and then the milliseconds of the search for the worst map. Cancelling that
/// search gives the worst so far.
pub fn measure(runner: &Runner, options: &BenchOptions) -> Result<Measurements, RunError> {
    let (timer, fault) = Timer::new(runner, START_UP_TIME)?;
    let (settings, start_up) = (runner.settings, timer.start_up);
    let mut measurements =
        Measurements { settings, start_up, rows: Vec::new(), worst: None, fault };
    if measurements.fault.is_some() {
        return Ok(measurements);
    }
    measurements.rows = rows(&timer, options)?;
    let slowest =
        measurements.rows.iter().max_by_key(|row| (row.cost.failure.is_some(), row.cost.per_map));
    if let (Some(time), Some(row)) = (options.worst_time, slowest)
        && let (Some((_, map)), None) = (row.cost.longest, row.cost.fault())
    {
        let map = row.cost.failure.as_ref().map_or(map, TestResult::wrong_map);
        let start = Worst { map, cost: row.cost.clone(), origin: row.name, tried: 1 };
        let worst = climb(&timer, start, options.seed, time)?;
        let (size, cost) = (worst.map.size(), worst.cost.clone());
        measurements.rows.push(Row { kind: Kind::Search, name: "worst found", size, cost });
        measurements.worst = Some(worst);
    }
    measurements.fault = measurements.rows.iter().find_map(|row| row.cost.fault()).cloned();
    Ok(measurements)
}

fn rows(timer: &Timer, options: &BenchOptions) -> Result<Vec<Row>, RunError> {
    let sides = if options.worst_time.is_some() { &SIDES[3..] } else { &SIDES[..] };
    let generated = |kind, name, mut maps: Options| {
        maps.seed = options.seed;
        let generator = Generator::new(&maps).expect("every family has maps of these sizes");
        let map = |index| generator.generate(index).expect("no outcome is asked for").map;
        Ok(Row { kind, name, size: maps.size, cost: timer.mean_cost(options.count.max(1), map)? })
    };
    let families = sides.iter().flat_map(|&side| Family::MIXED.map(|family| (side, family)));
    let families = families.map(|(side, family)| {
        let size = Size::new(side, side).expect("the sides lie within 1 to 30");
        generated(Kind::Family, family.name(), Options { family, size, ..Options::default() })
    });
    let open = OPEN.into_iter().map(|(name, exits)| {
        let (family, walls, exits) =
            (Family::Rubble, Some(Fraction::shortest(0, 100)), Some(exits));
        generated(Kind::Open, name, Options { family, walls, exits, ..Options::default() })
    });
    let records = Goal::ALL.iter().map(|goal| {
        let cost = timer.cost_of(goal.record())?;
        Ok::<_, RunError>(Row {
            kind: Kind::Record,
            name: goal.name(),
            size: goal.record().size(),
            cost,
        })
    });

    let total = sides.len() * Family::MIXED.len() + OPEN.len() + Goal::ALL.len();
    let mut rows = Vec::new();
    for row in families.chain(open).chain(records) {
        let row = row?;
        let is_last = row.cost.fault().is_some()
            || options.worst_time.is_some() && row.cost.failure.is_some();
        rows.push(row);
        let progress = Progress::new(rows.len() as u64, Some(total as u64));
        timer.runner.watch.report(progress.at("maps of each kind"));
        if is_last {
            break;
        }
    }
    Ok(rows)
}
