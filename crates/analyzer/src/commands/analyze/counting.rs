//! The options that say how `analyze` and `census` divide their counts.

use clap::builder::TypedValueParser;
use maltius_generator::MapFeature;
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
        Column::Feature(MapFeature::Valid) => {
            return "Whether both sides can reach every exit".into();
        }
        Column::Feature(MapFeature::Lead) => {
            return "The queen's largest head start to any exit, in steps. It can be negative"
                .into();
        }
        Column::Feature(feature) => feature.phrase(),
        Column::Width => MapFeature::Width.phrase(),
        Column::Height => MapFeature::Height.phrase(),
        Column::QueenDistance => MapFeature::QueenDistance.phrase(),
        Column::ArmyDistance => MapFeature::ArmyDistance.phrase(),
        _ => column.name(),
    };
    format!("The number of {counted}")
}
