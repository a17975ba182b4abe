//! `maltius suite`.

mod destination;
mod folder;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use maltius_judge::package::{Format, Package, PackageOptions};
use maltius_judge::{Suite, SuiteOptions};
use maltius_solver::{Dialect, Map, MapReader};

use crate::options::{self, Settings};
use crate::progress::Progress;
use crate::{Status, message};
use destination::Destination;
use maltius_sets::Input;

const MOST_INCLUDED_MAPS: usize = 400;

/// Write a judge's whole test set, ready to upload
///
/// It starts with the sample, fails every known wrong solution, and is the same for the same seed.
/// Its manifest tells what each test is for.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius suite --out tests
  maltius suite --format domjudge --seed 40917 --time-limit 2 --out queenscase.zip")]
pub struct Args {
    /// A folder, or an archive if it ends in .zip; an earlier suite or archive there is replaced
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// The layout that your judge imports
    #[arg(long, default_value = "plain", value_parser = options::one_of(Format::ALL, Format::name))]
    format: Format,
    /// How a file holds its maps: until its end, until `0 0`, or only one
    #[arg(long, default_value = "single", value_parser = options::dialect())]
    dialect: Dialect,
    /// The number of test files [default: at most 60]
    #[arg(long, value_name = "N")]
    tests: Option<usize>,
    /// Chooses the maps; keep it secret for a real contest
    #[arg(long, value_name = "S", default_value_t = SuiteOptions::default().seed)]
    seed: u64,
    /// Add your own maps, from a file or a folder; may be repeated
    #[arg(long, value_name = "FILE", num_args = 1..)]
    include: Vec<PathBuf>,
    /// The problem's name
    #[arg(long, value_name = "TEXT", default_value_t = PackageOptions::default().title)]
    title: String,
    /// Time for one test [default: 8, but 5 in the dialect eof, and 1 for hydro]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time_limit: Option<Duration>,
    /// Memory in MiB [default: 512, but 256 in the dialect eof]
    #[arg(long, value_name = "MIB", value_parser = options::megabytes)]
    memory_limit: Option<u64>,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let mut options = SuiteOptions::default();
    (options.dialect, options.seed) = (args.dialect, args.seed);
    options.tests = args.tests;
    let mut package_options = PackageOptions::default();
    package_options.title = args.title;
    package_options.time_limit = args.time_limit;
    package_options.memory_limit_mib = args.memory_limit;
    package_options.check(args.format, args.dialect, options.tests.unwrap_or(1))?;

    let destination = Destination::open(&args.out, args.format, &args.include)?;
    let included =
        (!args.include.is_empty()).then(|| crate::input::find(&args.include)).transpose()?;
    let included = included.as_deref().unwrap_or_default();
    options.include = read_maps(included)?;

    let progress = Progress::waiting("choosing the maps, and confirming their answers");
    let suite = Suite::build(&options)?;
    drop(progress);
    let package = Package::new(&suite, args.format, &package_options)?;
    let places = destination.write(&package)?;

    let maps: usize = suite.tests.iter().map(|test| test.maps.len()).sum();
    message::note(format_args!(
        "wrote {} with {} in the dialect {} to {places}",
        message::counted(suite.tests.len() as u64, "test"),
        message::counted(maps as u64, "map"),
        suite.dialect,
    ));
    if !suite.uncovered.is_empty() {
        let gaps = suite.uncovered.join("\n  ");
        message::warning(format_args!("these tests leave uncovered:\n  {gaps}"));
    }
    package.warnings.iter().for_each(message::warning);
    if suite.seed == SuiteOptions::default().seed {
        message::warning(
            "anyone can make these same tests from the default seed; for a contest, give a secret --seed",
        );
    }
    Ok(Status::Done)
}

/// A judge may be sent only valid maps, so any other is an error.
fn read_maps(inputs: &[Input]) -> Result<Vec<Map>> {
    let mut maps = Vec::new();
    for input in inputs {
        let (mut reader, first) = (MapReader::new(input.open()?), maps.len());
        while let Some(map) = reader.next() {
            let (map, place) = (map.map_err(|error| input.blame(error))?, reader.place());
            if !map.is_valid() {
                let index = maps.len() - first;
                bail!(
                    "{input}:{place}: map {index}: a side cannot reach every exit, as it must in a test"
                );
            }
            if maps.len() == MOST_INCLUDED_MAPS {
                let most = message::counted(MOST_INCLUDED_MAPS as u64, "map");
                bail!("{input}:{place}: --include takes at most {most}");
            }
            maps.push(map);
        }
        message::warnings(input.take_notes(&mut reader));
    }
    Ok(maps)
}

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    options::seconds(text).map_err(|_| "expected seconds, from 0.1 to 60")
}
