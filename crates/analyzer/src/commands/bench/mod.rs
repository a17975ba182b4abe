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

use crate::options::{self, Settings};
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::solution::options::JudgeArgs;
use crate::solution::save::SaveFolder;
use crate::solution::tested::{self, TestedProgram};
use crate::solution::{evidence, interruptibly, lines, probe};
use crate::{Status, message, paths};

const WORST: &str = "The search for the slowest map";

/// Measure CPU time and memory by family and size, of your solver or of our engines
///
/// Runs go one at a time, and their answers are checked. Exits with 1 if the program is wrong, or
/// answers nothing.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius bench Main.java
  maltius bench --worst --time 60 -- ./my_solution
  maltius bench --out engines.csv")]
pub struct Args {
    /// A source file to build, or a program with its arguments [default: each of our engines]
    #[arg(trailing_var_arg = true)]
    command: Vec<OsString>,
    /// Also write the table as CSV
    #[arg(long, value_name = "CSV")]
    out: Option<PathBuf>,
    /// Maps of each family and size to run one by one [default: 3; with --worst, 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000))]
    count: Option<u64>,
    /// Another seed gives other maps
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Search for the map that the program is slowest on, and save it as worst.in
    #[arg(long, requires = "command", help_heading = WORST)]
    worst: bool,
    /// How long --worst searches, after it has timed the records
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = options::seconds, requires = "worst", help_heading = WORST)]
    time: Duration,
    /// The folder for worst.in and worst.out [default: the current one]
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
    let print = |text: String| match is_csv_printed {
        true => {
            message::result(text.trim_end());
            Ok(())
        }
        false => output::print(text),
    };
    interruptibly(|cancel| {
        let mut all = Vec::new();
        for (name, command) in programs(&args.command, settings)? {
            let program = tested::build(&command, &args.judge.build.builder(), cancel)?;
            let sources = program.sources.iter().map(PathBuf::as_path);
            paths::check_distinct(args.out.as_deref().as_slice(), sources)?;
            let name = name.unwrap_or_else(|| program.name.clone());
            let (tested, probes) = probe::resolve(&program, &args.judge, cancel)?;
            let measurements = match measure(&tested, &probes, &options)? {
                Ok(measurements) => measurements,
                Err(report) => return print(report).map(|()| Status::AtFault),
            };
            let gap = if all.is_empty() { "" } else { "\n" };
            print(format!("{gap}{name}, as at {tested}\n\n{}", table::render(&measurements)))?;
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

/// The program's measurements, or the report on the fault that makes them mean nothing.
fn measure(
    tested: &TestedProgram,
    probes: &Probes,
    options: &BenchOptions,
) -> Result<Result<Measurements, String>> {
    if let Some((_, report)) = probe::obstacle(probes, tested.settings.dialect, tested) {
        return Ok(Err(report));
    }
    if let Some(last) = probes.results.last().filter(|_| probes.never_answers()) {
        return Ok(Err(describe_fault(last, tested)));
    }
    let doing = "Timing maps of each kind";
    let measurements =
        tested.run(Progress::share(), doing, |runner| bench::measure(runner, options))?;
    tested.show_caveats();
    Ok(match &measurements.fault {
        Some(result) => Err(describe_fault(result, tested)),
        None => Ok(measurements),
    })
}

fn describe_fault(result: &TestResult, tested: &TestedProgram) -> String {
    let verdict = lines::capitalised(result.verdict);
    let evidence = evidence::input(result) + &tested.fault(result);
    match result.is_over_a_limit() {
        true => {
            format!("{verdict} even on a tiny map, so there is nothing to measure.\n{evidence}")
        }
        false => format!(
            "{verdict}, so its speed means nothing.\n{evidence}\n\
             To get a small input that shows it:\n    {}\n",
            tested.command_for(result.test.dialect(), None),
        ),
    }
}

fn describe_worst(worst: &Worst, tested: &TestedProgram) -> String {
    let result = match &worst.cost.failure {
        Some(result) => {
            format!(
                "On the worst map found, it {}",
                evidence::ending(result, tested.settings.limits)
            )
        }
        None => format!("The worst map found takes {}", words::duration(worst.cost.per_map)),
    };
    let tried = counted(worst.tried, "map");
    format!("\n{result}: {tried} tried, starting from the row `{}`.\n", worst.origin)
}
