//! Grading and the search for counter-tests, with solutions that only pretend to take time.

use std::sync::LazyLock;
use std::time::Duration;

use maltius_judge::counter_tests::{self, CounterTestError, CounterTestOptions, CounterTests};
use maltius_judge::grade::{GradeError, GradeOptions, Grading, Results};
use maltius_judge::{Executor, JudgeSettings, PreparedTests, Request, Runner, from_fn};
use maltius_package::PackageInfo;
use maltius_run::Expected::{self, *};
use maltius_run::{Ending, Execution, Limits, RunError, Verdict};
use maltius_sets::Test;
use maltius_solver::{Dialect, Map, Outcome, exact};
use maltius_suite::subtasks::Subtasks;
use maltius_suite::{Suite, sample};
use maltius_work::{Cancel, Watch};

/// A solution's name, the verdict that it declares, and its behaviour.
type Solution = (&'static str, Expected, Box<dyn Executor>);

/// A right solution whose time, in milliseconds, depends on the request.
struct Timed<F>(F);

impl<F: Fn(&Request) -> u64 + Sync> Executor for Timed<F> {
    fn execute(&self, request: &Request<'_>) -> Result<Execution, RunError> {
        let time = Duration::from_millis(self.0(request)).min(request.limits.longest_time());
        let ending = if time > request.limits.time { Ending::OutOfTime } else { Ending::Exited(0) };
        Ok(Execution::new(ending, time, request.test.answer().into(), Vec::new()))
    }
}

fn timed(
    name: &'static str,
    expected: Expected,
    millis: impl Fn(&Request) -> u64 + Sync + 'static,
) -> Solution {
    (name, expected, Box::new(Timed(millis)))
}

fn wrong_on(name: &'static str, expected: Expected, is_wrong: fn(&Map) -> bool) -> Solution {
    let solve = move |map: &Map| match exact::outcome(map) {
        right if !is_wrong(map) => Ok(right),
        Outcome::Escape => Ok(Outcome::Catch),
        _ => Ok(Outcome::Escape),
    };
    (name, expected, Box::new(from_fn(solve)))
}

fn width(map: &Map) -> usize {
    map.size().width()
}

fn unrun<'a>(
    solutions: &'a [Solution],
    settings: JudgeSettings,
    watch: &Watch,
) -> Vec<Results<'a>> {
    let results = |(name, expected, executor): &'a Solution| {
        Results::new(name, *expected, &Runner::new(&**executor, settings, watch))
    };
    solutions.iter().map(results).collect()
}

/// Corridors of 3, 4, 5 and 12 cells, in the standard subtasks.
static TESTS: LazyLock<PreparedTests> = LazyLock::new(|| {
    let test = |width: usize| {
        let map: Map = format!("{width} 1 AQE{}", ".".repeat(width - 3)).parse().unwrap();
        Test::new(format!("tests/{width}.in"), [map], Dialect::Single).into()
    };
    let mut tests =
        PreparedTests::of([3, 4, 5, 12].map(test).into(), Dialect::Single, PackageInfo::default());
    tests.score_by(&Subtasks::standard());
    tests
});

static OPTIONS: LazyLock<GradeOptions> = LazyLock::new(GradeOptions::default);

/// Grades on two threads, with a second for each test.
fn try_grade<'a>(solutions: &'a [Solution], watch: &Watch) -> Result<Grading<'a>, GradeError> {
    let settings = JudgeSettings::new(Dialect::Single, Limits::new(Duration::from_secs(1), 64));
    let solutions = unrun(solutions, settings, watch);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    pool.install(|| Grading::run(&TESTS, &OPTIONS, solutions, watch))
}

fn grade(solutions: &[Solution]) -> Grading<'_> {
    try_grade(solutions, &Watch::default()).unwrap()
}

fn marks(solution: &Results) -> String {
    solution.runs.iter().map(|run| run.verdict.letter()).collect()
}

