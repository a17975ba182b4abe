//! What a reader has to say about its input.

use std::{fmt, io};

/// A place in a text, counted from 1. A column is a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The number of the line.
    pub line: u64,
    /// The number of the character in its line.
    pub column: u64,
}

impl Place {
    pub(super) fn shifted(self, columns: usize) -> Place {
        Place { column: self.column + columns as u64, ..self }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// Why maps could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// Reading the input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is at fault.
    #[error("{place}: map {map} (the {}): {cause}", ordinal(map + 1))]
    Malformed {
        /// Where the fault is.
        place: Place,
        /// The map's number, from 0.
        map: u64,
        /// The likely cause, in words.
        cause: String,
    },
}

fn ordinal(number: u64) -> String {
    let suffix = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// Something that was read, but that no judge would send.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// Where the oddity is.
    pub place: Place,
    /// What the reader found there, in words.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}

/// A [`ReadError`] that does not yet know its map's number.
pub(super) enum Fault {
    Io(io::Error),
    At(Place, String),
}

impl Fault {
    pub(super) fn in_map(self, map: u64) -> ReadError {
        match self {
            Fault::Io(error) => ReadError::Io(error),
            Fault::At(place, cause) => ReadError::Malformed { place, map, cause },
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        Fault::Io(error)
    }
}

pub(super) fn fault<T>(place: Place, cause: impl Into<String>) -> Result<T, Fault> {
    Err(Fault::At(place, cause.into()))
}

/// The user's text in backticks, with nothing in it that a terminal would act on or hide.
pub(super) fn quoted(text: &str) -> String {
    let show = |c: char| if "'\"\\".contains(c) { c.into() } else { c.escape_debug().to_string() };
    format!("`{}`", text.chars().map(show).collect::<String>())
}
