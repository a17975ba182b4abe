//! Ctrl-C, and the signals that ask a program to end.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use crate::progress;

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

static WINDS_DOWN: AtomicBool = AtomicBool::new(false);
static STOP: AtomicBool = AtomicBool::new(false);
static LITTER: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn install() -> Result<()> {
    let handler = || {
        if STOP.swap(true, Ordering::Relaxed) || !WINDS_DOWN.load(Ordering::Relaxed) {
            exit();
        }
    };
    // A signal that the parent ignores, as `nohup` does, must stay ignored.
    match ctrlc::try_set_handler(handler) {
        Err(ctrlc::Error::MultipleHandlers) => Ok(()),
        result => result.context("cannot handle Ctrl-C"),
    }
}

/// From now on the first Ctrl-C only raises the flag that this returns. A second still exits.
pub fn wind_down() -> &'static AtomicBool {
    WINDS_DOWN.store(true, Ordering::Relaxed);
    &STOP
}

/// Removes the unfinished outputs, and ends the program as Ctrl-C does.
pub fn exit() -> ! {
    let litter = postpone();
    for path in litter.iter() {
        let _ = std::fs::remove_file(path).or_else(|_| std::fs::remove_dir_all(path));
    }
    progress::clear();
    std::process::exit(INTERRUPTED)
}

/// Holds Ctrl-C off while the guard lives. It lists the temporary files and folders to remove.
pub fn postpone() -> MutexGuard<'static, Vec<PathBuf>> {
    LITTER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes a temporary file or folder that Ctrl-C will remove.
pub fn track<T: AsRef<Path>, E>(create: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    let mut litter = postpone();
    create().inspect(|temporary| litter.push(temporary.as_ref().into()))
}
