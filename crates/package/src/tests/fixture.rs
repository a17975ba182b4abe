//! A small suite that takes no search.

use maltius_sets::Test;
use maltius_solver::{Dialect, Map};

use crate::solutions;
use maltius_suite::{Flaw, Suite, sample};

/// The sample, a counterexample for each wrong solution, and a large map each with one exit and with two.
pub fn suite(dialect: Dialect) -> Suite {
    let per_file = if dialect.holds_many() { usize::MAX } else { 1 };
    let test = |maps: &[Map], exposes| {
        let mut test = Test::new("", maps, dialect).with_purpose("the queen's race: close");
        test.exposes = exposes;
        test
    };
    let mut tests: Vec<_> = sample().chunks(per_file).map(|maps| test(maps, vec![])).collect();
    tests.iter_mut().for_each(|test| test.is_sample = true);
    let flaws = Flaw::all().iter().filter(|flaw| flaw.applies_to(dialect));
    let flaws = flaws.filter(|flaw| solutions::flaws().any(|name| name == flaw.name()));
    tests.extend(flaws.map(|flaw| test(&flaw.counterexample(), vec![flaw.name()])));
    for map in ["11 1 Q....A....E", "11 1 EQ...A....E"] {
        tests.push(test(&[map.parse().unwrap()], vec![]));
    }
    Suite::of(dialect, 7, tests)
}
