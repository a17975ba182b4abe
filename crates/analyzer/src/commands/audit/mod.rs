//! `maltius audit`.

mod report;
mod verdict;

use std::path::PathBuf;

use anyhow::Result;
use maltius_package::PackageInfo;
use maltius_solver::Dialect;

use crate::options::{self, Settings};
use crate::progress::Progress;
use crate::solution::screen::Screen;
use crate::{Status, input, output};
use report::Report;

/// Check a set of tests, and name the known wrong solutions that would pass it
///
/// The audit checks that every input is valid and that every answer file is right. It then runs
/// Maltius's built-in wrong solutions, which are called flaws, on the tests. You need no solution
/// of your own.
///
/// The last line says whether the tests passed, and what to do next. The exit status is 1 if an
/// input is invalid, an answer is wrong or missing, or a flaw passes every test. In a package, a test
/// is also invalid if it is missing or breaks its subtask's constraints.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius audit tests
  maltius audit queenscase.zip --verbose")]
pub struct Args {
    /// The tests: input files, or folders, archives or judge packages of inputs and answers
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The input format that the tests must follow [default: detected from the files]
    #[arg(long, value_parser = options::dialect())]
    dialect: Option<Dialect>,
    /// List every finding, and print a map to add for each wrong solution that passes
    #[arg(long, short)]
    verbose: bool,
    /// Show up to N kinds of hard map that the tests lack in each of three categories, with an
    /// example of each. This advice does not affect the exit status [default: 1 with --verbose]
    #[arg(long, value_name = "N")]
    advice: Option<usize>,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let mut set = input::test_set(&args.paths)?;
    let package = PackageInfo::read(&mut set)?;
    Screen { verbose: args.verbose }.warn(&package.warnings);
    let dialect = args.dialect.or(package.dialect).unwrap_or_else(|| set.dialect());
    let audit = package.audit(&set, dialect, &Progress::share().watch())?;

    let report = Report { args: &args, tests: &set.tests, package: &package, audit: &audit };
    output::print(report.text())?;
    report.verdict().print()
}
