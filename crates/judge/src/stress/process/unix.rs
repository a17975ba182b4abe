//! Process groups, resource limits and signals.
#![allow(unsafe_code, reason = "the standard library has none of these calls")]

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

#[cfg(target_os = "linux")]
pub(super) use super::linux::current_usage;
#[cfg(target_os = "linux")]
use super::linux::{adopt_orphans, descendants, die_with_parent};
use super::{Bounds, Ending, Usage};
#[cfg(not(target_os = "linux"))]
pub(super) use without_proc::current_usage;
#[cfg(not(target_os = "linux"))]
use without_proc::{adopt_orphans, descendants, die_with_parent};

/// What this platform does not measure or enforce, as a sentence for the user.
pub const UNMEASURED: Option<&str> = match cfg!(target_os = "linux") {
    true => None,
    false => {
        Some("on this system, memory is measured only when a run ends, so a runaway is not stopped")
    }
};

/// A process in the middle of disk work dies only when that is done.
const LONGEST_DEATH: Duration = Duration::from_secs(5);

pub(super) fn this_executable() -> io::Result<PathBuf> {
    // This name still works after the file has been replaced.
    let running = PathBuf::from("/proc/self/exe");
    if running.exists() { Ok(running) } else { std::env::current_exe() }
}

/// Keeps Ctrl-C from ending a supervisor before it has cleaned up.
pub(super) fn shield_from_terminal(command: &mut Command) {
    command.process_group(0);
}

pub(super) fn confine(command: &mut Command, bounds: Bounds) {
    adopt_orphans();
    // The limit on CPU time is a second line of defence. None is set on address space: the JVM
    // reserves far more than it uses.
    let limits = [
        (libc::RLIMIT_STACK, bounds.stack),
        (libc::RLIMIT_CORE, 0),
        (libc::RLIMIT_CPU, bounds.time.as_secs() + 2),
    ];
    let prepare = move || {
        die_with_parent();
        for (resource, wanted) in limits {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: both calls get a pointer to a live `rlimit`.
            unsafe {
                if libc::getrlimit(resource, &mut limit) == 0 {
                    limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
                    libc::setrlimit(resource, &limit);
                }
            }
        }
        Ok(())
    };
    // SAFETY: `prepare` only makes system calls: it neither allocates nor locks.
    unsafe { command.process_group(0).pre_exec(prepare) };
}

/// Kills the program and all that it started, and waits for them so that their use is counted.
pub(super) fn end_all(child: &mut Child) {
    // SAFETY: `kill` takes no pointers.
    let kill = |target: libc::pid_t| unsafe { libc::kill(target, libc::SIGKILL) };
    kill(-(child.id() as libc::pid_t));
    let started = Instant::now();
    while started.elapsed() < LONGEST_DEATH {
        // SAFETY: `waitpid` allows a null pointer for the status.
        match unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) } {
            ..0 => return,
            0 => {
                descendants().into_iter().for_each(|id| _ = kill(id as libc::pid_t));
                std::thread::sleep(Duration::from_micros(200));
            }
            _ => {}
        }
    }
}

/// The use of all the processes that we have waited for. The memory is that of the largest.
pub(super) fn total_usage() -> Option<Usage> {
    // SAFETY: `rusage` holds only integers, so zeros are a value, and the pointer is to a live one.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage) == 0).then_some(usage)?
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let (time, memory) =
        (time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 * unit);
    Some(Usage { time, memory, is_busy: false })
}

pub(super) fn ending(status: ExitStatus) -> Ending {
    status.signal().map_or(Ending::Exited(status.code().unwrap_or(-1)), Ending::Signalled)
}

pub(super) fn describe_signal(signal: i32) -> Option<(&'static str, &'static str)> {
    Some(match signal {
        libc::SIGSEGV => ("SIGSEGV", "a bad index or pointer, or a stack overflow"),
        libc::SIGABRT => ("SIGABRT", "a failed assertion, an uncaught exception or a corrupt heap"),
        libc::SIGFPE => ("SIGFPE", "a division by zero"),
        libc::SIGBUS => ("SIGBUS", "a bad pointer"),
        libc::SIGILL => ("SIGILL", "a missing return, or an instruction that this CPU lacks"),
        libc::SIGTRAP => ("SIGTRAP", "a failed check, or a missing return"),
        libc::SIGKILL => ("SIGKILL", "another process, or the system running out of memory"),
        libc::SIGTERM => ("SIGTERM", "another process"),
        _ => return None,
    })
}

/// Elsewhere, a running program cannot be looked at, and only its process group can be found.
#[cfg(not(target_os = "linux"))]
mod without_proc {
    pub fn adopt_orphans() {}

    pub fn die_with_parent() {}

    pub fn descendants() -> Vec<u32> {
        Vec::new()
    }

    pub(in super::super) fn current_usage(_: &std::process::Child) -> Option<super::Usage> {
        None
    }
}
