//! The last line of an audit, which says whether the tests passed and what to do next.

use std::path::Path;

use maltius_suite::{FindingKind, Included};
use maltius_work::words::{counted, listed, quoted_path};

use super::report::Report;
use crate::paths;
use crate::solution::conclusion::Conclusion;

/// The suggested command writes to this folder. A number is added if the name is taken.
const NEW_FOLDER: &str = "stronger-tests";
/// The suggested command names at most this many paths, so that it stays short.
const MOST_PATHS: usize = 5;
/// A suite has room for this many included files beside the tests that it chooses.
const MOST_FILES: usize = 400;

impl Report<'_> {
    pub fn verdict(&self) -> Conclusion {
        if self.audit.is_clean() {
            let answers = if self.answer_files() > 0 { ", the answers are right," } else { "" };
            return Conclusion::passed(format_args!(
                "the inputs are valid{answers} and no known wrong solution passes. \
                 Next, try your own solutions with `maltius grade`."
            ));
        }
        let count = |kind| self.audit.lines(kind).len() as u64;
        let faults = [
            (count(FindingKind::InvalidInput), "invalid input"),
            (count(FindingKind::WrongAnswer), "wrong answer file"),
            (count(FindingKind::MissingAnswer), "missing answer file"),
        ];
        let found = faults.iter().filter(|(count, _)| *count > 0);
        let found = listed(found.map(|&(count, noun)| counted(count, noun)), "and");
        if found.is_empty() {
            let (passing, remedy) = (self.passing(), self.stronger_tests());
            return Conclusion::failed(format_args!("{passing} every test. {remedy}"));
        }
        let remedy = match count(FindingKind::InvalidInput) {
            0 => "Run `maltius solve` on each input listed above to get its right answers.",
            _ => "Correct the files listed above, and run the audit again.",
        };
        Conclusion::failed(format_args!("the tests have {found}. {remedy}"))
    }

    /// Says which flaws pass, as a subject and its verb.
    fn passing(&self) -> String {
        let wrong = self.wrong_survivors();
        let subjects = [
            (wrong > 0).then(|| counted(wrong as u64, "known wrong solution")),
            (wrong < self.audit.survivors.len()).then(|| "the known slow solution".into()),
        ];
        let verb = if self.audit.survivors.len() == 1 { "passes" } else { "pass" };
        format!("{} {verb}", listed(subjects.iter().flatten(), "and"))
    }

    /// Suggests a `suite` command. It includes the audited tests if `suite` can read them again and
    /// has room for them.
    fn stronger_tests(&self) -> String {
        let (given, dialect) = (&self.args.paths, self.audit.dialect);
        let numbered = (2..).map(|number: u64| format!("{NEW_FOLDER}-{number}"));
        let mut names = std::iter::once(NEW_FOLDER.to_owned()).chain(numbered);
        let out =
            names.find(|name| Path::new(name).symlink_metadata().is_err()).unwrap_or_default();
        let command = format!("maltius suite --dialect {dialect} --out {out}");

        let is_stored =
            |path: &Path| !paths::is_standard_stream(path) && (path.is_file() || path.is_dir());
        let can_include = given.len() <= MOST_PATHS
            && given.iter().all(|path| is_stored(path))
            && self.tests.len() <= MOST_FILES
            && self.maps() <= Included::most_maps(dialect);
        if !can_include {
            return format!("To generate stronger tests, run: {command}");
        }
        let given: Vec<_> = given.iter().map(|path| quoted_path(path)).collect();
        format!("To add stronger tests to yours, run: {command} --include {}", given.join(" "))
    }
}
