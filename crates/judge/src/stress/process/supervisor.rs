//! The process that watches one run. All of this is portable; the rest is in `system`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::{Bounds, Ending, Execution, Fault, report, system};

const MARKER: &str = "--supervise-one-run";
/// How often the program's use is looked at. A runaway gains a few tens of MiB in that time.
const TICK: Duration = Duration::from_millis(10);
/// How long a program may wait, beyond its time limit.
const PATIENCE: Duration = Duration::from_secs(1);
/// How long to wait for a pipe that is held by a process we could not end.
const LAST_CALL: Duration = Duration::from_millis(500);
const ERRORS_KEPT: usize = 4096;
/// Judges throw standard error away, so this is only meant to stop endless printing.
const MOST_ERRORS: u64 = 64 << 20;

/// Whether a copy of this executable would supervise. Any other would run its own `main` again.
pub static IS_AVAILABLE: AtomicBool = AtomicBool::new(false);

enum Event {
    Output(Vec<u8>),
    Errors(Vec<u8>),
    PipeClosed,
    /// Our own standard input has closed.
    Abandoned,
}

/// The first call in the `main` of any executable that runs a [`Program`](crate::stress::Program).
///
/// Each run is watched by a fresh copy of the executable. In such a copy this does that job and
/// exits; anywhere else it returns at once.
pub fn supervise_if_asked() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != MARKER) {
        return IS_AVAILABLE.store(true, Ordering::Relaxed);
    }
    let mut number = || arguments.next()?.to_str()?.parse().ok();
    let mut parse = || {
        let time = Duration::from_nanos(number()?);
        Some((Bounds { time, memory: number()?, stack: number()?, output: number()? }, number()?))
    };
    let Some(((bounds, input_len), program)) = parse().zip(arguments.next()) else { return };
    let result = supervise(Command::new(program).args(arguments), input_len, bounds);
    let _ = report::write(&mut io::stdout(), &result).and_then(|()| io::stdout().flush());
    std::process::exit(0)
}

/// What [`supervise_if_asked`] expects before the command.
pub fn arguments(bounds: Bounds, input_len: usize) -> impl Iterator<Item = OsString> {
    let time = u64::try_from(bounds.time.as_nanos()).unwrap_or(u64::MAX);
    let numbers = [time, bounds.memory, bounds.stack, bounds.output, input_len as u64];
    [MARKER.into()].into_iter().chain(numbers.map(|number| number.to_string().into()))
}

fn supervise(command: &mut Command, input_len: u64, bounds: Bounds) -> Result<Execution, Fault> {
    let input = store_input(input_len).map_err(|error| {
        let folder = env::temp_dir();
        let text = format!("cannot store its input in {}: {error}", folder.display());
        Fault::Supervisor(io::Error::other(text))
    })?;
    command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
    system::confine(command, bounds);
    let started = Instant::now();
    let mut child = command.spawn().map_err(Fault::Start)?;

    let watched =
        Watch::new(&mut child, bounds).map_err(Fault::Supervisor).and_then(|mut watch| {
            let ending = watch.wait_for_end(&mut child)?;
            Ok((watch, ending))
        });
    let wall_time = started.elapsed();
    system::end_all(&mut child);
    let (mut watch, ending) = watched?;
    while watch.open_pipes > 0 && watch.receive(LAST_CALL)? {}

    let total = system::total_usage();
    let time = total.as_ref().map_or(wall_time, |usage| usage.time);
    let memory = total.map(|usage| usage.memory.max(watch.peak_memory));
    // A quick program can pass a limit and end between two looks.
    let ending = watch.breach(time, memory.unwrap_or(0)).unwrap_or(ending);
    Ok(Execution { ending, time, wall_time, memory, output: watch.output, errors: watch.errors })
}

/// As at a judge, the input is a file: it has an end, and nobody waits for it to be read.
fn store_input(len: u64) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut io::stdin().take(len), &mut file)?;
    file.rewind()?;
    Ok(file)
}