#[test]
fn verdicts_scores_and_remarks_follow_from_the_runs() {
    let solutions = [
        timed("right", Accepted, |_| 200),
        wrong_on("wide", WrongAnswer, |map| width(map) > 10),
        wrong_on("sure", Accepted, |map| width(map) == 3),
        timed("slow", Undeclared, |it| {
            if width(&it.test.maps().next().unwrap()) >= 5 { 9000 } else { 1 }
        }),
        timed("quick", RunTimeError, |_| 1),
    ];
    let grading = grade(&solutions);
    let row = |it: &Results| format!("{} {}", marks(it), it.score.as_ref().unwrap());
    let rows: Vec<_> = grading.solutions.iter().map(row).collect();
    assert_eq!(rows, [".... 100", "...W 30", "W... 0", "..TT 0", ".... 100"]);
    assert!(!grading.solutions.iter().all(|it| it.is_as_declared()));
    let observations: Vec<_> = grading.observations(100).into_iter().map(|it| it.text).collect();
    assert!(
        observations[0].starts_with("sure is declared accepted, but gets wrong answer on 3.in")
    );
    assert_eq!(
        observations[1..],
        [
            "quick is declared run_time_error, but passes every test.",
            "wide fails only one test: 12.in.",
            "Tests that every wrong or slow solution passes: 3.in and 4.in.",
        ]
    );
    let advice = grading.advice().unwrap();
    assert_eq!(advice.limit, Some(Duration::from_secs(1)));
    assert!(advice.to_string().contains("slow takes over 2.0 s"), "{advice}");
}

#[test]
fn only_a_time_out_that_happens_alone_counts() {
    let crowded = |alone, beside| move |it: &Request| if it.is_alone { alone } else { beside };
    let both = |it: &Request| {
        if it.is_alone && width(&it.test.maps().next().unwrap()) < 12 { 900 } else { 1300 }
    };
    let solutions = [
        timed("close", Undeclared, crowded(900, 1300)),
        timed("starved", Undeclared, crowded(10, 9000)),
        timed("both", Undeclared, both),
    ];
    let grading = grade(&solutions);
    let rows: Vec<_> = grading.solutions.iter().map(marks).collect();
    assert_eq!(rows, ["....", "....", "...T"]);
    assert_eq!(grading.advice().unwrap().limit, None);
    assert!(grading.advice().unwrap().to_string().starts_with("No time limit separates"));
}

#[test]
fn names_stay_text_in_the_csv_and_the_page() {
    let solutions = [timed("=<script>,x.py", Undeclared, |_| 1500)];
    let grading = grade(&solutions);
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
    let solutions = [(); 9].map(|()| timed("right", Undeclared, |_| 1));
    assert!(matches!(try_grade(&solutions, &watch), Err(GradeError::Cancelled(_))));
}

/// Adds tests to a suite of the sample, which starts with a time limit of 8 s.
fn add_tests(
    solutions: &[Solution],
    dialect: Dialect,
    is_time_automatic: bool,
) -> Result<(Suite, CounterTests, Vec<Results<'_>>), CounterTestError> {
    let tests = sample().into_iter().map(|map| Test::new("", [map], dialect));
    let mut suite = Suite::of(dialect, 0, tests.collect());
    let (search_time, least_time) = (Duration::from_millis(50), Duration::from_millis(100));
    let options = CounterTestOptions {
        search_time,
        is_time_automatic,
        least_time,
        runs_all: false,
        subtasks: Subtasks::standard(),
        unsearched: vec![],
    };
    let (limits, watch) = (Limits::new(Duration::from_secs(8), 64), Watch::default());
    let mut results = unrun(solutions, JudgeSettings::new(dialect, limits), &watch);
    let added = counter_tests::add(&mut suite, &mut results, limits, &options, &watch)?;
    Ok((suite, added, results))
}

