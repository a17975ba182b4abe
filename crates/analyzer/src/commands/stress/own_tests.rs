//! `stress --from`: a verdict for each of the user's own tests.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use maltius_judge::stress::{self, Replay, StressOptions};
use maltius_judge::{PreparedTests, TestResult};
use maltius_package::PackageInfo;
use maltius_run::Verdict;
use maltius_sets::Test;
use maltius_solver::{Dialect, Size};
use maltius_suite::subtasks::Scoring;
use maltius_work::words::{self, counted, quoted};

use super::failure::StudiedFailure;
use crate::commands::grade::not_applied;
use crate::progress::{self, Progress};
use crate::solution::conclusion::Conclusion;
use crate::solution::probe;
use crate::solution::save::SaveFolder;
use crate::solution::screen::{REPORT_LINES, Screen};
use crate::solution::tested::{TestedProgram, argument};
use crate::{input, message, output};

/// Without `--verbose`, a set with more tests than this gets a line only for its first failures.
const MOST_TESTS_LISTED: usize = 10;
const MOST_FAILURES_LISTED: usize = 3;
const MOST_SETTINGS_LISTED: usize = 2;

/// Reads the tests, and warns of their faults.
pub fn load(
    paths: &[PathBuf],
    dialect: Option<Dialect>,
    max_size: Size,
    screen: Screen,
) -> Result<PreparedTests> {
    let mut set = input::test_set(paths)?;
    let tests = PreparedTests::new(&mut set, dialect, max_size)?;
    warn_of_package(&tests.package, screen);
    let of_maps = set.tests.iter().flat_map(|test| &test.notes).map(ToString::to_string);
    let of_answers =
        tests.bad_answer_files.iter().map(|fault| format!("{fault}; the right answer is used"));
    screen.warn(of_answers.chain(tests.warnings.iter().cloned()).chain(of_maps));
    tests.respelling.iter().chain(&tests.notes).for_each(message::note);
    ensure!(!tests.tests.is_empty(), "every map is larger than --max-size; raise it");
    Ok(tests)
}

/// Says how these runs differ from those of the package's judge.
fn warn_of_package(package: &PackageInfo, screen: Screen) {
    not_applied(&screen.first(&package.not_applied, MOST_SETTINGS_LISTED, "setting"))
        .inspect(|block| message::warning(block.trim_end()));
    if !package.missing_tests.is_empty() {
        let count = counted(package.missing_tests.len() as u64, "test");
        message::warning(format_args!(
            "the package is incomplete: it lists {count} that it does not contain"
        ));
    }
    let has_own_limits = package.tests.iter().any(|rules| rules.limits != Default::default());
    if has_own_limits || package.derived_time.is_some() && package.limits.time.is_none() {
        message::warning(
            "the package's judge uses other limits than these on some tests; to apply them, use `maltius grade`",
        );
    }
}

pub fn run(
    tested: &TestedProgram,
    tests: &PreparedTests,
    options: &StressOptions,
    folder: Option<&SaveFolder>,
    screen: Screen,
) -> Result<Conclusion> {
    tested.show_caveats();
    let source = match tested.settings.is_from_package {
        true => "the package".into(),
        false => format!("the judge {}", tested.settings.judge),
    };
    message::note(format_args!("Testing with the settings of {source}, in {}.", tested.limits()));
    let (replay, listed) = replay(tested, tests, options, screen)?;

    let score = tests.package.scoring.as_ref().map(|it| score(it, &replay)).unwrap_or_default();
    let total = counted(tests.tests.len() as u64, "test");
    let hint = if listed < tests.tests.len() { " Add --verbose to list every test." } else { "" };
    let Some(failure) = replay.failure else {
        output::print(format!("{score}\nPassed {total}.{hint}\n"))?;
        return Ok(Conclusion::passed(
            "the program was right on every test. To search other maps for a failure, leave out --from.",
        ));
    };
    let (test, failed) = (failure.result.test.clone(), replay.failed_tests.len());
    let head = format!(
        "{score}\nFailed {failed} of {total}. The report below is on {}.{hint}",
        name(&test)
    );

    let obstacle =
        replay.probes.as_ref().and_then(|it| probe::obstacle(it, test.dialect(), tested));
    if let Some((_, report)) = obstacle {
        output::print(format!("{head}\n\n{report}"))?;
        if let Some(folder) = folder {
            output::print(folder.save_failure(&failure.result, &[])?.words(tested))?;
        }
        return Ok(probe::obstacle_conclusion());
    }
    let studied = StudiedFailure::new(tested, failure, options)?;
    let result = &studied.failure.result;
    let saved = folder.map(|it| it.save_failure(result, &studied.log()));
    let tail = match &saved {
        Some(saved) => saved.as_ref().map(|saved| saved.words(tested)).unwrap_or_default(),
        None => next_steps(result, tested),
    };
    output::print(studied.report(
        tested,
        [&head, &tail],
        screen,
        REPORT_LINES.saturating_sub(listed),
    ))?;
    saved.transpose()?;
    Ok(studied.conclusion(&name(&test)))
}

/// Runs the tests, and lists as many of them as suit the screen. It returns that number too.
fn replay(
    tested: &TestedProgram,
    PreparedTests { tests, .. }: &PreparedTests,
    options: &StressOptions,
    screen: Screen,
) -> Result<(Replay, usize)> {
    let lists_all = screen.verbose || tests.len() <= MOST_TESTS_LISTED;
    let width = tests.iter().map(|test| name(test).chars().count()).max().unwrap_or(0);
    let (mut printed, mut listed) = (Ok(()), 0);
    let print = |TestResult { test, verdict, execution, .. }: &TestResult, is_wrong_dialect| {
        if !lists_all && (*verdict == Verdict::Accepted || listed == MOST_FAILURES_LISTED) {
            return;
        }
        listed += 1;
        let verdict = if is_wrong_dialect { "wrong dialect".into() } else { verdict.to_string() };
        let (time, memory) = (words::duration(execution.time), words::memory(execution.memory));
        let line = format!("{:width$}  {verdict:14}  {time:>6}  {memory:>8}\n", name(test));
        if printed.is_ok() {
            printed = progress::suspend(|| output::print(line));
        }
    };
    let bar = Progress::new(Some(tests.len() as u64), "tests");
    let replay = tested.run(bar, "Running the tests", |runner| {
        stress::replay(runner, tests, options.keeps_going, print)
    })?;
    printed.map(|()| (replay, listed))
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
        "\nTo shrink the input and save it with the program's output, add --out DIR.\n\
         To see why the expected answer is right:\n    {commands}\n"
    )
}
