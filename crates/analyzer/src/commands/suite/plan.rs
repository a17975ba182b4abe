//! The options of `suite` once they are resolved, and the steps from there to the tests.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::FromArgMatches;
use maltius_package::{
    Destination, Expectation, Format, Judge, ProblemFile, SuiteJob, SuiteRequest,
};
use maltius_run::{Builder, LimitOverrides, Limits};
use maltius_sets::Input;
use maltius_solver::Dialect;
use maltius_suite::Suite;
use maltius_work::words::shown;

use super::solutions::{OwnSolutions, SolutionArgs, TimeLimit};
use super::{Args, add_keys};
use crate::progress::Progress;
use crate::{Status, cli, input, message};

/// A problem whose settings and files have been read.
pub struct Plan {
    pub format: Format,
    pub job: SuiteJob,
    /// What `problem.toml` expects of the solutions.
    pub expectations: Vec<Expectation>,
    /// The files that the settings were read from.
    pub inputs: Vec<PathBuf>,
    own: SolutionArgs,
    time_limit: Option<TimeLimit>,
    built: Option<OwnSolutions>,
}

impl Plan {
    /// Reads a problem's folder as `suite --problem` does, and checks that its expectations name
    /// solutions and subtasks that it has.
    pub fn of_problem(folder: &Path, format: Option<Format>) -> Result<Plan> {
        let flag = OsString::from_iter(["--problem=".as_ref(), folder.as_os_str()]);
        let mut words = vec!["maltius".into(), "suite".into(), flag];
        words.extend(format.map(|format| format!("--format={format}").into()));
        let matches = cli::command().try_get_matches_from(&words)?;
        let matches = add_keys(cli::command(), words, matches)?;
        let matches = matches.subcommand_matches("suite").expect("the words name this command");
        let plan = Plan::new(Args::from_arg_matches(matches)?, None)?;

        let options = &plan.job.options;
        let subtasks = options.subtasks.clone().unwrap_or_default();
        for expectation in &plan.expectations {
            expectation.check(plan.solutions(), &subtasks, options.sample_group.as_deref())?;
        }
        Ok(plan)
    }

    /// Reads the setter's files. The destination is told to protect them.
    pub(super) fn new(mut args: Args, mut destination: Option<&mut Destination>) -> Result<Plan> {
        let file = args.problem.as_deref().map(ProblemFile::read).transpose()?;
        let mut inputs = file.iter().map(|file| &file.path).chain(&args.own.solutions);
        if let Some(destination) = &mut destination {
            inputs.try_for_each(|input| destination.protect(input))?;
        }
        if let Some(file) = file.as_ref().filter(|_| args.seed.is_none()) {
            message::warning(format_args!(
                "{} has no seed, so each package gets different tests; add a line `seed = N`, where \
                 N is a long secret number such as the seed in a package's manifest",
                shown(&file.path)
            ));
        }
        args.own.is_from_problem = file.is_some();
        let file = file.unwrap_or_default();
        let named =
            args.statement.iter().chain(&args.subtasks).chain(&args.samples).chain(&args.include);
        let inputs = named.chain([&file.path]).cloned().collect();
        ensure!(
            args.time_limit != Some(TimeLimit::Auto) || args.own.solutions.is_some(),
            "--time-limit auto measures your solutions, so it needs --solutions"
        );

        let of_judge = args.judge.map(Judge::limits);
        if let Some(judge) = args.judge.filter(|judge| judge.has_assumed_limits()) {
            message::note(format_args!(
                "{judge}'s limits are not known, so Baekjoon's limits are used"
            ));
        }
        let request = SuiteRequest {
            format: args.format,
            dialect: args.dialect.or(args.judge.map(Judge::dialect)).unwrap_or(Dialect::Single),
            tests: args.tests,
            seed: args.seed,
            title: args.title,
            author: args.author,
            limits: LimitOverrides {
                time: args.time_limit.map_or(of_judge.map(|it| it.time), TimeLimit::given),
                memory_mib: args.memory_limit.or(of_judge.map(|it| it.memory_mib)),
                stack_mib: args.own.stack_limit,
            },
            statement: args.statement,
            language: args.language,
            subtasks: args.subtasks,
            samples: find(&args.samples)?,
            extras: file.extras,
        };
        let mut job = request.resolve(&find(&args.include)?, destination)?;
        message::warnings(job.samples.notes.iter().chain(&job.included.notes));
        job.options.recorded.extend(args.own.recorded());
        job.reserved_tests = args.own.count_wrong()?;
        Ok(Plan {
            format: args.format,
            job,
            expectations: file.expectations,
            inputs,
            own: args.own,
            time_limit: args.time_limit,
            built: None,
        })
    }

    /// The folder of the setter's solutions.
    pub fn solutions(&self) -> Option<&Path> {
        self.own.solutions.as_deref()
    }

    pub fn builder(&self) -> Builder {
        self.own.build.builder()
    }

    /// Whether the time limit is known only once the solutions have been [fitted](Plan::fit).
    pub fn is_time_automatic(&self) -> bool {
        self.time_limit == Some(TimeLimit::Auto)
    }

    pub fn limits(&self, suite: &Suite) -> Result<Limits> {
        Ok(self.job.options.check(self.format, suite.dialect, suite.tests.len())?)
    }

    /// Builds the setter's solutions, unless that has been done.
    pub(super) fn build_solutions(&mut self) -> Result<()> {
        if self.built.is_none() {
            self.built =
                self.own.build(self.is_time_automatic(), self.job.dialect(), self.format)?;
        }
        Ok(())
    }

    /// Chooses the tests. No solution is run.
    pub fn tests(&self) -> Result<Suite> {
        Ok(self.job.build(&Progress::share().watch())?)
    }

    /// Runs the setter's solutions, adds a test against each wrong one that passes, and settles the
    /// time limit. The status is that of a fault if a solution that is declared accepted fails.
    pub fn fit(&mut self, suite: &mut Suite) -> Result<Status> {
        self.build_solutions()?;
        let Some(solutions) = self.built.take() else { return Ok(Status::Done) };
        solutions.fit(suite, self.format, &mut self.job.options)
    }
}

/// Finds the files of maps that the paths stand for. No paths stand for no files.
fn find(paths: &[PathBuf]) -> Result<Vec<Input>> {
    Ok(if paths.is_empty() { Vec::new() } else { input::find(paths)?.to_vec() })
}
