//! A grading as text.

use maltius_judge::TestResult;
use maltius_judge::grade::{Grading, Results};
use maltius_work::words::{memory, points};

use crate::table;

/// The verdicts of this many tests stand together under one number.
const TESTS_PER_GROUP: usize = 10;
/// A row of verdicts has at most this many tests. Further tests get another table below.
const TESTS_PER_BAND: usize = 60;

/// Both tables, the observations and the advice.
pub fn all(grading: &Grading) -> String {
    let observations =
        grading.observations().into_iter().map(|observation| observation.text + "\n");
    let parts = [
        grading.headline() + "\n",
        verdicts(grading),
        summary(grading),
        observations.collect(),
        format!("{}\n", grading.advice()),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// A row for each solution, with a mark for each test.
fn verdicts(grading: &Grading) -> String {
    let tests = grading.tests.tests.len();
    let band = |first: usize| {
        let band = first..tests.min(first + TESTS_PER_BAND);
        let numbers = band.clone().step_by(TESTS_PER_GROUP).map(|test| (test + 1).to_string());
        let header: Vec<_> = ["test".into()].into_iter().chain(numbers).collect();
        let row = |solution: &Results| {
            let groups = solution.runs[band.clone()].chunks(TESTS_PER_GROUP);
            let marks = groups.map(|runs| runs.iter().map(|run| run.verdict.letter()).collect());
            [solution.name.clone()].into_iter().chain(marks).collect()
        };
        let header: Vec<_> = header.iter().map(String::as_str).collect();
        table::render(&header, header.len(), grading.solutions.iter().map(row))
    };
    let bands: Vec<_> = (0..tests).step_by(TESTS_PER_BAND).map(band).collect();
    let keys: Vec<_> =
        grading.verdicts().iter().map(|it| format!("{} {it}", it.letter())).collect();
    format!("{}({})\n", bands.join("\n"), keys.join(", "))
}

fn summary(grading: &Grading) -> String {
    let tests = grading.short_test_names();
    let mut header = vec!["solution", "verdict", "first on"];
    let text_columns = header.len();
    if let Some(scoring) = &grading.tests.package.scoring {
        header.extend(scoring.groups.iter().map(|group| group.name.as_str()).chain(["score"]));
    }
    header.extend(["slowest", "memory"]);
    let row = |solution: &Results| {
        let first = solution.failed_tests().next().map(|test| tests[test].clone());
        let mut row =
            vec![solution.name.clone(), solution.verdict().to_string(), first.unwrap_or_default()];
        if let Some(score) = &solution.score {
            row.extend(score.by_group.iter().copied().map(points).chain([score.to_string()]));
        }
        row.push(solution.slowest_run().map(TestResult::time_in_words).unwrap_or_default());
        row.push(memory(solution.peak_memory()));
        row
    };
    table::render(&header, text_columns, grading.solutions.iter().map(row))
}
