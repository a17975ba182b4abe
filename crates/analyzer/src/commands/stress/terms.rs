//! The options that say what a program is held to, and how it is built.

use std::time::Duration;

use maltius_judge::stress::Terms;
use maltius_package::Judge;
use maltius_solver::Dialect;

use crate::building::Building;
use crate::options;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "What the program is held to")]
pub struct TermArgs {
    /// Take this judge's dialect and limits [default: the first whose input the program reads]
    #[arg(long, value_parser = options::one_of(Judge::ALL, Judge::name))]
    judge: Option<Judge>,
    /// How a file holds its maps: until its end, until `0 0`, or only one
    #[arg(long, value_parser = options::dialect())]
    dialect: Option<Dialect>,
    /// CPU time for one input [default: the judge's]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    time_limit: Option<Duration>,
    /// Resident memory [default: the judge's]
    #[arg(long, value_name = "MB", value_parser = options::megabytes)]
    memory_limit: Option<u64>,
    /// The stack's size [default: the memory limit]
    #[arg(long, value_name = "MB", value_parser = options::megabytes)]
    stack_limit: Option<u64>,
    /// Refuse CRLF, trailing spaces and a missing final newline
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    pub building: Building,
}

impl TermArgs {
    pub fn terms(&self) -> Terms {
        let mut terms = Terms::default();
        terms.judge = self.judge;
        terms.dialect = self.dialect;
        terms.time_limit = self.time_limit;
        terms.memory_limit_mib = self.memory_limit;
        terms.stack_limit_mib = self.stack_limit;
        terms.is_strict = self.strict;
        terms
    }
}
