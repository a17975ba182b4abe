//! Fitting a report on one screen, unless the user asks for all of it.

use std::fmt::Display;

use anyhow::Result;
use maltius_work::words::counted;

use crate::{message, output};

/// A report has at most this many lines. Notes and warnings get the rest of a screen of 50.
pub const REPORT_LINES: usize = 43;
const MOST_WARNINGS: usize = 3;

#[derive(clap::Args, Clone, Copy)]
pub struct Screen {
    /// Show the whole report, even if it does not fit on one screen
    #[arg(long, short)]
    pub verbose: bool,
}

impl Screen {
    /// The first `most` lines, and then a line that counts the others, each of which is a `noun`.
    pub fn first(
        self,
        lines: impl IntoIterator<Item = impl Display>,
        most: usize,
        noun: &str,
    ) -> Vec<String> {
        let mut lines: Vec<_> = lines.into_iter().map(|line| line.to_string()).collect();
        if !self.verbose && lines.len() > most + 1 {
            let hidden = lines.split_off(most).len();
            lines.push(hidden_lines(hidden, noun));
        }
        lines
    }

    /// Shows the first few warnings of a list that may have one for each test or solution.
    pub fn warn(self, warnings: impl IntoIterator<Item = impl Display>) {
        self.first(warnings, MOST_WARNINGS, "warning").iter().for_each(message::warning);
    }

    /// The first of the versions of a text that has at most `room` lines. If even the last version
    /// is longer, its end is cut off.
    pub fn fit(self, room: usize, versions: impl IntoIterator<Item = String>) -> String {
        let mut last = String::new();
        for text in versions {
            if self.verbose || text.lines().count() <= room {
                return text;
            }
            last = text;
        }
        self.first(last.lines(), room.saturating_sub(1), "line").join("\n") + "\n"
    }
}

/// Prints part of a report. It goes to standard error if a file such as the CSV has standard output.
pub fn print(text: String, is_stdout_taken: bool) -> Result<()> {
    if is_stdout_taken {
        message::result(text.trim_end());
        return Ok(());
    }
    output::print(text)
}

/// How many of so many `lines` are left beside these parts of a report.
pub fn room(lines: usize, parts: &[&str]) -> usize {
    lines.saturating_sub(parts.iter().map(|part| part.lines().count()).sum())
}

/// The line that stands in for `count` lines, each of which is about one `noun`.
pub fn hidden_lines(count: usize, noun: &str) -> String {
    format!("Add --verbose to see {}.", counted(count as u64, &format!("more {noun}")))
}

#[test]
fn a_text_gets_shorter_until_it_fits() {
    let versions = || ["1\n2\n3\n4\n5\n", "a\nb\nc\nd\n"].map(String::from);
    let fit = |verbose, room| Screen { verbose }.fit(room, versions());
    assert_eq!([fit(true, 1), fit(false, 4)], versions());
    assert_eq!(fit(false, 3), "a\nb\nAdd --verbose to see 2 more lines.\n");
}
