//! The verdict that a run gets, and the verdict that a solution declares.

use crate::execution::{Ending, Execution};

/// What a judge would say of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[allow(missing_docs, reason = "these are the judges' own terms")]
pub enum Verdict {
    #[strum(to_string = "accepted")]
    Accepted,
    #[strum(to_string = "wrong answer")]
    WrongAnswer,
    #[strum(to_string = "time limit")]
    TimeLimit,
    #[strum(to_string = "memory limit")]
    MemoryLimit,
    #[strum(to_string = "run-time error")]
    RuntimeError,
    #[strum(to_string = "output limit")]
    OutputLimit,
}

/// The verdict that a solution declares. Its text is the name of the solution's folder.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
)]
#[strum(serialize_all = "snake_case")]
pub enum Expected {
    /// The solution passes every test.
    Accepted,
    /// The solution gives a wrong answer on some test.
    WrongAnswer,
    /// The solution is too slow on some test.
    TimeLimitExceeded,
    /// The solution crashes on some test.
    RunTimeError,
    /// The solution fails some test, in any way.
    #[strum(to_string = "rejected", serialize = "brute_force", serialize = "partially_accepted")]
    Rejected,
    /// The solution declares nothing, and so may get any verdict.
    #[default]
    Undeclared,
}

/// The names of the folders that declare each verdict, without what separates their words.
const FOLDER_NAMES: [(Expected, &str); 5] = [
    (Expected::Accepted, "accepted accept ac ok correct right good pass passing"),
    (
        Expected::WrongAnswer,
        "wronganswer wronganswers wrong wa presentationerror pe outputlimitexceeded ole",
    ),
    (Expected::TimeLimitExceeded, "timelimitexceeded timelimit tle tl slow tooslow timeout"),
    (Expected::RunTimeError, "runtimeerror rte re crash memorylimitexceeded memorylimit mle ml"),
    (
        Expected::Rejected,
        "rejected bruteforce partiallyaccepted partial incorrect bad fail failed failing",
    ),
];

impl Verdict {
    /// Judges a run. An error that a sanitizer reports is a run-time error, even if the program goes
    /// on to end well.
    pub fn of(execution: &Execution, is_output_right: bool) -> Verdict {
        let is_heap_full =
            || String::from_utf8_lossy(&execution.errors).contains("java.lang.OutOfMemoryError");
        match execution.ending {
            Ending::Exited(0) if execution.sanitizer_report().is_some() => Verdict::RuntimeError,
            Ending::Exited(0) if is_output_right => Verdict::Accepted,
            Ending::Exited(_) if is_heap_full() => Verdict::MemoryLimit,
            Ending::Exited(0) => Verdict::WrongAnswer,
            Ending::OutOfTime | Ending::Blocked => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            Ending::TooMuchOutput => Verdict::OutputLimit,
            _ => Verdict::RuntimeError,
        }
    }

    /// The verdict in one character, for a table of solutions by tests.
    pub fn letter(self) -> char {
        match self {
            Verdict::Accepted => '.',
            Verdict::WrongAnswer => 'W',
            Verdict::TimeLimit => 'T',
            Verdict::MemoryLimit => 'M',
            Verdict::RuntimeError => 'R',
            Verdict::OutputLimit => 'O',
        }
    }

    /// The folder for a solution that gets this verdict. Problem packages have no folders for the
    /// limits on memory and output.
    pub fn folder(self) -> Expected {
        match self {
            Verdict::Accepted => Expected::Accepted,
            Verdict::WrongAnswer | Verdict::OutputLimit => Expected::WrongAnswer,
            Verdict::TimeLimit => Expected::TimeLimitExceeded,
            Verdict::RuntimeError | Verdict::MemoryLimit => Expected::RunTimeError,
        }
    }
}

impl Expected {
    /// The verdict that a folder of this name declares. Unlike `parse`, which takes only the names
    /// of the ICPC's package format, this also knows the short names that setters use.
    pub fn of_folder(name: &str) -> Option<Expected> {
        let name = name.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let name = name.trim_end_matches("solutions");
        let is_named = |(_, names): &(_, &str)| names.split(' ').any(|known| known == name);
        FOLDER_NAMES.into_iter().find(is_named).map(|(expected, _)| expected)
    }

    /// Whether a solution that declares this may get the verdict.
    pub fn allows(self, verdict: Verdict) -> bool {
        match self {
            Expected::Undeclared => true,
            Expected::Rejected => verdict != Verdict::Accepted,
            _ => self == verdict.folder(),
        }
    }
}
