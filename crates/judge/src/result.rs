//! How a solution did on one test.

use std::sync::Arc;

use maltius_run::{Ending, Excerpt, Execution, Limits, Verdict};
use maltius_sets::{Checker, Mismatch, Test};
use maltius_solver::{Map, Outcome};
use maltius_work::words::duration;

/// A [`TestResult::detail`] quotes at most this many characters that the solution printed.
const LONGEST_QUOTE: usize = 120;

/// One run of a solution on one test, with its verdict.
#[derive(Clone, Debug)]
pub struct TestResult {
    /// The test.
    pub test: Arc<Test>,
    /// What a judge would say.
    pub verdict: Verdict,
    /// Where the output first differs from the right answer, whatever the verdict.
    pub mismatch: Option<Mismatch>,
    /// What the solution printed and used.
    pub execution: Execution,
    /// Whether the run was stopped for its time, and so would have taken longer.
    pub is_cut_short: bool,
    /// One line on what went wrong, where the verdict leaves that open.
    pub detail: Option<String>,
    /// If this run was made to confirm a time-out, the run that timed out.
    pub first_try: Option<Box<TestResult>>,
}

impl TestResult {
    /// Judges a run that was made under these limits.
    pub fn new(
        test: Arc<Test>,
        execution: Execution,
        limits: Limits,
        checker: Checker,
    ) -> TestResult {
        let mismatch = checker.check(test.outcomes(), &execution.output);
        let verdict = Verdict::of(&execution, mismatch.is_none());
        let is_cut_short = execution.ending == Ending::Blocked
            || verdict == Verdict::TimeLimit && execution.time >= limits.longest_time();
        let detail = detail(verdict, mismatch.as_ref(), &execution);
        TestResult { test, verdict, mismatch, execution, is_cut_short, detail, first_try: None }
    }

    /// Drops all that the solution printed, for a caller that keeps many results.
    pub(crate) fn without_output(mut self) -> TestResult {
        (self.execution.output, self.execution.errors) = Default::default();
        TestResult { first_try: None, ..self }
    }

    /// Whether the verdict is "accepted".
    pub fn has_passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Whether the run went over the time limit or the memory limit.
    pub fn is_over_a_limit(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
    }

    /// Whether the solution printed the sentence of another outcome. A misspelt sentence is a wrong
    /// answer too, but does not count here.
    pub fn has_wrong_outcome(&self) -> bool {
        let Some(at) = self.mismatch.as_ref().filter(|_| self.verdict == Verdict::WrongAnswer)
        else {
            return false;
        };
        let outcomes = [&at.expected, &at.given].map(|line| line.as_deref().and_then(outcome_of));
        matches!(outcomes, [Some(expected), Some(given)] if expected != given)
    }

    /// Whether the output would be right without its lines that are no answers, such as debugging.
    pub fn has_only_stray_lines(&self) -> bool {
        let lines = self.execution.output.trim_ascii_end().split(|&byte| byte == b'\n').count();
        lines > self.map_count() && self.given().is_some_and(|given| given == self.test.outcomes())
    }

    /// The number of maps in the test.
    pub fn map_count(&self) -> usize {
        self.test.outcomes().len()
    }

    /// The index of the first map whose line of output is wrong or missing, or else 0.
    pub fn wrong_index(&self) -> usize {
        self.mismatch.as_ref().map_or(0, |at| at.line).min(self.map_count() - 1)
    }

    /// The map at [`TestResult::wrong_index`].
    pub fn wrong_map(&self) -> Map {
        self.test.maps().nth(self.wrong_index()).expect("a test holds at least one map")
    }

    /// The CPU time, such as `32 ms`, or `>2.0 s` for a run that was cut short.
    pub fn time_in_words(&self) -> String {
        format!("{}{}", if self.is_cut_short { ">" } else { "" }, duration(self.execution.time))
    }

    /// The outcome that the solution gave each map, or `None` unless it gave exactly one each.
    pub(crate) fn given(&self) -> Option<Vec<Outcome>> {
        let output = String::from_utf8_lossy(&self.execution.output);
        let given: Vec<_> = output.lines().filter_map(outcome_of).collect();
        (given.len() == self.map_count()).then_some(given)
    }
}

/// The outcome whose sentence this line is.
fn outcome_of(line: &str) -> Option<Outcome> {
    Outcome::ALL.into_iter().find(|outcome| outcome.sentence() == line.trim_end())
}

fn detail(verdict: Verdict, mismatch: Option<&Mismatch>, execution: &Execution) -> Option<String> {
    let cut = |text: &str| text.chars().take(LONGEST_QUOTE).collect::<String>();
    let quoted = |line: &Option<String>| match line {
        Some(line) => format!("{:?}", cut(line)),
        None => "the end of the output".into(),
    };
    match (verdict, execution.ending) {
        (Verdict::WrongAnswer, _) => mismatch.map(|at| {
            format!("line {} is {}, not {}", at.line + 1, quoted(&at.given), quoted(&at.expected))
        }),
        (Verdict::TimeLimit, Ending::Blocked) => Some("it waited without using the CPU".into()),
        (Verdict::RuntimeError, ending) => {
            let report = execution.sanitizer_report().map(|report| report.to_string());
            let message = report.or_else(|| Excerpt::headline(&execution.errors));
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
