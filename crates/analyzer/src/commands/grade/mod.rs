//! `maltius grade`.

mod tables;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use maltius_judge::PreparedTests;
use maltius_judge::grade::{self, Grading, Results};
use maltius_package::read_subtasks;
use maltius_run::{Language, Program, Submission};
use maltius_sets::TestSet;
use maltius_solver::Size;
use maltius_work::words::{counted, listed, shown};

use crate::options::Settings;
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::solution::interruptibly;
use crate::solution::options::JudgeArgs;
use crate::{Status, input, message, paths};

/// Run your solutions on a test set, and advise a time limit
///
/// It builds each solution, runs it on every test, and shows its verdicts, score, slowest run and
/// peak memory. A folder named accepted, wrong_answer, time_limit_exceeded or run_time_error
/// declares a verdict. The status is 1 if a solution does not get its verdict, or if an answer file
/// is wrong or missing.
#[derive(clap::Args)]
#[command(
    mut_arg("judge", |arg| arg.help("Take this judge's dialect and limits [default: the package's]")),
    mut_arg("time_limit", |arg| arg.help("CPU time for one test [default: the package's]")),
    mut_arg("memory_limit", |arg| arg.help("Resident memory [default: the package's]")),
    after_help = "Examples:
  maltius grade queenscase.zip
  maltius grade tests solutions --out runs.csv --report runs.html
  maltius grade tests mine.cpp Main.java --time-limit 2"
)]
pub struct Args {
    /// A package, an archive, a folder of tests or one test
    tests: PathBuf,
    /// A source file, or a folder of them [default: the package's own]
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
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

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    if Language::of(&args.tests).is_some() && args.tests.is_file() {
        bail!("the tests come first: maltius grade TESTS {}", shown(&args.tests));
    }
    let (options, builder) = (args.judge.options(), args.judge.build.builder());
    let subtasks = args.subtasks.as_deref().map(read_subtasks).transpose()?;
    let set = input::test_set(std::slice::from_ref(&args.tests))?;
    let mut tests = PreparedTests::new(&set, options.chosen_dialect(), Size::MAX)?;
    subtasks.inspect(|subtasks| tests.score_by(subtasks));
    let found = grade::find(&args.solutions, &set, &tests.package, &builder)?;
    tests.warnings.extend(set.tests.iter().flat_map(|test| &test.notes).map(ToString::to_string));
    tests.warnings.extend(found.warning());
    let [mut csv, mut page] = open_outputs(&args, &set, &found.submissions)?;
    tests.warnings.iter().chain(&tests.respelling).chain(&tests.notes).for_each(message::warning);
    message::note(format_args!(
        "Grading {}...",
        counted(found.submissions.len() as u64, "solution")
    ));

    interruptibly(|cancel| {
        let progress = Progress::share();
        let watch = progress.watch().cancelled_by(cancel.clone());
        let built = grade::build_all(&found.submissions, &watch, |it| {
            Program::build(it, &builder, &watch)
        })?;
        let (mut programs, mut unbuilt) = (Vec::new(), Vec::new());
        for (submission, built) in found.submissions.iter().zip(built) {
            match built.inspect_err(|error| message::error(error)) {
                Ok(program) => programs.push(program),
                Err(error) => unbuilt.push((submission.label(), error)),
            }
        }
        let solutions =
            programs.iter().map(|program| Results::of(program, &options, &tests, &watch));
        let grading =
            Grading { unbuilt, ..Grading::run(&tests, &options, solutions.collect(), &watch)? };
        drop(progress);
        grading.caveats().iter().for_each(message::warning);

        if !grading.solutions.is_empty() {
            let text = tables::all(&grading);
            match csv.iter().chain(&page).any(Output::is_stdout) {
                true => message::result(text.trim_end()),
                false => output::print(text)?,
            }
            csv.iter_mut().try_for_each(|out| out.write(grading.csv()))?;
            page.iter_mut().try_for_each(|out| out.write(grading.html()))?;
            output::commit(csv.into_iter().chain(page))?;
        }
        if !grading.unbuilt.is_empty() {
            let names = listed(grading.unbuilt.iter().map(|(name, _)| name), "and");
            bail!("not built, and so not graded: {names}");
        }
        Ok(if grading.is_sound() { Status::Done } else { Status::AtFault })
    })
}

/// The CSV and the page. Neither may replace a test, an answer or a solution.
fn open_outputs(
    args: &Args,
    set: &TestSet,
    submissions: &[Submission],
) -> Result<[Option<Output>; 2]> {
    let wanted: Vec<&Path> = args.out.iter().chain(&args.report).map(AsRef::as_ref).collect();
    if wanted.is_empty() {
        return Ok([None, None]);
    }
    let builder = args.judge.build.builder();
    let mut inputs: Vec<_> = submissions.iter().flat_map(|it| it.files_on_disk(&builder)).collect();
    inputs.extend([args.tests.clone()].into_iter().chain(args.subtasks.clone()));
    inputs.extend(set.files_read());
    paths::check_distinct(&wanted, inputs.iter().map(AsRef::as_ref))?;
    let open = |path: &Option<PathBuf>| {
        path.as_deref()
            .map(|path| Output::create(path).map(|it| it.one_of(wanted.len())))
            .transpose()
    };
    Ok([open(&args.out)?, open(&args.report)?])
}
