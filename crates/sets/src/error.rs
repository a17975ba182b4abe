//! Why maps or tests could not be loaded.

use std::io;
use std::path::Path;

use maltius_solver::ReadError;
use maltius_work::words::{counted, shown};

/// Why maps or tests could not be loaded. Each message names the file and the cause.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// A file could not be read.
    #[error("cannot read {name}: {cause}")]
    Unreadable {
        /// The file.
        name: String,
        /// What the system or the archive said.
        cause: io::Error,
    },
    /// An archive could not be listed.
    #[error("cannot read {name}, which may be damaged or cut off: {cause}")]
    Damaged {
        /// The archive.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A file is of a type that holds no maps, or is an archive of a kind that is not read.
    #[error("{name} is {}", described(kind))]
    Foreign {
        /// The file.
        name: String,
        /// The usual extension of its type, such as `7z`.
        kind: &'static str,
    },
    /// A file's text is no list of maps.
    #[error("{name}:{error}{}", hint(name))]
    Malformed {
        /// The file.
        name: String,
        /// The place and the cause.
        error: ReadError,
    },
    /// A layout has no room for the starts. The text gives the place and the cause.
    #[error("{0}")]
    Unusable(String),
    /// A folder or an archive has no inputs.
    #[error("{0} has no *.in or *.txt files, and no other file that holds maps")]
    NoInputs(String),
    /// Making a test of each map of a file would give too many tests.
    #[error("{name}: a test for each map would exceed the limit of {}", counted(*most as u64, "test"))]
    TooManyTests {
        /// The file.
        name: String,
        /// The limit.
        most: usize,
    },
    /// Standard input was named twice.
    #[error("standard input can be read only once")]
    RepeatedStandardInput,
}

impl LoadError {
    pub(crate) fn unreadable(path: &Path, cause: io::Error) -> LoadError {
        LoadError::Unreadable { name: name(path), cause }
    }

    pub(crate) fn damaged(path: &Path, cause: impl ToString) -> LoadError {
        LoadError::Damaged { name: name(path), cause: cause.to_string() }
    }

    pub(crate) fn foreign(path: &Path, kind: &'static str) -> LoadError {
        LoadError::Foreign { name: name(path), kind }
    }

    /// Adds a file's name to a reader's error.
    pub(crate) fn reading(name: String, error: ReadError) -> LoadError {
        match error {
            ReadError::Io(cause) => LoadError::Unreadable { name, cause },
            error => LoadError::Malformed { name, error },
        }
    }
}

/// What messages call a path.
pub(crate) fn name(path: &Path) -> String {
    match path.strip_prefix("-") {
        Ok(inner) if inner.as_os_str().is_empty() => "<stdin>".into(),
        Ok(inner) => format!("<stdin>/{}", shown(inner)),
        Err(_) => shown(path),
    }
}

/// Makes the error for an input that exceeds a limit. `what` is the text before the number.
pub(crate) fn past_limit(what: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("{what}, which is the limit"))
}

/// The kinds of archive and compression that we recognise but cannot read.
pub(crate) const CLOSED_ARCHIVES: [&str; 12] =
    ["7z", "rar", "xz", "bz2", "bz3", "zst", "lz", "lz4", "Z", "cab", "cpio", "gz"];

fn described(kind: &str) -> String {
    match CLOSED_ARCHIVES.contains(&kind) {
        true => format!(
            "an archive of the type {kind}, but Maltius reads only zip, tar and gzip; unpack it first"
        ),
        false => {
            format!("a file of the type {kind}, not a text file; save the maps as plain text")
        }
    }
}

/// Returns advice for a user who gave one of our CSV files where maps were expected.
fn hint(name: &str) -> &'static str {
    match name.trim_end_matches(".gz").ends_with(".csv") {
        true => {
            "\nA CSV file holds no maps. To get a row's map, pass its id to `generate --id` or `explain --id`."
        }
        false => "",
    }
}
