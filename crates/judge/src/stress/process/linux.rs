//! Following a tree of running processes through `/proc`.
#![allow(unsafe_code, reason = "the standard library has neither `prctl` nor `sysconf`")]

use std::fs;
use std::process::Child;
use std::time::Duration;

use super::Usage;

/// Places in a `stat` file, counted from the field after the name.
const STATE: usize = 0;
/// User and system time, of the process and of the children it has waited for.
const TIMES: [usize; 4] = [11, 12, 13, 14];
const RESIDENT_PAGES: usize = 21;

/// From now on, a descendant whose parent dies becomes our child, even from a session of its own.
pub fn adopt_orphans() {
    // SAFETY: this option takes one integer.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
}

pub fn die_with_parent() {
    // SAFETY: this option takes one integer.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
}

pub fn descendants() -> Vec<u32> {
    let (mut found, mut unvisited) = (Vec::new(), vec![std::process::id()]);
    while let Some(parent) = unvisited.pop() {
        for children in thread_files(parent, "children") {
            let ids = children.split_whitespace().filter_map(|id| id.parse::<u32>().ok());
            unvisited.extend(ids.inspect(|&id| found.push(id)));
        }
    }
    found
}

pub(super) fn current_usage(child: &Child) -> Option<Usage> {
    let mut processes = descendants();
    // Some kernels are built without the lists of children.
    if processes.is_empty() {
        processes.push(child.id());
    }
    let stats = processes.iter().filter_map(|id| fs::read(format!("/proc/{id}/stat")).ok());
    let stats: Vec<_> = stats.map(|stat| String::from_utf8_lossy(&stat).into_owned()).collect();
    let sum = |place| -> u64 {
        stats.iter().filter_map(|stat| field(stat, place)?.parse::<u64>().ok()).sum()
    };
    let mut threads = processes.iter().flat_map(|&id| thread_files(id, "stat"));
    // SAFETY: `sysconf` takes no pointers.
    let setting = |name| unsafe { libc::sysconf(name) }.max(1);
    (!stats.is_empty()).then(|| Usage {
        time: Duration::from_secs(TIMES.map(sum).iter().sum()) / setting(libc::_SC_CLK_TCK) as u32,
        memory: sum(RESIDENT_PAGES) * setting(libc::_SC_PAGESIZE) as u64,
        is_busy: threads.any(|stat| field(&stat, STATE) == Some("R")),
    })
}

/// The file of this name of each of a process's threads.
fn thread_files(process: u32, name: &str) -> impl Iterator<Item = String> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let files = threads.filter_map(move |thread| fs::read(thread.path().join(name)).ok());
    files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

/// The name, in brackets, may itself hold spaces and brackets.
fn field(stat: &str, place: usize) -> Option<&str> {
    stat.rsplit_once(')')?.1.split_whitespace().nth(place)
}
