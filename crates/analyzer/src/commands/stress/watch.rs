//! `--watch`: testing again each time that the program is saved.

use std::ffi::OsString;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};
use maltius_run::Builder;
use maltius_work::Cancel;
use maltius_work::words::{listed, shown};

use crate::{Status, message};

/// How often the files are looked at. A save is over once they have stayed the same for as long.
const PAUSE: Duration = Duration::from_millis(100);

/// Runs a round at once and after each save, until `interrupt` is cancelled. A save cancels the
/// round that is under way, and an error only ends its round.
pub fn repeat(
    command: &[OsString],
    builder: &Builder,
    interrupt: &Cancel,
    round: impl Fn(&Cancel) -> Result<Status>,
) -> Result<Status> {
    let mut files = builder.files_of_command(command, &[]);
    ensure!(
        !files.is_empty(),
        "--watch finds no file in the command; give the path of the source file or of the program"
    );
    loop {
        let (cancel, mut seen) = (Cancel::default(), stamps(&files));
        let names = listed(files.iter().map(|file| shown(file)), "and");
        thread::scope(|scope| {
            scope.spawn(|| {
                while !interrupt.is_cancelled() && stamps(&files) == seen {
                    thread::sleep(PAUSE);
                }
                cancel.cancel();
            });
            let result = round(&cancel);
            if !cancel.is_cancelled() {
                result.inspect_err(|error| message::error(format_args!("{error:#}"))).ok();
                message::note(format_args!(
                    "\nWatching {names} for changes. Press Ctrl-C to stop."
                ));
            }
        });
        // An editor may take the file away for a moment, or write it in pieces.
        while !interrupt.is_cancelled() {
            let before = std::mem::replace(&mut seen, stamps(&files));
            if before == seen && seen[0].is_some() {
                break;
            }
            thread::sleep(PAUSE);
        }
        if interrupt.is_cancelled() {
            return Ok(Status::Done);
        }
        message::note("\n=== A file changed, so the program is tested again ===");
        files = Some(builder.files_of_command(command, &files))
            .filter(|files| !files.is_empty())
            .unwrap_or(files);
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |file: &PathBuf| {
        let metadata = file.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    };
    files.iter().map(stamp).collect()
}
