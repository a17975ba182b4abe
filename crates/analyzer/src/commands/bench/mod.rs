//! `maltius bench`.

mod table;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use maltius_judge::bench::{self, BenchOptions, Measurements, Worst};
use maltius_judge::{Probes, TestResult};
use maltius_sets::Test;
use maltius_solver::Engine;
use maltius_work::words::{self, counted};

use self::table::Rows;
use crate::options::{self, Settings};
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::solution::conclusion::Conclusion;
use crate::solution::options::JudgeArgs;
use crate::solution::save::SaveFolder;
use crate::solution::screen::{self, REPORT_LINES, Screen};
use crate::solution::tested::{self, TestedProgram};
use crate::solution::{evidence, interruptibly, lines, probe};
use crate::{Status, paths};

const WORST: &str = "The search for the slowest map";

/// Measure how much CPU time and memory your solver needs
///
/// The program is run on one input at a time, and its answers are checked. The maps are random maps
/// of each family (see `maltius generate --help`) in four sizes, two open boards (no-walls and
/// half-exits), and the hardest known map for each goal of `maltius hunt`.
///
/// The exit status is 1 if the program gives a wrong answer, crashes, or cannot answer even a tiny
/// map. Going over a limit on a larger map is reported in the table, and the status is still 0.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius bench Main.java
  maltius bench --worst --time 60 -- ./my_solution
  maltius bench --out engines.csv")]
