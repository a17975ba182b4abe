//! A grading as text.

use maltius_judge::TestResult;
use maltius_judge::grade::{Grading, Results};
use maltius_package::PackageInfo;
use maltius_work::words::{memory, points};

use crate::table;

/// The verdicts of this many tests stand together under one number.
const TESTS_PER_GROUP: usize = 10;
/// A row of verdicts has at most this many tests. Further tests get another table below.
const TESTS_PER_BAND: usize = 60;

/// How the solutions were judged, both tables, the observations and the advice.
pub fn all(grading: &Grading) -> String {
    let observations =
        grading.observations().into_iter().map(|observation| observation.text + "\n");
    let mut parts = vec![grading.headline().join("\n") + "\n"];
    parts.extend(not_applied(&grading.not_applied));
    if !grading.solutions.is_empty() {
        parts.extend([verdicts(grading), summary(grading), observations.collect()]);
        parts.extend(grading.advice().map(|advice| format!("{advice}\n")));
    }
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The block that names the settings which are not applied, if there are any.
pub fn not_applied(lines: &[String]) -> Option<String> {
    let indented: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    (!lines.is_empty()).then(|| format!("{}\n{indented}", PackageInfo::NOT_APPLIED))
}

/// A row for each solution, with a mark for each test.
fn verdicts(grading: &Grading) -> String {
    let tests = grading.tests().tests.len();
    let band = |first: usize| {
        let band = first..tests.min(first + TESTS_PER_BAND);
        let numbers = band.clone().step_by(TESTS_PER_GROUP).map(|test| (test + 1).to_string());
        let header: Vec<_> = ["test".into()].into_iter().chain(numbers).collect();
        let row = |solution: &Results| {
            let mark =
                |test: usize| solution.runs.get(test).map_or(' ', |run| run.verdict.letter());
            let marks: Vec<_> = band.clone().map(mark).collect();
            let marks = marks.chunks(TESTS_PER_GROUP).map(String::from_iter);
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
    if let Some(scoring) = &grading.tests().package.scoring {
        header.extend(scoring.names().chain(["score"]));
    }
    let score_end = header.len();
    header.extend(["slowest", "memory"]);
    let row = |solution: &Results| {
        let first = solution.failed_tests().next().map(|test| tests[test].clone());
        let mut row =
            vec![solution.name.clone(), solution.verdict().to_string(), first.unwrap_or_default()];
        if let Some(score) = &solution.score {
            row.extend(score.by_subtask.iter().copied().map(points).chain([score.to_string()]));
        }
        row.resize(score_end, String::new());
        row.push(solution.slowest_run().map(TestResult::time_in_words).unwrap_or_default());
        row.push(memory(solution.peak_memory()));
        row
    };
    table::render(&header, text_columns, grading.solutions.iter().map(row))
}
