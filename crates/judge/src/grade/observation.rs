//! What a setter should notice in a table of verdicts.

use maltius_run::Expected;
use maltius_work::words::listed_briefly;

use super::results::{Results, Step};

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
    pub(super) fn of_idle_tests(tests: &[String], most_named: usize) -> Observation {
        let names = listed_briefly(tests, most_named);
        let text = format!("Tests that every wrong or slow solution passes: {names}.");
        Observation { text, is_fault: false }
    }

    /// Says what is unknown of the solutions that were stopped at their first failure.
    pub(super) fn of_stopping() -> Observation {
        let text = "A solution that was stopped at its first failure has no score, and its expected \
                    results on later tests are not checked.";
        Observation { text: text.into(), is_fault: false }
    }

    /// The observations on one solution, given the names of the tests.
    pub(crate) fn of_solution(solution: &Results, tests: &[String]) -> Vec<Observation> {
        let Results { name, expected, runs, probes, .. } = solution;
        let failed: Vec<_> = solution.failed_tests().collect();
        let fault = (!solution.gets_folders_verdict()).then(|| match failed.first() {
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
        if let Some(&test) =
            stray.filter(|_| solution.is_held_to_folder && solution.is_as_declared())
        {
            let (verdict, test) = (runs[test].verdict, &tests[test]);
            others.push(format!(
                "{name} also gets {verdict} on {test}. A judge's package checker may reject this mix of verdicts."
            ));
        }
        if let Some(probes) = probes {
            if probes.wrong_dialect(solution.runner.settings.dialect).is_some() {
                let reads = probes.best().test.dialect();
                others.push(format!(
                    "{name} cannot read the input format of these tests. It works with --dialect {reads}."
                ));
            }
            if !probes.uses_the_streams() {
                others.push(format!(
                    "{name} does not seem to use standard input and output; look for `freopen`."
                ));
            }
        }
        let is_original =
            |&test: &usize| !matches!(solution.steps.get(test), Some(Step::Repeat(_)));
        if let [test] = solution.failed_tests().filter(is_original).collect::<Vec<_>>()[..]
            && solution.has_all_runs
            && solution.kind() != Expected::Accepted
            && tests.len() > 1
        {
            others.push(format!("{name} fails only one test: {}.", tests[test]));
        }
        let others = others.into_iter().map(|text| Observation { text, is_fault: false });
        let faults = fault.into_iter().chain(solution.unmet.iter().cloned());
        faults.map(|text| Observation { text, is_fault: true }).chain(others).collect()
    }
}
