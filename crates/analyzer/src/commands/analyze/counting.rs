//! The options that say how `analyze` and `census` divide their counts.

use clap::builder::TypedValueParser;
use maltius_stats::{Column, Grouping, Shard};

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Counting")]
pub struct Counting {
    #[arg(long, value_name = "COLUMN,...", value_parser = checked_names(), help = help())]
    by: Vec<String>,
    /// Do part I of N, for `merge` to join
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

fn help() -> String {
    let names: Vec<_> = Column::for_grouping().map(Column::name).collect();
    format!("Give a summary row for each value of these: {}", names.join(", "))
}
