//! The last line of a grading.

use std::path::Path;

use maltius_judge::grade::{Grading, Results};
use maltius_run::Verdict;
use maltius_work::words::{counted, listed_briefly, quoted_path};

use crate::solution::conclusion::Conclusion;

const MOST_NAMED: usize = 2;

/// Says whether the grading passed, and what to do about its most serious finding.
pub fn of(grading: &Grading) -> Conclusion {
    let Grading { solutions, unbuilt, .. } = grading;
    let names = |solutions: &[&Results]| {
        listed_briefly(solutions.iter().map(|solution| &solution.name), MOST_NAMED)
    };
    if !unbuilt.is_empty() {
        return Conclusion::inconclusive(format_args!(
            "{} could not be built or graded. Fix the errors above, and run this command again.",
            listed_briefly(unbuilt.iter().map(|(name, _)| name), MOST_NAMED)
        ));
    }
    if !grading.tests().package.missing_tests.is_empty() {
        return Conclusion::inconclusive(
            "the package is incomplete. Add the missing tests, or download the full package.",
        );
    }
    if let count @ 1.. = grading.tests().bad_answer_files.len() {
        return Conclusion::failed(format_args!(
            "the answer file is wrong or missing for {}. `maltius solve` prints the right answers.",
            counted(count as u64, "test")
        ));
    }
    let unexpected: Vec<_> = solutions.iter().filter(|it| !it.is_as_declared()).collect();
    if let Some(first) = unexpected.first() {
        let next = match first.verdict() {
            Verdict::Accepted => {
                "Add a test that such a solution fails, or correct what is declared."
            }
            _ => "Fix the code, or correct what is declared.",
        };
        let names = names(&unexpected);
        return Conclusion::failed(format_args!("{names} did not get the declared result. {next}"));
    }
    let failing: Vec<_> = solutions.iter().filter(|it| it.has_undeclared_failure()).collect();
    if let Some(first) = failing.first() {
        let file = Path::new(&first.name);
        let file = if file.exists() { quoted_path(file) } else { "SOLUTION".into() };
        return Conclusion::done(format_args!(
            "{} failed, but no verdict was declared, so the exit status is 0. To find the cause, \
             run: maltius stress {file}",
            names(&failing)
        ));
    }
    let result = match solutions.iter().all(|it| it.verdict() == Verdict::Accepted) {
        true => "every solution passed every test",
        false => "every solution got its declared verdict",
    };
    let next = match grading.advice().and_then(|advice| advice.limit) {
        Some(limit) if limit == grading.settings().limits.time => "The time limit can stay.".into(),
        Some(limit) => format!("Consider a time limit of {} s.", limit.as_secs_f64()),
        None => "See above for why no time limit is advised.".into(),
    };
    Conclusion::passed(format_args!("{result}. {next}"))
}
