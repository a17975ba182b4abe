//! A grading as one HTML page, which needs no other file and no script.

use std::ops::RangeInclusive;
use std::time::Duration;

use maltius_package::PackageInfo;
use maltius_run::Verdict;
use maltius_suite::subtasks::Scoring;
use maltius_work::words::{counted, duration, memory, points};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::grading::Grading;
use super::results::Results;
use crate::result::TestResult;

/// The tests are numbered at this interval above the table of verdicts.
const TESTS_PER_LABEL: usize = 5;
/// A longer list of tests is cut, because the table shows them all.
const MOST_TESTS_NAMED: usize = 100;
/// The height of one solution's strip of times, in pixels.
const STRIP_HEIGHT: usize = 30;

impl Grading<'_> {
    /// A page with the table of solutions by tests, and the times against the limit.
    pub fn html(&self) -> String {
        let (tests, caveats) = (self.short_test_names(), self.caveats());
        let solutions = counted((self.solutions.len() + self.unbuilt.len()) as u64, "solution");
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { "Grading of " (solutions) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    h1 { "Grading of " (solutions) }
                    p.note { (self.headline().join(" ")) }
                    @if !self.not_applied.is_empty() {
                        p.fault { (PackageInfo::NOT_APPLIED) }
                        ul { @for line in &self.not_applied { li { (line) } } }
                    }
                    @for observation in self.observations(MOST_TESTS_NAMED) { p.fault[observation.is_fault] { (observation.text) } }
                    @for warning in self.tests().all_warnings().chain(&caveats) { p.note { "Warning: " (warning) } }
                    h2 { "Solutions" }
                    (summary(self, &tests))
                    h2 { "The verdict on each test" }
                    (verdicts(self, &tests))
                    h2 { "Running times" }
                    @if let Some(advice) = self.advice() { p.advice { (advice) } }
                    (times(self, &tests))
                    @if !self.unbuilt.is_empty() { h2 { "Failed builds" } }
                    @for (_, error) in &self.unbuilt { pre { (error) } }
                }
            }
        };
        page.into_string()
    }
}

fn summary(grading: &Grading, tests: &[String]) -> Markup {
    let groups: Vec<_> = grading.tests().package.scoring.iter().flat_map(Scoring::names).collect();
    html! { div.scroll { table.summary {
        thead { tr {
            th { "solution" }
            th { "verdict" }
            th { "first failure" }
            th.number { "tests failed" }
            @if !groups.is_empty() { th.number { "score" } }
            @for name in &groups { th.number { (name) } }
            th.number { "slowest run" }
            th.number { "peak memory" }
        } }
        tbody {
            @for solution in &grading.solutions { tr {
                th { (solution.name) }
                td.fault[!solution.is_as_declared()] { (solution.verdict()) }
                td { @if let Some(test) = solution.failed_tests().next() { (tests[test]) } }
                td.number { (solution.failed_tests().count()) }
                @if let Some(score) = &solution.score {
                    td.number { b { (score) } }
                    @for &earned in &score.by_subtask { td.number { (points(earned)) } }
                } @else if !groups.is_empty() { td colspan=(groups.len() + 1) {} }
                td.number { @if let Some(run) = solution.slowest_run() { (run.time_in_words()) } }
                td.number { (memory(solution.peak_memory())) }
            } }
            @for (name, _) in &grading.unbuilt { tr { th { (name) } td.fault { "not built" } } }
        }
    } } }
}

fn verdicts(grading: &Grading, tests: &[String]) -> Markup {
    let letter = |verdict: Verdict| {
        Some(verdict.letter()).filter(char::is_ascii_alphabetic).unwrap_or('\u{a0}')
    };
    html! {
        div.scroll { table.grid {
            thead { tr {
                th { "test" }
                @for (index, names) in tests.chunks(TESTS_PER_LABEL).enumerate() {
                    th colspan=(names.len()) title=(names[0]) { (index * TESTS_PER_LABEL + 1) }
                }
            } }
            tbody { @for solution in &grading.solutions { tr {
                th { (solution.name) }
                @for (run, test) in solution.runs.iter().zip(tests) {
                    td class=(class_of(run.verdict)) title=(tooltip(run, test)) { (letter(run.verdict)) }
                }
            } } }
        } }
        p.note {
            @for verdict in grading.verdicts() {
                span.key { b class=(class_of(verdict)) { (letter(verdict)) } (verdict) } " "
            }
            "Point at a cell to see its test, time and memory."
        }
    }
}

