//! `maltius bench`.

mod table;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use maltius_judge::bench::{self, BenchOptions, Sheet, Worst};
use maltius_judge::stress::Case;
use maltius_solver::Engine;
use maltius_work::words::{self, counted};

use super::stress::entry::Entry;
use super::stress::save::SaveFolder;
use super::stress::terms::TermArgs;
use super::stress::{dialects, evidence, interruptibly, lines};
use crate::options::{self, Settings};
use crate::output::{self, Output};
use crate::progress::Progress;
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
    terms: TermArgs,
}

pub fn run(args: Args, settings: &Settings) -> Result<Status> {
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
        let mut sheets = Vec::new();
        for (name, command) in programs(&args.command, settings)? {
            let mut entry = Entry::open(&command, &args.terms, false, cancel)?;
            let sources = entry.sources.iter().map(PathBuf::as_path);
            paths::check_distinct(args.out.as_deref().as_slice(), sources)?;
            let name = name.unwrap_or_else(|| entry.program.to_string());
            let sheet = match measure(&args, &mut entry)? {
                Ok(sheet) => sheet,
                Err(report) => return print(report).map(|()| Status::AtFault),
            };
            let gap = if sheets.is_empty() { "" } else { "\n" };
            print(format!("{gap}{name}, as at {entry}\n\n{}", table::render(&sheet)))?;
            if let Some((worst, folder)) = sheet.worst.as_ref().zip(folder.as_ref()) {
                print(describe_worst(worst, &entry))?;
                print(folder.save_worst(worst.map, &entry)?.words(&entry))?;
            }
            sheets.push((name, sheet));
        }
        if let Some(mut csv) = csv {
            csv.write(bench::csv(sheets.iter().map(|(name, sheet)| (name.as_str(), sheet))))?;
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
fn measure(args: &Args, entry: &mut Entry) -> Result<Result<Sheet, String>> {
    let readings = dialects::settle(entry)?;
    if let Some((_, report)) = dialects::obstacle(&readings, entry.rules.dialect, entry) {
        return Ok(Err(report));
    }
    if let Some(last) = readings.last().filter(|_| readings.never_answers()) {
        entry.rules.dialect = last.dialect;
        return Ok(Err(describe_fault(&last.case(), entry)));
    }
    let mut options = BenchOptions::new(entry.rules);
    options.seed = args.seed;
    options.count = args.count.unwrap_or(if args.worst { 1 } else { options.count });
    options.worst_time = args.worst.then_some(args.time);
    let sheet = entry.watched(Progress::share(), "Timing maps of each kind", |watch| {
        bench::measure(&entry.program, &options, watch)
    })?;
    entry.show_caveats();
    Ok(match &sheet.fault {
        Some(case) => Err(describe_fault(case, entry)),
        None => Ok(sheet),
    })
}

fn describe_fault(case: &Case, entry: &Entry) -> String {
    let verdict = lines::capitalised(case.trial.verdict);
    let evidence = entry.evidence(case);
    match case.is_over_a_limit() {
        true => {
            format!("{verdict} even on a tiny map, so there is nothing to measure.\n{evidence}")
        }
        false => format!(
            "{verdict}, so its speed means nothing.\n{evidence}\n\
             To get a small input that shows it:\n    {}\n",
            entry.command_for(None),
        ),
    }
}

fn describe_worst(worst: &Worst, entry: &Entry) -> String {
    let result = match &worst.cost.failure {
        Some(case) => {
            format!("On the worst map found, it {}", evidence::ending(&case.trial, &entry.rules))
        }
        None => format!("The worst map found takes {}", words::duration(worst.cost.per_map)),
    };
    let tried = counted(worst.tried, "map");
    format!("\n{result}: {tried} tried, starting from the row `{}`.\n", worst.origin)
}
