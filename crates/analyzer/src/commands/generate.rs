//! `maltius generate`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use maltius_generator::{ExitsOn, Family, Fraction, Generator, Options, Target};
use maltius_solver::{Dialect, Size};

use crate::Status;
use crate::options::{self, Settings, one_of};
use crate::output::{self, Output};
use crate::progress::Progress;

/// Generate random maps
///
/// In every generated map, both sides can reach every open cell. The same options and seed always
/// give the same maps, on any machine.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  Print one small map:
    maltius generate --size 12x8 --family rooms

  Save 1,000 mazes that end in a draw:
    maltius generate --count 1000 --family maze --exits 3 --outcome draw --out draws.txt")]
pub struct Args {
    #[command(flatten)]
    maps: MapOptions,
    /// Generate one map again, from its id in the CSV file of `analyze --out`
    #[arg(long, conflicts_with = "MapOptions")]
    id: Option<String>,
    /// Skip any map that repeats an earlier one, even if it is rotated or mirrored
    #[arg(long)]
    unique: bool,
    /// The input format to write the maps in
    #[arg(long, help_heading = "Output", default_value = "eof", value_parser = options::dialect())]
    dialect: Dialect,
    /// The file to write the maps to [default: standard output]
    #[arg(help_heading = "Output")]
    #[arg(long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    out: PathBuf,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Which maps")]
struct MapOptions {
    /// The number of maps
    #[arg(long, value_name = "N", default_value = "1", value_parser = options::count)]
    count: u64,
    /// The random seed. Another seed gives other maps
    #[arg(long, value_name = "S", default_value = "0", value_parser = options::whole_number::<u64>)]
    seed: u64,
    /// The width and height, such as 12x8, or one number for a square. A side is at most 30
    #[arg(long, value_name = "WxH", default_value = "30")]
    size: Size,
    /// The kind of map
    #[arg(long, default_value = "mixed", value_parser = options::family())]
    family: Family,
    /// The share of the cells that are walls, such as 0.25 [default: depends on the family]
    #[arg(long, value_name = "FRACTION")]
    walls: Option<Fraction>,
    /// The number of exits [default: 1, 2, 3, 5 or 8, at random for each map]
    #[arg(long, value_name = "N", value_parser = options::whole_number::<usize>)]
    exits: Option<usize>,
    /// Whether exits may be on any cell, or only on the border of the map
    #[arg(long, value_name = "PLACE", default_value = "anywhere")]
    #[arg(value_parser = one_of(ExitsOn::ALL, ExitsOn::name))]
    exits_on: ExitsOn,
    /// Generate only maps with this outcome
    ///
    /// This option is fast even for a rare outcome, but its maps are not a fair sample. For
    /// statistics, use `analyze --outcome`.
    #[arg(long, value_parser = options::outcome())]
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
        "--dialect single allows only one map in a file, but --count is {count}"
    );
    let mut output = Output::create(&args.out)?;
    if let Some(id) = &args.id {
        output.write(Generator::map_of_id(id).context("invalid --id")?.to_string())?;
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
