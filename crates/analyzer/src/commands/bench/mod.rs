//! `maltius bench`.

pub mod meter;
mod sheet;
mod worst;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use maltius_generator::{Family, Generator, Options};
use maltius_judge::Goal;
use maltius_solver::{Engine, Size};

use self::meter::Meter;
use self::sheet::{Kind, Row, Sheet};
use super::stress::save::{SaveFolder, maps_as_files};
use super::stress::subject::{self, Subject, Terms};
use super::stress::{dialects, report, units};
use crate::message::{self, counted};
use crate::options::{self, Settings};
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::{Status, paths};

const SIDES: [usize; 4] = [5, 10, 20, 30];
/// The rows without walls, and their numbers of exits.
const OPEN: [(&str, usize); 2] = [("no-walls", 1), ("half-exits", 450)];

/// Measure CPU time and memory by family and size, of your solver or of our engines
///
/// Runs go one at a time, and their answers are checked. Exits with 1 if the program is wrong.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius bench --out engines.csv
  maltius bench -- python3 solution.py
  maltius bench --worst --time 60 -- ./my_solution")]
pub struct Args {
    /// The program and its arguments [default: each of our engines]
    #[arg(trailing_var_arg = true)]
    command: Vec<OsString>,
    /// Also write the table as CSV
    #[arg(long, value_name = "CSV")]
    out: Option<PathBuf>,
    /// Maps of each family and size to run one by one
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    count: u64,
    /// Another seed gives other maps
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Search for the map that the program is slowest on, and save it as worst.in
    #[arg(long, requires = "command", conflicts_with = "count")]
    worst: bool,
    /// How long --worst searches, after it has timed the records
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = options::seconds, requires = "worst")]
    time: Duration,
    /// The folder for worst.in and worst.out [default: the current one]
    #[arg(long, value_name = "DIR", requires = "worst")]
    save: Option<PathBuf>,
    #[command(flatten)]
    terms: Terms,
}

pub fn run(args: Args, settings: &Settings) -> Result<Status> {
    let csv = args.out.as_deref().map(|path| open_csv(path, &args)).transpose()?;
    // Standard output is for the CSV alone, if it goes there.
    let is_csv_printed = csv.as_ref().is_some_and(Output::is_stdout);
    let print = |text: String| match is_csv_printed {
        true => {
            message::result(text.trim_end());
            Ok(())
        }
        false => output::print(text),
    };
    subject::interruptibly(|| {
        let mut sheets = Vec::new();
        for (name, command) in programs(&args.command, settings)? {
            let gap = if sheets.is_empty() { "" } else { "\n" };
            let subject = Subject::new(command, args.terms)?;
            match bench(&args, subject, name, &|text| print(format!("{gap}{text}")))? {
                Some(sheet) => sheets.push(sheet),
                None => return Ok(Status::AtFault),
            }
        }
        if let Some(mut csv) = csv {
            csv.write(sheet::csv(&sheets)?)?;
            output::commit([csv])?;
        }
        Ok(Status::Done)
    })
}

/// Refuses a path that is the program's own file, or where `--worst` saves its map.
fn open_csv(path: &Path, args: &Args) -> Result<Output> {
    let folder = args.save.clone().unwrap_or_default();
    let saved = ["worst.in", "worst.out"].map(|name| folder.join(name));
    let saved = saved.iter().filter(|_| args.worst).map(PathBuf::as_path);
    let outputs: Vec<_> = saved.chain([path]).collect();
    paths::check_distinct(&[path], args.command.iter().map(Path::new))?;
    paths::check_distinct(&outputs, [])?;
    Output::create(path)
}

/// The user's command, or else our own `solve` on each engine, or on the one asked for.
fn programs(
    command: &[OsString],
    settings: &Settings,
) -> Result<Vec<(Option<String>, Vec<OsString>)>> {
    if !command.is_empty() {
        return Ok(vec![(None, command.to_vec())]);
    }
    let maltius = std::env::current_exe().context("cannot find our own executable")?;
    let program = |engine: Engine| {
        let words = ["solve", "--threads", "1", "--engine", engine.name()].map(OsString::from);
        (Some(format!("engine {engine}")), [&[maltius.clone().into()], &words[..]].concat())
    };
    Ok(Engine::available()
        .filter(|&own| !settings.is_engine_named || own == settings.engine)
        .map(program)
        .collect())
}

