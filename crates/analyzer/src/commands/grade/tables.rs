//! A grading as text.

use maltius_judge::grade::{Grading, Run, Standing};
use maltius_work::words::{memory, points};

use crate::table;

/// The marks of this many tests stand together under one number.
const TESTS_PER_GROUP: usize = 10;
/// The table of verdicts goes on below itself after this many tests.
const TESTS_PER_BAND: usize = 60;

/// Both tables, the observations and the advice.
pub fn all(grading: &Grading) -> String {
    let observations =
        grading.observations().into_iter().map(|observation| format!("{observation}\n"));
    let parts = [
        grading.terms() + "\n",
        verdicts(grading),
        summary(grading),
        observations.collect(),
        format!("{}\n", grading.advice()),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// A row for each solution, with a mark for each test.
fn verdicts(grading: &Grading) -> String {
    let tests = grading.exam.tests.len();
    let band = |first: usize| {
        let band = first..tests.min(first + TESTS_PER_BAND);
        let numbers = band.clone().step_by(TESTS_PER_GROUP).map(|test| (test + 1).to_string());
        let header: Vec<_> = ["test".into()].into_iter().chain(numbers).collect();
        let row = |standing: &Standing| {
            let groups = standing.runs[band.clone()].chunks(TESTS_PER_GROUP);
            let marks = groups.map(|runs| runs.iter().map(Run::mark).collect());
            [standing.name.clone()].into_iter().chain(marks).collect()
        };
        let header: Vec<_> = header.iter().map(String::as_str).collect();
        table::render(&header, header.len(), grading.standings.iter().map(row))
    };
    let bands: Vec<_> = (0..tests).step_by(TESTS_PER_BAND).map(band).collect();
    let key = |run: &Run| format!("{} {}", run.mark(), run.verdict);
    let keys: Vec<_> = grading.run_of_each_verdict().into_iter().map(key).collect();
    format!("{}({})\n", bands.join("\n"), keys.join(", "))
}

fn summary(grading: &Grading) -> String {
    let tests = grading.short_test_names();
    let mut header = vec!["solution", "verdict", "first on"];
    let text_columns = header.len();
    if let Some(scoring) = &grading.exam.scoring {
        header.extend(scoring.groups.iter().map(|group| group.name.as_str()).chain(["score"]));
    }
    header.extend(["slowest", "memory"]);
    let row = |standing: &Standing| {
        let first = standing.failed_tests().next().map(|test| tests[test].clone());
        let mut row =
            vec![standing.name.clone(), standing.verdict().to_string(), first.unwrap_or_default()];
        if let Some(score) = &standing.score {
            row.extend(score.by_group.iter().copied().map(points).chain([score.to_string()]));
        }
        row.push(standing.slowest_run().map(Run::time_in_words).unwrap_or_default());
        row.push(memory(standing.peak_memory()));
        row
    };
    table::render(&header, text_columns, grading.standings.iter().map(row))
}
