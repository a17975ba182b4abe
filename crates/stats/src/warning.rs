//! Warnings about a study that can still go on.

use std::fmt;

use maltius_generator::{Family, Fraction, Options};
use maltius_sets::Note;
use maltius_solver::Size;
use maltius_work::words::{counted, listed};

use crate::column::Column;
use crate::sweep::flags::lists;
use crate::sweep::list::Shortfall;

/// Something odd about a study's input or its rows. `Display` gives a sentence with its remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    /// The loader tolerated something in a file.
    Input(Note),
    /// Some of the maps that were handed over have an exit that a side cannot reach.
    InvalidMaps {
        /// The number of the first of them.
        first: u64,
        /// How many they are.
        count: u64,
    },
    /// The steps of a range miss its end.
    Shortfall(Shortfall),
    /// A board is too small for a family's shape.
    Cramped {
        /// The family that was asked for.
        family: Family,
        /// The size that is too small for it.
        size: Size,
    },
    /// The study is grouped by family, but its maps were not generated.
    NoFamily,
    /// Two shares round to the same number of walls, so two rows count the same maps.
    SameMaps {
        /// The first two such shares.
        shares: [Fraction; 2],
        /// The size at which they coincide.
        size: Size,
        /// How many other rows repeat an earlier one.
        more: u64,
    },
    /// The rows of `mixed` are not made of the same families, so they differ for that reason too.
    ChangingMix(MixChange),
    /// The families of `mixed` change along a sweep, so the sweep was grouped by family.
    SplitByFamily(MixChange),
    /// The summary was made with `--outcome` before that option gave a fair sample.
    BiasedOutcome,
}

/// How the families of `mixed` come to differ between rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MixChange {
    /// The first two combinations that differ, each with the families that can meet its options.
    Between(Box<[(Options, Vec<Family>); 2]>),
    /// The rows are grouped by a column in which each family has values of its own.
    Across(Column),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Warning::Input(note) => note.fmt(f),
            Warning::InvalidMaps { first, count } => write!(
                f,
                "the queen or the army cannot reach every exit in {}, starting with map {first}. Such maps are solved, but they are not valid input for a judge",
                counted(*count, "map")
            ),
            Warning::Shortfall(Shortfall { range, reached, end }) => {
                write!(f, "the steps of {range} end at {reached}; write {range},{end} to include {end}")
            }
            Warning::Cramped { family, size } => write!(
                f,
                "{size} is too small for the family {family}, so these maps are generated like the family rubble"
            ),
            Warning::NoFamily => f.write_str(
                "only generated maps have a family, so the column family is empty; try --by walls or --by loops instead",
            ),
            Warning::SameMaps { shares: [first, second], size, more } => {
                let walls = counted(first.of(size.area()) as u64, "wall");
                write!(f, "--walls {first} and {second} both round to {walls} at {size}, ")?;
                write!(f, "so their rows count the same maps")?;
                if *more > 0 {
                    write!(f, " (this also affects {})", counted(*more, "more row"))?;
                }
                write!(f, "; keep the shares at least 1/{} apart", size.area())
            }
            Warning::ChangingMix(change) => write!(
                f,
                "the mix of families differs between rows, which can change the rates by itself: {change}. To compare like with like, add --by family, or choose one family, such as --family rubble"
            ),
            Warning::SplitByFamily(change) => write!(
                f,
                "each family has rows of its own, because not every family allows these options: {change}. To get one row for each combination, choose one family, such as --family rubble"
            ),
            Warning::BiasedOutcome => f.write_str(
                "the figures in this summary are biased, because an older version of maltius did not take a fair sample with --outcome; run the study again",
            ),
        }
    }
}

impl fmt::Display for MixChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pair = match self {
            MixChange::Between(pair) => pair,
            MixChange::Across(column) => {
                return write!(
                    f,
                    "the families in --family mixed have different typical values of {column}"
                );
            }
        };
        let flags = pair.each_ref().map(|(options, _)| lists(&[*options]));
        let [first, second] = [0, 1].map(|side| {
            let own = flags[side].iter().filter(|flag| !flags[1 - side].contains(flag));
            let own: Vec<_> =
                own.map(|(name, value)| format!("--{name} {}", value.concat())).collect();
            let options = if own.is_empty() { "the defaults".into() } else { own.join(" ") };
            format!("{} at {options}", listed(&pair[side].1, "and"))
        });
        write!(f, "--family mixed uses {first}, but it uses {second}")
    }
}
