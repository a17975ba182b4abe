//! `maltius grade`.

mod conclusion;
mod problem;
mod tables;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use maltius_judge::PreparedTests;
use maltius_judge::grade::{self, Candidate, GradeOptions, Grading, Role};
use maltius_package::{Format, read_subtasks};
use maltius_run::{Builder, Language};
use maltius_solver::Size;
use maltius_work::words::{counted, quoted_path, shown};

use crate::options::{self, Settings};
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::solution::options::JudgeArgs;
use crate::solution::screen::{self, REPORT_LINES, Screen};
use crate::solution::{interruptibly, remedy};
use crate::{Status, input, message, paths};
pub use tables::not_applied;

/// Run solutions on every test of a package, and advise a time limit
///
/// Each solution is built and run as the package's judge would do it. The report shows each
/// solution's verdict, score, slowest run and peak memory. It also names any setting of the package
/// that is not applied.
///
/// To declare which verdict a solution should get, put it in a folder named accepted, wrong_answer,
/// time_limit_exceeded or run_time_error. A solution outside such a folder may get any verdict.
///
/// The exit status is 1 if a solution does not get its declared verdict, or if an answer file is
/// wrong or missing. It is 2 if a solution cannot be built, or if tests are missing from the package.
#[derive(clap::Args)]
#[command(
    mut_arg("judge", |arg| arg.help("Use the input format and the limits of this online judge [default: the package's settings]")),
    mut_arg("time_limit", |arg| arg.help("The CPU time allowed for one test [default: the package's limit]")),
    mut_arg("memory_limit", |arg| arg.help("The resident memory allowed [default: the package's limit]")),
    mut_arg("stack_limit", |arg| arg.help("The stack size allowed [default: the size on the package's judge, or the memory limit]")),
    after_help = "Examples:
  maltius grade queenscase.zip
  maltius grade --problem queenscase
  maltius grade tests solutions --out runs.csv --report runs.html
  maltius grade tests mine.cpp Main.java --time-limit 2"
)]
pub struct Args {
    /// The tests: a judge package, an archive, a folder or a single input file
    #[arg(required_unless_present = "problem")]
    tests: Option<PathBuf>,
    /// Source files, or folders of source files [default: the solutions inside the package]
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    /// Grade a problem folder made by `maltius new` instead of TESTS, and check the verdicts and
    /// scores that its problem.toml expects
    #[arg(long, value_name = "DIR", conflicts_with_all = ["subtasks", "judge", "dialect"])]
    problem: Option<PathBuf>,
    /// With --problem, use the compilers and default limits of the judge for this package format
    /// [default: the format in problem.toml]
    #[arg(long, requires = "problem", value_parser = options::one_of(Format::ALL, Format::name))]
    format: Option<Format>,
    /// Stop each solution at its first failure
    #[arg(long)]
    fail_fast: bool,
    /// Write a CSV file with one row for each run
    #[arg(long, value_name = "CSV")]
    out: Option<PathBuf>,
    /// Write an HTML page with every verdict and a chart of the running times
    #[arg(long, value_name = "HTML")]
    report: Option<PathBuf>,
    /// Compute scores from the subtasks in this file. `standard` means the built-in subtasks, and
    /// `none` means no scores [default: the package's subtasks]
    #[arg(long, value_name = "FILE")]
    subtasks: Option<PathBuf>,
    #[command(flatten)]
    screen: Screen,
    #[command(flatten)]
    judge: JudgeArgs,
}

/// The tests and the solutions of one grading.
struct Job {
    tests: PreparedTests,
    candidates: Vec<Candidate>,
    builder: Builder,
    /// The files that were read, which no output may replace.
    inputs: Vec<PathBuf>,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let path = match (&args.problem, &args.tests) {
        (Some(folder), _) => return problem::run(&args, folder),
        (None, path) => path.clone().unwrap_or_default(),
    };
    if Language::of(&path).is_some() && path.is_file() {
        bail!("the tests come first: maltius grade TESTS {}", shown(&path));
    }
    if args.solutions.is_empty() && path.join("problem.toml").is_file() {
        message::note(format_args!(
            "This is a problem folder. To grade it, run: maltius grade --problem {}",
            quoted_path(&path)
        ));
    }
    let (options, builder) = (args.judge.options(), args.judge.build.builder());
    let subtasks = args.subtasks.as_deref().map(read_subtasks).transpose()?;
    let mut set = input::test_set(std::slice::from_ref(&path))?;
    let mut tests = PreparedTests::new(&mut set, options.chosen_dialect(), Size::MAX)?;
    subtasks.inspect(|subtasks| tests.score_by(subtasks));
    tests.warnings.extend(set.tests.iter().flat_map(|test| &test.notes).map(ToString::to_string));
    let candidates = grade::find(&args.solutions, &mut tests, &options, &builder)?;
    let inputs = set.files_read().into_iter().chain([path]).chain(args.subtasks.clone()).collect();

