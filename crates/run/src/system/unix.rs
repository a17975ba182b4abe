//! Process groups, resource limits and signals.
#![allow(unsafe_code, reason = "`pre_exec` is unsafe, and `rustix` has no `getrusage`")]

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::process::{self, Pid, Resource, Rlimit, Signal};

#[cfg(target_os = "linux")]
use super::linux::{adopt_orphans, descendants, die_with_parent, has_children, recorded_usage};
#[cfg(target_os = "linux")]
pub use super::linux::{current_usage, status_of};
#[cfg(target_os = "linux")]
pub use super::reaper::start;
use crate::limits::Limits;
#[cfg(not(target_os = "linux"))]
use without_proc::{adopt_orphans, descendants, die_with_parent, has_children, recorded_usage};
#[cfg(not(target_os = "linux"))]
pub use without_proc::{current_usage, start, status_of};

/// What this platform does not measure or enforce, as a sentence for the user.
pub const UNMEASURED: Option<&str> = match cfg!(target_os = "linux") {
    true => None,
    false => Some(
        "on this system, memory is measured only when a run ends, so a program is not stopped at the memory limit",
    ),
};

/// A killed process that is waiting for the disk dies only when that wait is over.
const LONGEST_DEATH: Duration = Duration::from_secs(5);

pub fn this_executable() -> io::Result<PathBuf> {
    // This name still works after the file has been replaced.
    let running = PathBuf::from("/proc/self/exe");
    if running.exists() { Ok(running) } else { std::env::current_exe() }
}

/// Keeps Ctrl-C from ending a supervisor before it has cleaned up.
pub fn shield_from_terminal(command: &mut Command) {
    command.process_group(0);
}

/// The largest stack that a program can be given, in bytes, if there is such a limit.
pub fn stack_ceiling() -> Option<u64> {
    process::getrlimit(Resource::Stack).maximum
}

pub fn write_script(path: &Path, text: &str) -> io::Result<()> {
    fs::write(path, text)?;
    fs::set_permissions(path, Permissions::from_mode(0o700))
}

/// Sets the command's stack size and process group, and makes it die when this process dies.
pub fn confine(command: &mut Command, limits: Limits) {
    adopt_orphans();
    // The limit on CPU time is a second line of defence. None is set on address space: the JVM
    // reserves far more than it uses.
    let limits = [
        (Resource::Stack, limits.stack_bytes()),
        (Resource::Core, 0),
        (Resource::Cpu, limits.longest_time().as_secs().saturating_add(2)),
    ];
    let prepare = move || {
        die_with_parent();
        for (resource, wanted) in limits {
            let maximum = process::getrlimit(resource).maximum;
            let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
            let _ = process::setrlimit(resource, Rlimit { current, maximum });
        }
        Ok(())
    };
    // SAFETY: `prepare` only makes system calls: it neither allocates nor locks.
    unsafe { command.process_group(0).pre_exec(prepare) };
}

/// Kills the program and all that it started, and waits for them so that their use is counted.
pub fn end_all(child: &mut Child) {
    let _ = process::kill_process_group(Pid::from_child(child), Signal::KILL);
    let started = Instant::now();
    while started.elapsed() < LONGEST_DEATH && has_children() {
        for id in descendants().into_iter().filter_map(Pid::from_raw) {
            let _ = process::kill_process(id, Signal::KILL);
        }
        std::thread::sleep(Duration::from_micros(200));
    }
}

/// The CPU time of all the processes of the run, and the peak memory of the largest.
pub fn total_usage() -> Option<(Duration, u64)> {
    // SAFETY: `rusage` holds only integers, so zeros are a value, and the pointer is to a live one.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage) == 0).then_some(usage)?
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    // The system's totals lack the processes that no one waited for.
    let (recorded_time, recorded_memory) = recorded_usage();
    let time = recorded_time.max(time(usage.ru_utime) + time(usage.ru_stime));
    Some((time, recorded_memory.max(usage.ru_maxrss as u64 * unit)))
}

pub fn signal_of(status: ExitStatus) -> Option<i32> {
    status.signal()
}

/// A signal's name and its usual cause.
pub fn describe_signal(signal: i32) -> Option<(&'static str, &'static str)> {
    Some(match Signal::from_named_raw(signal)? {
        Signal::SEGV => ("SIGSEGV", "a bad index or pointer, or a stack overflow"),
        Signal::ABORT => ("SIGABRT", "a failed assertion, an uncaught exception or a corrupt heap"),
        Signal::FPE => ("SIGFPE", "a division by zero"),
        Signal::BUS => ("SIGBUS", "a bad pointer"),
        Signal::ILL => ("SIGILL", "a missing return, or an instruction that this CPU lacks"),
        Signal::TRAP => ("SIGTRAP", "a failed check, or a missing return"),
        Signal::KILL => ("SIGKILL", "another process, or the system running out of memory"),
        Signal::TERM => ("SIGTERM", "another process"),
        _ => return None,
    })
}

/// Without `/proc`, a running program cannot be looked at, and only its process group can be found.
#[cfg(not(target_os = "linux"))]
mod without_proc {
    use std::io;
    use std::process::{Child, Command, ExitStatus};
    use std::time::Duration;

    use rustix::process::{self, WaitOptions};

    use crate::system::usage::Usage;

    pub fn start(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn status_of(child: &mut Child) -> io::Result<Option<ExitStatus>> {
        child.try_wait()
    }

    /// Waiting fails once no child is left.
    pub fn has_children() -> bool {
        process::wait(WaitOptions::NOHANG).is_ok()
    }

    pub fn recorded_usage() -> (Duration, u64) {
        (Duration::ZERO, 0)
    }

    pub fn adopt_orphans() {}

    pub fn die_with_parent() {}

    pub fn descendants() -> Vec<i32> {
        Vec::new()
    }

    pub fn current_usage(_: &Child, _: u64) -> Option<Usage> {
        None
    }
}
