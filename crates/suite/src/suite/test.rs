//! One test: its maps, their confirmed answers, and the flaws that it exposes.

use maltius_solver::{Dialect, Engine, Map, Solution, Solver};

use super::error::SuiteError;
use crate::flaws::Flaw;
use maltius_solver::exact;

/// Each flaw should fail on this many of a suite's maps.
pub(super) const FAILURES_WANTED: usize = 3;

/// One input file, and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    /// A line on what the test is for.
    pub purpose: String,
    /// Whether the test is from the problem statement.
    pub is_sample: bool,
    /// The maps of the input file, all valid.
    pub maps: Vec<Map>,
    /// The solution of each map, confirmed by the reference engine.
    pub solutions: Vec<Solution>,
    /// The names of the flaws that fail the test.
    pub exposes: Vec<&'static str>,
}

impl Test {
    /// Solves the maps, confirms their solutions, and tries every flaw on them.
    pub fn new(purpose: &str, maps: &[Map]) -> Result<Test, SuiteError> {
        Test::counting_failures(purpose, maps).map(|(test, _)| test)
    }

    /// The input file.
    pub fn input(&self, dialect: Dialect) -> String {
        dialect.write(&self.maps)
    }

    /// The expected output.
    pub fn answer(&self) -> String {
        self.solutions.iter().flat_map(|solution| [solution.outcome().sentence(), "\n"]).collect()
    }

    /// The test, and for each flaw of the catalogue the number of maps that it fails on. Counting
    /// stops at [`FAILURES_WANTED`].
    pub(super) fn counting_failures(
        purpose: &str,
        maps: &[Map],
    ) -> Result<(Test, Vec<usize>), SuiteError> {
        if maps.is_empty() {
            return Err(SuiteError::NoMaps);
        }
        if let Some(number) = maps.iter().position(|map| !map.is_valid()) {
            return Err(SuiteError::InvalidMap(number));
        }
        let mut reference =
            Solver::new(Engine::Reference).expect("every CPU has the reference engine");
        let confirm = |map: &Map| {
            Some(reference.solve(map))
                .filter(|&solution| solution == exact::solve(map))
                .ok_or_else(|| SuiteError::Unconfirmed(Box::new(*map)))
        };
        let solutions = maps.iter().map(confirm).collect::<Result<_, _>>()?;

        // A costly flaw that fails on the small maps need not be tried on the big ones.
        let mut by_size = maps.to_vec();
        by_size.sort_by_key(|map| map.size().area());
        let count = |flaw: &Flaw| {
            flaw.failures(if flaw.is_costly() { &by_size } else { maps })
                .take(FAILURES_WANTED)
                .count()
        };
        let failures: Vec<_> = Flaw::all().iter().map(count).collect();
        let exposed = Flaw::all().iter().zip(&failures).filter(|(_, count)| **count > 0);
        let exposes = exposed.map(|(flaw, _)| flaw.name()).collect();
        let (purpose, maps) = (purpose.to_owned(), maps.to_vec());
        Ok((Test { purpose, is_sample: false, maps, solutions, exposes }, failures))
    }
}
