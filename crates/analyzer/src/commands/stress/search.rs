//! `stress` without `--from`: the search for a failure.

use std::time::{Duration, Instant};

use anyhow::Result;
use maltius_judge::stress::{self, Finding, Report, Stage, StressOptions, Verdict};
use maltius_work::words::{self, counted, shown};

use super::entry::Entry;
use super::failure::Postmortem;
use super::save::{self, SaveFolder, SavedFailure};
use super::{dialects, lines, summary};
use crate::progress::Progress;
use crate::{Status, message, output};

/// `started` is when the user began to wait, from which `--time` counts.
pub fn run(
    entry: &mut Entry,
    mut options: StressOptions,
    folder: &SaveFolder,
    started: Instant,
) -> Result<Status> {
    let built = Instant::now();
    let readings = dialects::settle(entry)?;
    let entry = &*entry;
    if let Some((reading, report)) = dialects::obstacle(&readings, entry.rules.dialect, entry) {
        let saved = folder.save_failure(&reading.case(), None, entry);
        output::print(report)?;
        return output::print(saved?.words(entry)).map(|()| Status::AtFault);
    }
    message::note(format_args!("Testing as at {entry}"));

    let earlier = folder.earlier_failures();
    if !earlier.is_empty() {
        let count = counted(earlier.len() as u64, "saved failure");
        message::note(format_args!("Replaying {count} first"));
    }
    options.rules = entry.rules;
    options.first = earlier.iter().map(|failure| failure.maps.clone()).collect();
    let (time, doing) = match options.time {
        Some(time) => (time, format!("Searching for {} s", time.as_secs_f64())),
        None => (Duration::MAX, "Searching through a suite's worth of maps, and 10 s more".into()),
    };
    options.time = options.time.map(|time| time.saturating_sub(built.elapsed()));
    let mut report = entry.watched(Progress::new(None, "maps"), &doing, |watch| {
        stress::search(&entry.program, &options, watch)
    })?;
    for time in report.close_calls.iter().map(|&time| words::duration(time)) {
        message::warning(format_args!("a run timed out, but passed in {time} with none beside it"));
    }

    let is_conclusive = report.untried_witness_maps() == 0 || report.was_cancelled;
    let slowest = match report.finding.is_none() && is_conclusive {
        true => summary::time_slowest(&mut report, entry, time)?,
        false => None,
    };
    let (text, status) = match report.finding.take() {
        Some(finding) => {
            explain(finding, &report, entry, options, folder, &earlier)?;
            (String::new(), Status::AtFault)
        }
        None if is_conclusive => {
            (summary::of_success(&report, slowest, entry, started), Status::Done)
        }
        None => (summary::of_too_little(&report), Status::Inconclusive),
    };
    output::print(text + &dialects::closing_words(&readings, entry))?;
    Ok(status)
}

fn explain(
    finding: Finding,
    report: &Report,
    entry: &Entry,
    mut options: StressOptions,
    folder: &SaveFolder,
    earlier: &[SavedFailure],
) -> Result<()> {
    let verdict = finding.case.trial.verdict;
    let holds_it = |saved: &&SavedFailure| saved.maps.ends_with(&finding.case.maps);
    let known = earlier.iter().find(holds_it).filter(|_| finding.stage == Stage::Given);
    let place = match known {
        Some(saved) => format!("{}, which was saved before", shown(&saved.path)),
        None => finding.stage.to_string(),
    };
    if report.set_aside > 0 {
        output::print(summary::of_going_on(report, verdict == Verdict::WrongAnswer))?;
    }
    // A saved failure has been shrunk already, and must not be saved a second time.
    let known = known.filter(|saved| saved.maps == finding.case.maps);
    if known.is_some() {
        options.shrink_time = Duration::ZERO;
    }
    message::note(format_args!("Found: {verdict} in {place}. Looking closer..."));
    let postmortem = Postmortem::new(entry, finding, &options)?;

    let (case, sanitized) = (postmortem.case(), postmortem.sanitized.as_ref());
    let saved = match known {
        Some(known) => save::renew_log(known, case, sanitized),
        None => folder.save_failure(case, sanitized, entry),
    };
    let headline = format!("{}, in {place}.{}", lines::capitalised(verdict), postmortem.history());
    output::print(format!("{headline}\n{}", postmortem.details(entry)))?;
    output::print(saved?.words(entry))
}
