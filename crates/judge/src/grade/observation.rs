//! What a setter should notice in a table of verdicts.

use maltius_run::Expected;
use maltius_work::words::{counted, listed};

use super::results::Results;

/// A longer list of tests is cut, because the table shows them all.
const MOST_TESTS_NAMED: usize = 100;

/// Something that a setter should notice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    /// The observation as a sentence.
    pub text: String,
    /// Whether it means that the tests or the solutions are at fault.
    pub is_fault: bool,
}

impl Observation {
    /// `fault` says that an answer file is wrong or missing.
    pub(super) fn of_answer_file(fault: &str) -> Observation {
        Observation {
            text: format!("{fault}, so a judge would reject a right solution there."),
            is_fault: true,
        }
    }

    /// `tests` are the names of the tests that no wrong solution fails.
    pub(super) fn of_idle_tests(tests: &[String]) -> Observation {
        let more = tests.len().checked_sub(MOST_TESTS_NAMED).filter(|&more| more > 0);
        let named = tests.iter().take(MOST_TESTS_NAMED).cloned();
        let names = listed(named.chain(more.map(|more| format!("{more} more"))), "and");
        let text =
            format!("No wrong solution fails {}: {names}.", counted(tests.len() as u64, "test"));
        Observation { text, is_fault: false }
    }

    /// The observations on one solution, given the names of the tests.
    pub(crate) fn of_solution(solution: &Results, tests: &[String]) -> Vec<Observation> {
        let Results { name, expected, runs, probes, .. } = solution;
        let failed: Vec<_> = solution.failed_tests().collect();
        let fault = (!solution.is_as_declared()).then(|| match failed.first() {
            None => format!("{name} is declared {expected}, but passes every test."),
            Some(&test) => {
                let (verdict, detail) = (runs[test].verdict, runs[test].detail.as_ref());
                let detail = detail.map(|detail| format!(" ({detail})")).unwrap_or_default();
                format!(
                    "{name} is declared {expected}, but gets {verdict} on {}{detail}.",
                    tests[test]
                )
            }
        });

        let mut others = Vec::new();
        let stray = failed.iter().find(|&&test| !expected.allows(runs[test].verdict));
        if let (None, Some(&test)) = (&fault, stray) {
            let (verdict, test) = (runs[test].verdict, &tests[test]);
            others.push(format!(
                "{name} also gets {verdict} on {test}, which a judge's tools may refuse."
            ));
        }
        if let Some(probes) = probes {
            if probes.wrong_dialect(solution.runner.settings.dialect).is_some() {
                let reads = probes.best().test.dialect();
                others.push(format!(
                    "{name} cannot read the dialect of these tests, but it reads `{reads}`."
                ));
            }
            if !probes.uses_the_streams() {
                others.push(format!(
                    "{name} does not seem to use standard input and output; look for `freopen`."
                ));
            }
        }
        if let [test] = failed[..]
            && solution.kind() != Expected::Accepted
            && tests.len() > 1
        {
            others.push(format!("Only one test fails {name}: {}.", tests[test]));
        }
        let others = others.into_iter().map(|text| Observation { text, is_fault: false });
        fault.map(|text| Observation { text, is_fault: true }).into_iter().chain(others).collect()
    }
}
