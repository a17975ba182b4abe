//! Following a tree of running processes through `/proc`.

use std::io;
use std::process::{Child, ExitStatus};
use std::time::Duration;

use procfs::process::{Process, Stat, Task};
use rustix::process::{self, Signal};

use super::reaper::record;
use super::usage::Usage;

/// AddressSanitizer is recognised by the 20 TiB of addresses that it reserves. No runtime reserves
/// much more than 1 TiB.
const SANITIZERS_ADDRESS_SPACE: u64 = 15 << 40;

/// From now on, a descendant whose parent dies becomes our child, even from a session of its own.
pub fn adopt_orphans() {
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

pub fn die_with_parent() {
    let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
}

/// How the program's first process ended, if it has.
pub fn status_of(_: &mut Child) -> io::Result<Option<ExitStatus>> {
    Ok(record().status)
}

pub fn has_children() -> bool {
    !record().is_over
}

/// The CPU time of all the processes that were seen, and the peak memory of the largest.
pub fn recorded_usage() -> (Duration, u64) {
    let record = record();
    (record.total_time, record.peak_memory)
}

/// The ids of all the processes below this one.
pub fn descendants() -> Vec<i32> {
    let mut found = Vec::new();
    let mut unvisited = vec![std::process::id() as i32];
    while let Some(parent) = unvisited.pop() {
        let Ok(parent) = Process::new(parent) else { continue };
        let children = threads(&parent).flat_map(|thread| thread.children().unwrap_or_default());
        unvisited.extend(children.map(|id| id as i32).inspect(|&id| found.push(id)));
    }
    found
}

/// What the processes below this one use now. Telling their shared pages apart is slow, so it is
/// done only if their total could exceed `known_peak`.
pub fn current_usage(child: &Child, known_peak: u64) -> Option<Usage> {
    let mut ids = descendants();
    // Some kernels are built without the lists of children.
    if ids.is_empty() {
        ids.push(child.id() as i32);
    }
    let look = |id| Process::new(id).and_then(|process| Ok((process.stat()?, process))).ok();
    let (stats, processes): (Vec<Stat>, Vec<Process>) = ids.into_iter().filter_map(look).unzip();

    let resident = |stat: &Stat| stat.rss * procfs::page_size();
    let mut total_memory = stats.iter().map(resident).sum();
    if processes.len() > 1 && total_memory > known_peak {
        let share = |(process, stat)| proportional_memory(process).unwrap_or(resident(stat));
        total_memory = processes.iter().zip(&stats).map(share).sum();
    }
    stats.iter().for_each(|stat| record().note_time(stat));
    // A process's times include those of the children that it has waited for.
    let ticks = |stat: &Stat| stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
    let is_running = |thread: Task| thread.stat().is_ok_and(|stat| stat.state == 'R');
    let time =
        Duration::from_secs(stats.iter().map(ticks).sum()) / procfs::ticks_per_second() as u32;
    Some(Usage {
        time: time.max(recorded_usage().0),
        largest_memory: stats.iter().map(resident).max()?,
        total_memory,
        is_busy: processes.iter().flat_map(threads).any(is_running),
        is_sanitized: stats.iter().any(|stat| stat.vsize > SANITIZERS_ADDRESS_SPACE),
    })
}

/// A process's resident memory, with each shared page divided among those who share it.
fn proportional_memory(process: &Process) -> Option<u64> {
    let rollup = process.smaps_rollup().ok()?.memory_map_rollup;
    rollup.iter().next()?.extension.map.get("Pss").copied()
}

fn threads(process: &Process) -> impl Iterator<Item = Task> + use<> {
    process.tasks().into_iter().flatten().flatten()
}
