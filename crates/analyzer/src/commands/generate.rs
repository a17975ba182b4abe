//! `maltius generate`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use maltius_generator::{ExitsOn, Family, Fraction, Generator, Options, Target};
use maltius_solver::{Dialect, Size};

use crate::Status;
use crate::options::{self, Settings, one_of};
use crate::output::{self, Output};
use crate::progress::Progress;

/// Make random connected maps
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius generate --size 12x8 --family rooms
  maltius generate --count 1000 --family maze --exits 3 --outcome draw --out draws.txt")]
pub struct Args {
    #[command(flatten)]
    maps: MapOptions,
    /// Make the one map with this id, from the CSV of `analyze --out`
    #[arg(long, conflicts_with = "MapOptions")]
    id: Option<String>,
    /// Leave out repeats, rotations and reflections
    #[arg(long)]
    unique: bool,
    /// How the file holds its maps: until its end, until `0 0`, or only one
    #[arg(long, help_heading = "Output", default_value = "eof", value_parser = options::dialect())]
    dialect: Dialect,
    /// Where to write the maps [default: standard output]
    #[arg(help_heading = "Output")]
    #[arg(long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    out: PathBuf,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Which maps")]
struct MapOptions {
    /// How many maps
    #[arg(long, value_name = "N", default_value = "1", value_parser = options::count)]
    count: u64,
    /// The same seed and options always give the same maps
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// Width and height, or one number for a square
    #[arg(long, value_name = "WxH", default_value = "30")]
    size: Size,
    /// The kind of palace
    #[arg(long, default_value = "mixed", value_parser = one_of(Family::ALL, Family::name))]
    family: Family,
    /// The exact share of the cells that are walls [default: the family's natural density]
    #[arg(long, value_name = "FRACTION")]
    walls: Option<Fraction>,
    /// The exact number of exits [default: for each map 1, 2, 3, 5 or 8]
    #[arg(long, value_name = "N")]
    exits: Option<usize>,
    /// Where the exits may lie
    #[arg(long, value_name = "PLACE", default_value = "anywhere")]
    #[arg(value_parser = one_of(ExitsOn::ALL, ExitsOn::name))]
    exits_on: ExitsOn,
    /// Only maps that end this way
    #[arg(long, value_parser = one_of(Target::ALL, Target::name))]
    outcome: Option<Target>,
}

impl MapOptions {
    fn options(&self) -> Options {
        let Self { family, size, walls, exits, exits_on, outcome, seed, .. } = *self;
        Options { family, size, walls, exits, exits_on, outcome, seed }
    }
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let count = args.maps.count;
    ensure!(
        count == 1 || args.dialect.holds_many(),
        "the dialect single has one map in a file, not {count}"
    );
    let mut output = Output::create(&args.out)?;
    if let Some(id) = &args.id {
        output.write(Generator::map_of_id(id).context("--id")?.to_string())?;
    } else {
        let generator = Generator::new(&args.maps.options())?;
        let progress = match output.is_terminal() {
            true => Progress::hidden(),
            false => Progress::new(Some(count), "maps"),
        };
        let series = generator.series(count).unique(args.unique);
        series.write(&progress.watch(), |text| output.write(text))?;
    }
    output.write(args.dialect.terminator())?;
    output::commit([output])?;
    Ok(Status::Done)
}
