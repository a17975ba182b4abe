//! Benchmarks, with a mock whose costs are known exactly.

use std::time::Duration;

use maltius_judge::bench::{self, BenchOptions, Measurements};
use maltius_judge::stress;
use maltius_package::Judge;
use maltius_run::Verdict;
use maltius_solver::{Map, Outcome};

use crate::mock::{Mock, in_turn, open_cells, options, runner};

fn measure(cost: fn(&[Map]) -> f64) -> (Measurements, usize) {
    let mock = Mock { cost, ..Mock::default() };
    let options = BenchOptions { seed: 0, count: 3, worst_time: None };
    let measurements = bench::measure(&runner(&mock, Judge::Baekjoon), &options).unwrap();
    (measurements, mock.runs.into_inner().unwrap().len())
}

#[test]
fn the_law_of_growth_is_found() {
    let (measurements, _) = measure(|maps| maps[0].size().area().pow(2) as f64 * 1e-6);
    let growth = measurements.growth().unwrap();
    assert!((growth.exponent - 2.0).abs() < 0.01 && !growth.is_at_least, "{growth:?}");
}

#[test]
fn runs_that_were_stopped_make_no_law() {
    let (measurements, _) = measure(|maps| if maps[0].size().area() > 25 { 99.0 } else { 0.0 });
    assert!(measurements.fault.is_none() && measurements.growth().is_none());

    let (measurements, runs) = measure(|_| 99.0);
    assert_eq!(
        (measurements.fault.unwrap().verdict, measurements.rows.len(), runs),
        (Verdict::TimeLimit, 0, 1)
    );
}

#[test]
fn the_search_for_the_worst_map_climbs_until_its_time_or_a_limit() {
    let worst = |cost| {
        let (mock, time) = (Mock { cost, ..Mock::default() }, Duration::from_secs(200));
        let options = BenchOptions { seed: 0, count: 1, worst_time: Some(time) };
        bench::measure(&runner(&mock, Judge::Baekjoon), &options).unwrap().worst.unwrap()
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
    let (mock, options) = (Mock { cost, ..Mock::default() }, options(5));
    let mut report = in_turn(|| stress::search(&runner(&mock, Judge::Baekjoon), &options)).unwrap();
    let most = mock.runs.lock().unwrap().iter().flatten().map(open_cells).max().unwrap();
    let time = Duration::from_secs(5);
    let slowest = stress::slowest(&runner(&mock, Judge::Baekjoon), &mut report, time);
    let slowest = slowest.unwrap().unwrap();
    assert_eq!(open_cells(&slowest.map), most);
    assert!((slowest.time.as_secs_f64() - most as f64 * 1e-4).abs() < 1e-3);
}

#[test]
fn a_wrong_answer_while_the_slowest_maps_are_timed_is_a_finding() {
    let options = options(1);
    let mut report = stress::search(&runner(&Mock::default(), Judge::Baekjoon), &options).unwrap();
    let turned_wrong = Mock { play: |_, _| Outcome::Draw, ..Mock::default() };
    let time = Duration::from_secs(5);
    stress::slowest(&runner(&turned_wrong, Judge::Baekjoon), &mut report, time).unwrap();
    assert_eq!(report.failure.unwrap().result.verdict, Verdict::WrongAnswer);
}
