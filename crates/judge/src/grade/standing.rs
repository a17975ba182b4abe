//! How one solution did.

use std::time::Duration;

use maltius_run::{Caveat, Ending};
use maltius_solver::Dialect;
use maltius_work::words::duration;

use crate::stress::{Excerpt, Rules, Trial, Verdict};
use maltius_package::Expected;
use maltius_suite::subtasks::Score;

/// One solution's run on one test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// What a judge would say.
    pub verdict: Verdict,
    /// The CPU time. A run that is over the limit is left to go on for as long again.
    pub time: Duration,
    /// Whether the run was stopped for its time, and so would have taken longer.
    pub is_cut_short: bool,
    /// The peak of resident memory in bytes, where that is measured.
    pub memory: Option<u64>,
    /// One line on what went wrong, where the verdict leaves that open.
    pub detail: Option<String>,
}

/// How one solution did on the tests.
#[derive(Clone, Debug)]
pub struct Standing {
    /// The solution's name.
    pub name: String,
    /// The verdict that the solution declares.
    pub expected: Option<Expected>,
    /// What the solution was held to.
    pub rules: Rules,
    /// The run on each test, in order.
    pub runs: Vec<Run>,
    /// The points, if the problem has subtasks.
    pub score: Option<Score>,
    /// If the solution fails because it cannot read the tests' dialect, one that it does read.
    pub other_dialect: Option<Dialect>,
    /// Whether the solution fails because it does not use standard input and output.
    pub ignores_streams: bool,
    /// How the runs differed from the rules.
    pub caveats: Vec<Caveat>,
}

impl Run {
    /// Keeps only the figures of a trial, since its output may be large.
    pub(super) fn of(trial: &Trial, rules: &Rules) -> Run {
        let run = &trial.run;
        let is_cut_short = run.ending == Ending::Blocked
            || trial.verdict == Verdict::TimeLimit && run.time >= rules.time + rules.grace;
        let (verdict, detail) = (trial.verdict, detail(trial));
        Run { verdict, time: run.time, is_cut_short, memory: run.memory, detail }
    }

    /// Whether the verdict is "accepted".
    pub fn has_passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The time, such as `32 ms`, or `>2.0 s` for a run that was stopped while it worked.
    pub fn time_in_words(&self) -> String {
        format!("{}{}", if self.is_cut_short { ">" } else { "" }, duration(self.time))
    }

    /// The verdict in one character, for a table of solutions by tests.
    pub fn mark(&self) -> char {
        match self.verdict {
            Verdict::Accepted => '.',
            Verdict::WrongAnswer => 'W',
            Verdict::TimeLimit => 'T',
            Verdict::MemoryLimit => 'M',
            Verdict::RuntimeError => 'R',
            Verdict::OutputLimit => 'O',
        }
    }
}

fn detail(trial: &Trial) -> Option<String> {
    const LONGEST: usize = 120;
    let cut = |text: &str| text.chars().take(LONGEST).collect::<String>();
    let line = |text: &Option<String>| match text {
        Some(text) => format!("{:?}", cut(text)),
        None => "the end of the output".into(),
    };
    let run = &trial.run;
    match (trial.verdict, run.ending) {
        (Verdict::WrongAnswer, _) => trial.mismatch.as_ref().map(|at| {
            format!("line {} is {}, not {}", at.line + 1, line(&at.given), line(&at.expected))
        }),
        (Verdict::TimeLimit, Ending::Blocked) => Some("it waited without using the CPU".into()),
        (Verdict::RuntimeError, ending) => {
            let report = run.sanitizer_report().map(|report| report.to_string());
            let message = report.or_else(|| Excerpt::headline(&run.errors));
            let ending = match (ending, ending.signal()) {
                (_, Some((name, _))) => name.into(),
                (Ending::Signalled(signal), None) => format!("signal {signal}"),
                (Ending::Exited(status), None) => format!("status {status}"),
                _ => return message,
            };
            let message = message.map(|text| cut(&text).replace(char::is_control, " "));
            Some(message.map_or(ending.clone(), |message| format!("{ending}; {message}")))
        }
        _ => None,
    }
}

impl Standing {
    pub(super) fn new(name: &str, expected: Option<Expected>, rules: Rules) -> Standing {
        Standing {
            name: name.into(),
            expected,
            rules,
            runs: Vec::new(),
            score: None,
            other_dialect: None,
            ignores_streams: false,
            caveats: Vec::new(),
        }
    }

    /// The verdict of the first test that fails, as at a judge.
    pub fn verdict(&self) -> Verdict {
        self.failed_tests().next().map_or(Verdict::Accepted, |test| self.runs[test].verdict)
    }

    /// The indices of the tests that the solution fails.
    pub fn failed_tests(&self) -> impl Iterator<Item = usize> {
        (0..self.runs.len()).filter(|&test| !self.runs[test].has_passed())
    }

    /// Whether the solution gets the verdict that it declares, or declares none.
    pub fn is_as_declared(&self) -> bool {
        self.expected.is_none_or(|expected| allows(expected, self.verdict()))
    }

    /// The run that took longest.
    pub fn slowest_run(&self) -> Option<&Run> {
        self.runs.iter().max_by_key(|run| (run.is_cut_short, run.time))
    }

    /// The peak of resident memory in bytes over all runs, where that is measured.
    pub fn peak_memory(&self) -> Option<u64> {
        self.runs.iter().filter_map(|run| run.memory).max()
    }

    /// The verdict that the solution declares, or else the one that it gets.
    pub fn kind(&self) -> Expected {
        self.expected.unwrap_or(folder_of(self.verdict()))
    }
}

/// Whether a solution in this folder may get this verdict.
pub(super) fn allows(expected: Expected, verdict: Verdict) -> bool {
    expected == folder_of(verdict) || expected == Expected::Rejected && verdict != Verdict::Accepted
}

/// Problem packages have no folders for the limits on memory and output.
pub(super) fn folder_of(verdict: Verdict) -> Expected {
    match verdict {
        Verdict::Accepted => Expected::Accepted,
        Verdict::WrongAnswer | Verdict::OutputLimit => Expected::WrongAnswer,
        Verdict::TimeLimit => Expected::TimeLimitExceeded,
        Verdict::RuntimeError | Verdict::MemoryLimit => Expected::RunTimeError,
    }
}
