//! All that a format needs to know.

use maltius_solver::Dialect;

use super::{Files, Format, PackageError, PackageOptions};
use crate::{Judge, Limits, Suite, Test};

pub struct Problem<'a> {
    pub format: Format,
    pub dialect: Dialect,
    pub seed: u64,
    pub title: String,
    pub limits: Limits,
    pub cases: Vec<Case<'a>>,
}

/// A test, with its place in the package.
pub struct Case<'a> {
    /// From 1, and the same in every format.
    pub number: usize,
    pub input_path: String,
    pub answer_path: String,
    pub test: &'a Test,
}

impl<'a> Problem<'a> {
    pub fn new(
        suite: &'a Suite,
        format: Format,
        options: &PackageOptions,
    ) -> Result<Problem<'a>, PackageError> {
        let limits = options.check(format, suite.dialect, suite.tests.len())?;
        let digits = suite.tests.len().to_string().len().max(2);
        let case = |(number, test): (usize, &'a Test)| {
            let [input_path, answer_path] =
                format.packager().paths(&format!("{number:0digits$}"), test.is_sample);
            Case { number, input_path, answer_path, test }
        };
        let cases = (1..).zip(&suite.tests).map(case).collect();
        let (dialect, seed, title) = (suite.dialect, suite.seed, options.tidy_title());
        Ok(Problem { format, dialect, seed, title, limits, cases })
    }

    /// Its package holds just the files that are no tests.
    pub fn without_tests(format: Format, dialect: Dialect) -> Problem<'a> {
        let limits = Judge::of(dialect).limits();
        Problem { format, dialect, seed: 0, title: String::new(), limits, cases: Vec::new() }
    }

    /// Each input and answer.
    pub fn test_files(&self) -> Files {
        let files = self.cases.iter().flat_map(|Case { input_path, answer_path, test, .. }| {
            [(input_path, test.input(self.dialect)), (answer_path, test.answer())]
        });
        files.map(|(path, text)| (path.clone(), text.into())).collect()
    }

    /// The bound on the maps in a file, which the statement promises and the validator checks.
    /// It is a round number, so that it tells nothing about the tests.
    pub fn most_maps(&self) -> usize {
        let most = self.cases.iter().map(|case| case.test.maps.len()).max().unwrap_or(1);
        if self.dialect.holds_many() { most.next_multiple_of(10) } else { 1 }
    }

    /// The time limit, with no needless decimals.
    pub fn seconds(&self) -> String {
        (self.limits.time.as_millis() as f64 / 1000.0).to_string()
    }
}
