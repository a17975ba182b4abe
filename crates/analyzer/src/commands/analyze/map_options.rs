//! The options that say which maps `analyze` generates.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use maltius_generator::{Family, Fraction, Generator, Options, Target};
use maltius_solver::Size;
use maltius_stats::SummaryRow;

use super::span::{Span, Spans};
use crate::message;
use crate::options::{self, one_of};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Maps to generate (a LIST is like 1,2,4 or 1..8 or 0.1..0.4:0.05)")]
pub struct MapOptions {
    /// How many maps, for each combination of the lists [default: 10000]
    #[arg(long, value_name = "N", value_parser = options::count)]
    count: Option<u64>,
    /// The same seed and options always give the same maps [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Each is WxH, or one number for a square [default: 30]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = Spans(Size::from_str))]
    size: Vec<Span<Size>>,
    /// The kinds of palace [default: mixed]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    #[arg(value_parser = Spans(one_of(Family::ALL, Family::name)))]
    family: Vec<Span<Family>>,
    /// Exact shares of the cells that are walls [default: the family's natural density]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = Spans(Fraction::from_str))]
    walls: Vec<Span<Fraction>>,
    /// Exact numbers of exits [default: for each map 1, 2, 3, 5 or 8]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = Spans(usize::from_str))]
    exits: Vec<Span<usize>>,
    /// Only maps that end this way, which biases every other figure
    #[arg(long, value_parser = one_of(Target::ALL, Target::name))]
    outcome: Option<Target>,
}

impl MapOptions {
    pub fn count(&self) -> u64 {
        self.count.unwrap_or(10_000)
    }

    /// Every combination of the lists, with the exits changing fastest.
    pub fn combinations(&self) -> Result<Vec<Options>> {
        let mut base = Options::default();
        (base.seed, base.outcome) = (self.seed.unwrap_or(base.seed), self.outcome);
        let all = cross(vec![base], &self.family, |options, family| options.family = family)?;
        let all = cross(all, &self.size, |options, size| options.size = size)?;
        let all = cross(all, &self.walls, |options, walls| options.walls = Some(walls))?;
        cross(all, &self.exits, |options, exits| options.exits = Some(exits))
    }
}

/// Each of `all` with each value of a list, if one was given. A repeated value counts once.
fn cross<T: Copy + Eq + Hash>(
    all: Vec<Options>,
    list: &[Span<T>],
    set: fn(&mut Options, T),
) -> Result<Vec<Options>> {
    list.iter().filter_map(|span| span.shortfall.as_ref()).for_each(message::warning);
    let mut seen = HashSet::new();
    let values: Vec<T> = list
        .iter()
        .flat_map(|span| &span.values)
        .copied()
        .filter(|&value| seen.insert(value))
        .collect();
    ensure!(
        all.len().saturating_mul(values.len()) <= SummaryRow::MOST,
        "the lists make over {} combinations; shorten one",
        message::grouped(SummaryRow::MOST as u64)
    );
    let with = |mut options, value| {
        set(&mut options, value);
        options
    };
    let crossed =
        all.iter().flat_map(|&options| values.iter().map(move |&value| with(options, value)));
    Ok(if values.is_empty() { all } else { crossed.collect() })
}

/// The generator for a combination, or an error with the combination's name.
pub fn generator(options: &Options) -> Result<Generator> {
    Generator::new(options).with_context(|| blame(options))
}

/// Makes a map of each combination, since only a try shows whether an outcome can be found.
pub fn check(combinations: &[Options]) -> Result<()> {
    combinations.iter().try_for_each(|options| generator(options).map(drop))?;
    if let Some(Options { family, size, .. }) =
        combinations.iter().find(|options| options.family.is_cramped_on(options.size))
    {
        message::warning(format_args!(
            "{size} is too small for the shape of {family}: on such a board its maps are rubble"
        ));
    }
    for options in combinations.iter().filter(|options| options.outcome.is_some()) {
        generator(options)?.generate(0).with_context(|| blame(options))?;
    }
    Ok(())
}

pub fn blame(options: &Options) -> String {
    format!("cannot generate {}", flags(&[options]))
}

/// The options, other than the count and the seed, that give these combinations.
pub fn flags(combinations: &[&Options]) -> String {
    fn flag<T: Display>(name: &str, values: impl Iterator<Item = T>) -> Option<String> {
        let mut seen = HashSet::new();
        let values: Vec<_> = values
            .map(|value| value.to_string())
            .filter(|text| seen.insert(text.clone()))
            .collect();
        (!values.is_empty()).then(|| format!("--{name} {}", values.join(",")))
    }
    let all = || combinations.iter();
    let flags = [
        flag("family", all().map(|options| options.family)),
        flag("size", all().map(|options| options.size)),
        flag("walls", all().filter_map(|options| options.walls)),
        flag("exits", all().filter_map(|options| options.exits)),
        flag("outcome", all().filter_map(|options| options.outcome)),
    ];
    flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
