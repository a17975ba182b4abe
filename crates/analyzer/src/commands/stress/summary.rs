//! Saying what a program has passed.

use std::time::{Duration, Instant};

use anyhow::Result;
use maltius_judge::bench::{self, Slowest};
use maltius_judge::stress::{Passed, Report, RunError};
use maltius_solver::{Outcome, Solver};
use maltius_suite::Goal;
use maltius_work::words::{self, counted, grouped};

use super::entry::Entry;
use super::lines;
use crate::progress::Progress;
use crate::table;

/// The slowest maps are timed again for a tenth as long as the search took, within these bounds.
const TIMING: (Duration, Duration) = (Duration::from_millis(500), Duration::from_secs(5));

/// Times the slowest maps of a search that was given `time`.
pub fn time_slowest(report: &mut Report, entry: &Entry, time: Duration) -> Result<Option<Slowest>> {
    let (bar, time) =
        (Progress::waiting("timing the slowest maps"), (time / 10).clamp(TIMING.0, TIMING.1));
    let slowest = entry.watched(bar, "Timing the slowest maps", |watch| {
        bench::slowest(&entry.program, &entry.rules, report, time, watch)
    });
    match slowest {
        Err(RunError::Cancelled) => Ok(None),
        slowest => Ok(slowest?),
    }
}

/// The report on a search whose time ran out before it had tried every known mistake.
pub fn of_too_little(report: &Report) -> String {
    format!(
        "Inconclusive: the time ran out before {} of the {} that expose known mistakes.\n\
         Give a longer --time, or leave it out.\n\n{}",
        report.untried_witness_maps(),
        counted(report.witness_maps, "map"),
        stages(report),
    )
}

/// The report on a program that has not failed. It states all the time since the user began to wait.
pub fn of_success(
    report: &Report,
    slowest: Option<Slowest>,
    entry: &Entry,
    started: Instant,
) -> String {
    let mut text = format!(
        "No failure{}: {} in {} and {}.\n\n{}",
        if report.was_cancelled { " so far" } else { "" },
        counted(report.maps(), "map"),
        counted(report.runs, "run"),
        words::duration(started.elapsed()),
        stages(report),
    );
    if !report.is_suite_done && !report.was_cancelled {
        text += "\nThe time ran out before a suite's worth of hard maps. Leave out --time to run that many.\n";
    }
    text.extend(slowest.map(|slowest| of_slowest(slowest, report, entry)));
    text
}

/// What `--keep-going` has gone past.
pub fn of_going_on(report: &Report, has_wrong_answer: bool) -> String {
    let left_out = report.most_open_cells.map(|cells| {
        format!(", and then left out maps of over {}", counted(cells as u64, "open cell"))
    });
    let runs = counted(report.set_aside, "run");
    let went_on =
        format!("We went past {runs} that did not end well{}", left_out.unwrap_or_default());
    match has_wrong_answer {
        true => format!("{went_on}.\n\n"),
        false => format!(
            "No wrong answer: {} in {}.\n\n{}\n{went_on}. This was the first:\n\n",
            counted(report.maps(), "map"),
            counted(report.runs, "run"),
            stages(report)
        ),
    }
}

fn stages(report: &Report) -> String {
    let row = |passed: &Passed| {
        let share = |outcome| 100.0 * passed.count(outcome) as f64 / passed.maps() as f64;
        let shares = Outcome::ALL.map(|outcome| format!("{:.0}%", share(outcome)));
        let counts = [passed.stage.to_string(), grouped(passed.runs), grouped(passed.maps())];
        [counts, shares].concat()
    };
    let header = [&["tried", "runs", "maps"][..], &Outcome::ALL.map(Outcome::name)].concat();
    table::render(&header, 1, report.stages.iter().map(row))
}

fn of_slowest(
    Slowest { map, time, start_up, .. }: Slowest,
    report: &Report,
    entry: &Entry,
) -> String {
    let place = match Goal::ALL.iter().find(|goal| goal.record() == map) {
        Some(goal) => format!("the record map {}.\n", goal.name()),
        None => {
            format!(
                "this {}.\n{}",
                Solver::default().solve(&map),
                lines::indented(&map.to_string())
            )
        }
    };
    let limit = entry.rules.time;
    let fitting = match limit.saturating_sub(start_up).div_duration_f64(time) {
        count if count.is_finite() => {
            let maps = counted(count as u64, "such map");
            format!("The {} s allowed would fit {maps}", limit.as_secs_f64())
        }
        _ => "That is too quick to say how many such maps would fit in the time limit".into(),
    };
    format!(
        "\nSlowest: {} of CPU time, {} of it to start, on {place}{fitting}.\n\
         Peak memory: {}, of {} MB allowed.\n",
        words::duration(start_up + time),
        words::duration(start_up),
        words::memory(report.peak_memory),
        entry.rules.memory_mib,
    )
}
