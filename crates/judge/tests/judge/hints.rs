//! A hint is right or absent.

use std::time::Duration;

use maltius_judge::stress::{Diagnosis, StressOptions};
use maltius_judge::{Executor, Request};
use maltius_run::{Ending, Execution, RunError};
use maltius_solver::{Map, Outcome, Reason, Solver};
use maltius_suite::{Flaw, Goal};

use crate::mock::{Mock, open_cells, study};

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

fn diagnosis(executor: &dyn Executor, maps: Vec<Map>) -> Diagnosis {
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
    assert!(text.contains("only on forks, which it takes for draws"), "{text}");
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
