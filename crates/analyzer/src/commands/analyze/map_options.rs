//! The options that say which maps `analyze` generates.

use maltius_generator::{Family, Fraction, Options, Target};
use maltius_solver::Size;

use crate::options::{self, one_of};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Maps to generate")]
pub struct MapOptions {
    /// How many maps [default: 10000]
    #[arg(long, value_name = "N", value_parser = options::count)]
    count: Option<u64>,
    /// The same seed and options always give the same maps [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Width and height, or one number for a square [default: 30]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// The kind of palace [default: mixed]
    #[arg(long, value_parser = one_of(Family::ALL, Family::name))]
    family: Option<Family>,
    /// The exact share of the cells that are walls [default: the family's natural density]
    #[arg(long, value_name = "FRACTION")]
    walls: Option<Fraction>,
    /// The exact number of exits [default: for each map 1, 2, 3, 5 or 8]
    #[arg(long, value_name = "N")]
    exits: Option<usize>,
    /// Only maps that end this way
    #[arg(long, value_parser = one_of(Target::ALL, Target::name))]
    outcome: Option<Target>,
}

impl MapOptions {
    pub fn count(&self) -> u64 {
        self.count.unwrap_or(10_000)
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.family = self.family.unwrap_or(options.family);
        options.size = self.size.unwrap_or(options.size);
        options.seed = self.seed.unwrap_or(options.seed);
        (options.walls, options.exits, options.outcome) = (self.walls, self.exits, self.outcome);
        options
    }
}