/// Measures a program and prints the result. `None` if it is at fault.
fn bench(
    args: &Args,
    mut subject: Subject,
    name: Option<String>,
    print: &dyn Fn(String) -> Result<()>,
) -> Result<Option<Sheet>> {
    let save_folder =
        args.worst.then(|| SaveFolder::new(&args.save.clone().unwrap_or_default())).transpose()?;
    let readings = dialects::settle(&mut subject)?;
    if let Some(reading) = readings.refusal(subject.rules.dialect) {
        return print(readings.explain_refusal(reading, &subject)).map(|()| None);
    }
    let meter = Meter::new(&subject)?;
    let mut rows = match args.worst {
        true => measure(&meter, &SIDES[3..], 1, args.seed)?,
        false => measure(&meter, &SIDES, args.count, args.seed)?,
    };
    let mut found = None;
    if args.worst && rows.iter().all(|row| row.cost.fault().is_none()) {
        let slowest = rows.iter().max_by_key(|row| (row.cost.failure.is_some(), row.cost.per_map));
        let slowest = slowest.expect("there are rows");
        let (origin, start) = (slowest.name, slowest.cost.longest.expect("a row has a run").1);
        let (map, cost, tried) = worst::search(&meter, start, args.seed, args.time)?;
        let summary = match &cost.failure {
            Some(case) => {
                format!("On the worst map found, it {}", report::ending(&case.trial, &subject))
            }
            None => format!("The worst map found takes {}", units::time(cost.per_map)),
        };
        found = Some((
            map,
            format!(
                "\n{summary}: {} tried, starting from the row `{origin}`.\n",
                counted(tried, "map")
            ),
        ));
        rows.push(Row { kind: Kind::Search, name: "worst found", size: map.size(), cost });
    }

    let program = name.unwrap_or_else(|| subject.name());
    if let Some(case) = rows.iter().find_map(|row| row.cost.fault()) {
        return print(format!(
            "{}, so its speed means nothing.\n{}\nTo get a small input that shows it:\n    {}\n",
            report::capitalised(case.trial.verdict),
            report::evidence(&subject, &case.maps, &case.trial, false),
            subject.command_for(None),
        ))
        .map(|()| None);
    }
    let sheet = Sheet { program, rules: subject.rules, start_up: meter.start_up, rows };
    let mut text = format!("{}, as at {subject}\n\n{}", sheet.program, sheet.table());
    if let (Some(save_folder), Some((map, summary))) = (save_folder, found) {
        text += &summary;
        save_folder.keep(&subject, "worst", maps_as_files(&subject, &[map]), text, print)?;
    } else {
        print(text)?;
    }
    Ok(Some(sheet))
}

/// Rows for each family at these sizes, the open boards and the records, up to the first fault.
fn measure(meter: &Meter, sides: &[usize], count: u64, seed: u64) -> Result<Vec<Row>> {
    let total = sides.len() * Family::MIXED.len() + OPEN.len() + Goal::ALL.len();
    let progress = Progress::new(Some(total as u64), "rows");
    let generated = |kind, name, options: Options| {
        let generator = Generator::new(&options)?;
        let cost = meter.of_maps(count, |index| Ok(generator.generate(index)?.map))?;
        anyhow::Ok(Row { kind, name, size: options.size, cost })
    };
    let families = sides.iter().flat_map(|&side| Family::MIXED.map(|family| (side, family)));
    let families = families.map(|(side, family)| {
        let mut options = Options::default();
        (options.family, options.size, options.seed) = (family, Size::new(side, side)?, seed);
        generated(Kind::Family, family.name(), options)
    });
    let open = OPEN.into_iter().map(|(name, exits)| {
        let mut options = Options::default();
        (options.family, options.seed) = (Family::Rubble, seed);
        (options.walls, options.exits) = (Some("0".parse()?), Some(exits));
        generated(Kind::Open, name, options)
    });
    let records = Goal::ALL.iter().map(|goal| {
        let (size, cost) = (goal.record().size(), meter.of_map(goal.record())?);
        Ok(Row { kind: Kind::Record, name: goal.name(), size, cost })
    });
    let mut rows: Vec<Row> = Vec::new();
    for row in families.chain(open).chain(records) {
        rows.push(row?);
        progress.advance(1);
        if rows.last().is_some_and(|row| row.cost.fault().is_some()) {
            break;
        }
    }
    Ok(rows)
}