struct Watch {
    bounds: Bounds,
    events: Receiver<Event>,
    open_pipes: usize,
    output: Vec<u8>,
    errors: Vec<u8>,
    errors_seen: u64,
    peak_memory: u64,
}

impl Watch {
    fn new(child: &mut Child, bounds: Bounds) -> io::Result<Watch> {
        let (sender, events) = mpsc::sync_channel(16);
        let (output, errors) =
            child.stdout.take().zip(child.stderr.take()).expect("both are piped");
        forward(output, Event::Output, Event::PipeClosed, sender.clone())?;
        forward(errors, Event::Errors, Event::PipeClosed, sender.clone())?;
        forward(io::stdin(), |_| Event::Abandoned, Event::Abandoned, sender)?;
        let (output, errors) = (Vec::new(), Vec::new());
        Ok(Watch { bounds, events, open_pipes: 2, output, errors, errors_seen: 0, peak_memory: 0 })
    }

    fn wait_for_end(&mut self, child: &mut Child) -> Result<Ending, Fault> {
        let (mut last_look, mut time, mut waited) =
            (Instant::now(), Duration::ZERO, Duration::ZERO);
        let mut pause = Duration::from_micros(20);
        loop {
            // A program's pipes close a moment before it can be waited for.
            pause = if self.open_pipes == 0 { TICK.min(pause * 2) } else { pause };
            self.receive(if self.open_pipes == 0 { pause } else { TICK })?;
            if let Some(status) = child.try_wait().map_err(Fault::Supervisor)? {
                return Ok(system::ending(status));
            }
            let elapsed = last_look.elapsed();
            if elapsed >= TICK {
                last_look += elapsed;
                let usage = system::current_usage(child);
                // Waiting for a core is no fault of the program's.
                if !usage.as_ref().is_some_and(|usage| usage.is_busy) {
                    waited += elapsed;
                }
                if let Some(usage) = usage {
                    (time, self.peak_memory) = (usage.time, self.peak_memory.max(usage.memory));
                }
            }
            if let Some(ending) = self.breach(time, self.peak_memory) {
                return Ok(ending);
            } else if waited > self.bounds.time + PATIENCE {
                return Ok(Ending::Blocked);
            }
        }
    }

    /// Takes in an event, and says whether there was one in time.
    fn receive(&mut self, timeout: Duration) -> Result<bool, Fault> {
        let Ok(event) = self.events.recv_timeout(timeout) else { return Ok(false) };
        match event {
            Event::Output(_) if self.output.len() as u64 > self.bounds.output => {}
            Event::Output(bytes) => self.output.extend(bytes),
            Event::Errors(bytes) => {
                self.errors_seen += bytes.len() as u64;
                self.errors.extend(bytes);
                self.errors.drain(..self.errors.len().saturating_sub(ERRORS_KEPT));
            }
            Event::PipeClosed => self.open_pipes -= 1,
            Event::Abandoned => return Err(Fault::Cancelled),
        }
        Ok(true)
    }

    fn breach(&self, time: Duration, memory: u64) -> Option<Ending> {
        if self.output.len() as u64 > self.bounds.output || self.errors_seen > MOST_ERRORS {
            Some(Ending::TooMuchOutput)
        } else if memory > self.bounds.memory {
            Some(Ending::OutOfMemory)
        } else {
            (time > self.bounds.time).then_some(Ending::OutOfTime)
        }
    }
}

/// Sends what comes through a pipe as events, and `last` when it closes.
fn forward(
    mut pipe: impl Read + Send + 'static,
    event: fn(Vec<u8>) -> Event,
    last: Event,
    sender: SyncSender<Event>,
) -> io::Result<()> {
    let work = move || {
        let mut buffer = [0; 8192];
        loop {
            match pipe.read(&mut buffer) {
                Ok(len @ 1..) => _ = sender.send(event(buffer[..len].to_vec())),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => break,
            }
        }
        let _ = sender.send(last);
    };
    thread::Builder::new().spawn(work).map(drop)
}
