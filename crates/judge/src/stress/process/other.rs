//! Windows, and any other system where only the standard library is at hand.

use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};

use super::{Bounds, Ending, Usage};

/// What this platform does not measure or enforce, as a sentence for the user.
pub const UNMEASURED: Option<&str> = Some(
    "on this system, times are wall-clock times, memory is not measured, and the stack is the program's own",
);

pub(super) fn this_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub(super) fn shield_from_terminal(_: &mut Command) {}

pub(super) fn confine(_: &mut Command, _: Bounds) {}

pub(super) fn end_all(child: &mut Child) {
    if let Ok(None) = child.try_wait() {
        let mut kill_tree = Command::new("taskkill");
        kill_tree.args(["/T", "/F", "/PID"]).arg(child.id().to_string());
        let _ = kill_tree.stdin(Stdio::null()).output();
        let _ = child.kill().and_then(|()| child.wait());
    }
}

pub(super) fn current_usage(_: &Child) -> Option<Usage> {
    None
}

pub(super) fn total_usage() -> Option<Usage> {
    None
}

pub(super) fn ending(status: ExitStatus) -> Ending {
    Ending::Exited(status.code().unwrap_or(-1))
}

pub(super) fn describe_signal(_: i32) -> Option<(&'static str, &'static str)> {
    None
}
