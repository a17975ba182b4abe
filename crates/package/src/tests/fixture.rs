//! A small suite that takes no search.

use maltius_solver::{Dialect, Map, Solver};

use crate::solutions;
use maltius_suite::{Flaw, Suite, Test, sample};

/// The sample, a witness for each wrong solution, and a large map each with one exit and with two.
pub fn suite(dialect: Dialect) -> Suite {
    let per_file = if dialect.holds_many() { usize::MAX } else { 1 };
    let mut tests: Vec<_> = (sample().chunks(per_file))
        .map(|maps| Test { is_sample: true, ..test(maps.to_vec(), vec![]) })
        .collect();
    let flaws = Flaw::all().iter().filter(|flaw| flaw.applies_to(dialect));
    let flaws = flaws.filter(|flaw| solutions::flaws().any(|name| name == flaw.name()));
    tests.extend(flaws.map(|flaw| test(flaw.witness(), vec![flaw.name()])));
    for map in ["11 1 Q....A....E", "11 1 EQ...A....E"] {
        tests.push(test(vec![map.parse().unwrap()], vec![]));
    }
    Suite::of(dialect, 7, tests)
}

fn test(maps: Vec<Map>, exposes: Vec<&'static str>) -> Test {
    let solutions = maps.iter().map(|map| Solver::default().solve(map)).collect();
    Test { purpose: "the queen's race: close".into(), is_sample: false, maps, solutions, exposes }
}
