//! One file of maps, wherever it lies.

use std::fmt;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use maltius_solver::{MapReader, ReadError};

use crate::error::{LoadError, name};
use crate::note::Note;
use crate::source::Source;

/// A file, a file inside an archive, or standard input. It displays as its name.
#[derive(Clone)]
pub struct Input {
    pub(crate) path: PathBuf,
    pub(crate) origin: PathBuf,
    pub(crate) source: Source,
}

impl Input {
    /// Makes an input from bytes in memory. The name is used in messages.
    pub fn of(name: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Input {
        Input { path: name.into(), origin: "-".into(), source: Source::Held(bytes.into().into()) }
    }

    /// Returns the input's path, through any archives. The path of standard input is `-`.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the file that holds the input, which no output may replace. That is the input's own
    /// file, its archive, or `-`.
    pub fn origin(&self) -> &Path {
        &self.origin
    }

    /// Returns the file on disk that holds the input, or `None` for standard input.
    pub fn file(&self) -> Option<&Path> {
        Some(self.origin()).filter(|origin| *origin != Path::new("-"))
    }

    /// Whether this input is the whole of standard input, and so has no name.
    pub fn is_standard_input(&self) -> bool {
        self.path == Path::new("-")
    }

    /// Whether the input is typed at a keyboard.
    pub fn is_terminal(&self) -> bool {
        self.is_standard_input() && io::stdin().is_terminal()
    }

    /// Opens the input, and unpacks it if it is compressed. A pipe can be opened only once.
    pub fn open(&self) -> Result<Box<dyn Read + Send>, LoadError> {
        self.source.open().map_err(|cause| LoadError::unreadable(&self.path, cause))
    }

    /// Adds this input's name to a reader's error.
    pub fn blame(&self, error: ReadError) -> LoadError {
        LoadError::reading(self.to_string(), error)
    }

    /// Takes the warnings of a reader of this input, and adds the input's name to each.
    pub fn take_notes(&self, reader: &mut MapReader) -> Vec<Note> {
        let warnings = reader.take_warnings().into_iter();
        warnings.map(|warning| Note::warning(format!("{self}:{warning}"))).collect()
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&name(&self.path))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.path).finish()
    }
}
