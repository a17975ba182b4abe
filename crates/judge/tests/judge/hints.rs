//! A hint is right or absent.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use maltius_generator::{Random, edit};
use maltius_judge::stress::{self, Diagnosis, StressOptions, fresh_map};
use maltius_judge::{Executor, Request};
use maltius_package::Judge;
use maltius_run::{Ending, Execution, RunError};
use maltius_solver::{Cell, Map, Outcome, Reason, Size, Solver, Tile, exact};
use maltius_suite::{Flaw, Goal};
use maltius_work::words::grouped;

use crate::mock::{Mock, in_turn, open_cells, runner, study};

/// A solution that has exactly one known flaw.
struct Flawed(&'static Flaw);

impl Executor for Flawed {
    fn execute(&self, request: &Request<'_>) -> Result<Execution, RunError> {
        let answers = self.0.answers(&Vec::from_iter(request.test.maps()));
        let output: String =
            answers.iter().flatten().flat_map(|it| [it.sentence(), "\n"]).collect();
        Ok(Execution::new(Ending::Exited(0), Duration::from_millis(1), output.into(), Vec::new()))
    }
}

pub fn diagnosis(executor: &dyn Executor, maps: Vec<Map>) -> Diagnosis {
    let options = StressOptions { shrink_time: Duration::ZERO, ..StressOptions::default() };
    study(executor, maps, &options).diagnosis
}

fn names(diagnosis: &Diagnosis) -> Vec<&'static str> {
    diagnosis.flaws.iter().map(|flaw| flaw.name()).collect()
}

#[test]
fn a_flaw_is_told_from_those_that_fail_on_the_same_map() {
    let flaws = ["safe-cell", "tie-to-queen", "dead-end-as-loop", "stale-exits", "stale-table"];
    for flaw in flaws.map(|name| Flaw::named(name).unwrap()) {
        let diagnosis = diagnosis(&Flawed(flaw), flaw.counterexample());
        assert_eq!(names(&diagnosis), [flaw.name()]);
        assert_eq!(diagnosis.left_over_from.is_some(), flaw.counterexample().len() == 2);
    }
}

#[test]
fn an_unknown_mistake_is_described_and_not_named() {
    // On the map that it fails, it cannot be told from a solver that misses every fork.
    let play = |map: &Map, right| match Solver::default().reason(map) {
        Reason::Fork if map.layout().exits().len() >= 4 => Outcome::Draw,
        _ => right,
    };
    let maps = Flaw::named("three-exit-forks").unwrap().counterexample();
    let diagnosis = diagnosis(&Mock { play, cost: |_| 1e-4, ..Mock::default() }, maps);
    assert_eq!(names(&diagnosis), [""; 0]);
    let text = diagnosis.to_string();
    let contrast = diagnosis.pattern.unwrap().contrasts[0];
    assert_eq!(contrast.condition.to_string(), "in which the map has at least 4 exits", "{text}");
    assert_eq!((contrast.inside[0], contrast.outside[0]), (contrast.inside[1], 0));
}

#[test]
fn only_a_solver_that_is_quick_on_short_games_is_said_to_sweep() {
    let sweeping = |maps: &[Map]| {
        let layout = maps[0].layout();
        let sweeps = layout.distances(layout.exits()).into_iter().flatten().max().unwrap();
        f64::from(sweeps) * open_cells(&maps[0]).pow(2) as f64 * 1e-7
    };
    let queueing = |maps: &[Map]| open_cells(&maps[0]).pow(2) as f64 * 1e-4;
    let hint = |cost| {
        let maps = vec![Goal::LongestEscape.record()];
        names(&diagnosis(&Mock { cost, ..Mock::default() }, maps))
    };
    assert_eq!(hint(sweeping), ["sweeps"]);
    assert_eq!(hint(queueing), [""; 0]);
}

#[test]
fn answers_that_are_wrong_by_chance_get_no_condition() {
    let play = |map: &Map, right| {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(map);
        if right == Outcome::Draw && hash % 3 == 0 { Outcome::Escape } else { right }
    };
    let mut random = Random::new(0, 0);
    let mut maps = std::iter::repeat_with(|| fresh_map(30, &mut random));
    let map = maps.find(|map| play(map, exact::outcome(map)) != exact::outcome(map)).unwrap();
    let diagnosis = diagnosis(&Mock { play, cost: |_| 1e-3, ..Mock::default() }, vec![map]);
    let pattern = diagnosis.pattern.unwrap();
    assert_eq!(pattern.contrasts, []);
    assert!(pattern.turned[0] > 0, "{pattern}");
}

#[test]
fn the_table_counts_each_map_that_was_tried_once() {
    let play = |_: &Map, right| if right == Outcome::Catch { Outcome::Draw } else { right };
    let mock = Mock { play, ..Mock::default() };
    let options = StressOptions { shrink_time: Duration::from_secs(1), ..StressOptions::default() };
    let report = in_turn(|| stress::run(&runner(&mock, Judge::Hdu), &options)).unwrap();
    let table = report.failure.unwrap().diagnosis.table.unwrap();

    let mut counts = [[0; 3]; 4];
    for map in BTreeSet::from_iter(mock.runs.into_inner().unwrap().concat()) {
        counts[exact::reason(&map) as usize][play(&map, exact::outcome(&map)) as usize] += 1;
    }
    assert_eq!(table.counts, counts);
    let [(Reason::Cornered, Outcome::Draw, simplest)] = table.simplest[..] else {
        panic!("{table}")
    };
    assert_eq!(simplest.size().area(), 3);
    assert!(
        table.to_string().contains(&format!("wrong on all {} catches.", grouped(counts[2][2]))),
        "{table}"
    );
}

#[test]
fn a_time_out_gets_its_smallest_size_and_the_growth_of_the_time() {
    let growth = |cost| {
        let map =
            edit::framed(&"3 1 AQE".parse().unwrap(), Size::MAX, Cell::new(0, 0), Tile::Floor);
        let options = StressOptions { shrink_time: Duration::from_secs(60), ..Default::default() };
        study(&Mock { cost, ..Mock::default() }, vec![map.unwrap()], &options).diagnosis
    };
    // The limit is 5 s, which 20x20 keeps, and one more line does not.
    let diagnosis = growth(|maps| 4.9 * (open_cells(&maps[0]) as f64 / 400.0).powi(3));
    let cubic = diagnosis.growth.as_ref().unwrap();
    assert_eq!((cubic.smallest.size().area(), cubic.is_cut_short), (420, false));
    assert!(diagnosis.to_string().contains("grows as cells^3.0"), "{diagnosis}");
    assert!(diagnosis.to_string().contains("The program was right on all "), "{diagnosis}");

    let diagnosis = growth(|maps| if open_cells(&maps[0]) > 49 { 100.0 } else { 0.0 });
    assert_eq!(diagnosis.growth.as_ref().unwrap().smallest.size().area(), 56);
    assert!(diagnosis.to_string().contains("The time jumps at that size"), "{diagnosis}");
}