pub struct Args {
    /// A source file to build, or a program with its arguments [default: Maltius's own solver,
    /// with each engine that this CPU supports]
    #[arg(trailing_var_arg = true)]
    command: Vec<OsString>,
    /// Also write all measurements to this CSV file
    #[arg(long, value_name = "CSV")]
    out: Option<PathBuf>,
    /// How many maps of each family and size to time [default: 3, or 1 with --worst]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000))]
    count: Option<u64>,
    /// The seed for the random maps
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    screen: Screen,
    /// Search for the map that the program is slowest on, and save it as worst.in
    #[arg(long, requires = "command", help_heading = WORST)]
    worst: bool,
    /// How long --worst searches for a slower map, after it has timed the built-in hard maps
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = options::seconds, requires = "worst", help_heading = WORST)]
    time: Duration,
    /// Save worst.in and worst.out in this folder [default: the current folder]
    #[arg(long, value_name = "DIR", requires = "worst", help_heading = WORST)]
    save: Option<PathBuf>,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: Args, settings: &Settings) -> Result<Status> {
    let count = args.count.unwrap_or(if args.worst { 1 } else { 3 });
    let options =
        BenchOptions { seed: args.seed, count, worst_time: args.worst.then_some(args.time) };
    let csv = args.out.as_deref().map(|path| open_csv(path, &args)).transpose()?;
    let folder = args.worst.then(|| SaveFolder::new(args.save.clone().unwrap_or_default()));
    let folder = folder.transpose()?;
    // Standard output is for the CSV alone, if it goes there.
    let is_csv_printed = csv.as_ref().is_some_and(Output::is_stdout);
    let print = |text| screen::print(text, is_csv_printed);
    interruptibly(|cancel| {
        let (programs, mut all) = (programs(&args.command, settings)?, Vec::new());
        let rows = match (args.screen.verbose, programs.len()) {
            (true, _) => Rows::All,
            (false, 1) => Rows::LargestAndSlowest,
            (false, _) => Rows::Slowest,
        };
        for (name, command) in programs {
            let program = tested::build(&command, &args.judge.build.builder(), cancel)?;
            let sources = program.sources.iter().map(PathBuf::as_path);
            paths::check_distinct(args.out.as_deref().as_slice(), sources)?;
            let name = name.unwrap_or_else(|| program.name.clone());
            let (tested, probes) = probe::resolve(&program, &args.judge, cancel)?;
            let measurements = match measure(&tested, &probes, &options, args.screen)? {
                Ok(measurements) => measurements,
                Err((report, end)) => return print(report + &end.text).map(|()| end.status),
            };
            if all.is_empty() {
                print(format!("Measured with {tested}.\n"))?;
            }
            print(format!("\n{name}:\n{}", table::render(&measurements, rows)))?;
            if let Some((worst, folder)) = measurements.worst.as_ref().zip(folder.as_ref()) {
                print(describe_worst(worst, &tested))?;
                let test = Test::new("", [worst.map], tested.settings.dialect);
                print(folder.save("worst", &test, None)?.words(&tested))?;
            }
            all.push((name, measurements));
        }
        if let Some(mut csv) = csv {
            csv.write(bench::csv(
                all.iter().map(|(name, measurements)| (name.as_str(), measurements)),
            ))?;
            output::commit([csv])?;
        }
        let end = conclusion(&all, args.worst);
        print(table::key(rows) + &end.text).map(|()| end.status)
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
    let maltius = std::env::current_exe().context("cannot find the maltius executable")?;
    let program = |engine: Engine| {
        let words = ["solve", "--threads", "1", "--engine", engine.name()].map(OsString::from);
        (Some(format!("engine {engine}")), [&[maltius.clone().into()], &words[..]].concat())
    };
    Ok(Engine::available()
        .filter(|&own| !settings.is_engine_named || own == settings.engine)
        .map(program)
        .collect())
}

/// The program's measurements, or the report on the fault that makes them mean nothing.
fn measure(
    tested: &TestedProgram,
    probes: &Probes,
    options: &BenchOptions,
    screen: Screen,
) -> Result<Result<Measurements, (String, Conclusion)>> {
    if let Some((_, report)) = probe::obstacle(probes, tested.settings.dialect, tested) {
        return Ok(Err((report, probe::obstacle_conclusion())));
    }
    if let Some(last) = probes.results.last().filter(|_| probes.never_answers()) {
        return Ok(Err(describe_fault(last, tested, screen)));
    }
    let doing = "Timing maps of each kind";
    let measurements =
        tested.run(Progress::share(), doing, |runner| bench::measure(runner, options))?;
    tested.show_caveats();
    Ok(match &measurements.fault {
        Some(result) => Err(describe_fault(result, tested, screen)),
        None => Ok(measurements),
    })
}

fn describe_fault(
    result: &TestResult,
    tested: &TestedProgram,
    screen: Screen,
) -> (String, Conclusion) {
    let verdict = lines::capitalised(result.verdict);
    let (head, tail) = match result.is_over_a_limit() {
        true => (format!("{verdict} even on a tiny map.\n"), String::new()),
        false => (
            format!("{verdict}, so the program's speed was not measured.\n"),
            format!(
                "\nTo find a small input on which the program fails:\n    {}\n",
                tested.command_for(result.test.dialect(), None)
            ),
        ),
    };
    let conclusion = Conclusion::failed(format_args!(
        "the verdict is \"{}\". Fix the program before you measure it.",
        result.verdict
    ));
    let room = screen::room(REPORT_LINES, &[&head, &tail, &conclusion.text]);
    let evidence = screen.fit(room, evidence::versions(result, &tested.fault(result)));
    (head + &evidence + &tail, conclusion)
}

/// The last line, for programs that gave no wrong answer.
fn conclusion(all: &[(String, Measurements)], has_searched: bool) -> Conclusion {
    let rows = all.iter().flat_map(|(_, measurements)| &measurements.rows);
    match rows.filter(|row| row.cost.failure.is_some()).count() {
        0 => Conclusion::passed(format_args!(
            "every answer was right, and no single map went over a limit. {}",
            match has_searched {
                true => "A longer --time may find a slower map.",
                false => "To search for a program's slowest map, use --worst.",
            }
        )),
        over => Conclusion::done(format_args!(
            "no answer was wrong, but {} went over a limit. To see by how much, raise --time-limit \
             or --memory-limit.",
            counted(over as u64, "measurement")
        )),
    }
}

fn describe_worst(worst: &Worst, tested: &TestedProgram) -> String {
    let result = match &worst.cost.failure {
        Some(result) => {
            format!(
                "On the worst map found, the program {}",
                evidence::ending(result, tested.settings.limits)
            )
        }
        None => format!("The worst map found takes {}", words::duration(worst.cost.per_map)),
    };
    let tried = counted(worst.tried, "map");
    format!("\n{result}.\nThe search started from the `{}` map, and tried {tried}.\n", worst.origin)
}
