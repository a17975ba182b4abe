//! The table of commands.

use std::io::ErrorKind;

use anyhow::{Context, Result};
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};
use maltius_solver::Engine;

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
  1  the thing checked is at fault (validate, audit, grade, stress, bench)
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
    Play(play::Args),
    Moves(moves::Args),
    Census(census::Args),
    Merge(merge::Args),
    Hunt(hunt::Args),
    New(new::Args),
    Suite(suite::Args),
    Audit(audit::Args),
    Grade(grade::Args),
    Stress(stress::Args),
    Bench(bench::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// The definition of the command line.
pub fn command() -> clap::Command {
    // So that `--count -1` is a wrong count, not an unknown option, and `--judge HDU` is a judge.
    let lenient = |arg: Arg| match arg.get_action().takes_values() {
        true => arg.allow_negative_numbers(true).ignore_case(true),
        false => arg,
    };
    Cli::command().mut_args(lenient).mut_subcommands(|command| command.mut_args(lenient))
}

/// Reads the command line, and does what it says.
pub fn run() -> Result<Status> {
    let version = format!("{} (engine {})", env!("CARGO_PKG_VERSION"), Engine::Auto.resolve()?);
    let command = command().long_version(version);
    let matches = command.clone().try_get_matches();
    match matches.and_then(|matches| stress::command_line::settle(command.clone(), matches)) {
        Ok(matches) => {
            let matches = suite::add_keys(command, std::env::args_os().collect(), matches)?;
            Cli::from_arg_matches(&matches)?.run()
        }
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => match help.print() {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(error).context("cannot write standard output")
            }
            _ => Ok(Status::Done),
        },
    }
}

impl Cli {
    fn run(self) -> Result<Status> {
        let settings = &self.common.apply()?;
        interrupt::install()?;
        match self.command {
            Command::Solve(args) => solve::run(args, settings),
            Command::Validate(args) => validate::run(args, settings),
            Command::Generate(args) => generate::run(args, settings),
            Command::Analyze(args) => analyze::run(args, settings),
            Command::Explain(args) => explain::run(args, settings),
            Command::Play(args) => play::run(args, settings),
            Command::Moves(args) => moves::run(args, settings),
            Command::Census(args) => census::run(args, settings),
            Command::Merge(args) => merge::run(args, settings),
            Command::Hunt(args) => hunt::run(args, settings),
            Command::New(args) => new::run(args),
            Command::Suite(args) => suite::run(args, settings),
            Command::Audit(args) => audit::run(args, settings),
            Command::Grade(args) => grade::run(args, settings),
            Command::Stress(args) => stress::run(args, settings),
            Command::Bench(args) => bench::run(args, settings),
            Command::Completions(args) => completions::run(args, &mut Cli::command()),
            Command::Man(_) => man::run(&Cli::command()),
        }
    }
}
