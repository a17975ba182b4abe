//! The options that say how `analyze` and `census` divide their counts.

use clap::builder::TypedValueParser;
use maltius_solver::MapFeature::*;
use maltius_stats::{Column, Grouping, Shard};

const BY_HELP: &str = "Group the maps by these properties, and give each group its own row";

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Counting")]
pub struct Counting {
    #[arg(long, value_name = "COLUMN,...", value_parser = checked_names())]
    #[arg(help = BY_HELP, long_help = long_help())]
    by: Vec<String>,
    /// Do only part I of N of the work, such as 3/8, to spread a study over several machines
    ///
    /// Give each part the same options and its own --summary. `maltius merge` joins the summaries.
    #[arg(long, value_name = "I/N", conflicts_with_all = ["report", "plots", "crossings"])]
    pub shard: Option<Shard>,
}

impl Counting {
    /// The columns of every `--by` together.
    pub fn grouping(&self) -> Grouping {
        self.by.join(",").parse().expect("clap has checked the names")
    }
}

fn checked_names() -> impl TypedValueParser<Value = String> {
    |text: &str| match text.parse::<Grouping>() {
        Ok(grouping) if grouping == Grouping::default() => Err("name at least one column".into()),
        Ok(grouping) => Ok(grouping.to_string()),
        Err(unknown) => Err(unknown.to_string()),
    }
}

fn long_help() -> String {
    let line = |column: Column| format!("\n- {column}: {}", about(column));
    format!(
        "{BY_HELP}\n\n\
         A column with more than 40 different values is grouped into ranges, such as 6..10. The \
         limit is 24 values if you name three numeric columns, 16 with four, 8 with five or six, \
         and 5 with more. A run stops if it makes over 20,000 groups, or eight for each combination \
         if that is more. With --report or --plots, the limit is 5,000 groups.\n\n\
         Columns:{}",
        Column::for_grouping().map(line).collect::<String>()
    )
}

fn about(column: Column) -> String {
    let counted = match column {
        Column::Source => {
            return "The input file. Without this column, all files are combined".into();
        }
        Column::Family => return "The family that generated the map".into(),
        Column::Size => return "The width and height together".into(),
        Column::Feature(Valid) => {
            return "Whether both sides can reach every exit".into();
        }
        Column::Feature(Lead) => {
            return "The queen's largest head start to any exit, in steps. It can be negative"
                .into();
        }
        Column::Feature(QueenX) => "columns to the left of the queen",
        Column::Feature(QueenY) => "rows above the queen",
        Column::Feature(ArmyX) => "columns to the left of the army",
        Column::Feature(ArmyY) => "rows above the army",
        Column::Feature(SidesDistance) => "steps between the starts",
        Column::Feature(WonExits) => "exits that the queen reaches first",
        Column::Feature(TiedExits) => "exits that both sides reach at once",
        Column::Feature(Territory) => "cells that the queen reaches first",
        Column::Feature(LoopDistance) => "steps from the queen to a loop",
        Column::Feature(ArmyLoopDistance) => "steps from the army to a loop",
        Column::Feature(LoopLead) => "steps by which the queen leads at her best loop",
        Column::Feature(LoopCells) => "cells on or between loops",
        Column::Feature(DeadEnds) => "dead ends",
        Column::Feature(DeadEndDepth) => "steps in the deepest dead end",
        Column::Feature(Junctions) => "junctions",
        Column::Feature(SealedOff) => "sealed-off cells",
        Column::Width => "columns",
        Column::Height => "rows",
        Column::QueenDistance => "steps from the queen to her nearest exit",
        Column::ArmyDistance => "steps from the army to its nearest exit",
        _ => column.name(),
    };
    format!("The number of {counted}")
}
