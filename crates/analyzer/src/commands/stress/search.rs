//! `stress` without `--from`: the search for a failure.

use std::time::{Duration, Instant};

use anyhow::Result;
use maltius_judge::Probes;
use maltius_judge::stress::{self, Stage, StressOptions};
use maltius_run::{RunError, Verdict};
use maltius_work::words::{self, shown};

use super::failure::StudiedFailure;
use super::summary;
use crate::progress::Progress;
use crate::solution::conclusion::Conclusion;
use crate::solution::save::{self, SaveFolder, SavedFailure};
use crate::solution::screen::{REPORT_LINES, Screen};
use crate::solution::tested::TestedProgram;
use crate::solution::{lines, probe};
use crate::{message, output};

/// The slowest maps are timed again for a tenth as long as the search took, within these bounds.
const TIMING: (Duration, Duration) = (Duration::from_millis(500), Duration::from_secs(5));

/// `started` is when the user began to wait. `--time` counts from `built`, when the build ended.
pub fn run(
    tested: &TestedProgram,
    probes: &Probes,
    options: &StressOptions,
    folder: &SaveFolder,
    screen: Screen,
    [started, built]: [Instant; 2],
) -> Result<Conclusion> {
    if let Some((probe, report)) = probe::obstacle(probes, tested.settings.dialect, tested) {
        let saved = folder.save_failure(probe, &[]);
        output::print(report)?;
        return output::print(saved?.words(tested)).map(|()| probe::obstacle_conclusion());
    }
    message::note(format_args!("Testing with {tested}."));
    let earlier = folder.earlier_failures();

    let doing = match options.time {
        Some(time) => format!("Searching for a failure for {} s", time.as_secs_f64()),
        None => "Searching for a failure".into(),
    };
    let timing = options.time.map_or(TIMING.1, |time| (time / 10).clamp(TIMING.0, TIMING.1));
    let mut options = StressOptions {
        time: options.time.map(|time| time.saturating_sub(built.elapsed())),
        first: earlier.iter().map(|failure| failure.maps.clone()).collect(),
        ..options.clone()
    };
    let mut report = tested
        .run(Progress::new(None, "maps"), &doing, |runner| stress::search(runner, &options))?;
    screen.warn(report.close_calls.iter().map(|&time| {
        let time = words::duration(time);
        format!("a run timed out in parallel with others, but passed in {time} when repeated alone")
    }));
    let is_conclusive = report.untried_counterexamples() == 0 || report.was_cancelled;
    let mut slowest = None;
    if report.failure.is_none() && is_conclusive {
        let (bar, doing) =
            (Progress::waiting("timing the slowest maps"), "Timing the slowest maps");
        slowest =
            match tested.run(bar, doing, |runner| stress::slowest(runner, &mut report, timing)) {
                Err(RunError::Cancelled) => None,
                slowest => slowest?,
            };
    }

    let other_judges = probe::other_judges(probes, tested);
    let Some(failure) = report.failure.take() else {
        let (text, conclusion) = match is_conclusive {
            true => summary::of_success(&report, slowest, tested, started, screen),
            false => summary::of_too_little(&report),
        };
        return output::print(text + &other_judges).map(|()| conclusion);
    };

    let (verdict, maps) = (failure.result.verdict, Vec::from_iter(failure.result.test.maps()));
    let holds_it = |saved: &&SavedFailure| saved.maps.ends_with(&maps);
    let known = earlier.iter().find(holds_it).filter(|_| failure.stage == Stage::Given);
    let place = match known {
        Some(saved) => format!("{}, which an earlier run saved", shown(&saved.path)),
        None => failure.stage.to_string(),
    };
    // A saved failure has been shrunk already, and must not be saved a second time.
    let known = known.filter(|saved| saved.maps == maps);
    if known.is_some() {
        options.shrink_time = Duration::ZERO;
    }
    message::note("Found a failure. Looking for its cause...");
    let studied = StudiedFailure::new(tested, failure, &options)?;

    let (result, log) = (&studied.failure.result, studied.log());
    let saved = match known {
        Some(known) => save::renew_log(&known.path, result, &log),
        None => folder.save_failure(result, &log),
    };
    let going_on = summary::of_going_on(&report, verdict == Verdict::WrongAnswer, screen);
    let head = format!("{going_on}{}, found while testing {place}.", lines::capitalised(verdict));
    let files = saved.as_ref().map(|saved| saved.words(tested)).unwrap_or_default();
    output::print(studied.report(tested, [&head, &(other_judges + &files)], screen, REPORT_LINES))?;
    Ok(studied.conclusion(&saved?.name()))
}
