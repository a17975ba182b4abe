//! `--from`: a verdict for each of the user's own tests.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use maltius_judge::stress::{
    self, Case, GivenTest, GivenTests, Mark, Replay, StressOptions, Terms, quoted,
};
use maltius_solver::Size;
use maltius_suite::subtasks::Scoring;
use maltius_work::words::{self, counted};

use super::dialects;
use super::entry::{Entry, argument};
use super::failure::Postmortem;
use super::save::SaveFolder;
use crate::progress::{self, Progress};
use crate::{Status, input, message, output};

pub struct OwnTests(GivenTests);

impl OwnTests {
    pub fn load(paths: &[PathBuf], terms: &Terms, max_size: Option<Size>) -> Result<OwnTests> {
        let set = input::test_set(paths)?;
        message::warnings(set.tests.iter().flat_map(|test| &test.notes));
        let given = GivenTests::new(&set, terms.chosen_dialect(), max_size)?;
        for remark in &given.remarks {
            if remark.is_fault() { message::warning(remark) } else { message::note(remark) }
        }
        ensure!(!given.tests.is_empty(), "no map is left to send; raise --max-size");
        Ok(OwnTests(given))
    }

    /// A failure is shrunk and saved only if there is a folder for it.
    pub fn run(
        &self,
        entry: &mut Entry,
        mut options: StressOptions,
        folder: Option<&SaveFolder>,
    ) -> Result<Status> {
        entry.default_to(self.0.dialect);
        entry.take_limits_of(&self.0.package);
        entry.show_caveats();
        message::note(format_args!("Testing in {}, {}", entry.limits(), entry.authority()));
        options.rules = entry.rules;
        let replay = self.replay(entry, &options)?;

        if let Some(scoring) = &self.0.package.scoring {
            output::print(score(scoring, &replay))?;
        }
        let total = counted(self.0.tests.len() as u64, "test");
        let Some((number, finding)) = replay.first else {
            return output::print(format!("\nPassed {total}.\n")).map(|()| Status::Done);
        };
        let test = &self.0.tests[number];
        entry.rules.dialect = test.test.dialect();
        options.rules.dialect = test.test.dialect();
        let which = if options.keeps_going { "Here is" } else { "The first is" };
        let headline =
            format!("\nFailed {} of {total}. {which} {test}.", replay.failed_tests.len());

        let obstacle = replay
            .readings
            .as_ref()
            .and_then(|it| dialects::obstacle(it, test.test.dialect(), entry));
        let (text, saved) = match obstacle {
            Some((_, report)) => {
                let saved = folder.map(|folder| folder.save_failure(&finding.case, None, entry));
                (format!("{headline}\n\n{report}"), saved)
            }
            None => {
                let postmortem = Postmortem::new(entry, finding, &options)?;
                let (case, sanitized) = (postmortem.case(), postmortem.sanitized.as_ref());
                let saved = folder.map(|folder| folder.save_failure(case, sanitized, entry));
                let next = if saved.is_none() { next_steps(test, case) } else { String::new() };
                let (history, details) = (postmortem.history(), postmortem.details(entry));
                (format!("{headline}{history}\n{details}{next}"), saved)
            }
        };
        output::print(text)?;
        if let Some(saved) = saved {
            output::print(saved?.words(entry))?;
        }
        Ok(Status::AtFault)
    }

    /// Runs the tests, and prints a line for each.
    fn replay(&self, entry: &Entry, options: &StressOptions) -> Result<Replay> {
        let names = self.0.tests.iter().map(|test| test.to_string().chars().count());
        let (width, mut printed) = (names.max().unwrap_or(0), Ok(()));
        let print = |Mark { test, trial, is_wrong_dialect, .. }: Mark| {
            let verdict =
                if is_wrong_dialect { "wrong dialect".into() } else { trial.verdict.to_string() };
            let (time, memory) = (words::duration(trial.run.time), words::memory(trial.run.memory));
            let line = format!("{test:width$}  {verdict:14}  {time:>6}  {memory:>8}\n");
            if printed.is_ok() {
                printed = progress::suspend(|| output::print(line));
            }
        };
        // On a pipe the lines themselves show that work goes on.
        let bar = Progress::new(Some(self.0.tests.len() as u64), "tests");
        let watch = bar.watch().cancelled_by(entry.cancel.clone());
        let replay = stress::replay(&entry.program, &self.0.tests, options, &watch, print)?;
        printed.map(|()| replay)
    }
}

/// For example `Score: 30 of 100 (small 30, general 0).`
fn score(scoring: &Scoring, replay: &Replay) -> String {
    let score = scoring.score(|test| !replay.failed_tests.contains(&test));
    let groups = scoring.groups.iter().zip(&score.by_group);
    let parts: Vec<_> = groups
        .map(|(group, &earned)| format!("{} {}", group.name, words::points(earned)))
        .collect();
    format!("\nScore: {score} of {} ({}).\n", words::points(scoring.full()), parts.join(", "))
}

/// What the user can do with a failure that was neither shrunk nor saved.
fn next_steps(test: &GivenTest, case: &Case) -> String {
    let (at, file) = (case.first_wrong_map(), Path::new(&test.test.name));
    let explain = match file.is_file() {
        true => format!("maltius explain {} --index {}", argument(file), test.indices[at]),
        // The file is inside an archive, or came through a pipe.
        false => {
            let map = case.maps[at].to_string();
            format!(
                "echo {} | maltius explain --index 0",
                quoted(map.replace('\n', " ").trim_end())
            )
        }
    };
    format!(
        "\nTo shrink the input, and save it with all that the program printed, add --out DIR.\n\
         To see the game:\n    {explain}\n"
    )
}
