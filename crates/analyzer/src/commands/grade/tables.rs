//! A grading as text.

use maltius_judge::TestResult;
use maltius_judge::grade::{Grading, Results};
use maltius_package::PackageInfo;
use maltius_work::words::{memory, points};

use crate::solution::screen::{self, Screen};
use crate::table;

/// The verdicts of this many tests stand together under one number.
const TESTS_PER_GROUP: usize = 10;
/// A row of verdicts has at most this many tests. Further tests get another table below.
const TESTS_PER_BAND: usize = 60;
/// Without `--verbose`, each list has at most this many items.
const MOST_LISTED: usize = 4;
/// The lines of the summary other than its rows: the header, the key, the count of hidden rows, and
/// the empty lines around it.
const SUMMARY_FRAME: usize = 5;

/// How the solutions were judged, both tables, the observations and the advice. To fit in so many
/// `lines`, it leaves out the table of all verdicts, and then rows of the summary.
pub fn all(grading: &Grading, screen: Screen, lines: usize) -> String {
    let paragraphs = |parts: &[&str]| {
        Vec::from_iter(parts.iter().copied().filter(|part| !part.is_empty())).join("\n")
    };
    let not_applied = not_applied(&screen.first(&grading.not_applied, MOST_LISTED, "setting"))
        .unwrap_or_default();
    let head = paragraphs(&[&(grading.headline().join("\n") + "\n"), &not_applied]);
    if grading.solutions.is_empty() {
        return head;
    }
    let advice = grading.advice().map(|advice| format!("{advice}\n")).unwrap_or_default();
    let tail = paragraphs(&[&observations(grading, screen), &advice]);
    let whole = paragraphs(&[&head, &verdicts(grading), &summary(grading, usize::MAX), &tail]);
    if screen.verbose || whole.lines().count() <= lines {
        return whole;
    }
    let rows = screen::room(lines, &[&head, &tail]).saturating_sub(SUMMARY_FRAME).max(1);
    let mut summary = summary(grading, rows);
    summary += &match grading.solutions.len().saturating_sub(rows) {
        0 => "Add --verbose to see the verdict on each test.".into(),
        hidden => screen::hidden_lines(hidden, "solution"),
    };
    paragraphs(&[&head, &(summary + "\n"), &tail])
}

/// The block that names the settings which are not applied, if there are any.
pub fn not_applied(lines: &[String]) -> Option<String> {
    let indented: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    (!lines.is_empty()).then(|| format!("{}\n{indented}", PackageInfo::NOT_APPLIED))
}

fn observations(grading: &Grading, screen: Screen) -> String {
    let all = grading.observations(if screen.verbose { usize::MAX } else { MOST_LISTED });
    let lines = screen.first(all.iter().map(|it| &it.text), MOST_LISTED + 1, "remark");
    lines.into_iter().map(|line| line + "\n").collect()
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

/// A row for each of at most `most` solutions. Those with unexpected results are the last to be left out.
fn summary(grading: &Grading, most: usize) -> String {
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
    let mut shown: Vec<_> = grading.solutions.iter().enumerate().collect();
    shown.sort_by_key(|(_, it)| (it.is_as_declared(), !it.has_undeclared_failure()));
    shown.truncate(most);
    shown.sort_by_key(|&(index, _)| index);
    table::render(&header, text_columns, shown.into_iter().map(|(_, solution)| row(solution)))
        + "(\"first on\" is the first test that the solution fails, and \"slowest\" is its longest CPU time)\n"
}
