//! The loader as the commands use it: with its notes shown, and with a bar.

use std::path::PathBuf;

use anyhow::Result;
use maltius_sets::{Batch, Input, Inputs, TestSet};

use crate::message;
use crate::progress::Progress;

/// The files of maps that the paths stand for. No paths mean standard input.
pub fn find(paths: &[PathBuf]) -> Result<Inputs> {
    let inputs = Inputs::new(paths)?;
    message::warnings(inputs.notes());
    if inputs.iter().any(Input::is_terminal) {
        message::note("reading maps from the keyboard; end with Ctrl-D, or name a file");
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
