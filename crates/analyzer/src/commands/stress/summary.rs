//! Saying what a program has passed.

use std::time::Instant;

use maltius_judge::stress::{Passed, Report, Slowest};
use maltius_solver::{Outcome, exact};
use maltius_suite::Goal;
use maltius_work::words::{self, counted, grouped};

use crate::solution::lines;
use crate::solution::tested::TestedProgram;
use crate::table;

/// The report on a search whose time ran out before it had tried every known mistake.
pub fn of_too_little(report: &Report) -> String {
    format!(
        "Inconclusive: the time ran out before {} of the {} that expose known mistakes.\n\
         Give a longer --time, or leave it out.\n\n{}",
        report.untried_counterexamples(),
        counted(report.counterexample_maps, "map"),
        stages(report),
    )
}

/// The report on a program that has not failed. It states all the time since the user began to wait.
pub fn of_success(
    report: &Report,
    slowest: Option<Slowest>,
    tested: &TestedProgram,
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
    text.extend(slowest.map(|slowest| of_slowest(slowest, report, tested)));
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
    Slowest { map, time, start_up }: Slowest,
    report: &Report,
    tested: &TestedProgram,
) -> String {
    let place = match Goal::ALL.iter().find(|goal| goal.record() == map) {
        Some(goal) => format!("the record map {}.\n", goal.name()),
        None => {
            format!("this {}.\n{}", exact::solve(&map), lines::indented(&map.to_string()))
        }
    };
    let limit = tested.settings.limits.time;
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
        tested.settings.limits.memory_mib,
    )
}
