//! What an audit finds amiss in a test.

use std::fmt;

use maltius_solver::Outcome;

/// Something amiss in one test. It displays as a line that starts with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AuditFinding {
    /// The name of the test.
    pub test: String,
    /// What is amiss.
    pub kind: FindingKind,
}

/// What is amiss in a test. Maps are numbered from 0 within their file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FindingKind {
    /// The input breaks the judges' exact format.
    InvalidInput {
        /// The first fault, after its line and column.
        message: String,
    },
    /// The expected output is wrong for a map, and perhaps for later ones.
    WrongAnswer {
        /// The number of the map.
        map: usize,
        /// The start of the line that stands for the map, if there is one.
        said: Option<String>,
        /// The map's true outcome.
        right: Outcome,
    },
    /// The expected output has more lines than the input has maps.
    SurplusAnswer {
        /// The start of the first line too many.
        said: String,
    },
    /// The input has no answer, although others beside it have one.
    MissingAnswer,
    /// A map repeats an earlier one. This is no fault.
    Duplicate {
        /// The number of the map, unless it is the only one of its test.
        map: Option<usize>,
        /// The name of the test that has the earlier map.
        first_test: String,
        /// The number of the earlier map, unless it is the only one of its test.
        first_map: Option<usize>,
        /// Whether one is a rotation or reflection of the other, and not the very same.
        is_turned: bool,
    },
}

impl fmt::Display for AuditFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |test: &str, map: &Option<usize>| match map {
            Some(map) => format!("{test} map {map}"),
            None => test.to_owned(),
        };
        let test = &self.test;
        match &self.kind {
            FindingKind::InvalidInput { message } => write!(f, "{test}:{message}"),
            FindingKind::WrongAnswer { map, said, right } => {
                let fault = match said {
                    Some(said) => format!("says `{said}`, but"),
                    None => "has no line for it; it".into(),
                };
                write!(f, "{test}: map {map}: the answer {fault} should say `{}`", right.sentence())
            }
            FindingKind::SurplusAnswer { said } => {
                write!(f, "{test}: the answer goes on after the last map, with `{said}`")
            }
            FindingKind::MissingAnswer => {
                write!(f, "{test}: it has no answer, although other inputs have one")
            }
            FindingKind::Duplicate { map, first_test, first_map, is_turned } => {
                let relation =
                    if *is_turned { "a rotation or reflection of" } else { "the same as" };
                write!(f, "{}: {relation} {}", place(test, map), place(first_test, first_map))
            }
        }
    }
}
