//! The options that say what a program is held to, and how it is built.

use std::time::Duration;

use maltius_judge::Judge;
use maltius_judge::stress::{Program, Rules};
use maltius_solver::Dialect;

use crate::building::Building;
use crate::options;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "What the program is held to")]
pub struct Terms {
    /// Take this judge's dialect and limits [default: the first whose input the program reads]
    #[arg(long, value_parser = options::one_of(Judge::ALL, Judge::name))]
    pub judge: Option<Judge>,
    /// How a file holds its maps: until its end, until `0 0`, or only one
    #[arg(long, value_parser = options::dialect())]
    dialect: Option<Dialect>,
    /// CPU time for one input [default: the judge's]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    pub time_limit: Option<Duration>,
    /// Resident memory [default: the judge's]
    #[arg(long, value_name = "MB", value_parser = options::megabytes)]
    pub memory_limit: Option<u64>,
    /// The stack's size [default: the memory limit]
    #[arg(long, value_name = "MB", value_parser = options::megabytes)]
    stack_limit: Option<u64>,
    /// Refuse CRLF, trailing spaces and a missing final newline
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    pub building: Building,
}

impl Terms {
    /// The judge that the user asked for, by name or by dialect.
    pub fn chosen_judge(&self) -> Option<Judge> {
        self.judge.or(self.dialect.map(Judge::of))
    }

    /// The dialect that the user asked for, by name or by judge.
    pub fn chosen_dialect(&self) -> Option<Dialect> {
        self.dialect.or(self.judge.map(Judge::dialect))
    }

    /// The judge's rules for this program, with each that the user gave in its place.
    pub fn rules(&self, judge: Judge, program: &Program) -> Rules {
        let mut rules = Rules::of(judge, program);
        rules.dialect = self.dialect.unwrap_or(rules.dialect);
        rules.time = self.time_limit.unwrap_or(rules.time);
        rules.memory_mib = self.memory_limit.unwrap_or(rules.memory_mib);
        rules.stack_mib = self.stack_limit;
        rules.is_strict = self.strict;
        rules
    }
}
