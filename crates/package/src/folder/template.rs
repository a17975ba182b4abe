//! Writes the folder of a new problem.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{PROBLEM_FILE, SOLUTIONS};
use crate::destination::Seed;
use crate::files::{Files, STATEMENT};
use crate::job::JobError;
use crate::solutions;
use crate::statement::{LanguageCode, our_text};

const SETTINGS: &str = include_str!("../../assets/problem.toml");

/// Writes a working problem with a secret seed, and returns the paths of its files. It has our
/// statement in each of these languages, of which the first is the main one.
///
/// No file is replaced. If one is in the way, or writing fails, the folder is left as it was.
pub fn create_problem(folder: &Path, languages: &[LanguageCode]) -> Result<Vec<PathBuf>, JobError> {
    let files = files(languages, Seed::choose(None, None)?.value)?;
    let paths: Vec<PathBuf> = files.keys().map(|name| folder.join(name)).collect();
    let mut needed = paths.iter().cloned().chain([folder.join(SOLUTIONS)]);
    if let Some(path) = needed.find(|path| path.symlink_metadata().is_ok()) {
        return Err(JobError::at(
            &path,
            "this path already exists, so nothing was written; choose another folder",
        ));
    }
    let was_there = folder.exists();
    for (done, (path, bytes)) in paths.iter().zip(files.values()).enumerate() {
        if let Err(cause) = write_new(path, bytes) {
            paths[..done].iter().for_each(|path| _ = fs::remove_file(path));
            let folders = paths.iter().flat_map(|path| path.ancestors().skip(1));
            let is_ours = |it: &&Path| it.starts_with(folder) && !(was_there && *it == folder);
            folders.filter(is_ours).for_each(|folder| _ = fs::remove_dir(folder));
            return Err(JobError::at(path, format!("cannot be written: {cause}")));
        }
    }
    Ok(paths)
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(bytes).inspect_err(|_| _ = fs::remove_file(path))
}

fn files(languages: &[LanguageCode], seed: u64) -> Result<Files, JobError> {
    let mut settings = SETTINGS.replace("seed = 0", &format!("seed = {seed}"));
    let english = LanguageCode::english();
    if let Some(main) = languages.first().filter(|main| **main != english) {
        settings = settings.replace("# language = \"ru\"", &format!("language = \"{main}\""));
    }
    let mut files = Files::from([(PROBLEM_FILE.into(), settings.into())]);
    for language in languages {
        let text = our_text(language).ok_or_else(|| JobError::NoStatementIn(language.clone()))?;
        let name = if *language == english {
            STATEMENT.into()
        } else {
            format!("statement.{language}.md")
        };
        files.insert(name, text.into());
    }
    let examples = solutions::for_new_problem();
    files.extend(examples.map(|(path, source)| (format!("{SOLUTIONS}/{path}"), source.into())));
    Ok(files)
}
