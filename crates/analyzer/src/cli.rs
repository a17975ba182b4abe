//! The table of commands.

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::commands::*;
use crate::options::Common;
use crate::{Status, interrupt};

/// Solve, generate and analyze maps of the contest problem "Queen's Case".
#[derive(Parser)]
#[command(name = "maltius", version, max_term_width = 100)]
#[command(
    after_help = "Example:\n  maltius analyze --count 100000 --out maps.csv --summary summary.csv

Exit status:
  0  done
  1  the thing checked is at fault (validate, audit, stress, bench)
  2  the job could not be done: wrong usage, malformed input, or a file error"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Validate(validate::Args),
    Generate(generate::Args),
    Analyze(analyze::Args),
    Explain(explain::Args),
    Census(census::Args),
    Merge(merge::Args),
    Hunt(hunt::Args),
    Suite(suite::Args),
    Audit(audit::Args),
    Stress(stress::Args),
    Bench(bench::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        let settings = &self.common.apply()?;
        interrupt::install()?;
        match self.command {
            Command::Solve(args) => solve::run(args, settings),
            Command::Validate(args) => validate::run(args, settings),
            Command::Generate(args) => generate::run(args, settings),
            Command::Analyze(args) => analyze::run(args, settings),
            Command::Explain(args) => explain::run(args, settings),
            Command::Census(args) => census::run(args, settings),
            Command::Merge(args) => merge::run(args, settings),
            Command::Hunt(args) => hunt::run(args, settings),
            Command::Suite(args) => suite::run(args, settings),
            Command::Audit(args) => audit::run(args, settings),
            Command::Stress(args) => stress::run(args, settings),
            Command::Bench(args) => bench::run(args, settings),
            Command::Completions(args) => completions::run(args, settings),
            Command::Man(args) => man::run(args, settings),
        }
    }
}
