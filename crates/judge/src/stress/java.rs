//! A JVM ignores the system's stack limit, and sizes its heap by the machine: left alone, it fills
//! gigabytes with garbage. Variables reach even one that a wrapper script starts.

use std::env;
use std::ffi::OsString;

use super::process::Bounds;
use super::program::MIB;

/// Every JVM reads this, but only once its main thread has a stack.
const MACHINE: &str = "JAVA_TOOL_OPTIONS";
/// From Java 9 on, the launcher reads this before it starts the main thread.
const LAUNCHER: &str = "JDK_JAVA_OPTIONS";

/// The user's own options come later, and so prevail.
pub(super) fn environment(command: &[OsString], bounds: Bounds) -> [(&'static str, OsString); 2] {
    let [machine, launcher] = [MACHINE, LAUNCHER].map(|name| env::var_os(name).unwrap_or_default());
    let stack = format!("-Xss{}m ", (bounds.stack / MIB).min(1024));
    let mut options = format!("{stack}-XX:ActiveProcessorCount=1 ");
    let sizes_the_heap = |word: &OsString| word.to_string_lossy().contains("-Xm");
    if !command.iter().chain([&machine, &launcher]).any(sizes_the_heap) {
        options += &format!("-Xms8m -Xmx{}m ", (bounds.memory / MIB).max(8));
    }
    [(MACHINE, options, machine), (LAUNCHER, stack, launcher)]
        .map(|(name, ours, own)| (name, [ours.into(), own].into_iter().collect()))
}

/// Takes out the lines in which a JVM says that it has read those variables.
pub(super) fn drop_notices(errors: &mut Vec<u8>) {
    for notice in [format!("NOTE: Picked up {LAUNCHER}"), format!("Picked up {MACHINE}")] {
        if errors.starts_with(notice.as_bytes()) {
            errors.drain(..errors.iter().position(|&byte| byte == b'\n').map_or(0, |at| at + 1));
        }
    }
}
