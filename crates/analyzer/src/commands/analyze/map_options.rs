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
#[command(next_help_heading = "Maps to generate (a LIST is like 1,2,4 or 1..8 or 0.1..0.4:0.05)")]
pub struct MapOptions {
    /// How many maps for each combination of the lists, such as 1e6 [default: 10000]
    #[arg(long, value_name = "N", value_parser = options::count)]
    count: Option<u64>,
    /// Take enough maps that no 95% interval reaches farther than this, such as 0.001
    #[arg(long, value_name = "SHARE", conflicts_with = "count")]
    precision: Option<Precision>,
    /// The same seed and options always give the same maps [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Each is WxH, or one number for a square [default: 30]
    #[arg(long, value_name = "LIST", value_parser = ListOf(Size::from_str))]
    size: Vec<List<Size>>,
    /// The kinds of palace [default: mixed]
    #[arg(long, value_name = "LIST", value_parser = ListOf(one_of(Family::ALL, Family::name)))]
    family: Vec<List<Family>>,
    /// Exact shares of the cells that are walls [default: the family's natural density]
    #[arg(long, value_name = "LIST", value_parser = ListOf(Fraction::from_str))]
    walls: Vec<List<Fraction>>,
    /// Exact numbers of exits [default: for each map 1, 2, 3, 5 or 8]
    #[arg(long, value_name = "LIST", value_parser = ListOf(usize::from_str))]
    exits: Vec<List<usize>>,
    /// Where exits may lie [default: anywhere]
    #[arg(long, value_name = "LIST", value_parser = ListOf(one_of(ExitsOn::ALL, ExitsOn::name)))]
    exits_on: Vec<List<ExitsOn>>,
    /// Count only the maps that end this way, and try as many as that takes
    #[arg(long, value_parser = one_of(Target::ALL, Target::name))]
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
                    "--precision holds for each whole combination, and a group of --by has only some of its maps; for precise groups, sweep the option or raise the precision",
                );
            }
        }
        Ok(sweep)
    }
}

/// Makes a parser of values take lists and ranges too. Its help and its suggestions stay.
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
