//! Saving an input with its right answer, next to any saved before, and reading those back.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use maltius_judge::TestResult;
use maltius_sets::{Test, TestSet};
use maltius_solver::{Dialect, Map};
use maltius_work::words::shown;

use super::tested::{TestedProgram, argument};
use crate::output::{self, Output};
use crate::{message, paths};

const FAILURE: &str = "failure";
const ENDINGS: [&str; 3] = ["in", "out", "log"];
/// Every log begins with this line, which tells it from an answer and from a file of the user's.
const LOG_START: &str = "=== standard output ===\n";

/// A title, and the text that the log has under it.
pub type LogSection = (&'static str, Vec<u8>);

/// A folder that we can write to, which is made when something is saved.
pub struct SaveFolder(PathBuf);

/// A failure that an earlier run has saved.
pub struct SavedFailure {
    pub path: PathBuf,
    pub maps: Vec<Map>,
}

/// Where an input now is.
pub struct Saved {
    input: PathBuf,
    dialect: Dialect,
    /// The index of the map that the program failed on, unless it did not fail.
    wrong_map: Option<usize>,
    is_new: bool,
    has_log: bool,
}

impl SaveFolder {
    /// The empty path is the current folder.
    pub fn new(folder: PathBuf) -> Result<SaveFolder> {
        let folder = SaveFolder(folder);
        paths::writable_home(&folder.0).with_context(|| {
            format!("cannot write in {}; choose another folder", shown(folder.path()))
        })?;
        Ok(folder)
    }

    /// The failures in the folder, the newest first. One that cannot be read gets a warning.
    pub fn earlier_failures(&self) -> Vec<SavedFailure> {
        let number = |name: &str| match name.strip_prefix(FAILURE)?.strip_suffix(".in")? {
            "" => Some(1),
            rest => rest.strip_prefix('-')?.parse::<u64>().ok(),
        };
        let entries = fs::read_dir(self.path()).into_iter().flatten().flatten();
        let mut files: Vec<_> = entries
            .filter_map(|it| Some((number(it.file_name().to_str()?)?, self.0.join(it.file_name()))))
            .filter(|(_, path)| path.is_file())
            .collect();
        files.sort();
        let read = |(_, path): (u64, PathBuf)| {
            let maps = TestSet::load(std::slice::from_ref(&path))
                .and_then(|set| set.tests[0].maps().collect());
            let maps = maps.inspect_err(|error| {
                message::warning(format_args!(
                    "the earlier failure {} is not tested again: {error}",
                    shown(&path)
                ));
            });
            Some(SavedFailure { maps: maps.ok()?, path })
        };
        files.into_iter().rev().filter_map(read).collect()
    }

    /// Saves `failure.in`, `.out` and `.log`, or `failure-2.in` and so on. An input that is there
    /// already only gets a new log.
    pub fn save_failure(&self, result: &TestResult, more: &[LogSection]) -> Result<Saved> {
        let is_same =
            |path: &PathBuf| fs::read(path).is_ok_and(|it| it == result.test.input().as_bytes());
        let mut taken =
            (1..).map(|number| self.file(FAILURE, number)).take_while(|it| it.is_file());
        if let Some(path) = taken.find(is_same) {
            return renew_log(&path, result, more);
        }
        let saved = self.save(FAILURE, &result.test, Some(log(result, more)))?;
        Ok(Saved { wrong_map: Some(result.wrong_index()), ..saved })
    }

    /// Saves a test as `NAME.in` and `NAME.out`, or as `NAME-2.in` and so on.
    pub fn save(&self, name: &str, test: &Test, log: Option<Vec<u8>>) -> Result<Saved> {
        let has_log = log.is_some();
        fs::create_dir_all(&self.0).with_context(|| format!("cannot make {}", shown(&self.0)))?;
        let input = self.reserve(name)?;
        let texts = [test.input().into(), test.answer().into()];
        let files = ENDINGS.into_iter().zip(texts.into_iter().chain(log));
        let drafts = files.map(|(ending, bytes)| draft(&input.with_extension(ending), bytes));
        let drafts: Result<Vec<_>> = drafts.collect();
        drafts.and_then(output::commit).inspect_err(|_| _ = fs::remove_file(&input))?;
        Ok(Saved { input, dialect: test.dialect(), wrong_map: None, is_new: true, has_log })
    }

    /// Creates the first input whose name is free with every ending. Creating it keeps another `stress` from
    /// taking the name.
    fn reserve(&self, name: &str) -> Result<PathBuf> {
        let mut number = 0;
        loop {
            number += 1;
            let input = self.file(name, number);
            if ENDINGS.iter().any(|ending| input.with_extension(ending).symlink_metadata().is_ok())
            {
                continue;
            }
            match File::create_new(&input) {
                Ok(_) => return Ok(input),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => Err(error).context(format!("cannot write {}", shown(&input)))?,
            }
        }
    }

    fn file(&self, name: &str, number: u64) -> PathBuf {
        self.0.join(if number == 1 { format!("{name}.in") } else { format!("{name}-{number}.in") })
    }

    fn path(&self) -> &Path {
        if self.0.as_os_str().is_empty() { Path::new(".") } else { &self.0 }
    }
}

/// Replaces the log of a failure that has failed again, unless that file is not ours.
pub fn renew_log(input: &Path, result: &TestResult, more: &[LogSection]) -> Result<Saved> {
    let path = input.with_extension("log");
    let mut start = [0; LOG_START.len()];
    let has_log = path.symlink_metadata().is_err()
        || path.is_file()
            && File::open(&path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == LOG_START.as_bytes();
    if has_log {
        output::commit([draft(&path, log(result, more))?])?;
    }
    let wrong_map = Some(result.wrong_index());
    Ok(Saved {
        input: input.into(),
        dialect: result.test.dialect(),
        wrong_map,
        is_new: false,
        has_log,
    })
}

impl Saved {
    /// The file that holds the input.
    pub fn name(&self) -> String {
        shown(&self.input)
    }

    /// Where the files are, and the commands to go on with.
    pub fn words(&self, tested: &TestedProgram) -> String {
        let [input, answer, log] = ENDINGS.map(|ending| shown(&self.input.with_extension(ending)));
        let mut text = match self.is_new {
            true => format!("\nSaved the input as {input} and the right answer as {answer}."),
            false => format!("\nThe input is already saved as {input}."),
        };
        if self.has_log {
            text += &format!("\nThe program's output and the full analysis are in {log}.");
        }
        let again = tested.command_for(self.dialect, Some(&self.input));
        let Some(index) = self.wrong_map else {
            return format!("{text}\nTo run the program on this input again:\n    {again}\n");
        };
        let (file, play) =
            (argument(&self.input), tested.play_command(self.dialect, &self.input, index));
        format!(
            "{text}\nThese commands repeat the failure, explain the right answer, and open the map in a browser:\n    \
             {again}\n    maltius explain {file} --index {index}\n    {play}\n"
        )
    }
}

fn draft(path: &Path, bytes: Vec<u8>) -> Result<Output> {
    let mut draft = Output::create(path)?;
    draft.write(bytes).map(|()| draft)
}

/// All that the program printed, and then the further sections. It is one file, so that no tool takes
/// the output for an answer.
fn log(result: &TestResult, more: &[LogSection]) -> Vec<u8> {
    let run = &result.execution;
    let mut log = [LOG_START.as_bytes(), &run.output].concat();
    let end_line = |log: &mut Vec<u8>| log.extend((!log.ends_with(b"\n")).then_some(b'\n'));
    let more = more.iter().map(|(title, bytes)| (*title, bytes));
    for (title, bytes) in [("standard error", &run.errors)].into_iter().chain(more) {
        end_line(&mut log);
        log.extend(format!("=== {title} ===\n").as_bytes());
        log.extend(bytes);
    }
    end_line(&mut log);
    log
}
