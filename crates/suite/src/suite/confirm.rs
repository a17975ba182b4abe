//! Confirming the answers of a test, and finding the flaws that fail it.

use maltius_sets::Test;
use maltius_solver::{Engine, Map, Solver, exact};

use super::error::SuiteError;
use crate::coverage::counts::MAPS_FOR_A_FLAW;
use crate::flaws::Flaw;

/// Checks the test's answers against the reference engine, and fills in [`Test::exposes`].
///
/// Returns the number of maps that each flaw of the catalogue fails on, up to [`MAPS_FOR_A_FLAW`].
pub(super) fn confirm(test: &mut Test) -> Result<Vec<usize>, SuiteError> {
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
    let count = |flaw: &Flaw| {
        flaw.failures(if flaw.is_costly() { &by_size } else { &maps }).take(MAPS_FOR_A_FLAW).count()
    };
    let failures: Vec<_> = Flaw::all().iter().map(count).collect();
    let exposed = Flaw::all().iter().zip(&failures).filter(|(_, count)| **count > 0);
    test.exposes = exposed.map(|(flaw, _)| flaw.name()).collect();
    Ok(failures)
}
