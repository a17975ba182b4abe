//! The search for a failure: its batch size, its deadline, and how it treats time-outs.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use maltius_judge::stress::{self, History, Report, Stage, StressOptions};
use maltius_judge::{Executor, Runner, from_fn};
use maltius_package::Judge;
use maltius_run::Verdict;
use maltius_solver::{Map, Outcome, Size, exact};
use maltius_suite::Flaw;
use maltius_work::{Cancel, Watch};

use crate::mock::{Mock, in_turn, open_cells, options, runner, settings, study};

fn run(executor: &dyn Executor, judge: Judge, options: &StressOptions) -> Report {
    in_turn(|| stress::run(&runner(executor, judge), options)).unwrap()
}

#[test]
fn a_right_solution_goes_through_the_stages_in_the_time_given() {
    let mock = Mock::default();
    let started = mock.now();
    let report = run(&mock, Judge::Hdu, &options(3));
    assert!(report.failure.is_none() && report.is_suite_done, "{report:?}");
    let elapsed = mock.now() - started;
    assert!((3.0..3.5).contains(&elapsed.as_secs_f64()), "{elapsed:?}");
    for stage in
        [Stage::Sample, Stage::Counterexamples, Stage::SmallMaps, Stage::Records, Stage::Suite]
    {
        assert!(report.stages.iter().any(|passed| passed.stage == stage), "{stage}");
    }
    let runs = mock.runs.into_inner().unwrap();
    assert!(runs.iter().flatten().all(Map::is_valid));
    assert_eq!((report.runs, report.maps()), (runs.len() as u64, runs.concat().len() as u64));
}

#[test]
fn a_slow_start_is_spread_over_hundreds_of_small_maps() {
    for millis in [300, 2000] {
        let start_up = Duration::from_millis(millis);
        let mock = Mock { start_up, cost: |_| 0.0005, ..Mock::default() };
        let mut options = options(0);
        options.time = Some(start_up * 14);
        let report = run(&mock, Judge::Hdu, &options);
        let small = report.stages.iter().find(|passed| passed.stage == Stage::SmallMaps).unwrap();
        assert!(small.maps() >= 200 * small.runs, "{millis}: {small:?}");
    }
}

#[test]
fn the_sample_is_tried_however_short_the_time() {
    assert_eq!(run(&Mock::default(), Judge::Baekjoon, &options(0)).maps(), 6);
}

#[test]
fn a_search_is_conclusive_exactly_when_every_allowed_counterexample_was_sent() {
    let mut outcomes = Vec::new();
    for (judge, max_size) in [
        (Judge::Hdu, Size::MAX),
        (Judge::Baekjoon, Size::MAX),
        (Judge::Aizu, Size::new(4, 4).unwrap()),
    ] {
        for millis in [0, 100, 300, 500, 900] {
            let (mock, mut options) = (Mock::default(), options(0));
            (options.time, options.max_size) = (Some(Duration::from_millis(millis)), max_size);
            let is_conclusive = run(&mock, judge, &options).untried_counterexamples() == 0;

            let runs = mock.runs.into_inner().unwrap();
            let fits = |map: &Map| map.size().fits_in(max_size);
            let flaws = Flaw::all().iter().filter(|flaw| flaw.applies_to(judge.dialect()));
            let mut counterexamples =
                flaws.map(Flaw::counterexample).filter(|maps| maps.iter().all(fits));
            let was_sent = |maps: Vec<Map>| {
                runs.iter().any(|run| run.windows(maps.len()).any(|it| it == maps))
            };
            assert_eq!(is_conclusive, counterexamples.all(was_sent), "{judge}, {millis} ms");
            outcomes.push(is_conclusive);
        }
    }
    assert!(outcomes.chunks(5).all(|of_judge| !of_judge[0] && of_judge[4]), "{outcomes:?}");
}

#[test]
fn neither_a_crowd_nor_a_long_batch_makes_a_time_out() {
    let cost = |maps: &[Map]| if open_cells(&maps[maps.len() - 1]) > 400 { 3.0 } else { 0.02 };
    let report = run(&Mock { cost, crowding: 2.0, ..Mock::default() }, Judge::Hdu, &options(60));
    assert!(report.failure.is_none(), "{report:?}");
    assert!(!report.close_calls.is_empty());
}

