//! Waiting for every process of a run on Linux, and counting the CPU time of each.
//!
//! The kernel adds a child's time to its parent's only if the parent waits for it. If the parent
//! ignores `SIGCHLD`, the child and its time vanish. A traced process, however, stays until its
//! tracer has seen it end. So we trace all the processes, and stop them for nothing but forks and
//! signals. Where tracing is forbidden, each process counts with the time that it had when it was
//! last looked at.
#![allow(unsafe_code, reason = "`rustix` has no `ptrace`, `wait4` or clocks of other processes")]

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;
use std::{mem, thread};

use procfs::process::{Process, Stat};

/// A supervisor watches only one run, so the record of that run can be global.
static RECORD: Mutex<Record> = Mutex::new(Record {
    times: None,
    total_time: Duration::ZERO,
    peak_memory: 0,
    status: None,
    is_over: false,
});

/// What is known of the run's processes.
pub struct Record {
    /// The CPU time of each process without its children, by its id and its time of starting.
    times: Option<HashMap<(i32, u64), Duration>>,
    pub total_time: Duration,
    /// The peak of resident memory of the largest process that has ended, in bytes.
    pub peak_memory: u64,
    /// How the first process ended.
    pub status: Option<ExitStatus>,
    /// Whether every process has ended.
    pub is_over: bool,
}

pub fn record() -> MutexGuard<'static, Record> {
    RECORD.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Record {
    /// Brings a process's time up to date. A thread has no such clock, and so is not counted twice.
    pub fn note_time(&mut self, process: &Stat) {
        let Some(time) = cpu_time(process.pid) else { return };
        let times = self.times.get_or_insert_default();
        let known = times.entry((process.pid, process.starttime)).or_default();
        self.total_time += time.saturating_sub(*known);
        *known = time.max(*known);
    }
}

/// Starts the command, and a thread that waits for all its processes. Nothing else may wait for them.
pub fn start(command: &mut Command) -> io::Result<Child> {
    let (mut id_reader, id_writer) = io::pipe()?;
    let (permit_reader, mut permit_writer) = io::pipe()?;
    let (sender, started) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut id = [0; 4];
        if id_reader.read_exact(&mut id).is_ok() {
            let events =
                libc::PTRACE_O_TRACEFORK | libc::PTRACE_O_TRACEVFORK | libc::PTRACE_O_TRACECLONE;
            trace(libc::PTRACE_SEIZE as i32, i32::from_ne_bytes(id), events);
            let _ = permit_writer.write_all(&[0]);
        }
        // If the command does not start, `spawn` waits for the process itself.
        if let Ok(first) = started.recv() {
            reap_all(first);
        }
    })?;
    // The program must not start before it is traced, since it could fork at once.
    let await_tracer = move || {
        (&id_writer).write_all(&std::process::id().to_ne_bytes())?;
        (&permit_reader).read_exact(&mut [0])
    };
    // SAFETY: `await_tracer` only makes system calls: it neither allocates nor locks.
    let child = unsafe { command.pre_exec(await_tracer) }.spawn()?;
    let _ = sender.send(child.id() as i32);
    Ok(child)
}

fn reap_all(first: i32) {
    while let Some((id, has_ended)) = next_event() {
        if has_ended && let Ok(stat) = Process::new(id).and_then(|process| process.stat()) {
            record().note_time(&stat);
        }
        let mut status = 0;
        // SAFETY: `rusage` holds only integers, so zeros are a value. Both pointers are to live values.
        let (waited, usage) = unsafe {
            let mut usage: libc::rusage = mem::zeroed();
            (libc::wait4(id, &mut status, libc::__WALL | libc::WNOHANG, &mut usage), usage)
        };
        if waited != id {
            continue;
        } else if libc::WIFSTOPPED(status) {
            resume(id, status);
            continue;
        }
        let mut record = record();
        record.peak_memory = record.peak_memory.max(usage.ru_maxrss as u64 * 1024);
        if id == first {
            record.status.get_or_insert(ExitStatus::from_raw(status));
        }
    }
    record().is_over = true;
}

/// The next process or thread that stops or ends, and whether it has ended. It is not yet removed.
fn next_event() -> Option<(i32, bool)> {
    loop {
        // SAFETY: zeros are a value of `siginfo_t`, and a successful `waitid` fills in its `si_pid`.
        unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            let options = libc::WEXITED | libc::WNOWAIT | libc::__WALL;
            if libc::waitid(libc::P_ALL, 0, &mut info, options) == 0 {
                let endings = [libc::CLD_EXITED, libc::CLD_KILLED, libc::CLD_DUMPED];
                return Some((info.si_pid(), endings.contains(&info.si_code)));
            }
        }
        if io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
            return None;
        }
    }
}

/// Lets a stopped process do what it would have done if it were not traced.
fn resume(id: i32, status: i32) {
    let (event, signal) = (status >> 16, libc::WSTOPSIG(status));
    match event {
        0 => trace(libc::PTRACE_CONT as i32, id, signal),
        // A signal such as `SIGSTOP` has stopped the process, and it stays so until `SIGCONT`.
        libc::PTRACE_EVENT_STOP if signal != libc::SIGTRAP => {
            trace(libc::PTRACE_LISTEN as i32, id, 0)
        }
        _ => trace(libc::PTRACE_CONT as i32, id, 0),
    }
}

/// A request fails if tracing is forbidden or the process was killed. We can ignore both cases.
fn trace(request: i32, id: i32, number: i32) {
    // SAFETY: the requests that this module makes take a number, and touch no memory.
    unsafe { libc::ptrace(request as _, id, 0usize, number as usize) };
}

fn cpu_time(id: i32) -> Option<Duration> {
    // SAFETY: zeros are a value of `timespec`, and both pointers are to live values.
    unsafe {
        let (mut clock, mut time) = (0, mem::zeroed::<libc::timespec>());
        let is_read = libc::clock_getcpuclockid(id, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0;
        is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}
