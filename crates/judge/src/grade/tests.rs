//! Grading and hardening with mocks, which only pretend to take time.

use std::time::Duration;

use maltius_run::{Ending, Execution, RunError};
use maltius_solver::{Dialect, Map, Outcome};
use maltius_work::{Cancel, Watch};

use super::*;
use crate::stress::{Attempt, Contestant, Rules, Trial, Verdict, from_fn};
use maltius_package::Expected::{self, *};
use maltius_package::{Judge, Limits};
use maltius_sets::Test;
use maltius_solver::exact;
use maltius_suite::Suite;
use maltius_suite::sample;
use maltius_suite::subtasks::{Scoring, Subtasks};

/// A right solution whose time, in milliseconds, depends on the attempt.
struct Timed<F>(F);

impl<F: Fn(&Attempt) -> u64 + Sync> Contestant for Timed<F> {
    fn attempt(&self, attempt: &Attempt<'_>) -> Result<Trial, RunError> {
        let Rules { time: limit, grace, .. } = *attempt.rules;
        let time = Duration::from_millis(self.0(attempt)).min(limit + grace + TICK);
        let ending = if time > limit { Ending::OutOfTime } else { Ending::Exited(0) };
        Ok(attempt.judge(Execution::new(ending, time, attempt.test.answer().into(), Vec::new())))
    }
}

const TICK: Duration = Duration::from_millis(1);

fn timed(
    name: &str,
    expected: Option<Expected>,
    millis: impl Fn(&Attempt) -> u64 + Send + Sync + 'static,
) -> Entrant {
    Entrant::new(name, expected, Timed(millis))
}

fn wrong_on(name: &str, expected: Option<Expected>, is_wrong: fn(&Map) -> bool) -> Entrant {
    let solve = move |map: &Map| match exact::outcome(map) {
        right if !is_wrong(map) => right,
        Outcome::Escape => Outcome::Catch,
        _ => Outcome::Escape,
    };
    Entrant::new(name, expected, from_fn(solve))
}

fn width(map: &Map) -> usize {
    map.size().width()
}

fn limits(seconds: u64) -> Limits {
    Limits { time: Duration::from_secs(seconds), ..Judge::Hdu.limits() }
}

/// Corridors of 3, 4, 5 and 12 cells, in a second each.
fn exam() -> Exam {
    let test = |width: usize| {
        let map: Map = format!("{width} 1 AQE{}", ".".repeat(width - 3)).parse().unwrap();
        maltius_sets::Test::new(format!("tests/{width}.in"), [map], Dialect::Single)
    };
    let mut exam =
        Exam::new([3, 4, 5, 12].map(test).into(), Rules::new(Dialect::Single, limits(1)));
    let maps = exam.tests.iter().map(maltius_sets::Test::maps);
    exam.scoring = Some(Scoring::by_constraints(&Subtasks::standard(), maps));
    exam
}

fn grade(entrants: &[Entrant]) -> Grading {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    pool.install(|| Grading::of(exam(), entrants, &Watch::default())).unwrap()
}

fn marks(standing: &Standing) -> String {
    standing.runs.iter().map(Run::mark).collect()
}

#[test]
fn verdicts_scores_and_remarks_follow_from_the_runs() {
    let grading = grade(&[
        timed("right", Some(Accepted), |_| 200),
        wrong_on("wide", Some(WrongAnswer), |map| width(map) > 10),
        wrong_on("sure", Some(Accepted), |map| width(map) == 3),
        timed(
            "slow",
            None,
            |it| if width(&it.test.maps().next().unwrap()) >= 5 { 9000 } else { 1 },
        ),
        timed("quick", Some(RunTimeError), |_| 1),
    ]);
    let row = |it: &Standing| format!("{} {}", marks(it), it.score.as_ref().unwrap());
    let rows: Vec<_> = grading.standings.iter().map(row).collect();
    assert_eq!(rows, [".... 100", "...W 30", "W... 0", "..TT 0", ".... 100"]);
    assert!(!grading.is_as_declared());
    let observations: Vec<_> = grading.observations().iter().map(Observation::to_string).collect();
    assert!(
        observations[0].starts_with("sure is declared accepted, but gets wrong answer on 3.in")
    );
    assert_eq!(
        observations[1..],
        [
            "quick is declared run_time_error, but passes every test.",
            "Only one test fails wide: 12.in.",
            "No wrong solution fails 2 tests: 3.in and 4.in.",
        ]
    );
    let advice = grading.advice();
    assert_eq!(advice.limit, Some(Duration::from_secs(1)));
    assert!(advice.to_string().contains("slow takes over 2.0 s"), "{advice}");
}

#[test]
fn only_a_time_out_that_happens_alone_counts() {
    let crowded = |alone, beside| move |it: &Attempt| if it.is_alone { alone } else { beside };
    let both = |it: &Attempt| {
        if it.is_alone && width(&it.test.maps().next().unwrap()) < 12 { 900 } else { 1300 }
    };
    let grading = grade(&[
        timed("close", None, crowded(900, 1300)),
        timed("starved", None, crowded(10, 9000)),
        timed("both", None, both),
    ]);
    let rows: Vec<_> = grading.standings.iter().map(marks).collect();
    assert_eq!(rows, ["....", "....", "...T"]);
    assert_eq!(grading.advice().limit, None);
    assert!(grading.advice().to_string().starts_with("No time limit separates"));
}

