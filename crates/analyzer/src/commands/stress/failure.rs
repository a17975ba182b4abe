//! Looking closer at a failure, and reporting it.

use anyhow::Result;
use maltius_judge::stress::{Case, Finding, History, StressOptions, Trial, Verdict};
use maltius_solver::Map;
use maltius_work::words::counted;

use super::entry::Entry;
use super::{evidence, source_lines};
use crate::message;
use crate::progress::Progress;

/// A failure, with all that could be learnt about it.
pub struct Postmortem {
    pub finding: Finding,
    /// The run of a build with sanitizers on the same input, if one was called for.
    pub sanitized: Option<Trial>,
}

impl Postmortem {
    pub fn new(entry: &Entry, finding: Finding, options: &StressOptions) -> Result<Postmortem> {
        let doing = match options.shrink_time.as_secs_f64() {
            0.0 => "Comparing it with known mistakes".into(),
            seconds => format!("Shrinking it, for up to {seconds} s"),
        };
        let finding = entry.watched(Progress::new(None, "runs"), &doing, |watch| {
            finding.studied(&entry.program, options, watch)
        })?;
        let (bar, doing) = (Progress::waiting("rebuilding"), "Rebuilding it with sanitizers");
        let sanitized = entry.watched(bar, doing, |watch| {
            finding.under_sanitizers(&entry.program, &entry.rules, watch)
        });
        let sanitized = sanitized.unwrap_or_else(|error| {
            if !error.is_cancelled() {
                message::warning(format_args!("sanitizers cannot show the line at fault: {error}"));
            }
            None
        });
        Ok(Postmortem { finding, sanitized })
    }

    pub fn case(&self) -> &Case {
        &self.finding.case
    }

    /// What became of the input that failed first, in sentences that each begin with a space.
    pub fn history(&self) -> String {
        match &self.finding.history {
            History::Shrunk { from, runs, is_cut_short, .. } => format!(
                " {} in {}{}.",
                match size(&self.case().maps) {
                    to if to == size(from) => "Nothing smaller failed".into(),
                    to => format!("Shrunk from {} to {to}", size(from)),
                },
                counted(*runs, "run"),
                if *is_cut_short { "; a longer --shrink-time may get further" } else { "" }
            ),
            History::Flaky { failures, runs, .. } => format!(
                "\nFlaky: {} in only {failures} of {runs} runs on one input. Look for memory that is never\n\
                 set, randomness, or threads. If runs disturb each other, as through a file, use --threads 1.",
                self.case().trial.verdict
            ),
            _ => String::new(),
        }
    }

    /// The input, what went wrong on it, and what the cause may be.
    pub fn details(&self, entry: &Entry) -> String {
        let mut text = entry.evidence(self.case());
        if let Some(trial) = &self.sanitized {
            text += &match trial.run.sanitizer_report() {
                Some(_) => format!(
                    "\nRebuilt with sanitizers, it {}.\n{}{}",
                    evidence::ending(trial, &entry.rules),
                    evidence::errors(trial),
                    source_lines::at_fault(&trial.run, &entry.sources)
                ),
                None => format!(
                    "\nRebuilt with sanitizers, it got \"{}\", and they saw nothing wrong. They do not see a\n\
                     read of memory that was never set.\n",
                    trial.verdict
                ),
            };
        }
        text += &evidence::right_play(self.case());
        let diagnosis = &self.finding.diagnosis;
        if !diagnosis.to_string().is_empty() {
            text += &format!("\n{diagnosis}");
        }
        let verdict = self.case().trial.verdict;
        if verdict == Verdict::TimeLimit && self.finding.history == History::Kept {
            text += "\nTo test the answers of a slow program, use --max-size or --keep-going.\n";
        }
        text
    }
}

fn size(maps: &[Map]) -> String {
    match maps {
        [map] => map.size().to_string(),
        _ => {
            let cells = maps.iter().map(|map| map.size().area() as u64).sum();
            format!("{} of {}", counted(maps.len() as u64, "map"), counted(cells, "cell"))
        }
    }
}
