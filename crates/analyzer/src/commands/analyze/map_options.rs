//! The options that say which maps `analyze` generates.

use std::ffi::OsStr;
use std::str::FromStr;

use anyhow::Result;
use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command};
use maltius_generator::{ExitsOn, Family, Fraction, Target};
use maltius_solver::Size;
use maltius_stats::{Analysis, List, Precision, Steps, Sweep};

use crate::message;
use crate::options::{self, one_of};

#[derive(clap::Args, Default)]
#[command(
    next_help_heading = "Maps to generate (a LIST is 1,2,4 or a range FIRST..LAST or FIRST..LAST:STEP)"
)]
pub struct MapOptions {
    /// The number of maps for each combination of options, such as 5000 or 1e6 [default: 10000]
    #[arg(long, value_name = "N", value_parser = options::count)]
    count: Option<u64>,
    /// Choose the number of maps so that every margin of error is at most this share
    ///
    /// For example, 0.01 means one percentage point at 95% confidence, and takes 9,604 maps.
    #[arg(long, value_name = "SHARE", conflicts_with = "count")]
    precision: Option<Precision>,
    /// The random seed. Another seed gives other maps [default: 0]
    #[arg(long, value_name = "S", value_parser = options::whole_number::<u64>)]
    seed: Option<u64>,
    /// The sizes of the maps, such as 12x8, or one number for a square. A side is at most 30 [default: 30]
    #[arg(long, value_name = "LIST", value_parser = ListOf(Size::from_str))]
    size: Vec<List<Size>>,
    /// The kinds of map [default: mixed]
    ///
    /// Most families allow only a certain range of walls. To study the effect of --walls, choose
    /// rubble or uniform, which allow any share.
    #[arg(long, value_name = "LIST", value_parser = ListOf(options::family()))]
    family: Vec<List<Family>>,
    /// The shares of the cells that are walls, such as 0.1..0.4:0.1 [default: depends on the family]
    #[arg(long, value_name = "LIST", value_parser = ListOf(Fraction::from_str))]
    walls: Vec<List<Fraction>>,
    /// The numbers of exits [default: 1, 2, 3, 5 or 8, at random for each map]
    #[arg(long, value_name = "LIST", value_parser = ListOf(options::whole_number::<usize>))]
    exits: Vec<List<usize>>,
    /// Whether exits may be on any cell, or only on the border of the map [default: anywhere]
    #[arg(long, value_name = "LIST", value_parser = ListOf(one_of(ExitsOn::ALL, ExitsOn::name)))]
    exits_on: Vec<List<ExitsOn>>,
    /// Keep only the maps with this outcome, and generate maps until --count of them are found
    ///
    /// Each combination may try 1,000 maps for every map that it keeps, or ten million maps in all
    /// if that is more (fewer in the family uniform). A rarer outcome is refused at the start.
    #[arg(long, value_parser = options::outcome())]
    outcome: Option<Target>,
}

impl MapOptions {
    pub fn sweep(self, analysis: &Analysis) -> Result<Sweep> {
        let default = Sweep::default();
        let mut sweep = Sweep {
            families: List::joined(self.family),
            sizes: List::joined(self.size),
            walls: List::joined(self.walls),
            exits: List::joined(self.exits),
            exits_on: List::joined(self.exits_on),
            outcome: self.outcome,
            seed: self.seed.unwrap_or(default.seed),
            count: self.count.unwrap_or(default.count),
        };
        if let Some(precision) = self.precision {
            sweep.count = sweep.count_for(precision, analysis)?;
            let unit = if analysis.all_starts { "layout" } else { "map" };
            let count = message::counted(sweep.count, unit);
            message::note(format_args!(
                "--precision {precision} takes {count} for each combination"
            ));
            if !analysis.by.columns().is_empty() {
                message::warning(
                    "--by splits the maps into groups, so each group will be less precise than --precision asks; give a smaller --precision, or use a list such as --exits 1,2,4 instead of --by",
                );
            }
        }
        Ok(sweep)
    }
}

/// Extends a parser of single values to lists and ranges, and keeps its help and suggestions.
#[derive(Clone)]
struct ListOf<P>(P);

impl<P: TypedValueParser<Value: Steps + 'static>> TypedValueParser for ListOf<P> {
    type Value = List<P::Value>;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        text: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let value = |text: &str| self.0.parse_ref(command, arg, text.as_ref());
        let refuse = |range: &str, cause: &str| {
            let name = arg.map(Arg::to_string).unwrap_or_default();
            let message = format!("invalid range '{range}' for '{name}': {cause}");
            command.clone().error(ErrorKind::ValueValidation, message)
        };
        List::read_with(&text.to_string_lossy(), value, refuse)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}
