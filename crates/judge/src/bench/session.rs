//! Timing a contestant on each family and size, on open boards and on the records.

use std::time::Duration;

use maltius_generator::{Family, Fraction, Generator, Options};
use maltius_run::RunError;
use maltius_solver::Size;
use maltius_work::{Progress, Watch};

use super::climb::{Worst, climb};
use super::meter::{Cost, Meter};
use super::sheet::{Kind, Row, Sheet};
use crate::stress::referee::Referee;
use crate::stress::{Contestant, Rules};
use maltius_suite::Goal;

const SIDES: [usize; 4] = [5, 10, 20, 30];
/// The rows without walls, and their numbers of exits.
const OPEN: [(&str, usize); 2] = [("no-walls", 1), ("half-exits", 450)];
const START_UP_TIME: Duration = Duration::from_secs(1);

/// What [`measure`] is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BenchOptions {
    /// The dialect and the limits.
    pub rules: Rules,
    /// Another seed gives other maps.
    pub seed: u64,
    /// How many maps of each family and size are run one by one. The default is 3.
    pub count: u64,
    /// If this is set, only 30x30 maps are timed, and the slowest of them starts a search of this
    /// length for a slower one. The first map that goes over a limit ends both.
    pub worst_time: Option<Duration>,
}

impl BenchOptions {
    /// The defaults, under these rules.
    pub fn new(rules: Rules) -> BenchOptions {
        BenchOptions { rules, seed: 0, count: 3, worst_time: None }
    }
}

/// Times the contestant on each family and size, up to its first [fault](Sheet::fault).
///
/// Progress counts rows, and then the milliseconds of the search for the worst map. Cancelling that
/// search gives the worst so far.
pub fn measure(
    contestant: &dyn Contestant,
    options: &BenchOptions,
    watch: &Watch,
) -> Result<Sheet, RunError> {
    let referee = Referee::new(contestant, &options.rules, watch);
    let (meter, fault) = Meter::new(referee, START_UP_TIME)?;
    let (rules, start_up) = (options.rules, meter.start_up);
    let mut sheet = Sheet { rules, start_up, rows: Vec::new(), worst: None, fault };
    if sheet.fault.is_some() {
        return Ok(sheet);
    }
    sheet.rows = rows(&meter, options)?;
    let slowest =
        sheet.rows.iter().max_by_key(|row| (row.cost.failure.is_some(), row.cost.per_map));
    if let (Some(time), Some(row)) = (options.worst_time, slowest)
        && let (Some((_, map)), None) = (row.cost.longest, row.cost.fault())
    {
        let map = row.cost.failure.as_ref().map_or(map, |case| case.maps[0]);
        let start = Worst { map, cost: row.cost.clone(), origin: row.name, tried: 1 };
        let worst = climb(&meter, start, options.seed, time)?;
        let (size, cost) = (worst.map.size(), worst.cost.clone());
        sheet.rows.push(Row { kind: Kind::Search, name: "worst found", size, cost });
        sheet.worst = Some(worst);
    }
    sheet.fault = sheet.rows.iter().find_map(|row| row.cost.fault()).cloned();
    Ok(sheet)
}

/// Searches for the map that the contestant is slowest on, for `time` after timing the records.
///
/// A failure of any kind ends the search, and is then in the result's [`Cost::failure`].
pub fn worst(
    contestant: &dyn Contestant,
    rules: &Rules,
    seed: u64,
    time: Duration,
    watch: &Watch,
) -> Result<Worst, RunError> {
    let options = BenchOptions { rules: *rules, seed, count: 1, worst_time: Some(time) };
    let sheet = measure(contestant, &options, watch)?;
    Ok(sheet.worst.unwrap_or_else(|| {
        let case = sheet.fault.expect("only a fault prevents the search");
        let origin = sheet.rows.last().map_or("a tiny map", |row| row.name);
        let map = case.maps[case.first_wrong_map()];
        Worst { map, cost: Cost { failure: Some(case), ..Cost::default() }, origin, tried: 1 }
    }))
}

fn rows(meter: &Meter, options: &BenchOptions) -> Result<Vec<Row>, RunError> {
    let sides = if options.worst_time.is_some() { &SIDES[3..] } else { &SIDES[..] };
    let generated = |kind, name, mut maps: Options| {
        maps.seed = options.seed;
        let generator = Generator::new(&maps).expect("every family has maps of these sizes");
        let map = |index| generator.generate(index).expect("no outcome is asked for").map;
        Ok(Row { kind, name, size: maps.size, cost: meter.of_maps(options.count.max(1), map)? })
    };
    let families = sides.iter().flat_map(|&side| Family::MIXED.map(|family| (side, family)));
    let families = families.map(|(side, family)| {
        let mut maps = Options::default();
        maps.family = family;
        maps.size = Size::new(side, side).expect("the sides lie within 1 to 30");
        generated(Kind::Family, family.name(), maps)
    });
    let open = OPEN.into_iter().map(|(name, exits)| {
        let mut maps = Options::default();
        maps.family = Family::Rubble;
        maps.walls = Some(Fraction::shortest(0, 100));
        maps.exits = Some(exits);
        generated(Kind::Open, name, maps)
    });
    let records = Goal::ALL.iter().map(|goal| {
        let cost = meter.of_map(goal.record())?;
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
        meter.referee.watch.report(progress.at("maps of each kind"));
        if is_last {
            break;
        }
    }
    Ok(rows)
}
