//! What a setter should notice in a table of verdicts.

use std::fmt;

use maltius_solver::Dialect;
use maltius_work::words::{counted, listed};

use super::standing::{Standing, allows};
use crate::stress::{Remark, Verdict};
use maltius_package::Expected;

/// A longer list of tests is cut, since the table shows them all.
const MOST_TESTS_NAMED: usize = 100;

/// Something that a setter should notice. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's own line explains its fields")]
pub enum Observation {
    /// An answer file is wrong or missing.
    BadAnswerFile(Remark),
    /// A solution does not get its `expected` verdict. If it fails, `place` says where and how.
    NotAsDeclared { solution: String, expected: Expected, verdict: Verdict, place: Option<String> },
    /// A solution gets its declared verdict first, but another one on a later test.
    AlsoFails { solution: String, verdict: Verdict, test: String },
    /// A solution cannot read the tests' dialect, but `reads` another.
    OtherDialect { solution: String, reads: Dialect },
    /// A solution does not use standard input and output.
    IgnoresStreams { solution: String },
    /// A wrong solution fails only this test.
    FailsOnce { solution: String, test: String },
    /// No wrong solution fails these tests.
    IdleTests(Vec<String>),
}

impl Observation {
    /// The observations on one solution, given the names of the tests.
    pub(super) fn on(standing: &Standing, tests: &[String]) -> Vec<Observation> {
        let solution = || standing.name.clone();
        let failed: Vec<_> = standing.failed_tests().collect();
        let mut observations = Vec::new();
        if let Some(expected) = standing.expected {
            let place = failed.first().map(|&test| match &standing.runs[test].detail {
                Some(detail) => format!("{} ({detail})", tests[test]),
                None => tests[test].clone(),
            });
            let stray = failed.iter().find(|&&test| !allows(expected, standing.runs[test].verdict));
            if !standing.is_as_declared() {
                let (solution, verdict) = (solution(), standing.verdict());
                observations.push(Observation::NotAsDeclared {
                    solution,
                    expected,
                    verdict,
                    place,
                });
            } else if let Some(&test) = stray {
                let (verdict, test) = (standing.runs[test].verdict, tests[test].clone());
                observations.push(Observation::AlsoFails { solution: solution(), verdict, test });
            }
        }
        if let Some(reads) = standing.other_dialect {
            observations.push(Observation::OtherDialect { solution: solution(), reads });
        }
        if standing.ignores_streams {
            observations.push(Observation::IgnoresStreams { solution: solution() });
        }
        if let [test] = failed[..]
            && standing.kind() != Expected::Accepted
            && tests.len() > 1
        {
            observations
                .push(Observation::FailsOnce { solution: solution(), test: tests[test].clone() });
        }
        observations
    }

    /// Whether this means that the tests or the solutions are at fault.
    pub fn is_fault(&self) -> bool {
        matches!(self, Observation::BadAnswerFile(_) | Observation::NotAsDeclared { .. })
    }
}

impl fmt::Display for Observation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Observation::BadAnswerFile(remark) => {
                write!(f, "{remark}, so a judge would reject a right solution there.")
            }
            Observation::NotAsDeclared { solution, expected, place: None, .. } => {
                write!(f, "{solution} is declared {expected}, but passes every test.")
            }
            Observation::NotAsDeclared { solution, expected, verdict, place: Some(place) } => {
                write!(f, "{solution} is declared {expected}, but gets {verdict} on {place}.")
            }
            Observation::AlsoFails { solution, verdict, test } => write!(
                f,
                "{solution} also gets {verdict} on {test}, which a judge's tools may refuse."
            ),
            Observation::OtherDialect { solution, reads } => write!(
                f,
                "{solution} cannot read the dialect of these tests, but it reads `{reads}`."
            ),
            Observation::IgnoresStreams { solution } => write!(
                f,
                "{solution} does not seem to use standard input and output; look for `freopen`."
            ),
            Observation::FailsOnce { solution, test } => {
                write!(f, "Only one test fails {solution}: {test}.")
            }
            Observation::IdleTests(tests) => {
                let more = tests.len().checked_sub(MOST_TESTS_NAMED).filter(|&more| more > 0);
                let named = tests.iter().take(MOST_TESTS_NAMED).cloned();
                let names = listed(named.chain(more.map(|more| format!("{more} more"))), "and");
                let count = counted(tests.len() as u64, "test");
                write!(f, "No wrong solution fails {count}: {names}.")
            }
        }
    }
}
