//! Confirming the answers of a test, and finding the flaws that fail it.

use maltius_sets::Test;
use maltius_solver::{Engine, Map, Solver, exact};

use super::error::SuiteError;
use crate::flaws::Flaw;

/// Checks the test's answers against the reference engine, and fills in [`Test::exposes`].
pub(super) fn confirm(test: &mut Test) -> Result<(), SuiteError> {
    let maps: Vec<Map> = test.maps().collect();
    if maps.is_empty() {
        return Err(SuiteError::NoMaps);
    }
    if let Some(number) = maps.iter().position(|map| !map.is_valid()) {
        return Err(SuiteError::InvalidMap(number));
    }
    let mut reference = Solver::new(Engine::Reference).expect("every CPU has the reference engine");
    for (map, &outcome) in maps.iter().zip(test.outcomes()) {
        let solution = reference.solve(map);
        if solution != exact::solve(map) || solution.outcome() != outcome {
            return Err(SuiteError::Unconfirmed(Box::new(*map)));
        }
    }

    // A costly flaw that fails on the small maps need not be tried on the big ones.
    let mut by_size = maps.clone();
    by_size.sort_by_key(|map| map.size().area());
    let fails = |flaw: &&Flaw| flaw.is_exposed_by(if flaw.is_costly() { &by_size } else { &maps });
    test.exposes = Flaw::all().iter().filter(fails).map(Flaw::name).collect();
    Ok(())
}
