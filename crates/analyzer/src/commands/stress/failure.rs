//! Looking closer at a failure, and reporting it.

use anyhow::Result;
use maltius_explain::describe_play;
use maltius_judge::TestResult;
use maltius_judge::stress::{Detail, Failure, History, StressOptions};
use maltius_run::Verdict;
use maltius_sets::Test;
use maltius_work::words::counted;

use crate::message;
use crate::progress::Progress;
use crate::solution::conclusion::Conclusion;
use crate::solution::save::LogSection;
use crate::solution::screen::{self, Screen};
use crate::solution::tested::TestedProgram;
use crate::solution::{evidence, source_lines};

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
            seconds => format!("Making the failing input smaller, for up to {seconds} s"),
        };
        let failure = tested
            .run(Progress::new(None, "runs"), &doing, |runner| failure.studied(runner, options))?;
        let (bar, doing) =
            (Progress::waiting("rebuilding"), "Rebuilding the program with sanitizers");
        let sanitized =
            tested.run(bar, doing, |runner| failure.under_sanitizers(tested.program, runner));
        let sanitized = sanitized.unwrap_or_else(|error| {
            if !error.is_cancelled() {
                message::warning(format_args!(
                    "the program could not be checked with sanitizers: {error}"
                ));
            }
            None
        });
        Ok(StudiedFailure { failure, sanitized })
    }

    /// The report on the failure, between `head` and `tail`. It leaves out details until it
    /// fits in so many `lines`, together with its conclusion.
    pub fn report(
        &self,
        tested: &TestedProgram,
        [head, tail]: [&str; 2],
        screen: Screen,
        lines: usize,
    ) -> String {
        let head = format!("{head}\n{}", self.history());
        let levels = [Detail::Everything, Detail::WithoutTable, Detail::WithoutTableAndStep];
        let levels = levels.into_iter().skip(usize::from(!screen.verbose));
        let versions = levels.flat_map(|level| {
            evidence::versions(&self.failure.result, &self.details(tested, level))
        });
        let room = screen::room(lines, &[&head, tail, &self.conclusion("").text]);
        format!("{head}{}{tail}", screen.fit(room, versions))
    }

    /// The last line of the report. `place` names the input.
    pub fn conclusion(&self, place: &str) -> Conclusion {
        let verdict = self.failure.result.verdict;
        Conclusion::failed(format_args!(
            "the verdict on {place} is \"{verdict}\". Fix the program, and run the same command again."
        ))
    }

    /// The lines that say what became of the input that failed first.
    fn history(&self) -> String {
        match &self.failure.history {
            History::Shrunk { from, is_cut_short, .. } => format!(
                "{}.{}\n",
                match size(&self.failure.result.test) {
                    to if to == size(from) => "No smaller input was found that fails".into(),
                    to => format!("Shrunk the input from {} to {to}", size(from)),
                },
                if *is_cut_short { " A longer --shrink-time may make it smaller." } else { "" }
            ),
            History::Flaky { failures, runs, .. } => format!(
                "Flaky: {} in only {failures} of {runs} runs on the same input.\n\
                 Look for uninitialized memory, randomness or threads.\n\
                 If parallel runs can disturb each other, for example through a file, use --threads 1.\n",
                self.failure.result.verdict
            ),
            History::Kept => String::new(),
        }
    }

    /// What went wrong on the input, and what the cause may be.
    fn details(&self, tested: &TestedProgram, level: Detail) -> String {
        let mut text = tested.fault(&self.failure.result);
        if let Some(result) = &self.sanitized {
            text += &match result.execution.sanitizer_report() {
                Some(_) => format!(
                    "\nWhen rebuilt with sanitizers, the program {}.\n{}{}",
                    evidence::ending(result, tested.settings.limits),
                    evidence::errors(result),
                    source_lines::at_fault(&result.execution, &tested.program.sources)
                ),
                None => format!(
                    "\nWhen rebuilt with sanitizers, the program got \"{}\", and they reported no error.\n\
                     Sanitizers do not detect reads of uninitialized memory.\n",
                    result.verdict
                ),
            };
        }
        text += &evidence::right_outcome(&self.failure.result);
        let diagnosis = self.failure.diagnosis.text(level);
        if !diagnosis.is_empty() {
            text += &format!("\n{diagnosis}");
        }
        let verdict = self.failure.result.verdict;
        if verdict == Verdict::TimeLimit && self.failure.history == History::Kept {
            text += "\nTo test the answers of a slow program, use --max-size or --keep-going.\n";
        }
        text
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
            ("the game with perfect play", play.map(String::into_bytes)),
        ];
        sections.into_iter().filter_map(|(title, text)| Some((title, text?))).collect()
    }
}

/// The size of a test's only map, or else its numbers of maps and cells.
fn size(test: &Test) -> String {
    let mut sizes = test.maps().map(|map| map.size());
    match test.outcomes().len() {
        1 => sizes.next().map(|size| format!("one {size} map")).unwrap_or_default(),
        len => {
            let cells = sizes.map(|size| size.area() as u64).sum();
            format!("{} ({} in all)", counted(len as u64, "map"), counted(cells, "cell"))
        }
    }
}
