//! Telling the user about a long wait: with a bar on a terminal, and in words on a pipe.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use maltius_work::{Cancel, Watch};

use crate::message;
use crate::progress::Progress;

/// Work that ends sooner than this is not mentioned.
const FIRST_NOTE: Duration = Duration::from_secs(1);
/// Longer work is mentioned again at this interval.
const LATER_NOTES: Duration = Duration::from_secs(15);

/// Does work that moves this bar. `doing` names the work in a note, such as "Shrinking it".
pub fn announced<T>(
    bar: Progress,
    doing: &str,
    cancel: &Cancel,
    work: impl FnOnce(&Watch) -> T,
) -> T {
    let watch = bar.watch().cancelled_by(cancel.clone());
    if std::io::stderr().is_terminal() {
        return work(&watch);
    }
    std::thread::scope(|scope| {
        // The end of the work drops the sender, which wakes the thread.
        let (_working, end) = mpsc::channel::<()>();
        let started = Instant::now();
        scope.spawn(move || {
            let goes_on = |time| end.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if goes_on(FIRST_NOTE) {
                message::note(format_args!("{doing}..."));
            }
            while goes_on(LATER_NOTES) {
                message::note(format_args!("{doing}, {} s so far...", started.elapsed().as_secs()));
            }
        });
        work(&watch)
    })
}
