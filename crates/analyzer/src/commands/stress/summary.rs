//! Saying what a program has passed.

use std::time::Instant;

use maltius_judge::stress::{Passed, Report, Slowest};
use maltius_solver::{Outcome, exact};
use maltius_suite::Goal;
use maltius_work::words::{self, counted, grouped};

use crate::solution::conclusion::Conclusion;
use crate::solution::lines;
use crate::solution::screen::Screen;
use crate::solution::tested::TestedProgram;
use crate::table;

/// The report on a search whose time ran out before it had tried every known mistake.
pub fn of_too_little(report: &Report) -> (String, Conclusion) {
    let conclusion = Conclusion::inconclusive(format_args!(
        "the time ran out before {} of the {} that expose known mistakes were tested. \
         Use a longer --time.",
        report.untried_counterexamples(),
        counted(report.counterexample_maps, "map"),
    ));
    (stages(report), conclusion)
}

/// The report on a program that has not failed. It states all the time since the user began to wait.
pub fn of_success(
    report: &Report,
    slowest: Option<Slowest>,
    tested: &TestedProgram,
    started: Instant,
    screen: Screen,
) -> (String, Conclusion) {
    let maps = counted(report.maps(), "map");
    let mut text = format!(
        "No failure{}: {maps} tested in {}.\n\n{}",
        if report.was_cancelled { " so far" } else { "" },
        words::duration(started.elapsed()),
        stages(report),
    );
    text.extend(slowest.map(|slowest| of_slowest(slowest, report, tested, screen)));
    let next = match report.is_suite_done {
        true => "To check its speed, run `maltius bench` on it.",
        false => "Some hard maps were not tested, so leave out --time for a full test.",
    };
    let conclusion = match report.was_cancelled {
        true => Conclusion::inconclusive("the search was interrupted. Run it again for a result."),
        false => Conclusion::passed(format_args!("the program was right on {maps}. {next}")),
    };
    (text, conclusion)
}

/// What `--keep-going` has skipped. The text is empty if it has skipped nothing.
pub fn of_going_on(report: &Report, has_wrong_answer: bool, screen: Screen) -> String {
    if report.set_aside == 0 {
        return String::new();
    }
    let mut text = String::new();
    if !has_wrong_answer {
        text += &format!("No wrong answer: {} passed.\n", counted(report.maps(), "map"));
        text.extend(screen.verbose.then(|| format!("\n{}\n", stages(report))));
    }
    let runs = counted(report.set_aside, "run");
    text += &format!("The search skipped {runs} that crashed or went over a limit.");
    if let Some(cells) = report.most_open_cells {
        text += &format!(" It then used only maps with at most {cells} open cells.");
    }
    text + if has_wrong_answer { "\n" } else { "\nThe first skipped run is shown below.\n\n" }
}

fn stages(report: &Report) -> String {
    let row = |passed: &Passed| {
        let share = |outcome| 100.0 * passed.count(outcome) as f64 / passed.maps() as f64;
        let shares = Outcome::ALL.map(|outcome| format!("{:.0}%", share(outcome)));
        let counts = [passed.stage.to_string(), grouped(passed.runs), grouped(passed.maps())];
        [counts, shares].concat()
    };
    let header = [&["kind of test", "runs", "maps"][..], &Outcome::ALL.map(Outcome::name)].concat();
    table::render(&header, 1, report.stages.iter().map(row))
}

fn of_slowest(
    Slowest { map, time, start_up }: Slowest,
    report: &Report,
    tested: &TestedProgram,
    screen: Screen,
) -> String {
    let (size, solution) = (map.size(), exact::solve(&map));
    let place = match Goal::ALL.iter().find(|goal| goal.record() == map) {
        Some(goal) => format!("the built-in hard map `{}`.\n", goal.name()),
        None if screen.verbose => {
            format!("this map, whose outcome is {solution}:\n{}", lines::indented(&map.to_string()))
        }
        None => format!("a {size} map, which --verbose shows.\n"),
    };
    let limit = tested.settings.limits.time;
    let fitting = match limit.saturating_sub(start_up).div_duration_f64(time) {
        count if count.is_finite() => {
            let maps = counted(count as u64, "such map");
            format!("The time limit of {} s is enough for {maps}", limit.as_secs_f64())
        }
        _ => "That time is too short to estimate how many such maps fit in the time limit".into(),
    };
    format!(
        "\nSlowest: {} of CPU time (including {} to start the program), on {place}{fitting}.\n\
         Peak memory: {}, of {} MB allowed.\n",
        words::duration(start_up + time),
        words::duration(start_up),
        words::memory(report.peak_memory),
        tested.settings.limits.memory_mib,
    )
}
