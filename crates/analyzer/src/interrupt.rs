//! Ctrl-C, and the signals that ask a program to end.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use maltius_work::Cancel;

use crate::pipeline::lock;
use crate::progress;

/// The number of Ctrl-C's signal.
const INTERRUPT: i32 = 2;
/// A repeat within this time is the same request: `timeout` signals us, and then our whole group.
const ECHO: Duration = Duration::from_millis(200);

static WIND_DOWN: OnceLock<Cancel> = OnceLock::new();
static FIRST_SIGNAL_AT: OnceLock<Instant> = OnceLock::new();
static LAST_SIGNAL: AtomicI32 = AtomicI32::new(INTERRUPT);
static LITTER: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn install() -> Result<()> {
    listen().context("cannot handle Ctrl-C")
}

#[cfg(not(unix))]
fn listen() -> Result<()> {
    Ok(ctrlc::set_handler(|| handle(INTERRUPT))?)
}

#[cfg(unix)]
fn listen() -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    // A signal that the parent ignores must stay ignored. Only Linux tells which those are, so
    // elsewhere the one that `nohup` ignores is left alone.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    let is_heeded = |&signal: &i32| match ignored {
        Some(mask) => mask & (1 << (signal - 1)) == 0,
        None => signal != SIGHUP,
    };
    let heeded = [SIGHUP, SIGINT, SIGTERM, SIGXFSZ].into_iter().filter(is_heeded);
    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    // With SIGXFSZ caught, a write past `ulimit -f` fails as on a full disk.
    let work = move || signals.forever().filter(|&signal| signal != SIGXFSZ).for_each(handle);
    std::thread::Builder::new().spawn(work)?;
    Ok(())
}

fn handle(signal: i32) {
    LAST_SIGNAL.store(signal, Ordering::Relaxed);
    let now = Instant::now();
    match WIND_DOWN.get() {
        Some(cancel) if is_first_request(&FIRST_SIGNAL_AT, now) => cancel.cancel(),
        _ => exit(),
    }
}

/// Whether a signal that comes at `now` is the first one, or only its echo.
fn is_first_request(first_signal_at: &OnceLock<Instant>, now: Instant) -> bool {
    now - *first_signal_at.get_or_init(|| now) <= ECHO
}

/// From now on the first Ctrl-C only cancels this token. A second still exits.
pub fn wind_down() -> Cancel {
    WIND_DOWN.get_or_init(Cancel::default).clone()
}

/// Removes the unfinished outputs, and ends the program as Ctrl-C does.
pub fn exit() -> ! {
    let litter = postpone();
    for path in litter.iter() {
        let _ = std::fs::remove_file(path).or_else(|_| std::fs::remove_dir_all(path));
    }
    progress::clear();
    let signal = LAST_SIGNAL.load(Ordering::Relaxed);
    // A shell ends its loop only if the signal itself ended us.
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal)
}

/// Holds Ctrl-C off while the guard lives. It lists the temporary files and folders to remove.
pub fn postpone() -> MutexGuard<'static, Vec<PathBuf>> {
    lock(&LITTER)
}

/// Makes a temporary file or folder that Ctrl-C will remove.
pub fn track<T: AsRef<Path>, E>(create: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    let mut litter = postpone();
    create().inspect(|temporary| litter.push(temporary.as_ref().into()))
}

#[test]
fn a_signal_and_its_echo_are_one_request_to_wind_down() {
    let (first_signal_at, start) = (OnceLock::new(), Instant::now());
    assert!(is_first_request(&first_signal_at, start));
    assert!(is_first_request(&first_signal_at, start + ECHO / 2));
    assert!(!is_first_request(&first_signal_at, start + ECHO * 2));
}
