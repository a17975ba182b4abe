//! Saving an input with its right answer, next to any saved before.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use maltius_judge::stress;
use maltius_solver::Map;

use super::subject::Subject;
use crate::output::{self, Output};
use crate::paths;

/// A folder that we can write to, which is made when something is saved.
pub struct SaveFolder(PathBuf);

impl SaveFolder {
    /// The empty path is the current folder.
    pub fn new(folder: &Path) -> Result<SaveFolder> {
        let shown = if folder == Path::new("") { Path::new(".") } else { folder }.display();
        paths::writable_home(folder)
            .with_context(|| format!("cannot write in {shown}; choose another folder"))?;
        Ok(SaveFolder(folder.into()))
    }

    pub fn keep_maps(&self, subject: &Subject, maps: &[Map], report: String) -> Result<()> {
        self.keep(subject, "failure", maps_as_files(subject, maps), report, &output::print)
    }

    /// Saves `NAME.in` and `NAME.out`, or `NAME-2.in` and so on. Then prints the report, even if
    /// that failed, and how to repeat the run.
    pub fn keep(
        &self,
        subject: &Subject,
        name: &str,
        files: [Vec<u8>; 2],
        report: String,
        print: &dyn Fn(String) -> Result<()>,
    ) -> Result<()> {
        let saved = self.save(name, files);
        print(report)?;
        let [input, answer] = saved?.map(|path| path.display().to_string());
        print(format!(
            "\nSaved the input as {input} and the right answer as {answer}. To run it again:\n    {}\n",
            subject.command_for(Some(&input))
        ))
    }

    fn save(&self, name: &str, files: [Vec<u8>; 2]) -> Result<[PathBuf; 2]> {
        fs::create_dir_all(&self.0).with_context(|| format!("cannot make {}", self.0.display()))?;
        let paths = self.reserve(name)?;
        let draft = |(path, bytes): (&PathBuf, Vec<u8>)| {
            let mut draft = Output::create(path)?;
            draft.write(bytes).map(|()| draft)
        };
        let drafts: Result<Vec<_>> = paths.iter().zip(files).map(draft).collect();
        drafts.and_then(output::commit).inspect_err(|_| _ = fs::remove_file(&paths[0]))?;
        Ok(paths)
    }

    /// The first pair of free names. Creating the first keeps another `stress` from taking them.
    fn reserve(&self, name: &str) -> Result<[PathBuf; 2]> {
        let mut number = 0;
        loop {
            number += 1;
            let stem = if number == 1 { name.into() } else { format!("{name}-{number}") };
            let paths = ["in", "out"].map(|ending| self.0.join(format!("{stem}.{ending}")));
            if paths[1].symlink_metadata().is_ok() {
                continue;
            }
            match File::create_new(&paths[0]) {
                Ok(_) => return Ok(paths),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => Err(error).context(format!("cannot write {}", paths[0].display()))?,
            }
        }
    }
}

/// The input and the right answer.
pub fn maps_as_files(subject: &Subject, maps: &[Map]) -> [Vec<u8>; 2] {
    [subject.rules.dialect.write(maps), stress::answers(maps)].map(String::into_bytes)
}
