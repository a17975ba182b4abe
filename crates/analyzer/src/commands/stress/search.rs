//! `stress` without `--from`: the search for a failure.

use std::time::{Duration, Instant};

use anyhow::Result;
use maltius_judge::Probes;
use maltius_judge::stress::{self, Failure, Report, Stage, StressOptions};
use maltius_run::{RunError, Verdict};
use maltius_work::words::{self, counted, shown};

use super::failure::StudiedFailure;
use super::summary;
use crate::progress::Progress;
use crate::solution::save::{self, SaveFolder, SavedFailure};
use crate::solution::tested::TestedProgram;
use crate::solution::{lines, probe};
use crate::{Status, message, output};

/// The slowest maps are timed again for a tenth as long as the search took, within these bounds.
const TIMING: (Duration, Duration) = (Duration::from_millis(500), Duration::from_secs(5));

/// `started` is when the user began to wait. `--time` counts from `built`, when the build ended.
pub fn run(
    tested: &TestedProgram,
    probes: &Probes,
    options: &StressOptions,
    folder: &SaveFolder,
    [started, built]: [Instant; 2],
) -> Result<Status> {
    if let Some((probe, report)) = probe::obstacle(probes, tested.settings.dialect, tested) {
        let saved = folder.save_failure(probe, &[]);
        output::print(report)?;
        return output::print(saved?.words(tested)).map(|()| Status::AtFault);
    }
    message::note(format_args!("Testing as at {tested}"));
    let earlier = folder.earlier_failures();
    if !earlier.is_empty() {
        let count = counted(earlier.len() as u64, "saved failure");
        message::note(format_args!("Replaying {count} first"));
    }

    let doing = match options.time {
        Some(time) => format!("Searching for {} s", time.as_secs_f64()),
        None => "Searching through a suite's worth of maps, and 10 s more".into(),
    };
    let timing = options.time.map_or(TIMING.1, |time| (time / 10).clamp(TIMING.0, TIMING.1));
    let options = StressOptions {
        time: options.time.map(|time| time.saturating_sub(built.elapsed())),
        first: earlier.iter().map(|failure| failure.maps.clone()).collect(),
        ..options.clone()
    };
    let mut report = tested
        .run(Progress::new(None, "maps"), &doing, |runner| stress::search(runner, &options))?;
    for time in report.close_calls.iter().map(|&time| words::duration(time)) {
        message::warning(format_args!("a run timed out, but passed in {time} with none beside it"));
    }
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

    let (text, status) = match report.failure.take() {
        Some(failure) => {
            explain(failure, &report, tested, options, folder, &earlier)?;
            (String::new(), Status::AtFault)
        }
        None if is_conclusive => {
            (summary::of_success(&report, slowest, tested, started), Status::Done)
        }
        None => (summary::of_too_little(&report), Status::Inconclusive),
    };
    output::print(text + &probe::other_judges(probes, tested))?;
    Ok(status)
}

fn explain(
    failure: Failure,
    report: &Report,
    tested: &TestedProgram,
    mut options: StressOptions,
    folder: &SaveFolder,
    earlier: &[SavedFailure],
) -> Result<()> {
    let (verdict, maps) = (failure.result.verdict, Vec::from_iter(failure.result.test.maps()));
    let holds_it = |saved: &&SavedFailure| saved.maps.ends_with(&maps);
    let known = earlier.iter().find(holds_it).filter(|_| failure.stage == Stage::Given);
    let place = match known {
        Some(saved) => format!("{}, which was saved before", shown(&saved.path)),
        None => failure.stage.to_string(),
    };
    if report.set_aside > 0 {
        output::print(summary::of_going_on(report, verdict == Verdict::WrongAnswer))?;
    }
    // A saved failure has been shrunk already, and must not be saved a second time.
    let known = known.filter(|saved| saved.maps == maps);
    if known.is_some() {
        options.shrink_time = Duration::ZERO;
    }
    message::note(format_args!("Found: {verdict} in {place}. Looking closer..."));
    let studied = StudiedFailure::new(tested, failure, &options)?;

    let (result, log) = (&studied.failure.result, studied.log());
    let saved = match known {
        Some(known) => save::renew_log(&known.path, result, &log),
        None => folder.save_failure(result, &log),
    };
    let headline = format!("{}, in {place}.{}", lines::capitalised(verdict), studied.history());
    output::print(format!("{headline}\n{}", studied.details(tested)))?;
    output::print(saved?.words(tested))
}