    let job = Job { tests, candidates, builder, inputs };
    let outputs = job.open_outputs(&args)?;
    job.grade(&args, |grading| report(grading, outputs, args.screen))
}

impl Job {
    /// Opens the CSV and the page. Neither may replace a test, an answer or a solution.
    fn open_outputs(&self, args: &Args) -> Result<[Option<Output>; 2]> {
        let wanted: Vec<&Path> = args.out.iter().chain(&args.report).map(AsRef::as_ref).collect();
        if wanted.is_empty() {
            return Ok([None, None]);
        }
        let submissions = self.candidates.iter().map(|it| &it.solution.submission);
        let sources: Vec<_> = submissions.flat_map(|it| it.files_on_disk(&self.builder)).collect();
        paths::check_distinct(&wanted, sources.iter().chain(&self.inputs).map(AsRef::as_ref))?;
        let open = |path: &Option<PathBuf>| {
            path.as_deref()
                .map(|path| Output::create(path).map(|it| it.one_of(wanted.len())))
                .transpose()
        };
        Ok([open(&args.out)?, open(&args.report)?])
    }

    /// Builds and runs the solutions, and gives the results to `finish`.
    fn grade(
        &self,
        args: &Args,
        finish: impl FnOnce(&Grading) -> Result<Status>,
    ) -> Result<Status> {
        let Job { tests, candidates, builder, .. } = self;
        let options =
            GradeOptions { judge: args.judge.options(), stops_at_failure: args.fail_fast };
        args.screen.warn(tests.all_warnings());
        let count = candidates.iter().filter(|it| it.role != Role::Timed).count();
        message::note(format_args!("Grading {}...", counted(count as u64, "solution")));

        interruptibly(|cancel| {
            let progress = Progress::share();
            let watch = progress.watch().cancelled_by(cancel.clone());
            let build = |it: &Candidate| it.build(tests.package.platform, builder, &watch);
            let (mut solutions, mut unbuilt, mut untimed) = (Vec::new(), Vec::new(), Vec::new());
            for (candidate, built) in
                candidates.iter().zip(grade::build_all(candidates, &watch, build)?)
            {
                let name = candidate.solution.submission.label();
                match built {
                    Ok(built) => solutions.push((candidate, built)),
                    Err(_) if candidate.role == Role::Timed => untimed.push(format!(
                        "{name} is not used to derive the time limit, because it cannot be built"
                    )),
                    Err(error) => unbuilt.push((name, error)),
                }
            }
            let mut grading = Grading::of(tests, &options, &solutions, &watch)?;
            grading.unbuilt = unbuilt;
            grading.not_applied.extend(untimed);
            drop(progress);
            finish(&grading)
        })
    }
}

/// Shows the results, and writes them to the CSV and the page.
fn report(
    grading: &Grading,
    [mut csv, mut page]: [Option<Output>; 2],
    screen: Screen,
) -> Result<Status> {
    screen.warn(grading.caveats());
    let errors = build_errors(grading, screen);
    errors.iter().for_each(message::error);

    let is_stdout_taken = csv.iter().chain(&page).any(Output::is_stdout);
    let print = |text| screen::print(text, is_stdout_taken);
    let conclusion = conclusion::of(grading);
    if !grading.solutions.is_empty() || !grading.not_applied.is_empty() {
        let room = screen::room(REPORT_LINES, &[&errors.join("\n"), &conclusion.text]);
        print(tables::all(grading, screen, room))?;
    }
    if !grading.solutions.is_empty() {
        csv.iter_mut().try_for_each(|out| out.write(grading.csv()))?;
        page.iter_mut().try_for_each(|out| out.write(grading.html()))?;
        output::commit(csv.into_iter().chain(page))?;
    }
    print(conclusion.text).map(|()| conclusion.status)
}

/// The errors of the first builds that failed. They may take a third of the screen.
fn build_errors(grading: &Grading, screen: Screen) -> Vec<String> {
    let errors: Vec<_> = grading.unbuilt.iter().map(|(_, it)| remedy::for_solution(it)).collect();
    let mut lines = 0;
    let fitting = errors.iter().take_while(|error| {
        lines += error.lines().count();
        lines <= REPORT_LINES / 3
    });
    let shown = if screen.verbose { errors.len() } else { fitting.count().max(1) };
    let hidden = errors.len().checked_sub(shown).filter(|&count| count > 0);
    let hidden = hidden.map(|count| screen::hidden_lines(count, "build error"));
    errors.into_iter().take(shown).chain(hidden).collect()
}