#[test]
fn names_stay_text_in_the_csv_and_the_page() {
    let grading = grade(&[timed("=<script>,x.py", None, |_| 1500)]);
    let csv = String::from_utf8(grading.csv()).unwrap();
    assert_eq!(csv.lines().nth(1), Some("\"./=<script>,x.py\",tests/3.in,time limit,1.500000,"));
    let page = grading.html();
    assert!(page.contains("=&lt;script&gt;,x.py") && !page.contains("<script"));
    assert_eq!(page.matches("<circle").count(), 4);
}

#[test]
fn a_cancelled_grading_has_no_result() {
    let cancel = Cancel::default();
    let watch = Watch::default().cancelled_by(cancel.clone()).on_progress(move |_| cancel.cancel());
    let result = Grading::of(exam(), &[timed("right", None, |_| 1)], &watch);
    assert!(matches!(result, Err(GradeError::Cancelled)), "{result:?}");
}

fn hardened(
    entrants: &[Entrant],
    dialect: Dialect,
    is_time_automatic: bool,
) -> Result<(Suite, Hardening), GradeError> {
    let tests = sample().into_iter().map(|map| Test::new("", [map], dialect));
    let mut suite = Suite::of(dialect, 0, tests.collect());
    let search_time = Duration::from_millis(50);
    let options = HardenOptions { search_time, is_time_automatic, ..HardenOptions::default() };
    let hardening = harden(&mut suite, entrants, limits(8), &options, &Watch::default())?;
    Ok((suite, hardening))
}

#[test]
fn a_slow_solution_gets_a_test_and_the_limit_falls_between() {
    let by_area = |millis: u64| {
        move |it: &Attempt| it.test.maps().map(|map| map.size().area() as u64 * millis / 900).sum()
    };
    let entrants = [
        timed("right", Some(Accepted), by_area(100)),
        timed("slow", Some(TimeLimitExceeded), by_area(900)),
        timed("quick", Some(WrongAnswer), |_| 1),
    ];
    let (suite, hardening) = hardened(&entrants, Dialect::Single, true).unwrap();
    assert_eq!(suite.tests[6].maps().collect::<Vec<_>>()[0].size().area(), 900);
    assert_eq!(hardening.limits.time, Duration::from_millis(300));
    let verdicts: Vec<_> = hardening.standings.iter().map(Standing::verdict).collect();
    assert_eq!(verdicts, [Verdict::Accepted, Verdict::TimeLimit, Verdict::Accepted]);
    assert!(hardening.searches[1].to_string().starts_with("found nothing against quick"));

    // Where a file holds many maps, the slow one is repeated until it passes the limit.
    let (suite, hardening) = hardened(&entrants[..2], Dialect::Eof, false).unwrap();
    assert!(suite.tests[6].maps().collect::<Vec<_>>().len() >= 9);
    assert!(hardening.standings.iter().all(Standing::is_as_declared));
}

#[test]
fn an_accepted_solution_that_fails_stops_the_work_with_a_shrunk_input() {
    let entrants = [wrong_on("sure", Some(Accepted), |map| map.size().height() >= 2)];
    let Err(GradeError::AcceptedFails(failure)) = hardened(&entrants, Dialect::Eof, false) else {
        panic!("the solution is wrong on the sample");
    };
    let AcceptedFailure { name, finding, .. } = *failure;
    assert_eq!((&*name, finding.case.maps[0].size().height()), ("sure", 2));
    assert!(finding.case.maps[0].size().area() <= 4);
}

#[test]
fn a_folder_is_one_solution_or_a_collection_by_what_it_holds() {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("wrong_answer/b.py", "from collections import deque"),
        ("wrong_answer/deque.py", ""),
        ("wrong_answer/notes.txt", ""),
        ("Accepted/a.cpp", "#include \"grid.h\"\nint main() {}"),
        ("Accepted/grid.h", ""),
        ("Accepted/java/Main.java", "class Main { void main() {} }"),
        ("Accepted/java/Grid.java", ""),
        ("more/run_time_error/only.c", "int main() {}"),
        ("loose.rs", "fn main() {}"),
    ] {
        let path = root.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let found = Solutions::find(&[root.path().into(), root.path().join("loose.rs")]).unwrap();
    let inner = |path: &std::path::Path| path.strip_prefix(&root).unwrap().display().to_string();
    let list: Vec<_> = found.list.iter().map(|it| (inner(&it.path), it.expected)).collect();
    let expected = [
        ("Accepted/a.cpp", Some(Accepted)),
        ("Accepted/java", Some(Accepted)),
        ("wrong_answer/b.py", Some(WrongAnswer)),
        ("wrong_answer/deque.py", Some(WrongAnswer)),
        ("more/run_time_error/only.c", Some(RunTimeError)),
        ("loose.rs", None),
    ];
    assert_eq!(list, expected.map(|(path, expected)| (path.to_owned(), expected)));
    assert_eq!(found.skipped, [root.path().join("wrong_answer/notes.txt")]);
}

#[test]
fn a_solution_that_may_fail_in_any_way_is_slow_if_it_times_out() {
    let slow = |it: &Attempt| if width(&it.test.maps().next().unwrap()) >= 5 { 9000 } else { 1 };
    let grading =
        grade(&[timed("right", Some(Accepted), |_| 200), timed("brute", Some(Rejected), slow)]);
    assert_eq!(grading.advice().quickest_slow.unwrap().solution, "brute");
}