fn times(grading: &Grading, tests: &[String]) -> Markup {
    let advised = grading.advice().and_then(|advice| advice.limit);
    let limits = grading.solutions.iter().map(|solution| solution.runner.time_limit());
    let runs = grading.solutions.iter().flat_map(|solution| &solution.runs);
    let axis = Axis::around(runs.map(|run| run.execution.time).chain(limits).chain(advised));
    let rule = |time: Duration, class: &str| {
        let x = axis.place(time);
        html! { line class=(class) x1=(x) x2=(x) y1="0" y2="100%" {} }
    };
    let strip = |solution: &Results| {
        html! {
            svg height=(STRIP_HEIGHT) role="img" aria-label={ "The times of " (solution.name) } {
                @for tick in axis.ticks() { (rule(tick, "tick")) }
                (rule(solution.runner.time_limit(), "limit"))
                @if let Some(advised) = advised { (rule(advised, "advised")) }
                @for (index, (run, test)) in solution.runs.iter().zip(tests).enumerate() {
                    // Dots lie at several heights, so that runs of one time do not hide each other.
                    @let y = STRIP_HEIGHT / 2 - 5 + index * 4 % 11;
                    circle class=(class_of(run.verdict)) cx=(axis.place(run.execution.time)) cy=(y) r="3.5" {
                        title { (tooltip(run, test)) }
                    }
                }
            }
        }
    };
    html! {
        div.times {
            @for solution in &grading.solutions { span { (solution.name) } (strip(solution)) }
            span {}
            svg height="20" { @for tick in axis.ticks() {
                text x=(axis.place(tick)) y="15" { (duration(tick).replace(".0", "")) }
            } }
        }
        p.note {
            "Each dot is the CPU time of one run, on a logarithmic scale. The solid line is the \
             limit, and a run is stopped at twice the limit."
            @if advised.is_some() { " The dashed line is the advised limit." }
        }
    }
}

fn class_of(verdict: Verdict) -> String {
    verdict.to_string().replace(' ', "-")
}

fn tooltip(run: &TestResult, test: &str) -> String {
    let figures = format!(
        "{test}: {}, {}, {}",
        run.verdict,
        run.time_in_words(),
        memory(run.execution.memory)
    );
    run.detail.iter().fold(figures, |text, detail| format!("{text}\n{detail}"))
}

/// A logarithmic axis of time, as the powers of ten of a second that it spans.
struct Axis(RangeInclusive<i32>);

impl Axis {
    /// No run of a real program is quicker than this power.
    const LEAST_POWER: f64 = -4.0;

    fn around(times: impl Iterator<Item = Duration> + Clone) -> Axis {
        let least = Axis::power(times.clone().min().unwrap_or_default()).floor() as i32;
        let most = Axis::power(times.max().unwrap_or_default()).ceil() as i32;
        Axis(least..=most.max(least + 1))
    }

    fn power(time: Duration) -> f64 {
        time.as_secs_f64().log10().max(Axis::LEAST_POWER)
    }

    fn ticks(&self) -> impl Iterator<Item = Duration> {
        self.0.clone().map(|power| Duration::from_secs_f64(10f64.powi(power)))
    }

    /// The place of a time, as a percentage of the width.
    fn place(&self, time: Duration) -> String {
        let (least, most) = (f64::from(*self.0.start()), f64::from(*self.0.end()));
        format!("{:.2}%", 100.0 * (Axis::power(time) - least) / (most - least))
    }
}