#[test]
fn a_slow_solution_gets_a_test_and_the_limit_falls_between() {
    let by_area = |millis: u64| {
        move |it: &Request| it.test.maps().map(|map| map.size().area() as u64 * millis / 900).sum()
    };
    let solutions = [
        timed("right", Accepted, by_area(100)),
        timed("slow", TimeLimitExceeded, by_area(900)),
        timed("quick", WrongAnswer, |_| 1),
    ];
    let (suite, added, results) = add_tests(&solutions, Dialect::Single, true).unwrap();
    assert_eq!(suite.tests[6].maps().next().unwrap().size().area(), 900);
    assert_eq!(added.limits.time, Duration::from_millis(300));
    let verdicts: Vec<_> = results.iter().map(Results::verdict).collect();
    assert_eq!(verdicts, [Verdict::Accepted, Verdict::TimeLimit, Verdict::Accepted]);
    assert!(added.searches[1].starts_with("found no failure of quick"));

    // Where a file holds many maps, the slow one is repeated until it passes the limit.
    let (suite, _, results) = add_tests(&solutions[..2], Dialect::Eof, false).unwrap();
    assert!(suite.tests[6].outcomes().len() >= 9);
    assert!(results.iter().all(Results::is_as_declared));
}

#[test]
fn an_accepted_solution_that_fails_stops_the_work_with_a_shrunk_input() {
    let solutions = [wrong_on("sure", Accepted, |map| map.size().height() >= 2)];
    let Err(CounterTestError::AcceptedFails { name, failure, .. }) =
        add_tests(&solutions, Dialect::Eof, false)
    else {
        panic!("the solution is wrong on the sample");
    };
    let size = failure.result.wrong_map().size();
    assert_eq!((&*name, size.height()), ("sure", 2));
    assert!(size.area() <= 4);
}

#[test]
fn a_solution_that_may_fail_in_any_way_is_slow_if_it_times_out() {
    let slow = |it: &Request| if width(&it.test.maps().next().unwrap()) >= 5 { 9000 } else { 1 };
    let solutions = [timed("right", Accepted, |_| 200), timed("brute", Rejected, slow)];
    let grading = grade(&solutions);
    assert_eq!(grading.advice().unwrap().quickest_slow.unwrap().solution, "brute");
}

#[test]
fn the_advice_leaves_a_partial_solution_its_subtasks_or_says_what_it_loses() {
    let partial = |name, expected, small, large| {
        timed(name, expected, move |it| if it.test.name.ends_with("12.in") { large } else { small })
    };
    let solutions = [timed("right", Accepted, |_| 5), partial("modest", Rejected, 400, 1450)];
    let advice = grade(&solutions).advice().unwrap();
    assert_eq!((advice.limit, advice.losses), (Some(Duration::from_millis(800)), Vec::new()));

    let solutions = [timed("right", Accepted, |_| 5), partial("tight", Rejected, 900, 1450)];
    let advice = grade(&solutions).advice().unwrap().to_string();
    assert!(advice.contains("limit: 0.3 s") && advice.contains("tight would lose 30 points"));
}

#[test]
fn a_time_near_the_limit_gets_a_warning() {
    let solutions = [
        timed("quick", Accepted, |_| 500),
        timed("near", Accepted, |_| 501),
        timed("barely", TimeLimitExceeded, |_| 1499),
        timed("slow", TimeLimitExceeded, |_| 1500),
    ];
    let warnings = grade(&solutions).thin_margins();
    assert!(warnings.len() == 2 && warnings[0].starts_with("the right solution near takes 501 ms"));
    assert!(warnings[1].starts_with("the slow solution barely takes 1.5 s"));
}

#[test]
fn an_automatic_limit_leaves_a_partial_solution_its_subtask() {
    let by_exits =
        |it: &Request| if it.test.input().matches('E').count() == 1 { 400 } else { 1450 };
    let solutions = [timed("right", Accepted, |_| 5), timed("partial", Rejected, by_exits)];
    let (_, added, _) = add_tests(&solutions, Dialect::Single, true).unwrap();
    assert_eq!(added.limits.time, Duration::from_millis(800));
}