#[test]
fn a_time_out_is_narrowed_to_its_map_or_kept_as_a_sequence() {
    let hangs = |maps: &[Map]| if maps[maps.len() - 1].size().area() == 28 { 99.0 } else { 0.001 };
    let failure = run(&Mock { cost: hangs, ..Mock::default() }, Judge::Hdu, &options(9)).failure;
    let result = failure.unwrap().result;
    assert_eq!((result.verdict, result.map_count()), (Verdict::TimeLimit, 1));
    assert_eq!(result.wrong_map().size().area(), 28);

    let tires = |maps: &[Map]| if maps.len() == 20 { 99.0 } else { 0.001 };
    let failure = run(&Mock { cost: tires, ..Mock::default() }, Judge::Hdu, &options(9)).failure;
    assert!(failure.unwrap().result.map_count() >= 20);
}

#[test]
fn a_brute_force_is_tested_for_its_answers() {
    let cost = |maps: &[Map]| if open_cells(&maps[maps.len() - 1]) > 24 { 99.0 } else { 0.005 };
    let mut going_on = options(30);
    going_on.keeps_going = true;
    going_on.diagnoses = false;
    let play = |map: &Map, right| match (map.size().width(), map.size().height()) {
        (3, 7) => Outcome::Escape,
        _ => right,
    };
    let report = run(&Mock { cost, play, ..Mock::default() }, Judge::Hdu, &going_on);
    assert_eq!(report.failure.unwrap().result.verdict, Verdict::WrongAnswer);
    assert!(report.set_aside > 0 && report.most_open_cells.is_some());

    let report = run(&Mock { cost, ..Mock::default() }, Judge::Hdu, &going_on);
    assert!(report.maps() > 500, "{report:?}");
    assert_eq!(report.failure.unwrap().result.verdict, Verdict::TimeLimit);
}

#[test]
fn no_map_is_larger_than_asked_for_even_while_a_failure_is_studied() {
    let mut options = options(3);
    options.max_size = Size::new(6, 3).unwrap();
    let plays: [fn(&Map, Outcome) -> Outcome; 2] =
        [|_, right| right, |map, right| if open_cells(map) > 16 { Outcome::Catch } else { right }];
    for (play, is_wrong) in plays.into_iter().zip([false, true]) {
        let mock = Mock { play, ..Mock::default() };
        assert_eq!(run(&mock, Judge::Hdu, &options).failure.is_some(), is_wrong);
        let sizes: Vec<_> =
            mock.runs.into_inner().unwrap().concat().iter().map(Map::size).collect();
        assert!(sizes.len() > 100);
        assert!(sizes.iter().all(|size| size.width() <= 6 && size.height() <= 3));
    }
}

#[test]
fn given_files_come_first() {
    let map: Map = "9 1 QA......E".parse().unwrap();
    let play = |map: &Map, right| if map.size().area() == 9 { Outcome::Draw } else { right };
    let (mock, mut options) = (Mock { play, ..Mock::default() }, options(9));
    options.first = vec![vec![map]];
    let report = stress::search(&runner(&mock, Judge::Hdu), &options).unwrap();
    let failure = report.failure.as_ref().unwrap();
    assert_eq!(
        (failure.stage, Vec::from_iter(failure.result.test.maps()), report.runs),
        (Stage::Given, vec![map], 0)
    );
}

#[test]
fn a_cancelled_search_gives_what_it_has() {
    let cancel = Cancel::default();
    let watch = Watch::default().cancelled_by(cancel.clone()).on_progress(move |progress| {
        if progress.done > 100 {
            cancel.cancel();
        }
    });
    let mock = Mock::default();
    let report =
        stress::run(&Runner::new(&mock, settings(Judge::Hdu), &watch), &options(1 << 30)).unwrap();
    assert!(report.was_cancelled && report.failure.is_none() && report.maps() > 100);
}

#[test]
fn a_closure_may_fail_or_be_flaky() {
    let options = StressOptions::default();
    let failing = from_fn(|map| match map.size().width() {
        7.. => Err("too wide".into()),
        _ => Ok(exact::outcome(map)),
    });
    let result = run(&failing, Judge::Hdu, &options).failure.unwrap().result;
    assert_eq!(
        (result.verdict, &result.execution.errors[..]),
        (Verdict::RuntimeError, &b"too wide"[..])
    );
    assert_eq!(result.wrong_map().size().to_string(), "7x1");

    let calls = AtomicU64::new(0);
    let flaky = from_fn(|_| Ok(Outcome::ALL[calls.fetch_add(1, Ordering::Relaxed) as usize % 2]));
    let catch = vec!["3 1 QAE".parse().unwrap()];
    let failure = study(&flaky, catch, &options);
    assert!(matches!(failure.history, History::Flaky { .. }), "{failure:?}");
}
