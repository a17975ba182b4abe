//! The libraries' errors as Python's exceptions, with the command line's messages.

use std::fmt::Display;
use std::io;

use maltius_package::SaveError;
use maltius_sets::LoadError;
use maltius_stats::StudyError;
use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// An `OSError` of the subclass that fits the cause, such as `FileNotFoundError`.
pub fn os_error(cause: &io::Error, error: impl Display) -> PyErr {
    io::Error::new(cause.kind(), error.to_string()).into()
}

pub fn load_error(error: LoadError) -> PyErr {
    match &error {
        LoadError::Unreadable { cause, .. } => os_error(cause, &error),
        _ => value_error(error),
    }
}

pub fn save_error(error: SaveError) -> PyErr {
    match &error {
        SaveError::Io { cause, .. } => os_error(cause, &error),
        SaveError::LostSeed { .. } | SaveError::InputInTheWay(_) => value_error(error),
        _ => os_error(&io::ErrorKind::AlreadyExists.into(), error),
    }
}

pub fn study_error(error: StudyError) -> PyErr {
    match error {
        StudyError::Load(error) => load_error(error),
        error => value_error(error),
    }
}

/// Refuses a result that could not be held, since running out of memory would end the interpreter.
pub fn check_room(maps: u64, bytes_each: usize) -> Result<(), PyErr> {
    let bytes = usize::try_from(maps).ok().and_then(|maps| maps.checked_mul(bytes_each));
    let mut probe = Vec::<u8>::new();
    let has_room = bytes.is_some_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    // The compiler would take an allocation that is never used for one that cannot fail.
    std::hint::black_box(&probe);
    has_room.then_some(()).ok_or_else(|| {
        let maps = maltius_work::words::counted(maps, "map");
        value_error(format!(
            "{maps} would not fit in memory; ask for fewer, or use sweep(), which keeps only the counts"
        ))
    })
}
