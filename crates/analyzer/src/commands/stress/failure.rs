//! Looking closer at a failure, and reporting it.

use anyhow::Result;
use maltius_explain::describe_play;
use maltius_judge::TestResult;
use maltius_judge::stress::{Failure, History, StressOptions};
use maltius_run::Verdict;
use maltius_sets::Test;
use maltius_work::words::counted;

use crate::message;
use crate::progress::Progress;
use crate::solution::save::LogSection;
use crate::solution::tested::TestedProgram;
use crate::solution::{evidence, source_lines};

/// The lines of a screen of 50 that are left for [`StudiedFailure::details`]. The headline, the
/// commands to go on with and the note on other judges take the rest.
const MOST_LINES: usize = 39;

/// A failure, with all that could be learnt about it.
pub struct StudiedFailure {
    pub failure: Failure,
    /// The run of a build with sanitizers on the same input, if one was called for.
    sanitized: Option<TestResult>,
}

impl StudiedFailure {
    pub fn new(
        tested: &TestedProgram,
        failure: Failure,
        options: &StressOptions,
    ) -> Result<StudiedFailure> {
        let doing = match options.shrink_time.as_secs_f64() {
            0.0 => "Looking for the mistake".into(),
            seconds => format!("Shrinking it, for up to {seconds} s"),
        };
        let failure = tested
            .run(Progress::new(None, "runs"), &doing, |runner| failure.studied(runner, options))?;
        let (bar, doing) = (Progress::waiting("rebuilding"), "Rebuilding it with sanitizers");
        let sanitized =
            tested.run(bar, doing, |runner| failure.under_sanitizers(tested.program, runner));
        let sanitized = sanitized.unwrap_or_else(|error| {
            if !error.is_cancelled() {
                message::warning(format_args!("sanitizers cannot show the line at fault: {error}"));
            }
            None
        });
        Ok(StudiedFailure { failure, sanitized })
    }

    /// What became of the input that failed first, in sentences that each begin with a space.
    pub fn history(&self) -> String {
        match &self.failure.history {
            History::Shrunk { from, runs, is_cut_short, .. } => format!(
                " {} in {}.{}",
                match size(&self.failure.result.test) {
                    to if to == size(from) => "Nothing smaller failed".into(),
                    to => format!("Shrunk from {} to {to}", size(from)),
                },
                counted(*runs, "run"),
                if *is_cut_short { "\nA longer --shrink-time may get further." } else { "" }
            ),
            History::Flaky { failures, runs, .. } => format!(
                "\nFlaky: {} in only {failures} of {runs} runs on one input. Look for memory that is never\n\
                 set, randomness, or threads. If runs disturb each other, as through a file, use --threads 1.",
                self.failure.result.verdict
            ),
            History::Kept => String::new(),
        }
    }

    /// The input, what went wrong on it, and what the cause may be.
    pub fn details(&self, tested: &TestedProgram) -> String {
        let mut text = tested.fault(&self.failure.result);
        if let Some(result) = &self.sanitized {
            text += &match result.execution.sanitizer_report() {
                Some(_) => format!(
                    "\nRebuilt with sanitizers, it {}.\n{}{}",
                    evidence::ending(result, tested.settings.limits),
                    evidence::errors(result),
                    source_lines::at_fault(&result.execution, &tested.program.sources)
                ),
                None => format!(
                    "\nRebuilt with sanitizers, it got \"{}\", and they saw nothing wrong. They do not see a\n\
                     read of memory that was never set.\n",
                    result.verdict
                ),
            };
        }
        text += &evidence::right_outcome(&self.failure.result);
        let diagnosis = &self.failure.diagnosis;
        if !diagnosis.to_string().is_empty() {
            text += &format!("\n{diagnosis}");
        }
        let verdict = self.failure.result.verdict;
        if verdict == Verdict::TimeLimit && self.failure.history == History::Kept {
            text += "\nTo test the answers of a slow program, use --max-size or --keep-going.\n";
        }
        fitted(&self.failure.result, text)
    }

    /// What the log holds beyond the program's output, as sections with their titles.
    pub fn log(&self) -> Vec<LogSection> {
        let Failure { result, diagnosis, .. } = &self.failure;
        let errors = self.sanitized.as_ref().map(|it| it.execution.errors.clone());
        let findings =
            Some(diagnosis.to_string() + &diagnosis.details()).filter(|it| !it.is_empty());
        let play = result.has_wrong_outcome().then(|| describe_play(&result.wrong_map()));
        let sections = [
            ("standard error, rebuilt with sanitizers", errors),
            ("the mistake", findings.map(String::into_bytes)),
            ("the right game", play.map(String::into_bytes)),
        ];
        sections.into_iter().filter_map(|(title, text)| Some((title, text?))).collect()
    }
}

/// The input, and then `text`. If that is too long, the input is given in brief. After a wrong answer, the
/// program's standard error is left out first, since it then says less than the input does.
fn fitted(result: &TestResult, mut text: String) -> String {
    let (input, errors) = (evidence::input(result), evidence::errors(result));
    let fits = |text: &str| input.lines().count() + text.lines().count() <= MOST_LINES;
    if !fits(&text) && result.has_wrong_outcome() && !errors.is_empty() {
        text = text.replacen(&errors, "It also wrote to standard error.\n", 1);
    }
    if fits(&text) { input + &text } else { evidence::input_in_brief(result) + &text }
}

/// The size of a test's only map, or else its numbers of maps and cells.
fn size(test: &Test) -> String {
    let mut sizes = test.maps().map(|map| map.size());
    match test.outcomes().len() {
        1 => sizes.next().map(|size| size.to_string()).unwrap_or_default(),
        len => {
            let cells = sizes.map(|size| size.area() as u64).sum();
            format!("{} of {}", counted(len as u64, "map"), counted(cells, "cell"))
        }
    }
}
