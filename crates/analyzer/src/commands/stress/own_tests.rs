//! `stress --from`: a verdict for each of the user's own tests.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use maltius_judge::stress::{self, Replay, StressOptions};
use maltius_judge::{PreparedTests, Runner, TestResult};
use maltius_package::PackageInfo;
use maltius_sets::Test;
use maltius_solver::{Dialect, Size};
use maltius_suite::subtasks::Scoring;
use maltius_work::words::{self, counted, quoted};

use super::failure::StudiedFailure;
use crate::commands::grade::not_applied;
use crate::progress::{self, Progress};
use crate::solution::probe;
use crate::solution::save::SaveFolder;
use crate::solution::tested::{TestedProgram, argument};
use crate::{Status, input, message, output};

/// Reads the tests, and says what is amiss with them.
pub fn load(paths: &[PathBuf], dialect: Option<Dialect>, max_size: Size) -> Result<PreparedTests> {
    let mut set = input::test_set(paths)?;
    let tests = PreparedTests::new(&mut set, dialect, max_size)?;
    message::warnings(set.tests.iter().flat_map(|test| &test.notes));
    warn_of_package(&tests.package);
    tests.warnings.iter().for_each(message::warning);
    for fault in &tests.bad_answer_files {
        message::warning(format_args!("{fault}; the right answer is used"));
    }
    tests.respelling.iter().chain(&tests.notes).for_each(message::note);
    ensure!(!tests.tests.is_empty(), "no map is left to send; raise --max-size");
    Ok(tests)
}

/// Says how these runs differ from those of the package's judge.
fn warn_of_package(package: &PackageInfo) {
    not_applied(&package.not_applied).inspect(|block| message::warning(block.trim_end()));
    if !package.missing_tests.is_empty() {
        let count = counted(package.missing_tests.len() as u64, "test");
        message::warning(format_args!(
            "the package is incomplete: it lists {count} that it does not hold"
        ));
    }
    let has_own_limits = package.tests.iter().any(|rules| rules.limits != Default::default());
    if has_own_limits || package.derived_time.is_some() && package.limits.time.is_none() {
        message::warning(
            "the package's judge has other limits for some tests; `maltius grade` applies them",
        );
    }
}

pub fn run(
    tested: &TestedProgram,
    tests: &PreparedTests,
    options: &StressOptions,
    folder: Option<&SaveFolder>,
) -> Result<Status> {
    tested.show_caveats();
    let source = match tested.settings.is_from_package {
        true => "as the package says".into(),
        false => format!("as at {}", tested.settings.judge),
    };
    message::note(format_args!("Testing in {}, {source}", tested.limits()));
    let replay = replay(tested, tests, options)?;

    if let Some(scoring) = &tests.package.scoring {
        output::print(score(scoring, &replay))?;
    }
    let total = counted(tests.tests.len() as u64, "test");
    let Some(failure) = replay.failure else {
        return output::print(format!("\nPassed {total}.\n")).map(|()| Status::Done);
    };
    let test = failure.result.test.clone();
    let which = if options.keeps_going { "Here is" } else { "The first is" };
    let headline =
        format!("\nFailed {} of {total}. {which} {}.", replay.failed_tests.len(), name(&test));

    let obstacle =
        replay.probes.as_ref().and_then(|it| probe::obstacle(it, test.dialect(), tested));
    let (text, saved) = match obstacle {
        Some((_, report)) => (
            format!("{headline}\n\n{report}"),
            folder.map(|it| it.save_failure(&failure.result, &[])),
        ),
        None => {
            let studied = StudiedFailure::new(tested, failure, options)?;
            let result = &studied.failure.result;
            let saved = folder.map(|it| it.save_failure(result, &studied.log()));
            let next = if saved.is_none() { next_steps(result, tested) } else { String::new() };
            (format!("{headline}{}\n{}{next}", studied.history(), studied.details(tested)), saved)
        }
    };
    output::print(text)?;
    if let Some(saved) = saved {
        output::print(saved?.words(tested))?;
    }
    Ok(Status::AtFault)
}

/// Runs the tests, and prints a line for each.
fn replay(
    tested: &TestedProgram,
    PreparedTests { tests, .. }: &PreparedTests,
    options: &StressOptions,
) -> Result<Replay> {
    let width = tests.iter().map(|test| name(test).chars().count()).max().unwrap_or(0);
    let mut printed = Ok(());
    let print = |TestResult { test, verdict, execution, .. }: &TestResult, is_wrong_dialect| {
        let verdict = if is_wrong_dialect { "wrong dialect".into() } else { verdict.to_string() };
        let (time, memory) = (words::duration(execution.time), words::memory(execution.memory));
        let line = format!("{:width$}  {verdict:14}  {time:>6}  {memory:>8}\n", name(test));
        if printed.is_ok() {
            printed = progress::suspend(|| output::print(line));
        }
    };
    // On a pipe the lines themselves show that work goes on, so no note announces it.
    let bar = Progress::new(Some(tests.len() as u64), "tests");
    let runner = Runner::new(
        tested.program,
        tested.settings,
        &bar.watch().cancelled_by(tested.cancel.clone()),
    );
    let replay = stress::replay(&runner, tests, options.keeps_going, print)?;
    printed.map(|()| replay)
}

/// The name of the test's file, with the map's index if the file was split.
fn name(test: &Test) -> String {
    test.name.clone() + &test.part().map(|index| format!(", map {index}")).unwrap_or_default()
}

/// The line on the points, such as `Score: 30 of 100 (small 30, general 0).`
fn score(scoring: &Scoring, replay: &Replay) -> String {
    let score = scoring.score(|test| !replay.failed_tests.contains(&test));
    let groups = scoring.names().zip(&score.by_subtask);
    let parts: Vec<_> =
        groups.map(|(name, &earned)| format!("{name} {}", words::points(earned))).collect();
    format!("\nScore: {score} of {} ({}).\n", words::points(scoring.full()), parts.join(", "))
}

/// What the user can do with a failure that was neither shrunk nor saved.
fn next_steps(result: &TestResult, tested: &TestedProgram) -> String {
    let (at, file) = (result.wrong_index(), Path::new(&result.test.name));
    let index = result.test.indices.as_ref().map_or(at, |indices| indices[at]);
    let commands = match file.is_file() {
        true => format!(
            "maltius explain {} --index {index}\n    {}",
            argument(file),
            tested.play_command(result.test.dialect(), file, index)
        ),
        // The file is inside an archive, or came through a pipe.
        false => {
            let map = result.wrong_map().to_string().replace('\n', " ");
            format!("echo {} | maltius explain --index 0", quoted(map.trim_end()))
        }
    };
    format!(
        "\nTo shrink the input, and save it with all that the program printed, add --out DIR.\n\
         To see the game:\n    {commands}\n"
    )
}
