//! Benchmarks, with a mock whose costs are known exactly.

use std::time::Duration;

use maltius_judge::bench::{self, BenchOptions};
use maltius_judge::stress::{self, Verdict};
use maltius_package::Judge;
use maltius_solver::{Map, Outcome};
use maltius_work::Watch;

use crate::mock::{Mock, in_turn, open_cells, options, rules};

fn measure(cost: fn(&[Map]) -> f64) -> (bench::Sheet, usize) {
    let (mock, options) =
        (Mock { cost, ..Mock::default() }, BenchOptions::new(rules(Judge::Baekjoon)));
    let sheet = bench::measure(&mock, &options, &Watch::default()).unwrap();
    (sheet, mock.runs.into_inner().unwrap().len())
}

#[test]
fn the_law_of_growth_is_found() {
    let (sheet, _) = measure(|maps| maps[0].size().area().pow(2) as f64 * 1e-6);
    let growth = sheet.growth().unwrap();
    assert!((growth.exponent - 2.0).abs() < 0.01 && !growth.is_at_least, "{growth:?}");
}

#[test]
fn runs_that_were_stopped_make_no_law() {
    let (sheet, _) = measure(|maps| if maps[0].size().area() > 25 { 99.0 } else { 0.0 });
    assert!(sheet.fault.is_none() && sheet.growth().is_none());

    let (sheet, runs) = measure(|_| 99.0);
    assert_eq!(
        (sheet.fault.unwrap().trial.verdict, sheet.rows.len(), runs),
        (Verdict::TimeLimit, 0, 1)
    );
}

#[test]
fn the_search_for_the_worst_map_climbs_until_its_time_or_a_limit() {
    let worst = |cost| {
        let (mock, time) = (Mock { cost, ..Mock::default() }, Duration::from_secs(200));
        bench::worst(&mock, &rules(Judge::Baekjoon), 0, time, &Watch::default()).unwrap()
    };
    let found = worst(|maps| 0.01 * (maps[0].queen().x() + maps[0].queen().y()) as f64);
    assert!(found.map.queen().x() + found.map.queen().y() >= 55, "{found:?}");
    assert_eq!(found.cost.verdict(), Verdict::Accepted);

    let found = worst(|maps| if open_cells(&maps[0]) == 900 { 99.0 } else { 0.1 });
    assert_eq!((found.cost.verdict(), open_cells(&found.map)), (Verdict::TimeLimit, 900));
}

#[test]
fn the_slowest_map_of_a_stress_test_is_timed_without_its_start() {
    let cost = |maps: &[Map]| open_cells(&maps[0]) as f64 * 1e-4;
    let (mock, options) = (Mock { cost, ..Mock::default() }, options(Judge::Baekjoon, 5));
    let mut report = in_turn(|| stress::search(&mock, &options, &Watch::default())).unwrap();
    let most = mock.runs.lock().unwrap().iter().flatten().map(open_cells).max().unwrap();
    let time = Duration::from_secs(5);
    let slowest = bench::slowest(&mock, &options.rules, &mut report, time, &Watch::default());
    let slowest = slowest.unwrap().unwrap();
    assert_eq!(open_cells(&slowest.map), most);
    assert!((slowest.time.as_secs_f64() - most as f64 * 1e-4).abs() < 1e-3);
}

#[test]
fn a_wrong_answer_while_the_slowest_maps_are_timed_is_a_finding() {
    let options = options(Judge::Baekjoon, 1);
    let mut report = stress::search(&Mock::default(), &options, &Watch::default()).unwrap();
    let turned_wrong = Mock { play: |_, _| Outcome::Draw, ..Mock::default() };
    let time = Duration::from_secs(5);
    bench::slowest(&turned_wrong, &options.rules, &mut report, time, &Watch::default()).unwrap();
    assert_eq!(report.finding.unwrap().case.trial.verdict, Verdict::WrongAnswer);
}
