//! The setter's statement and subtasks, read from their files.

use std::fmt::Display;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use maltius_sets::{Inputs, LoadError};

use super::options::PackageOptions;
use super::statement::Statement;
use maltius_suite::subtasks::Subtasks;

/// Far more than any statement or list of subtasks.
const MOST_BYTES: u64 = 1 << 20;

/// Why a setter's statement or list of subtasks cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum SetterFileError {
    /// The file could not be opened.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The file does not hold what it should.
    #[error("{file}: {cause}")]
    Malformed {
        /// The file's name.
        file: String,
        /// What is wrong, with its line if it has one.
        cause: String,
    },
}

impl PackageOptions {
    /// Reads the [`Statement`] from a file, or `-` for standard input. If it starts with a top-level
    /// heading, that becomes the title.
    pub fn read_statement(&mut self, path: impl AsRef<Path>) -> Result<(), SetterFileError> {
        let statement: Statement = parse_file(path.as_ref())?;
        if let Some(heading) = statement.title() {
            self.title = heading.into();
        }
        self.statement = Some(statement);
        Ok(())
    }

    /// Reads the [`Subtasks`] from a file, or `-` for standard input. The words `standard` and
    /// `none` stand for themselves.
    pub fn read_subtasks(&mut self, path: impl AsRef<Path>) -> Result<(), SetterFileError> {
        self.subtasks = Some(match path.as_ref() {
            word if word.as_os_str() == "standard" => Subtasks::standard(),
            word if word.as_os_str() == "none" => Subtasks::none(),
            path => parse_file(path)?,
        });
        Ok(())
    }
}

fn parse_file<T: FromStr<Err: Display>>(path: &Path) -> Result<T, SetterFileError> {
    let input = &Inputs::plain(&[path.into()])?[0];
    let mut bytes = Vec::new();
    let read = input.open()?.take(MOST_BYTES + 1).read_to_end(&mut bytes);
    let parsed = match read.map_err(|cause| input.blame(cause.into()))? as u64 {
        0..=MOST_BYTES => maltius_sets::text(&bytes).parse().map_err(|it: T::Err| it.to_string()),
        _ => Err(format!("the file is over {} MiB, which is the limit", MOST_BYTES >> 20)),
    };
    parsed.map_err(|cause| SetterFileError::Malformed { file: input.to_string(), cause })
}
