//! Loading input files for a command, with the loader's warnings and a progress bar.

use std::path::{Path, PathBuf};

use anyhow::Result;
use maltius_sets::{Batch, Input, Inputs, TestSet};

use crate::progress::Progress;
use crate::{message, paths};

/// The files of maps that the paths stand for. No paths mean standard input.
pub fn find(paths: &[PathBuf]) -> Result<Inputs> {
    announce(Inputs::new(paths)?)
}

/// Does as [`find`], but takes a file only once, however often it is named.
pub fn find_each_once(paths: &[PathBuf]) -> Result<Inputs> {
    announce(Inputs::new(paths)?.without_repeats())
}

fn announce(inputs: Inputs) -> Result<Inputs> {
    // The shell may have sent standard output to one of the inputs, as `>>` does.
    paths::check_distinct(&[Path::new("-")], inputs.iter().map(Input::origin))?;
    message::warnings(inputs.notes());
    if inputs.iter().any(Input::is_terminal) {
        message::note(
            "Reading maps from the keyboard. Press Ctrl-D to finish, or give a file name instead.",
        );
    }
    Ok(inputs)
}

/// The tests that the paths stand for, with their answers.
pub fn test_set(paths: &[PathBuf]) -> Result<TestSet> {
    let set = TestSet::load(paths)?;
    message::warnings(&set.notes);
    Ok(set)
}

/// A bar that counts the maps of these inputs, unless someone is typing them.
pub fn progress(inputs: &Inputs) -> Progress {
    match inputs.iter().any(Input::is_terminal) {
        true => Progress::hidden(),
        false => Progress::new(inputs.bytes(), "maps"),
    }
}

/// Moves the bar past a batch, and corrects its total.
pub fn advance(progress: &Progress, batch: &Batch) {
    batch.estimated_total.inspect(|&total| progress.set_total(total));
    progress.advance(batch.maps.len() as u64);
}
