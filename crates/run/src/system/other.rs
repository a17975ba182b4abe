//! Windows, and any other system where only the standard library is at hand.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use super::usage::Usage;
use crate::limits::Limits;

/// What this platform does not measure or enforce, as a sentence for the user.
pub const UNMEASURED: Option<&str> = Some(
    "on this system, times are wall-clock times, memory is not measured, and the stack limit is not applied",
);

pub fn this_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn shield_from_terminal(_: &mut Command) {}

pub fn stack_ceiling() -> Option<u64> {
    None
}

pub fn write_script(_: &Path, _: &str) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn confine(_: &mut Command, _: Limits) {}

pub fn start(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

pub fn status_of(child: &mut Child) -> io::Result<Option<ExitStatus>> {
    child.try_wait()
}

pub fn end_all(child: &mut Child) {
    if let Ok(None) = child.try_wait() {
        let mut kill_tree = Command::new("taskkill");
        kill_tree.args(["/T", "/F", "/PID"]).arg(child.id().to_string());
        let _ = kill_tree.stdin(Stdio::null()).output();
        let _ = child.kill().and_then(|()| child.wait());
    }
}

pub fn current_usage(_: &Child, _: u64) -> Option<Usage> {
    None
}

pub fn total_usage() -> Option<(Duration, u64)> {
    None
}

pub fn signal_of(_: ExitStatus) -> Option<i32> {
    None
}

pub fn describe_signal(_: i32) -> Option<(&'static str, &'static str)> {
    None
}
