//! `maltius grade`.

mod problem;
mod tables;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use maltius_judge::PreparedTests;
use maltius_judge::grade::{self, Candidate, GradeOptions, Grading, Role};
use maltius_package::{Format, read_subtasks};
use maltius_run::{Builder, Language};
use maltius_solver::Size;
use maltius_work::words::{counted, listed, quoted_path, shown};

use crate::options::{self, Settings};
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::solution::options::JudgeArgs;
use crate::solution::{interruptibly, remedy};
use crate::{Status, input, message, paths};
pub use tables::not_applied;

/// Run your solutions on a test set, and advise a time limit
///
/// It builds and runs each solution as the package's judge would, and shows its verdicts, score,
/// slowest run and peak memory. Any setting of the package that it does not apply is named above the
/// results. A folder named accepted, wrong_answer, time_limit_exceeded or run_time_error declares a
/// verdict. The status is 1 if a solution does not do as declared, or if an answer file is wrong or
/// missing. It is 2 if a solution cannot be built, or if the package lacks tests.
#[derive(clap::Args)]
#[command(
    mut_arg("judge", |arg| arg.help("Take this judge's dialect and limits [default: the package's]")),
    mut_arg("time_limit", |arg| arg.help("CPU time for one test [default: the package's]")),
    mut_arg("memory_limit", |arg| arg.help("Resident memory [default: the package's]")),
    mut_arg("stack_limit", |arg| arg.help("The stack's size [default: that of the package's judge, or the memory limit]")),
    after_help = "Examples:
  maltius grade queenscase.zip
  maltius grade --problem queenscase
  maltius grade tests solutions --out runs.csv --report runs.html
  maltius grade tests mine.cpp Main.java --time-limit 2"
)]
pub struct Args {
    /// A package, an archive, a folder of tests or one test
    #[arg(required_unless_present = "problem")]
    tests: Option<PathBuf>,
    /// A source file, or a folder of them [default: the package's own]
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    /// Grade a problem's folder in place of TESTS, and check the expectations in its problem.toml
    #[arg(long, value_name = "DIR", conflicts_with_all = ["subtasks", "judge", "dialect"])]
    problem: Option<PathBuf>,
    /// With --problem, build and run as this format's judge does [default: the problem's format]
    #[arg(long, requires = "problem", value_parser = options::one_of(Format::ALL, Format::name))]
    format: Option<Format>,
    /// Stop each solution at its first failure
    #[arg(long)]
    fail_fast: bool,
    /// Write a row for each run
    #[arg(long, value_name = "CSV")]
    out: Option<PathBuf>,
    /// Draw the table, and the times against the limit
    #[arg(long, value_name = "HTML")]
    report: Option<PathBuf>,
    /// Score by a file of subtasks, `standard` or `none` [default: the package's]
    #[arg(long, value_name = "FILE")]
    subtasks: Option<PathBuf>,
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
            "To grade a problem's folder: maltius grade --problem {}",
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
    job.grade(&args, |grading| report(grading, outputs))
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
        tests.all_warnings().for_each(message::warning);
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
                        "{name}: its time does not set the time limit, because it cannot be built"
                    )),
                    Err(error) => {
                        message::error(remedy::for_solution(&error));
                        unbuilt.push((name, error));
                    }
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
fn report(grading: &Grading, [mut csv, mut page]: [Option<Output>; 2]) -> Result<Status> {
    grading.caveats().iter().for_each(message::warning);
    if !grading.solutions.is_empty() || !grading.not_applied.is_empty() {
        let text = tables::all(grading);
        match csv.iter().chain(&page).any(Output::is_stdout) {
            true => message::result(text.trim_end()),
            false => output::print(text)?,
        }
    }
    if !grading.solutions.is_empty() {
        csv.iter_mut().try_for_each(|out| out.write(grading.csv()))?;
        page.iter_mut().try_for_each(|out| out.write(grading.html()))?;
        output::commit(csv.into_iter().chain(page))?;
    }
    if !grading.unbuilt.is_empty() {
        let names = listed(grading.unbuilt.iter().map(|(name, _)| name), "and");
        bail!("not built, and so not graded: {names}");
    }
    if !grading.tests().package.missing_tests.is_empty() {
        bail!("the package is incomplete; add the missing tests, or download a full package");
    }
    Ok(if grading.is_sound() { Status::Done } else { Status::AtFault })
}
